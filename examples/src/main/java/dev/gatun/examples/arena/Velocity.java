package dev.gatun.examples.arena;

import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.view.ComponentRecord;
import java.util.List;

/** Metres a second. */
@ComponentRecord
record Velocity(float x, float y, float z) {
  static final List<FloatField> AXES = List.of(Velocities.X, Velocities.Y, Velocities.Z);
}
