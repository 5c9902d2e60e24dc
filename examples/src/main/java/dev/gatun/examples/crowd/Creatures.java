package dev.gatun.examples.crowd;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.column.IntColumn;

/**
 * Creatures. At any moment 10% of them roam and 2% fight, and one that is slain is born again
 * nearby.
 */
final class Creatures {
  static final Archetype RESTING =
      Archetype.of(Spells.TYPE, Beings.TYPE, Positions.TYPE, Models.TYPE);
  static final Archetype ROAMING =
      Archetype.of(Spells.TYPE, Beings.TYPE, Positions.TYPE, Models.TYPE, Velocities.TYPE);
  static final Archetype FIGHTING =
      Archetype.of(Spells.TYPE, Beings.TYPE, Positions.TYPE, Models.TYPE, Fightings.TYPE);

  static final SystemSpec ROUSE =
      SystemSpec.named("rouse")
          .reads(Spells.TYPE, Beings.TYPE)
          .optional(Velocities.TYPE, Fightings.TYPE)
          .perChunk(Creatures::rouse);
  static final SystemSpec ROAM =
      SystemSpec.named("roam")
          .with(Spells.TYPE)
          .reads(Positions.TYPE)
          .writes(Beings.TYPE, Velocities.TYPE)
          .perChunk(Creatures::roam);
  static final SystemSpec FIGHT =
      SystemSpec.named("fight")
          .with(Fightings.TYPE)
          .reads(Positions.TYPE, Models.TYPE)
          .writes(Beings.TYPE)
          .perChunk(Creatures::fight);

  // The longest spells, in ticks. Five of six active ones are spent roaming.
  static final int REST_TICKS = 8800;
  static final int ACTIVE_TICKS = 1200;

  private static final float SPEED = 2;
  private static final float MARGIN = 16;

  private Creatures() {}

  static void outfit(Chunk chunk, int row, int luck, float side, boolean active) {
    Beings.of(chunk, row).luck(luck).health(Crowd.FULL).facing((byte) Noise.draw(luck, -3));
    Models.of(chunk, row).number(1 + Noise.draw(luck, -4) % 40);
    Positions.of(chunk, row)
        .x(MARGIN + Noise.upTo(side - 2 * MARGIN, luck, -1))
        .y(MARGIN + Noise.upTo(side - 2 * MARGIN, luck, -2));
    // What is left of a spell that is under way is more often short than long.
    int spell = active ? ACTIVE_TICKS : REST_TICKS;
    int ticksLeft = Math.min(Noise.draw(luck, -5) % spell, Noise.draw(luck, -6) % spell);
    Spells.of(chunk, row).untilTick(ticksLeft);
    if (chunk.has(Velocities.TYPE)) {
      Walking.head(chunk, row, chunk.get(row, Beings.FACING), SPEED);
    }
  }

  private static void rouse(SystemChunk chunk, Tick tick) {
    IntColumn until = chunk.read(Spells.UNTIL_TICK);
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
    int roll = Noise.draw(chunk.get(row, Beings.LUCK), now);
    boolean wasActive = chunk.has(Velocities.TYPE) || chunk.has(Fightings.TYPE);
    if (wasActive) {
      outbox.remove(creature, chunk.has(Velocities.TYPE) ? Velocities.TYPE : Fightings.TYPE);
    } else {
      outbox.add(creature, roll % 6 == 0 ? Fightings.TYPE : Velocities.TYPE);
    }
    int spell = 1 + (roll >> 8) % (wasActive ? REST_TICKS : ACTIVE_TICKS);
    Spells.of(outbox, creature).untilTick(now + spell);
  }

  /** Each turns about twice a second. */
  private static void roam(SystemChunk chunk, Tick tick) {
    IntColumn luck = chunk.read(Beings.LUCK);
    for (int row = 0, rows = chunk.size(); row < rows; row++) {
      if ((luck.get(row) + tick.number()) % 32 == 0) {
        float x = Crowd.SIDE / 2 - chunk.get(row, Positions.X);
        float y = Crowd.SIDE / 2 - chunk.get(row, Positions.Y);
        boolean atEdge = Math.max(Math.abs(x), Math.abs(y)) > Crowd.SIDE / 2 - MARGIN;
        int facing = atEdge ? Walking.facing(x, y) : chunk.get(row, Beings.FACING);
        Walking.head(
            chunk, row, facing + Noise.draw(luck.get(row), tick.number()) % 65 - 32, SPEED);
        chunk.push(row);
      }
    }
  }

  private static void fight(SystemChunk chunk, Tick tick) {
    IntColumn luck = chunk.read(Beings.LUCK);
    IntColumn.Writable health = chunk.write(Beings.HEALTH);
    IntColumn.Writable stamina = chunk.write(Beings.STAMINA);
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
    SlainView.emit(outbox, chunk.entity(row), Entity.NONE);
    outbox.destroy(chunk.entity(row));
    long heir = outbox.spawn(RESTING);
    Beings.of(outbox, heir).luck(roll).health(Crowd.FULL);
    Models.of(outbox, heir).number(Models.of(chunk, row).number());
    var at = Positions.of(chunk, row);
    Positions.of(outbox, heir).x(at.x()).y(at.y());
    Spells.of(outbox, heir).untilTick(now + 1 + roll % REST_TICKS);
  }
}
