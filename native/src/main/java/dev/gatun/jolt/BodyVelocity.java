package dev.gatun.jolt;

import dev.gatun.ecs.math.Vector3;
import dev.gatun.ecs.math.VectorField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;

/**
 * How a {@link Body} moves, for a game that needs to know or to say. Physics writes it for dynamic
 * bodies, and a game that writes it wakes the body. Immutable, and only a description: no instance
 * is ever made.
 */
public record BodyVelocity(Vector3 linear, Vector3 angular) {
  /** The component. */
  public static final Component<BodyVelocity> TYPE = Component.of(BodyVelocity.class);

  /** The velocity of the centre of mass. More than a million m/s along an axis is refused. */
  public static final VectorField<FloatField> LINEAR =
      VectorField.of(TYPE, "linear", FloatField.class);

  /** The spin about the world's axes. More than 10^9 radians a second is refused. */
  public static final VectorField<FloatField> ANGULAR =
      VectorField.of(TYPE, "angular", FloatField.class);
}
