package dev.gatun.bench.tick;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;

@ComponentRecord
record Position(float x, float y) {}
