package dev.gatun.rollback;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.PendingInput;

/**
 * The authority for one {@link PredictingClient}. It runs a tick when the client's command for it
 * has arrived, passes every player's command through the game's corrector, and answers with the
 * results. All other players are local to the server. It never rolls back. Its steps throw {@link
 * IllegalStateException} if the client has another game, seed or starting state. One thread at a
 * time may call it, and never from inside a system.
 */
public final class CorrectingServer extends ConnectedApp {
  private final Command[] fromClient;

  /**
   * What each player asked for in the current tick. The corrector gets copies, in case it throws.
   */
  private final Command[] requested;

  private final Command copy;
  private boolean clientHasSpoken;
  private boolean othersHaveSpoken;

  /** Takes over {@code app}, which must be at state 0. The client plays as {@code clientPlayer}. */
  public CorrectingServer(App app, Transport transport, int clientPlayer) {
    super(app, transport, clientPlayer, /* dials= */ false);
    requested = newCommands();
    fromClient = new Command[] {requested[seat(clientPlayer)]};
    copy = new Command(app.commandType());
  }

  @Override
  public PendingInput input(int player) {
    if (player == clientPlayer) {
      throw new IllegalArgumentException(
          "Player " + player + " is the client's. Enter their input there.");
    }
    return app.input(player);
  }

  /** Whether the client's next command is here, so that {@link #step} will run a tick. */
  public boolean isReady() {
    clientHasSpoken = clientHasSpoken || channel.receive(app.tick(), clientPlayer, fromClient);
    return channel.flush() && clientHasSpoken;
  }

  @Override
  public boolean step() {
    if (!isReady()) {
      return false;
    }
    for (int player = 0; player < app.players() && !othersHaveSpoken; player++) {
      if (player != clientPlayer) {
        app.input(player).takeInto(requested[seat(player)]);
      }
    }
    othersHaveSpoken = true;
    for (int player = 0; player < app.players(); player++) {
      if (!app.isRecorded(player)) {
        copy.copyFrom(requested[seat(player)]);
        app.record(player, app.corrector().correct(player, copy, app.world.ruleView()));
      }
    }
    long tick = app.tick();
    app.runWholeUntil(tick + 1);
    try {
      app.step();
    } finally {
      // A listener may throw after the tick has run, and the client must still hear of that tick.
      if (app.tick() > tick) {
        clientHasSpoken = false;
        othersHaveSpoken = false;
        channel.send(tick, Tick.HOST, app.players() - 1, app.hash());
      }
    }
    app.confirm(app.tick());
    return true;
  }

  /** Time spent waiting for the client is made up later, by at most a history's worth of ticks. */
  @Override
  public int advanceNanos(long elapsedNanos) {
    return advance(elapsedNanos, app.historyTicks());
  }
}
