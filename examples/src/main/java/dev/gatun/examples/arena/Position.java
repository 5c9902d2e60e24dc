package dev.gatun.examples.arena;

import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.view.ComponentRecord;
import java.util.List;

/** The centre of a fighter or a grenade, in metres. Y is up. */
@ComponentRecord
record Position(float x, float y, float z) {
  static final List<FloatField> AXES = List.of(Positions.X, Positions.Y, Positions.Z);
}
