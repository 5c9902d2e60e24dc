package dev.gatun.host.screen;

import dev.gatun.ecs.Tick;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Simulation;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The bots of one match. Player 0 is the person at the screen, unless a bot stands in for them. */
public final class Seats {
  private final List<Bot> bots;
  private final Bot host;
  private final boolean standsIn;
  private long firstPlayedTick = -1;

  private Seats(List<Bot> bots, Bot host, boolean standsIn) {
    this.bots = bots;
    this.host = host;
    this.standsIn = standsIn;
  }

  /** With no provider, the others do nothing. */
  public static Seats of(
      Optional<Bot.Provider> provider, int players, long seed, boolean standsIn) {
    return provider
        .map(
            found ->
                new Seats(
                    IntStream.range(0, players)
                        .mapToObj(player -> found.create(player, seed))
                        .toList(),
                    found.createHost(seed),
                    standsIn))
        .orElseGet(() -> new Seats(List.of(), (_, _, _) -> {}, false));
  }

  /** Plays for player 0, at most once for a tick, or returns false if the person does. */
  boolean standIn(Simulation simulation) {
    if (standsIn && simulation.tick() != firstPlayedTick) {
      firstPlayedTick = simulation.tick();
      bots.getFirst().play(simulation.view(), simulation.tick(), simulation.input(0));
    }
    return standsIn;
  }

  void playOthers(Simulation simulation) {
    for (int player = 1; player < bots.size(); player++) {
      bots.get(player).play(simulation.view(), simulation.tick(), simulation.input(player));
    }
    host.play(simulation.view(), simulation.tick(), simulation.input(Tick.HOST));
  }
}
