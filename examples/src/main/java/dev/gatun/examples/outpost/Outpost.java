package dev.gatun.examples.outpost;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Prefab;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;

/** The rules of outpost, and its assets. */
public final class Outpost implements Game {
  static final int MAX_PLAYERS = 4;
  static final int TEAMS = 2;

  @Override
  public boolean isFixedOnly() {
    return true;
  }

  @Override
  public void define(Rules rules) {
    if (rules.players() > MAX_PLAYERS) {
      throw new IllegalArgumentException(
          "Outpost is for 1 to " + MAX_PLAYERS + " players, not " + rules.players() + ".");
    }
    // Health, damage, range, sight, ticks for a step, cost.
    addKind(rules, "scout", Units.ARCHETYPE, new Kind(20, 1, 2, 7, 2, 10));
    addKind(rules, "soldier", Units.ARCHETYPE, new Kind(45, 4, 3, 4, 3, 20));
    addKind(rules, "ram", Units.ARCHETYPE, new Kind(120, 14, 2, 3, 5, 45));
    addKind(rules, "tower", Buildings.ARCHETYPE, new Kind(90, 6, 5, 6, 0, 60));
    addKind(rules, "keep", Buildings.ARCHETYPE, new Kind(500, 8, 4, 8, 0, 0));

    int armySize = rules.entities(160) / rules.players();
    long seed = rules.seed();
    rules
        .ticksPerSecond(30)
        .commands(Orders.TYPE)
        .asset(Level.TYPE, Level.NAME, Level.crossroads())
        .grid(Ground.TYPE, Level.SIDE, Level.SIDE)
        .grid(Fog.TYPE, Level.SIDE, Level.SIDE)
        .systems(
            Ground.TRACK_BUILDINGS,
            Buildings.MOURN,
            Players.COME_AND_GO,
            Players.EARN,
            Orders.OBEY,
            Units.PLAN,
            Units.WALK,
            Fog.LIFT,
            Combat.ATTACK,
            Combat.SUFFER)
        .setUp(Ground::raiseRocks)
        .setUp(
            world -> {
              world.set(War.ARMY_SIZE, armySize);
              War.RANDOM.seed(world, seed);
            });
  }

  private static void addKind(Rules rules, String name, Archetype archetype, Kind kind) {
    rules
        .asset(Kind.TYPE, name, kind)
        .prefabs(
            Prefab.of(
                name,
                archetype,
                piece ->
                    piece
                        .set(Piece.KIND, Kind.TYPE.id(name))
                        .set(Combat.Health.LEFT, kind.health())));
  }
}
