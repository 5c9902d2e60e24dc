package dev.gatun.examples.outpost;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.rollback.Bot;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Bots that buy, build, and send squads at an enemy keep by way of a detour. Now and then one
 * quits.
 */
public final class OutpostBots implements Bot.Provider {
  private static final List<String> NAMES = List.of("Ochre", "Bleu clair", "Grün", "紫");

  @Override
  public String game() {
    return "outpost";
  }

  @Override
  public Bot create(int player, long seed) {
    return new General(player, new SplittableRandom(seed * Outpost.MAX_PLAYERS + player));
  }

  @Override
  public Bot createHost(long seed) {
    long[] nextSupply = {75};
    return (_, tick, input) -> {
      if (tick >= nextSupply[0]) {
        nextSupply[0] = tick + 150;
        Supplies.add(input).gold(120);
      }
    };
  }

  private static final class General implements Bot {
    private final int player;
    private final SplittableRandom random;
    private long nextDecision;

    General(int player, SplittableRandom random) {
      this.player = player;
      this.random = random;
    }

    @Override
    public void play(WorldView world, long tick, PendingInput input) {
      if (tick < nextDecision) {
        return;
      }
      nextDecision = tick + random.nextInt(2, 12);
      if (!Player.isPlaying(world, player)) {
        Hellos.of(input.join()).name(NAMES.get(player));
      } else if (random.nextInt(250) == 0) {
        input.leave();
      } else if (random.nextInt(3) == 0) {
        attack(world, input);
      } else {
        buy(input);
      }
    }

    private void buy(PendingInput input) {
      int kind =
          switch (random.nextInt(6)) {
            case 0 -> Kind.SCOUT;
            case 1 -> Kind.RAM;
            case 2, 3 -> Kind.TOWER;
            default -> Kind.SOLDIER;
          };
      Buys.add(input).kind(kind).x(random.nextInt(Level.SIDE)).y(random.nextInt(Level.SIDE));
    }

    private void attack(WorldView world, PendingInput input) {
      Level level = world.assets().get(Level.TYPE, Level.NAME);
      int enemy = (player + 1 + 2 * random.nextInt(2)) % Outpost.MAX_PLAYERS;
      int squad = random.nextInt(3);
      march(world, input, squad, random.nextInt(Level.SIDE), Level.SIDE / 2, false);
      march(world, input, squad, level.keepX(enemy), level.keepY(enemy), true);
    }

    private void march(
        WorldView world, PendingInput input, int squad, int x, int y, boolean queued) {
      var marching = Marches.add(input).x(x).y(y).queued(queued).units();
      Entities units = world.select(Units.ALL);
      for (int i = 0; i < units.size() && marching.size() < Orders.MAX_SELECTED; i++) {
        long unit = units.entity(i);
        if (Pieces.of(world, unit).owner() == player
            && Entity.index(unit) % 3 == squad
            && Units.of(world, unit).goals().isEmpty()) {
          marching.add(unit);
        }
      }
    }
  }
}
