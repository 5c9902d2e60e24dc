package dev.gatun.examples.crowd;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.column.IntColumn;
import dev.gatun.examples.crowd.Parts.Avatar;
import dev.gatun.examples.crowd.Parts.Being;
import dev.gatun.examples.crowd.Parts.Model;
import dev.gatun.examples.crowd.Parts.Position;
import dev.gatun.examples.crowd.Parts.Steer;
import dev.gatun.examples.crowd.Parts.Velocity;

/** The players' characters, which run about sixteen towns, turn often, spar and trade. */
final class Characters {
  static final Archetype ARCHETYPE =
      Archetype.of(Avatar.TYPE, Being.TYPE, Position.TYPE, Velocity.TYPE, Model.TYPE);

  static final SystemSpec PLAY =
      SystemSpec.named("play")
          .reads(Position.TYPE)
          .writes(Avatar.TYPE, Being.TYPE, Velocity.TYPE)
          .perChunk(Characters::play);

  private static final int TOWNS_ACROSS = 4;
  private static final float TOWN_RADIUS = 120;
  private static final float SPEED = 5;

  private Characters() {}

  static void outfit(Chunk chunk, int row, int number, int players, int luck, float side) {
    float x = (number % TOWNS_ACROSS + 0.5f) * side / TOWNS_ACROSS;
    float y = (number / TOWNS_ACROSS % TOWNS_ACROSS + 0.5f) * side / TOWNS_ACROSS;
    chunk.set(row, Avatar.PLAYER, number < players ? number : -1);
    chunk.set(row, Avatar.TOWN_X, x);
    chunk.set(row, Avatar.TOWN_Y, y);
    chunk.set(row, Position.X, x + Noise.upTo(1.4f * TOWN_RADIUS, luck, -1) - 0.7f * TOWN_RADIUS);
    chunk.set(row, Position.Y, y + Noise.upTo(1.4f * TOWN_RADIUS, luck, -2) - 0.7f * TOWN_RADIUS);
    chunk.set(row, Being.LUCK, luck);
    chunk.set(row, Being.HEALTH, Crowd.FULL);
    Walking.head(chunk, row, Noise.draw(luck, -3), SPEED);
  }

  private static void play(SystemChunk chunk, Tick tick) {
    IntColumn players = chunk.read(Avatar.PLAYER);
    IntColumn luck = chunk.read(Being.LUCK);
    for (int row = 0; row < chunk.size(); row++) {
      int roll = Noise.draw(luck.get(row), tick.number());
      boolean changed = steer(chunk, row, tick, players.get(row));
      if (!changed && roll % 4 == 0) {
        stroll(chunk, row, roll >> 8);
        changed = true;
      }
      if ((roll >> 2) % 2 == 0) {
        chunk.set(row, Being.STAMINA, (roll >> 8) % Crowd.FULL);
        changed = true;
      }
      if ((roll >> 4) % 256 == 0) {
        chunk.set(row, Being.HEALTH, Crowd.FULL - (roll >> 12) % 500);
        chunk.set(row, Avatar.CREDITS, chunk.get(row, Avatar.CREDITS) + 1);
        changed = true;
      }
      if (changed) {
        chunk.push(row);
      }
    }
  }

  private static boolean steer(SystemChunk chunk, int row, Tick tick, int player) {
    int x = player < 0 ? 0 : tick.command(player).get(Steer.X);
    int y = player < 0 ? 0 : tick.command(player).get(Steer.Y);
    if (x == 0 && y == 0) {
      return false;
    }
    Walking.head(chunk, row, Walking.facing(x, y), SPEED);
    return true;
  }

  private static void stroll(SystemChunk chunk, int row, int roll) {
    float homeX = chunk.get(row, Avatar.TOWN_X) - chunk.get(row, Position.X);
    float homeY = chunk.get(row, Avatar.TOWN_Y) - chunk.get(row, Position.Y);
    boolean strayed = homeX * homeX + homeY * homeY > TOWN_RADIUS * TOWN_RADIUS;
    int facing = strayed ? Walking.facing(homeX, homeY) : chunk.get(row, Being.FACING);
    Walking.head(chunk, row, facing + roll % 33 - 16, SPEED);
  }
}
