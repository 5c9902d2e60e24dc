package dev.gatun.examples.crowd;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.column.IntColumn;
import dev.gatun.examples.crowd.Parts.Being;
import dev.gatun.examples.crowd.Parts.Creature;
import dev.gatun.examples.crowd.Parts.Fighting;
import dev.gatun.examples.crowd.Parts.Model;
import dev.gatun.examples.crowd.Parts.Position;
import dev.gatun.examples.crowd.Parts.Slain;
import dev.gatun.examples.crowd.Parts.Velocity;

/**
 * Creatures. At any moment 10% of them roam and 2% fight, and one that is slain is born again
 * nearby.
 */
final class Creatures {
  static final Archetype RESTING =
      Archetype.of(Creature.TYPE, Being.TYPE, Position.TYPE, Model.TYPE);
  static final Archetype ROAMING =
      Archetype.of(Creature.TYPE, Being.TYPE, Position.TYPE, Model.TYPE, Velocity.TYPE);
  static final Archetype FIGHTING =
      Archetype.of(Creature.TYPE, Being.TYPE, Position.TYPE, Model.TYPE, Fighting.TYPE);

  static final SystemSpec ROUSE =
      SystemSpec.named("rouse")
          .reads(Creature.TYPE, Being.TYPE)
          .optional(Velocity.TYPE, Fighting.TYPE)
          .perChunk(Creatures::rouse);
  static final SystemSpec ROAM =
      SystemSpec.named("roam")
          .with(Creature.TYPE)
          .reads(Position.TYPE)
          .writes(Being.TYPE, Velocity.TYPE)
          .perChunk(Creatures::roam);
  static final SystemSpec FIGHT =
      SystemSpec.named("fight")
          .with(Fighting.TYPE)
          .reads(Position.TYPE, Model.TYPE)
          .writes(Being.TYPE)
          .perChunk(Creatures::fight);

  // The longest spells, in ticks. Five of six active ones are spent roaming.
  static final int REST_TICKS = 8800;
  static final int ACTIVE_TICKS = 1200;

  private static final float SPEED = 2;
  private static final float MARGIN = 16;

  private Creatures() {}

  static void outfit(Chunk chunk, int row, int luck, float side, boolean active) {
    chunk.set(row, Being.LUCK, luck);
    chunk.set(row, Being.HEALTH, Crowd.FULL);
    chunk.set(row, Being.FACING, (byte) Noise.draw(luck, -3));
    chunk.set(row, Model.NUMBER, 1 + Noise.draw(luck, -4) % 40);
    chunk.set(row, Position.X, MARGIN + Noise.upTo(side - 2 * MARGIN, luck, -1));
    chunk.set(row, Position.Y, MARGIN + Noise.upTo(side - 2 * MARGIN, luck, -2));
    // What is left of a spell that is under way is more often short than long.
    int spell = active ? ACTIVE_TICKS : REST_TICKS;
    chunk.set(
        row,
        Creature.UNTIL_TICK,
        Math.min(Noise.draw(luck, -5) % spell, Noise.draw(luck, -6) % spell));
    if (chunk.has(Velocity.TYPE)) {
      Walking.head(chunk, row, chunk.get(row, Being.FACING), SPEED);
    }
  }

  private static void rouse(SystemChunk chunk, Tick tick) {
    IntColumn until = chunk.read(Creature.UNTIL_TICK);
    int now = (int) tick.number();
    for (int row = 0, rows = chunk.size(); row < rows; row++) {
      if (until.get(row) == now) {
        changeOver(chunk, row, now);
      }
    }
  }

  private static void changeOver(SystemChunk chunk, int row, int now) {
    Outbox outbox = chunk.outbox(row);
    long creature = chunk.entity(row);
    int roll = Noise.draw(chunk.get(row, Being.LUCK), now);
    boolean wasActive = chunk.has(Velocity.TYPE) || chunk.has(Fighting.TYPE);
    if (wasActive) {
      outbox.remove(creature, chunk.has(Velocity.TYPE) ? Velocity.TYPE : Fighting.TYPE);
    } else {
      outbox.add(creature, roll % 6 == 0 ? Fighting.TYPE : Velocity.TYPE);
    }
    outbox.set(
        creature,
        Creature.UNTIL_TICK,
        now + 1 + (roll >> 8) % (wasActive ? REST_TICKS : ACTIVE_TICKS));
  }

  /** Each turns about twice a second. */
  private static void roam(SystemChunk chunk, Tick tick) {
    IntColumn luck = chunk.read(Being.LUCK);
    for (int row = 0, rows = chunk.size(); row < rows; row++) {
      if ((luck.get(row) + tick.number()) % 32 == 0) {
        float x = Crowd.SIDE / 2 - chunk.get(row, Position.X);
        float y = Crowd.SIDE / 2 - chunk.get(row, Position.Y);
        boolean atEdge = Math.max(Math.abs(x), Math.abs(y)) > Crowd.SIDE / 2 - MARGIN;
        int facing = atEdge ? Walking.facing(x, y) : chunk.get(row, Being.FACING);
        Walking.head(
            chunk, row, facing + Noise.draw(luck.get(row), tick.number()) % 65 - 32, SPEED);
        chunk.push(row);
      }
    }
  }

  private static void fight(SystemChunk chunk, Tick tick) {
    IntColumn luck = chunk.read(Being.LUCK);
    IntColumn.Writable health = chunk.write(Being.HEALTH);
    IntColumn.Writable stamina = chunk.write(Being.STAMINA);
    for (int row = 0, rows = chunk.size(); row < rows; row++) {
      int roll = Noise.draw(luck.get(row), tick.number());
      stamina.set(row, roll % Crowd.FULL);
      health.set(row, health.get(row) - (roll >> 16) % 3);
      if (health.get(row) <= 0) {
        die(chunk, row, roll, (int) tick.number());
      }
    }
    for (int row = 0, rows = chunk.size(); row < rows; row += Long.SIZE) {
      chunk.pushRows(row, -1L >>> Math.max(0, row + Long.SIZE - rows));
    }
  }

  private static void die(SystemChunk chunk, int row, int roll, int now) {
    Outbox outbox = chunk.outbox(row);
    outbox.emit(Slain.TYPE, chunk.entity(row), Entity.NONE);
    outbox.destroy(chunk.entity(row));
    long heir = outbox.spawn(RESTING);
    outbox.set(heir, Being.LUCK, roll);
    outbox.set(heir, Being.HEALTH, Crowd.FULL);
    outbox.set(heir, Model.NUMBER, chunk.get(row, Model.NUMBER));
    outbox.set(heir, Position.X, chunk.get(row, Position.X));
    outbox.set(heir, Position.Y, chunk.get(row, Position.Y));
    outbox.set(heir, Creature.UNTIL_TICK, now + 1 + roll % REST_TICKS);
  }
}
