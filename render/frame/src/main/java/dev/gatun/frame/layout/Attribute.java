package dev.gatun.frame.layout;

import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.drawing.Source;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One number of each instance: a part of what its layer says, or a field of the game's. An instance
 * that lacks the field gets 0. Immutable. Begin with a constant or a static method, since a later
 * release may add components.
 *
 * @param field what {@link Kind#FIELD} reads, or else null
 * @param factor what the field is multiplied by
 * @param offset what is then added
 */
public record Attribute(
    Kind kind, @Nullable Field field, double factor, double offset, Blend blend) {
  /** Where an attribute's value comes from. The first eleven are the standard layout's columns. */
  public enum Kind {
    /** The position's x. */
    X,
    /** The position's y. */
    Y,
    /** The position's z. */
    Z,
    /** The rotation's x. */
    ROTATION_X,
    /** The rotation's y. */
    ROTATION_Y,
    /** The rotation's z. */
    ROTATION_Z,
    /** The rotation's w. */
    ROTATION_W,
    /** The size along x. */
    SIZE_X,
    /** The size along y. */
    SIZE_Y,
    /** The size along z. */
    SIZE_Z,
    /** The material's number. */
    MATERIAL,
    /** The rotation as one angle. */
    ANGLE,
    /** The entity's handle. */
    ENTITY,
    /** The entity's network id. */
    NETWORK_ID,
    /** A field. */
    FIELD
  }

  /** How a field is shown between two ticks. */
  public enum Blend {
    /** As it is now. */
    NONE,
    /** By lerp. */
    LINEAR,
    /** As radians, the shorter way round. */
    ANGLE
  }

  /** The blended position's x. */
  public static final Attribute X = of(Kind.X);

  /** The blended position's y. */
  public static final Attribute Y = of(Kind.Y);

  /** The blended position's z. */
  public static final Attribute Z = of(Kind.Z);

  /**
   * The placement's angle in radians, blended the shorter way round. Of a quaternion it is the turn
   * about Y.
   */
  public static final Attribute ANGLE = of(Kind.ANGLE);

  /** The material's number, or -1 for an instance that must not be drawn. */
  public static final Attribute MATERIAL = of(Kind.MATERIAL);

  /** The entity's handle, which a rollback may give to another. It takes an {@code INT64}. */
  public static final Attribute ENTITY = of(Kind.ENTITY);

  /** The entity's network id, which names it in any later state too. It takes an {@code INT64}. */
  public static final Attribute NETWORK_ID = of(Kind.NETWORK_ID);

  /** Refuses a field that holds neither a number nor an entity, and a blend of what has none. */
  public Attribute {
    if ((kind == Kind.FIELD) != (field != null)) {
      throw new IllegalArgumentException(
          "An attribute of a field needs a field, and no other has one. Use Attribute.of(field).");
    }
    if (field != null && !(field instanceof EntityField)) {
      Source _ = new Source(field, factor, offset);
    } else if (blend != Blend.NONE || factor != 1 || offset != 0) {
      throw new IllegalArgumentException(
          (field == null ? kind : field)
              + " cannot be given a blend or a scale. Only a numeric field can.");
    }
  }

  /** An attribute that is no field. */
  public static Attribute of(Kind kind) {
    return new Attribute(kind, null, 1, 0, Blend.NONE);
  }

  /** A number, boolean, enum or entity, as it is now. */
  public static Attribute of(Field field) {
    return new Attribute(Kind.FIELD, Objects.requireNonNull(field, "field"), 1, 0, Blend.NONE);
  }

  /** A field, scaled. */
  public static Attribute of(Source source) {
    return new Attribute(Kind.FIELD, source.field(), source.factor(), source.offset(), Blend.NONE);
  }

  /** This field, blended as the entity's position is: so not after a spawn or a teleport. */
  public Attribute blended() {
    return new Attribute(kind, field, factor, offset, Blend.LINEAR);
  }

  /** The same for an angle in radians, which goes the shorter way round. */
  public Attribute blendedAsAngle() {
    return new Attribute(kind, field, factor, offset, Blend.ANGLE);
  }

  /** Whether it names an entity, and so needs all of 64 bits. */
  public boolean isId() {
    return kind == Kind.ENTITY || kind == Kind.NETWORK_ID || field instanceof EntityField;
  }

  @Override
  public String toString() {
    return String.valueOf(field == null ? kind : field);
  }
}
