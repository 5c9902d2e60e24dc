package dev.gatun.bench.tick;

import dev.gatun.ecs.view.ComponentRecord;

@ComponentRecord
record Velocity(float x, float y) {}
