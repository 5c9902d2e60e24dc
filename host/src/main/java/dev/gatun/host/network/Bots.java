package dev.gatun.host.network;

import dev.gatun.ecs.Tick;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.TickListener;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Runs a game's bots in some seats of one simulation, once for each command that it takes. */
public final class Bots implements TickListener {
  private final Simulation simulation;
  private final LongSupplier turn;
  private final int[] seats;
  private final Bot[] bots;
  private long playedTurn = -1;
  private long playedTick = -1;

  /**
   * As a listener it plays at every state, however many ticks a frame runs.
   *
   * @param provider with none, nobody plays
   * @param seats players, or {@link Tick#HOST}
   * @param turn changes when the last input has been taken, and is negative while none is wanted
   */
  public Bots(
      Optional<Bot.Provider> provider,
      long seed,
      IntStream seats,
      Simulation simulation,
      LongSupplier turn) {
    this.simulation = simulation;
    this.turn = turn;
    this.seats = provider.isEmpty() ? new int[0] : seats.toArray();
    bots =
        IntStream.of(this.seats)
            .mapToObj(
                seat ->
                    seat == Tick.HOST
                        ? provider.orElseThrow().createHost(seed)
                        : provider.orElseThrow().create(seat, seed))
            .toArray(Bot[]::new);
  }

  /** Enters each bot's input, unless they have played this turn. Returns whether there are any. */
  public boolean play() {
    long now = turn.getAsLong();
    if (now >= 0 && now != playedTurn && simulation.tick() != playedTick) {
      playedTurn = now;
      playedTick = simulation.tick();
      for (int i = 0; i < bots.length; i++) {
        bots[i].play(simulation.view(), playedTick, simulation.input(seats[i]));
      }
    }
    return bots.length > 0;
  }

  @Override
  public void settled(long state) {
    play();
  }
}
