package dev.gatun.examples.crowd;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.column.IntColumn;

/** The players' characters, which run about sixteen towns, turn often, spar and trade. */
final class Characters {
  static final Archetype ARCHETYPE =
      Archetype.of(Avatars.TYPE, Beings.TYPE, Positions.TYPE, Velocities.TYPE, Models.TYPE);

  static final SystemSpec PLAY =
      SystemSpec.named("play")
          .reads(Positions.TYPE)
          .writes(Avatars.TYPE, Beings.TYPE, Velocities.TYPE)
          .perChunk(Characters::play);

  private static final int TOWNS_ACROSS = 4;
  private static final float TOWN_RADIUS = 120;
  private static final float SPEED = 5;

  private Characters() {}

  static void outfit(Chunk chunk, int row, int number, int players, int luck, float side) {
    float x = (number % TOWNS_ACROSS + 0.5f) * side / TOWNS_ACROSS;
    float y = (number / TOWNS_ACROSS % TOWNS_ACROSS + 0.5f) * side / TOWNS_ACROSS;
    Avatars.of(chunk, row).player(number < players ? number : -1).townX(x).townY(y);
    Positions.of(chunk, row)
        .x(x + Noise.upTo(1.4f * TOWN_RADIUS, luck, -1) - 0.7f * TOWN_RADIUS)
        .y(y + Noise.upTo(1.4f * TOWN_RADIUS, luck, -2) - 0.7f * TOWN_RADIUS);
    Beings.of(chunk, row).luck(luck).health(Crowd.FULL);
    Walking.head(chunk, row, Noise.draw(luck, -3), SPEED);
  }

  private static void play(SystemChunk chunk, Tick tick) {
    IntColumn players = chunk.read(Avatars.PLAYER);
    IntColumn luck = chunk.read(Beings.LUCK);
    for (int row = 0; row < chunk.size(); row++) {
      int roll = Noise.draw(luck.get(row), tick.number());
      boolean changed = steer(chunk, row, tick, players.get(row));
      if (!changed && roll % 4 == 0) {
        stroll(chunk, row, roll >> 8);
        changed = true;
      }
      if ((roll >> 2) % 2 == 0) {
        chunk.set(row, Beings.STAMINA, (roll >> 8) % Crowd.FULL);
        changed = true;
      }
      if ((roll >> 4) % 256 == 0) {
        chunk.set(row, Beings.HEALTH, Crowd.FULL - (roll >> 12) % 500);
        chunk.set(row, Avatars.CREDITS, chunk.get(row, Avatars.CREDITS) + 1);
        changed = true;
      }
      if (changed) {
        chunk.push(row);
      }
    }
  }

  private static boolean steer(SystemChunk chunk, int row, Tick tick, int player) {
    int x = player < 0 ? 0 : tick.command(player).get(SteerView.X);
    int y = player < 0 ? 0 : tick.command(player).get(SteerView.Y);
    if (x == 0 && y == 0) {
      return false;
    }
    Walking.head(chunk, row, Walking.facing(x, y), SPEED);
    return true;
  }

  private static void stroll(SystemChunk chunk, int row, int roll) {
    float homeX = chunk.get(row, Avatars.TOWN_X) - chunk.get(row, Positions.X);
    float homeY = chunk.get(row, Avatars.TOWN_Y) - chunk.get(row, Positions.Y);
    boolean strayed = homeX * homeX + homeY * homeY > TOWN_RADIUS * TOWN_RADIUS;
    int facing = strayed ? Walking.facing(homeX, homeY) : chunk.get(row, Beings.FACING);
    Walking.head(chunk, row, facing + roll % 33 - 16, SPEED);
  }
}
