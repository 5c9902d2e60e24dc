package dev.gatun.examples.swarm;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.column.IntColumn;
import dev.gatun.ecs.column.RealColumn;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.view.ComponentRecord;
import dev.gatun.ecs.view.MessageRecord;

/** A bolt flies straight until it meets an enemy drone, or fades. */
@ComponentRecord
record Bolt(int ticksLeft) {
  @MessageRecord
  record Hit(byte by) {}

  static final Archetype ARCHETYPE =
      Archetype.of(Bolts.TYPE, Teams.TYPE, Positions.TYPE, Velocities.TYPE);

  static final SystemSpec STRIKE =
      SystemSpec.named("strike")
          .reads(Positions.TYPE, Teams.TYPE)
          .writes(Bolts.TYPE)
          .searches(Drone.GRID)
          .sends(Hits.TYPE)
          .perChunk(Bolt::strike);

  private static final int SPEED = 110;
  private static final int LIFE_TICKS = 50;

  /** Sends a new bolt from one point toward another. */
  static void aim(Outbox outbox, Numbers n, long bolt, int team, int x, int y, int atX, int atY) {
    int dx = n.subtract(atX, x);
    int dy = n.subtract(atY, y);
    int distance = n.max(n.length(dx, dy), n.ratio(1, 16));
    outbox.set(bolt, Teams.PLAYER, team);
    outbox.set(bolt, Bolts.TICKS_LEFT, LIFE_TICKS);
    outbox.set(bolt, Positions.X, x);
    outbox.set(bolt, Positions.Y, y);
    outbox.set(bolt, Velocities.X, n.multiply(n.divide(dx, distance), n.of(SPEED)));
    outbox.set(bolt, Velocities.Y, n.multiply(n.divide(dy, distance), n.of(SPEED)));
  }

  private static void strike(SystemChunk chunk, Tick tick) {
    RealColumn x = chunk.read(Positions.X);
    RealColumn y = chunk.read(Positions.Y);
    IntColumn team = chunk.read(Teams.PLAYER);
    IntColumn.Writable ticksLeft = chunk.write(Bolts.TICKS_LEFT);
    int reach = tick.numbers().ratio(3, 2);
    for (int row = 0; row < chunk.size(); row++) {
      Neighbours met = Drone.enemyNear(tick, team.get(row), x.get(row), y.get(row), reach);
      long victim = met.size() == 0 ? Entity.NONE : met.entity(0);
      ticksLeft.set(row, ticksLeft.get(row) - 1);
      if (victim != Entity.NONE) {
        chunk.outbox(row).send(Hits.TYPE, victim).set(Hits.BY, team.get(row));
        Blast.spark(chunk, row, victim);
      }
      if (victim != Entity.NONE || ticksLeft.get(row) == 0) {
        chunk.outbox(row).destroy(chunk.entity(row));
      }
    }
  }
}
