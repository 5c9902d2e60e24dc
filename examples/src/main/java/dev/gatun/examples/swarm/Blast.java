package dev.gatun.examples.swarm;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.view.EventRecord;

/** The events worth drawing. Each says where it happened, and its tag is the team that fired. */
final class Blast {
  /** A bolt, the source, met a drone, the target. */
  @EventRecord
  record Spark(@Real int x, @Real int y) {}

  /** A drone of the team {@code loser}, the target, was shot down. */
  @EventRecord
  record ShotDown(@Real int x, @Real int y, byte loser) {}

  private Blast() {}

  static void spark(SystemChunk bolts, int row, long victim) {
    bolts
        .outbox(row)
        .emit(Sparks.TYPE, bolts.entity(row), victim)
        .set(EventType.TAG, bolts.get(row, Teams.PLAYER))
        .set(Sparks.X, bolts.get(row, Positions.X))
        .set(Sparks.Y, bolts.get(row, Positions.Y));
  }

  static void shotDown(SystemChunk drones, int row, int winner) {
    drones
        .outbox(row)
        .emit(ShotDowns.TYPE, Entity.NONE, drones.entity(row))
        .set(EventType.TAG, winner)
        .set(ShotDowns.X, drones.get(row, Positions.X))
        .set(ShotDowns.Y, drones.get(row, Positions.Y))
        .set(ShotDowns.LOSER, drones.get(row, Teams.PLAYER));
  }
}
