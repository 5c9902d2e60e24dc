package dev.gatun.bench.tick;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;

record Position(float x, float y) {
  static final Component<Position> TYPE = Component.of(Position.class);
  static final FloatField X = TYPE.floatField("x");
  static final FloatField Y = TYPE.floatField("y");
}
