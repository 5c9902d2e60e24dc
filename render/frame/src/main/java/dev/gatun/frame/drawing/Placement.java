package dev.gatun.frame.drawing;

import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.math.QuaternionField;
import dev.gatun.ecs.math.TransformField;
import dev.gatun.ecs.math.VectorField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.parts.FieldValues;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where entities are drawn, and how they move between two ticks. Y is up. Immutable: each method
 * gives a changed copy, or throws an {@link IllegalArgumentException} for a number out of range or
 * a field that holds no number. Begin with a static method, since a later release may add
 * components.
 *
 * @param position x, y and z
 * @param rotation empty for none; one source for an angle about Y; two for the x and z of a
 *     direction; four for a quaternion's x, y, z and w, in which all zeros mean no rotation
 */
public record Placement(
    List<Source> position,
    List<Source> rotation,
    double snapDistance,
    @Nullable Field teleports,
    int stepTicks,
    int stepPhase) {
  private static final double USUAL_SNAP_DISTANCE = 10;

  /** A 2D game often counts in pixels, and its bullets cross tens of them in a tick. */
  private static final double FLAT_SNAP_DISTANCE = 100;

  /** Checks the ranges. */
  public Placement {
    Ranges.notNegative("The snap distance", snapDistance);
    Ranges.atLeast("The number of ticks in a step", stepTicks, 1);
    Ranges.require("A step's phase", stepPhase, 0, stepTicks - 1);
    if (teleports != null) {
      FieldValues.requireNumeric(teleports);
    }
  }

  /** At three fields, with no rotation. */
  public static Placement at(Field x, Field y, Field z) {
    return at(Source.of(x), Source.of(y), Source.of(z));
  }

  /** At three sources, with no rotation. */
  public static Placement at(Source x, Source y, Source z) {
    return new Placement(List.of(x, y, z), List.of(), USUAL_SNAP_DISTANCE, null, 1, 0);
  }

  /**
   * At a flat game's x and y as they are, with a z of 0: for a 2D host, or a view from the side.
   */
  public static Placement at(Field x, Field y) {
    return at(Source.of(x), Source.of(y));
  }

  /** The same for two sources. */
  public static Placement at(Source x, Source y) {
    return at(x, y, Source.of(0)).snapBeyond(FLAT_SNAP_DISTANCE);
  }

  /** At a 3D vector, or on the ground at a 2D one, with no rotation. */
  public static Placement at(VectorField<?> position) {
    return position.hasZ()
        ? at(position.x(), position.y(), position.z())
        : onGround(position.x(), position.y());
  }

  /** At a transform's position, turned by its rotation. */
  public static Placement of(TransformField<?> transform) {
    return at(transform.position()).turned(transform.rotation());
  }

  /**
   * A flat game's x and y, laid on the ground: x runs along X, and y along -Z, which is up the
   * screen.
   */
  public static Placement onGround(Field x, Field y) {
    return onGround(Source.of(x), Source.of(y));
  }

  /** The same for two sources. */
  public static Placement onGround(Source x, Source y) {
    return at(x, Source.of(0), y.times(-1));
  }

  /** This placement, higher by a constant. */
  public Placement raised(double height) {
    List<Source> higher = List.of(position.get(0), position.get(1).plus(height), position.get(2));
    return new Placement(higher, rotation, snapDistance, teleports, stepTicks, stepPhase);
  }

  /** Turned by a quaternion. */
  public Placement turned(Field x, Field y, Field z, Field w) {
    return rotated(Source.of(x), Source.of(y), Source.of(z), Source.of(w));
  }

  /** Turned by a quaternion. */
  public Placement turned(QuaternionField<?> quaternion) {
    return turned(quaternion.x(), quaternion.y(), quaternion.z(), quaternion.w());
  }

  /** Turned by an angle in radians. A mesh turns about Y: counter-clockwise as seen from above. */
  public Placement turned(Source radians) {
    return rotated(radians);
  }

  /** The same, by a field. */
  public Placement turned(Field radians) {
    return turned(Source.of(radians));
  }

  /**
   * Turned about Y so that the mesh's front points along a flat game's vector, such as a velocity.
   */
  public Placement facingOnGround(Field x, Field y) {
    return rotated(Source.of(x), Source.of(y).times(-1));
  }

  /** For a 2D host: at the angle of a vector, such as a velocity, from +x toward +y. */
  public Placement facing(Field x, Field y) {
    return rotated(Source.of(y), Source.of(x));
  }

  /**
   * A longer move in one step is a teleport, and is not blended. The default is 10 drawn units, and
   * 100 for {@link #at(Field, Field)}.
   */
  public Placement snapBeyond(double distance) {
    return new Placement(position, rotation, distance, teleports, stepTicks, stepPhase);
  }

  /** Any change of this field, such as a count of jumps, marks a teleport, however short. */
  public Placement teleportsWhen(Field changes) {
    return new Placement(position, rotation, snapDistance, changes, stepTicks, stepPhase);
  }

  /**
   * Says that the pose changes only in the states whose number is {@code phase} modulo {@code
   * ticks}, as with physics that steps less often than the world. Each change is then spread over
   * that many ticks, for which the history must keep at least {@code ticks + 1} states.
   */
  public Placement steppedEvery(int ticks, int phase) {
    return new Placement(position, rotation, snapDistance, teleports, ticks, phase);
  }

  /** The number of sources: the position's three, and then the rotation's. */
  public int sources() {
    return 3 + rotation.size();
  }

  /** One of those sources. */
  public Source source(int index) {
    return index < 3 ? position.get(index) : rotation.get(index - 3);
  }

  private Placement rotated(Source... sources) {
    return new Placement(position, List.of(sources), snapDistance, teleports, stepTicks, stepPhase);
  }
}
