package dev.gatun.examples.crowd;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;

/**
 * 269,000 entities on 4 by 4 km, at 50 Hz: 5,120 players' characters, 168,000 creatures, and props
 * that never change. Another size keeps those shares and the density. Its systems push what they
 * write, so it replicates under any detection. Immutable.
 */
public final class Crowd implements Game {
  /** The usual number of entities. */
  public static final int ENTITIES = 269_000;

  /** The side of the land, in metres. */
  public static final float SIDE = 4096;

  /** Where the desert begins, beyond the land's eastern edge and every client's sight. */
  public static final float DESERT_X = 4608;

  static final float DESERT_WIDTH = 512;
  static final int FULL = 1000;

  private static final int CHARACTERS = 5120;
  private static final int CREATURES = 168_000;
  private static final float LEAST_SIDE = 1024;
  private static final Archetype PROP = Archetype.of(Positions.TYPE, Models.TYPE);

  private final int desertProps;

  /** Makes the game. */
  public Crowd() {
    this(0);
  }

  /** The same with this many more props in the desert, to show that they cost nothing. */
  public Crowd(int desertProps) {
    this.desertProps = desertProps;
  }

  @Override
  public void define(Rules rules) {
    int entities = rules.entities(ENTITIES);
    int players = rules.players();
    int seed = Long.hashCode(rules.seed());
    rules
        .ticksPerSecond(50)
        .commands(SteerView.TYPE)
        .systems(Characters.PLAY, Creatures.ROAM, Creatures.FIGHT, Walking.WALK, Creatures.ROUSE)
        .setUp(world -> populate(world, entities, players, seed));
  }

  private void populate(WorldEditor world, int entities, int players, int seed) {
    float side =
        Math.clamp(SIDE * (float) Math.sqrt((double) entities / ENTITIES), LEAST_SIDE, SIDE);
    int characters = Math.max(players, (int) ((long) entities * CHARACTERS / ENTITIES));
    int creatures =
        Math.clamp((long) entities * CREATURES / ENTITIES, 0, Math.max(0, entities - characters));
    world.spawn(
        Characters.ARCHETYPE,
        characters,
        (chunk, before) -> {
          for (int row = 0; row < chunk.size(); row++) {
            Characters.outfit(
                chunk, row, before + row, players, Noise.draw(seed, before + row), side);
          }
        });
    spawnCreatures(world, Creatures.ROAMING, creatures / 10, seed + 1, side);
    spawnCreatures(world, Creatures.FIGHTING, creatures / 50, seed + 2, side);
    spawnCreatures(
        world, Creatures.RESTING, creatures - creatures / 10 - creatures / 50, seed + 3, side);
    spawnProps(world, Math.max(0, entities - characters - creatures), seed + 4, 0, side, side);
    spawnProps(world, desertProps, seed + 5, DESERT_X, DESERT_WIDTH, SIDE);
  }

  private static void spawnCreatures(
      WorldEditor world, Archetype archetype, int count, int seed, float side) {
    boolean active = !archetype.equals(Creatures.RESTING);
    world.spawn(
        archetype,
        count,
        (chunk, before) -> {
          for (int row = 0; row < chunk.size(); row++) {
            Creatures.outfit(chunk, row, Noise.draw(seed, before + row), side, active);
          }
        });
  }

  private static void spawnProps(
      WorldEditor world, int count, int seed, float left, float width, float height) {
    world.spawn(
        PROP,
        count,
        (chunk, before) -> {
          var places = Positions.write(chunk);
          var models = Models.write(chunk);
          for (int row = 0; row < chunk.size(); row++) {
            long number = 3L * (before + row);
            places.x(row, left + Noise.upTo(width, seed, number));
            places.y(row, Noise.upTo(height, seed, number + 1));
            models.number(row, 100 + Noise.draw(seed, number + 2) % 400);
          }
        });
  }
}
