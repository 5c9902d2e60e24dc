package dev.gatun.examples.outpost;

import dev.gatun.ecs.math.RandomState;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.Length;
import dev.gatun.ecs.schema.MaxLength;
import dev.gatun.ecs.view.SingletonRecord;

/** Who is playing, and the latest losses. */
@SingletonRecord
@SuppressWarnings("ArrayRecordComponent")
record War(
    @Length(Outpost.MAX_PLAYERS) @Handle long[] players,
    @MaxLength(War.MAX_LOSSES) Loss[] losses,
    int armySize,
    RandomState random) {
  record Loss(int tick, byte owner, int kind) {}

  static final int MAX_LOSSES = 8;
}
