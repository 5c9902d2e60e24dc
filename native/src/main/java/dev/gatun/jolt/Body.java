package dev.gatun.jolt;

import dev.gatun.ecs.math.Vector3;
import dev.gatun.ecs.math.VectorField;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;

/**
 * Makes an entity a rigid body, which also needs a {@link BodyPose}. Any field may change at any
 * time, and takes effect at the next physics step. Immutable, and only a description: no instance
 * is ever made.
 */
public record Body(
    Motion motion,
    Shape shape,
    Vector3 halfSize,
    float radius,
    float halfLength,
    int geometry,
    float mass,
    float friction,
    float restitution,
    float linearDamping,
    float angularDamping,
    int layer,
    int ignoredLayers,
    boolean sensor,
    boolean continuous,
    boolean reportsContacts) {
  /** What moves a body. */
  public enum Motion {
    /** Nothing. A new pose is a jump. */
    STATIC,
    /** The game, by its velocity or by a new pose, which it reaches within one step. */
    KINEMATIC,
    /** Gravity, pushes, contacts and joints. A new pose is a jump. */
    DYNAMIC
  }

  /** A body's form, about the position of its pose. */
  public enum Shape {
    /** A box of {@link Body#HALF_SIZE}. */
    BOX,
    /** A ball of {@link Body#RADIUS}. */
    SPHERE,
    /** All within {@link Body#RADIUS} of a line along y, {@link Body#HALF_LENGTH} each way. */
    CAPSULE,
    /** The {@link Geometry#hull} that {@link Body#GEOMETRY} names. */
    HULL,
    /** The {@link Geometry#mesh} that {@link Body#GEOMETRY} names. Only for static bodies. */
    MESH
  }

  /** The component. */
  public static final Component<Body> TYPE = Component.of(Body.class);

  /** Starts as static. */
  public static final EnumField<Motion> MOTION = TYPE.enumField("motion", Motion.class);

  /** Starts as a box. */
  public static final EnumField<Shape> SHAPE = TYPE.enumField("shape", Shape.class);

  /** Half of a box's sides. */
  public static final VectorField<FloatField> HALF_SIZE =
      VectorField.of(TYPE, "halfSize", FloatField.class);

  /** The radius of a sphere or a capsule. */
  public static final FloatField RADIUS = TYPE.floatField("radius");

  /** Half of the straight part of a capsule. */
  public static final FloatField HALF_LENGTH = TYPE.floatField("halfLength");

  /** A hull or a mesh, as {@code Geometry.TYPE.id(name)}. */
  public static final IntField GEOMETRY = TYPE.intField("geometry");

  /** The mass, or 0 for that of the shape full of water. */
  public static final FloatField MASS = TYPE.floatField("mass");

  /** Starts as 0, which is ice. A contact has the geometric mean of its two bodies'. */
  public static final FloatField FRICTION = TYPE.floatField("friction");

  /** From 0, no bounce, to 1. A contact has the higher of its two bodies'. */
  public static final FloatField RESTITUTION = TYPE.floatField("restitution");

  /** The share of its velocity that the body loses, per second. */
  public static final FloatField LINEAR_DAMPING = TYPE.floatField("linearDamping");

  /** The share of its spin that the body loses, per second. */
  public static final FloatField ANGULAR_DAMPING = TYPE.floatField("angularDamping");

  /** The body's layer, from 0 to 31. */
  public static final IntField LAYER = TYPE.intField("layer");

  /** One bit for each layer. Two bodies pass through each other if either ignores the other's. */
  public static final IntField IGNORED_LAYERS = TYPE.intField("ignoredLayers");

  /**
   * A sensor stops nothing, and gets a {@link Contact} message for any body that it meets, static
   * or fast.
   */
  public static final BooleanField SENSOR = TYPE.booleanField("sensor");

  /** Sweeps a fast dynamic body along its path, so that a thin solid one stops it. */
  public static final BooleanField CONTINUOUS = TYPE.booleanField("continuous");

  /** Whether the entity gets {@link Contact} messages. */
  public static final BooleanField REPORTS_CONTACTS = TYPE.booleanField("reportsContacts");
}
