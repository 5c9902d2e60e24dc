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
    addKind(rules, "scout", Unit.ARCHETYPE, new Kind(20, 1, 2, 7, 2, 10));
    addKind(rules, "soldier", Unit.ARCHETYPE, new Kind(45, 4, 3, 4, 3, 20));
    addKind(rules, "ram", Unit.ARCHETYPE, new Kind(120, 14, 2, 3, 5, 45));
    addKind(rules, "tower", Building.ARCHETYPE, new Kind(90, 6, 5, 6, 0, 60));
    addKind(rules, "keep", Building.ARCHETYPE, new Kind(500, 8, 4, 8, 0, 0));

    int armySize = rules.entities(160) / rules.players();
    long seed = rules.seed();
    rules
        .ticksPerSecond(30)
        .commands(OrdersView.TYPE)
        .asset(Level.TYPE, Level.NAME, Level.crossroads())
        .grid(GroundView.TYPE, Level.SIDE, Level.SIDE)
        .grid(FogView.TYPE, Level.SIDE, Level.SIDE)
        .systems(
            Ground.TRACK_BUILDINGS,
            Building.MOURN,
            Player.COME_AND_GO,
            Player.EARN,
            Orders.OBEY,
            Unit.PLAN,
            Unit.WALK,
            Fog.LIFT,
            Combat.ATTACK,
            Combat.SUFFER)
        .setUp(Ground::raiseRocks)
        .setUp(world -> WarView.of(world).armySize(armySize).random().seed(seed));
  }

  private static void addKind(Rules rules, String name, Archetype archetype, Kind kind) {
    Prefab prefab =
        Prefab.of(
            name,
            archetype,
            piece -> {
              Pieces.of(piece).kind(Kind.TYPE.id(name));
              Healths.of(piece).left(kind.health());
            });
    rules.asset(Kind.TYPE, name, kind).prefabs(prefab);
  }
}
