package dev.gatun.examples.swarm;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.column.IntColumn;
import dev.gatun.ecs.view.ComponentRecord;

/** A wreck lies where a drone died, and then rises as a drone of the team that shot it down. */
@ComponentRecord
record Wreck(int ticksLeft, long randomBits) {
  static final SystemSpec RISE =
      SystemSpec.named("rise")
          .reads(Positions.TYPE, Teams.TYPE)
          .writes(Wrecks.TYPE)
          .perChunk(Wreck::rise);

  private static final Archetype ARCHETYPE = Archetype.of(Wrecks.TYPE, Teams.TYPE, Positions.TYPE);
  private static final int LIE_TICKS = 45;
  private static final int SHIELD_TICKS = 60;

  static void leave(Outbox outbox, int team, int x, int y, long randomBits) {
    long wreck = outbox.spawn(ARCHETYPE);
    outbox.set(wreck, Wrecks.TICKS_LEFT, LIE_TICKS);
    outbox.set(wreck, Wrecks.RANDOM_BITS, randomBits);
    outbox.set(wreck, Teams.PLAYER, team);
    outbox.set(wreck, Positions.X, x);
    outbox.set(wreck, Positions.Y, y);
  }

  private static void rise(SystemChunk chunk, Tick tick) {
    IntColumn.Writable ticksLeft = chunk.write(Wrecks.TICKS_LEFT);
    for (int row = 0; row < chunk.size(); row++) {
      ticksLeft.set(row, ticksLeft.get(row) - 1);
      if (ticksLeft.get(row) == 0) {
        Outbox outbox = chunk.outbox(row);
        long drone = outbox.spawn(Drone.ARCHETYPE);
        Drone.outfit(
            outbox,
            tick.numbers(),
            drone,
            chunk.get(row, Teams.PLAYER),
            chunk.get(row, Positions.X),
            chunk.get(row, Positions.Y),
            chunk.get(row, Wrecks.RANDOM_BITS));
        outbox.add(drone, Shields.TYPE);
        outbox.set(drone, Shields.UNTIL_TICK, (int) tick.number() + SHIELD_TICKS);
        outbox.destroy(chunk.entity(row));
      }
    }
  }
}
