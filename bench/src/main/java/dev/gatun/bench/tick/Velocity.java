package dev.gatun.bench.tick;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;

record Velocity(float x, float y) {
  static final Component<Velocity> TYPE = Component.of(Velocity.class);
  static final FloatField X = TYPE.floatField("x");
  static final FloatField Y = TYPE.floatField("y");
}
