package dev.gatun.rollback;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.Command;
import java.util.stream.Stream;

/** What the client and the server share: an app that they own, and a channel to the other. */
abstract sealed class ConnectedApp extends AppBackedSimulation
    permits PredictingClient, CorrectingServer {
  final CommandChannel channel;
  final int clientPlayer;
  private int owedSteps;
  private long droppedSteps;

  ConnectedApp(App app, Transport transport, int clientPlayer, boolean dials) {
    super(app);
    app.input(clientPlayer);
    if (clientPlayer == Tick.HOST) {
      throw new IllegalArgumentException(
          "The host's orders are the server's to give. Choose a player for the client.");
    }
    if (app.history().newestTick() != 0) {
      throw new IllegalArgumentException(
          "Both ends must start at state 0, but this app has run to "
              + app.history().newestTick()
              + ". Build a new one.");
    }

    this.clientPlayer = clientPlayer;
    channel = new CommandChannel(new MessagePipe(transport, dials), app, clientPlayer);
  }

  /** One command for the host, and then one for each player. */
  final Command[] newCommands() {
    return Stream.generate(() -> new Command(app.commandType()))
        .limit(app.players() + 1L)
        .toArray(Command[]::new);
  }

  final int seat(int player) {
    return InputHistory.seat(player, app.players());
  }

  /**
   * Runs the steps that are due. Of those that must wait, it keeps {@code mostOwed} for later
   * frames.
   */
  final int advance(long elapsedNanos, int mostOwed) {
    owedSteps += app.stepsDue(elapsedNanos);
    int ran = 0;
    try {
      for (; owedSteps > 0 && ran < app.maxStepsPerFrame() && step(); owedSteps--) {
        ran++;
      }
    } finally {
      droppedSteps = app.droppedSteps() + Math.max(0, owedSteps - mostOwed);
      owedSteps = Math.min(owedSteps, mostOwed);
    }
    return ran;
  }

  @Override
  public double fraction() {
    return app.fraction();
  }

  @Override
  public long droppedSteps() {
    return droppedSteps;
  }

  @Override
  public void close() {
    app.close();
    channel.close();
  }
}
