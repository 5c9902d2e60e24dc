package dev.gatun.examples.swarm;

import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.view.ComponentRecord;

@ComponentRecord
record Velocity(@Real int x, @Real int y) {}
