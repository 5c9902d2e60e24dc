package dev.gatun.examples.swarm;

import dev.gatun.ecs.math.RandomState;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.Length;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.view.SingletonRecord;

/** The arena's size, each player's commander and standing, and the generator for set-up. */
@SuppressWarnings("ArrayRecordComponent")
@SingletonRecord
record Match(@Real int halfSide, @Length(Swarm.MAX_PLAYERS) Side[] sides, RandomState random) {
  record Side(@Handle long commander, int drones, int kills) {}
}
