package dev.gatun.host.network;

import dev.gatun.rollback.Bot;
import dev.gatun.rollback.BotPlayers;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.TickListener;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Lets bots play once for each command that their simulation takes, however often it is asked. */
public final class BotTurns implements TickListener {
  private final Simulation simulation;
  private final LongSupplier turn;
  private final @Nullable BotPlayers bots;
  private long playedTurn = -1;
  private long playedTick = -1;

  /**
   * As a listener it plays at every state, however many ticks a frame runs.
   *
   * @param provider with none, nobody plays
   * @param turn changes when the last input has been taken, and is negative while none is wanted
   */
  public BotTurns(
      Optional<Bot.Provider> provider,
      Simulation simulation,
      LongSupplier turn,
      long seed,
      int... seats) {
    this.simulation = simulation;
    this.turn = turn;
    bots = provider.map(found -> new BotPlayers(found, simulation, seed, seats)).orElse(null);
  }

  /** Enters each bot's input, unless they have played this turn. Returns whether there are any. */
  public boolean play() {
    long now = turn.getAsLong();
    if (bots != null && now >= 0 && now != playedTurn && simulation.tick() != playedTick) {
      playedTurn = now;
      playedTick = simulation.tick();
      bots.play();
    }
    return bots != null;
  }

  @Override
  public void settled(long state) {
    play();
  }
}
