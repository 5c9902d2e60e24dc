package dev.gatun.examples.pyramid;

import dev.gatun.ecs.math.RandomState;
import dev.gatun.ecs.schema.Length;
import dev.gatun.ecs.view.SingletonRecord;

/** What the match has once: each player's hits, and the tick from which they may throw again. */
@SuppressWarnings("ArrayRecordComponent")
@SingletonRecord
record Match(
    RandomState random,
    @Length(Pyramid.MAX_PLAYERS) int[] hits,
    @Length(Pyramid.MAX_PLAYERS) long[] readyTick) {}
