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
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.MessageType;

/** Bolts fly straight until they meet an enemy drone, or fade. */
final class Bolts {
  record Bolt(int ticksLeft) {
    static final Component<Bolt> TYPE = Component.of(Bolt.class);
    static final IntField TICKS_LEFT = TYPE.intField("ticksLeft");
  }

  record Hit(byte by) {
    static final MessageType<Hit> TYPE = MessageType.of(Hit.class);
    static final IntField BY = TYPE.intField("by");
  }

  static final Archetype ARCHETYPE =
      Archetype.of(Bolt.TYPE, Team.TYPE, Position.TYPE, Velocity.TYPE);

  static final SystemSpec STRIKE =
      SystemSpec.named("strike")
          .reads(Position.TYPE, Team.TYPE)
          .writes(Bolt.TYPE)
          .searches(Drones.GRID)
          .sends(Hit.TYPE)
          .perChunk(Bolts::strike);

  private static final int SPEED = 110;
  private static final int LIFE_TICKS = 50;

  private Bolts() {}

  /** Sends a new bolt from one point toward another. */
  static void aim(Outbox outbox, Numbers n, long bolt, int team, int x, int y, int atX, int atY) {
    int dx = n.subtract(atX, x);
    int dy = n.subtract(atY, y);
    int distance = n.max(n.length(dx, dy), n.ratio(1, 16));
    outbox.set(bolt, Team.PLAYER, team);
    outbox.set(bolt, Bolt.TICKS_LEFT, LIFE_TICKS);
    outbox.set(bolt, Position.X, x);
    outbox.set(bolt, Position.Y, y);
    outbox.set(bolt, Velocity.X, n.multiply(n.divide(dx, distance), n.of(SPEED)));
    outbox.set(bolt, Velocity.Y, n.multiply(n.divide(dy, distance), n.of(SPEED)));
  }

  private static void strike(SystemChunk chunk, Tick tick) {
    RealColumn x = chunk.read(Position.X);
    RealColumn y = chunk.read(Position.Y);
    IntColumn team = chunk.read(Team.PLAYER);
    IntColumn.Writable ticksLeft = chunk.write(Bolt.TICKS_LEFT);
    int reach = tick.numbers().ratio(3, 2);
    for (int row = 0; row < chunk.size(); row++) {
      Neighbours met = Drones.enemyNear(tick, team.get(row), x.get(row), y.get(row), reach);
      long victim = met.size() == 0 ? Entity.NONE : met.entity(0);
      ticksLeft.set(row, ticksLeft.get(row) - 1);
      if (victim != Entity.NONE) {
        chunk.outbox(row).send(Hit.TYPE, victim).set(Hit.BY, team.get(row));
        Blast.spark(chunk, row, victim);
      }
      if (victim != Entity.NONE || ticksLeft.get(row) == 0) {
        chunk.outbox(row).destroy(chunk.entity(row));
      }
    }
  }
}
