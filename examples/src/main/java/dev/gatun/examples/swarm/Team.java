package dev.gatun.examples.swarm;

import dev.gatun.ecs.schema.Tier;
import dev.gatun.ecs.view.ComponentRecord;

@ComponentRecord(tier = Tier.STATIC)
record Team(byte player) {}
