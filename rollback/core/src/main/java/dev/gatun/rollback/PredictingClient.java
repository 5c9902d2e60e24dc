package dev.gatun.rollback;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.PendingInput;

/**
 * Runs ahead of a {@link CorrectingServer}. It applies its own player's commands at once, and
 * guesses that the others hold what they last held. Where the server says otherwise, it restores
 * the earliest such tick and reruns to the present. One thread at a time may call it, and never
 * from inside a system.
 *
 * <p>It waits rather than run further ahead than its history can undo, so give the app more {@code
 * historyTicks} than a round trip lasts.
 */
public final class PredictingClient extends ConnectedApp {
  private final Command[] confirmed;
  private final Command guess;

  /** The first tick that the server has not answered. */
  private long confirmedTick;

  /** The server's hash of state {@code confirmedTick}. */
  private long serverHash;

  private boolean diverged;

  /** Passes the world's tick only while a tick that failed has yet to run again. */
  private long sentTicks;

  /** Takes over {@code app}, which must be at state 0, and plays as {@code player}. */
  public PredictingClient(App app, Transport transport, int player) {
    super(app, transport, player, /* dials= */ true);
    if (app.historyTicks() < 2) {
      throw new IllegalArgumentException(
          "A predicting client must be able to undo a tick. Raise historyTicks to at least 2.");
    }
    confirmed = newCommands();
    guess = new Command(app.commandType());
  }

  @Override
  public PendingInput input(int player) {
    if (player != clientPlayer) {
      throw new IllegalArgumentException(
          "This client plays as player " + clientPlayer + ", not " + player + ".");
    }
    return app.input(player);
  }

  /**
   * Takes in the server's answers, and rolls back once if any disagreed. Every step does this
   * first.
   *
   * @throws IllegalStateException if the server has another game, or another hash of a state
   */
  public void poll() {
    app.reconcile();
    channel.flush();
    channel.receiveHello();
    boolean guessesAreStale = false;
    while (confirmedTick < sentTicks && channel.receive(confirmedTick, Tick.HOST, confirmed)) {
      for (int player = Tick.HOST; player < app.players(); player++) {
        app.correct(player, confirmedTick, confirmed[seat(player)]);
      }
      confirmedTick++;
      serverHash = channel.peerHash;
      guessesAreStale = true;
    }
    for (long tick = confirmedTick; guessesAreStale && tick < sentTicks; tick++) {
      for (int player = Tick.HOST; player < app.players(); player++) {
        if (player != clientPlayer) {
          app.correct(player, tick, guessFor(player));
        }
      }
    }
    app.runWholeUntil(confirmedTick);
    app.reconcile();
    if (confirmedTick > app.confirmedTick()
        && confirmedTick <= app.tick()
        && app.history().hash(confirmedTick) != serverHash) {
      diverged = true;
    }
    if (diverged) {
      throw new IllegalStateException(
          "The client has diverged from the server, after state "
              + app.confirmedTick()
              + ". Run one build of the game on both, and if it is one, run gatun verify.");
    }
    app.confirm(Math.min(confirmedTick, app.tick()));
  }

  @Override
  public boolean step() {
    poll();
    if (app.tick() == sentTicks) {
      if (sentTicks - confirmedTick >= app.historyTicks() - 1 || !channel.flush()) {
        return false;
      }
      for (int player = Tick.HOST; player < app.players(); player++) {
        if (player == clientPlayer) {
          app.input(player).takeInto(guess);
        }
        app.record(player, player == clientPlayer ? guess : guessFor(player));
      }
      channel.send(sentTicks++, clientPlayer, clientPlayer, 0);
    }
    return app.step();
  }

  /** Steps for which the client had to wait are dropped, so that it falls back into its window. */
  @Override
  public int advanceNanos(long elapsedNanos) {
    int ran = advance(elapsedNanos, 0);
    poll();
    return ran;
  }

  private Command guessFor(int player) {
    guess.copyFrom(confirmed[seat(player)]);
    guess.keepHeldOnly();
    return guess;
  }
}
