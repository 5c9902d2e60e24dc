package dev.gatun.bench.tick;

import dev.gatun.ecs.view.ComponentRecord;

@ComponentRecord
record Position(float x, float y) {}
