package dev.gatun.rollback;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.Views;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A game's bots in the seats of one simulation. Use it on the thread that drives the simulation.
 */
public final class BotPlayers {
  private final Simulation simulation;
  private final int[] seats;
  private final Bot[] bots;

  /** Fills every seat of an app, the host's included, with bots that the match seeds. */
  public BotPlayers(Bot.Provider provider, App app) {
    this(provider, app, app.settings().seed(), IntStream.range(Tick.HOST, app.players()).toArray());
  }

  /**
   * Fills some seats, such as a peer's own: {@link Tick#HOST} with {@link Bot.Provider#createHost},
   * and each player with {@link Bot.Provider#create}.
   */
  public BotPlayers(Bot.Provider provider, Simulation simulation, long seed, int... seats) {
    this.simulation = simulation;
    this.seats = seats.clone();
    bots = new Bot[seats.length];
    Arrays.setAll(
        bots,
        i -> seats[i] == Tick.HOST ? provider.createHost(seed) : provider.create(seats[i], seed));
  }

  /**
   * Has each bot look at the current state, and enter its input for the next step. On an app's tick
   * 0 every player joins, as in a match, and its bot may fill the payload or leave.
   */
  public void play() {
    for (int i = 0; i < bots.length; i++) {
      if (simulation instanceof App && simulation.tick() == 0 && seats[i] != Tick.HOST) {
        simulation.input(seats[i]).join();
      }
      WorldView world = simulation.view();
      Views.endGenerated(world);
      bots[i].play(world, simulation.tick(), simulation.input(seats[i]));
    }
  }
}
