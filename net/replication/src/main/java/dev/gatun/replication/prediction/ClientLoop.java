package dev.gatun.replication.prediction;

import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.match.CloseCode;
import dev.gatun.replication.ClientFigures;
import dev.gatun.replication.blend.Moment;
import dev.gatun.replication.client.Mirror;
import dev.gatun.replication.client.ServerConnection;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.engine.TickListeners;
import dev.gatun.rollback.engine.TickRange;
import dev.gatun.rollback.history.HistoryView;
import java.util.function.LongUnaryOperator;

/** A playing client's loop: snapshots in, ticks run and shown, inputs out. */
public final class ClientLoop implements AutoCloseable {
  public final ServerConnection connection;
  public final ClientGame game;
  public final PendingInput input;

  private final TickListeners listeners;
  private final int player;
  private final ShownEvents events;
  private final SnapshotQueue snapshotQueue;
  private final PredictedWorld predictedWorld;
  private final PictureWorld picture;
  private final ClientClock clock;
  private final InputSender inputSender;

  private final Command taken;
  private final LongUnaryOperator shownIds;
  private final Moment seen = new Moment();

  /** The tick after the newest input, or before the start after the newest that was asked about. */
  private long tick;

  // The remote entities' moment in the picture's previous state, and on screen.
  private double previousRemoteTick;
  private double seenTick;

  private long snapshots;
  private long reruns;

  // What the client's methods of these names give.
  public boolean hasPicture;
  public long confirmedTick;
  public double remoteTick;
  public double fraction;
  public long droppedSteps;

  /** For a connection that has begun to play. */
  public ClientLoop(ServerConnection connection, ClientGame game, TickListeners listeners) {
    this.connection = connection;
    this.game = game;
    this.listeners = listeners;
    player = connection.player();
    events = new ShownEvents(game, listeners);
    snapshotQueue = new SnapshotQueue(game.historyTicks());
    predictedWorld = new PredictedWorld(game, connection.mirror(), player, events);
    try {
      picture = new PictureWorld(game, predictedWorld, snapshotQueue, events);
    } catch (RuntimeException | Error failure) {
      predictedWorld.close();
      throw failure;
    }
    clock = new ClientClock(game, player >= 0);
    inputSender = new InputSender(connection, predictedWorld.inputs, clock);
    input = new PendingInput(game.settings().commandType(), picture.world.view().numbers());
    input.join();
    taken = new Command(game.settings().commandType());
    shownIds = entity -> PredictionDigests.networkId(picture.world.view(), entity);
  }

  /** Takes in the snapshots that have come, and predicts again from the newest. */
  public void receive() {
    if (events.waiting() > ShownEvents.MAX_WAITING || !connection.nextSnapshot()) {
      return;
    }
    Mirror mirror = connection.mirror();
    predictedWorld.rewind();
    events.beforeSnapshots();
    do {
      predictedWorld.amend();
      snapshotQueue.add(mirror, predictedWorld.replica);
      int newInputs = inputSender.readReceipt(mirror.receipt(), mirror.tick());
      events.received(
          mirror, inputSender.receivedEnd - newInputs, inputSender.receivedEnd, predictedWorld);
      snapshots++;
    } while (events.waiting() <= ShownEvents.MAX_WAITING && connection.nextSnapshot());
    events.beforeRerun(predictedWorld.snapshotTick, inputSender.receivedEnd);
    if (hasPicture && player >= 0) {
      reruns++;
      predictedWorld.runUntil(tick);
    }
    picture.smoothCorrections();
    if (events.waiting() > ShownEvents.MAX_WAITING) {
      connection.network.close(
          CloseCode.TOO_SLOW,
          "over "
              + ShownEvents.MAX_WAITING
              + " events wait for the picture: advance the client, since a poll shows none");
    }
  }

  /**
   * Runs the ticks that are due at a local time, sends their inputs, and returns how many ran.
   *
   * @param blends whether the host will draw between the last two states, or look at the last
   */
  public int advance(long localNanos, int mostTicks, boolean blends) {
    long snapshotTick = predictedWorld.snapshotTick;
    droppedSteps = 0;
    if (snapshotTick < 0) {
      return 0;
    }
    clock.advance((double) localNanos * game.settings().ticksPerSecond() / 1e9, snapshotTick);
    if (!hasPicture && clock.isInStep()) {
      clock.start();
    }
    // Any further, and the history would lose the snapshot that prediction starts from.
    clock.holdAt(snapshotTick + game.windowTicks());
    if (!clock.isInStep()) {
      askTheTime(localNanos);
      return 0;
    }
    long due = (long) Math.floor(clock.time());
    if (!hasPicture || due - tick > game.windowTicks()) {
      jumpTo(Math.max(Math.max(1, tick), due));
    }
    int ticks = 0;
    try {
      for (; tick < due && ticks < mostTicks; ticks++) {
        runTick();
      }
    } finally {
      if (player >= 0) {
        inputSender.send(tick, localNanos, tick >= due);
      }
    }
    fraction = Math.clamp(clock.time() - (double) tick, 0, Math.nextDown(1.0));
    seenTick =
        blends
            ? Math.fma(remoteTick - previousRemoteTick, fraction, previousRemoteTick)
            : remoteTick;
    confirmUntil(events.firstOpenTick(Math.min(tick, predictedWorld.snapshotTick)));
    return ticks;
  }

  private void askTheTime(long localNanos) {
    long due = (long) Math.floor(clock.time());
    if (due > tick) {
      for (long each = Math.max(tick, due - game.windowTicks()); each < due; each++) {
        clock.due(each);
      }
      tick = due;
    }
    inputSender.send(tick, localNanos, true);
  }

  /** Starts the picture anew at a state. The ticks that are left out had no input. */
  private void jumpTo(long state) {
    if (hasPicture) {
      droppedSteps = state - tick;
      settleEvents();
    }
    hasPicture = true;
    tick = state;
    inputSender.startAt(state);
    confirmedTick = state;
    predictedWorld.runUntil(state);
    moveRemoteTick(state);
    picture.jumpTo(state);
    previousRemoteTick = remoteTick;
    seenTick = remoteTick;
    listeners.tell(TickListener::loaded, state);
    listeners.tell(TickListener::settled, state);
  }

  /**
   * After the connection has ended, shows the last snapshot and the events that still wait, such as
   * a game's result. Returns how many ticks that took: one, or none if all has been shown.
   */
  public int finish() {
    droppedSteps = 0;
    boolean isBehind =
        (remoteTick < (double) predictedWorld.snapshotTick || events.waiting() > 0)
            && events.waiting() <= ShownEvents.MAX_WAITING;
    if (isBehind) {
      locate((double) predictedWorld.snapshotTick, picture.moment);
      remoteTick = picture.moment.tick();
      showTick();
    }
    settleEvents();
    return isBehind ? 1 : 0;
  }

  /**
   * Takes back the predicted events and confirms the server's, where no verdict will come. A
   * listener would otherwise take back both.
   */
  public void settleEvents() {
    events.cancelPredictions();
    confirmUntil(tick);
  }

  private void runTick() {
    if (player >= 0) {
      if (!predictedWorld.inputs.holds(tick)) {
        input.takeInto(taken);
        locate(seenTick, seen);
        predictedWorld.enter(tick, taken, seen, shownIds);
        inputSender.entered(tick, taken);
      }
      predictedWorld.runUntil(tick + 1);
    }
    moveRemoteTick(tick + 1);
    showTick();
  }

  private void showTick() {
    tick++;
    picture.step();
    listeners.tell(TickListener::ran, tick - 1);
    confirmUntil(picture.history.oldestTick());
    listeners.tell(TickListener::settled, tick);
  }

  private void moveRemoteTick(long state) {
    locate(
        Math.max(remoteTick, clock.remoteTick(state, predictedWorld.snapshotTick)), picture.moment);
    previousRemoteTick = remoteTick;
    remoteTick = picture.moment.tick();
  }

  private void locate(double remote, Moment moment) {
    snapshotQueue.locate(
        remote, predictedWorld.history.oldestTick(), predictedWorld.snapshotTick, moment);
  }

  private void confirmUntil(long state) {
    while (confirmedTick < state) {
      listeners.tell(TickListener::confirmed, confirmedTick++);
    }
  }

  public World picture() {
    return picture.world;
  }

  public HistoryView history() {
    return picture.history.readOnly();
  }

  public WorldView predicted() {
    return predictedWorld.world.view();
  }

  /** The player's command, with the picture's handles, or an empty one for anybody else. */
  public CommandView command(int whose, long tick) {
    TickRange.require(
        "read the command of",
        tick,
        picture.history.oldestTick(),
        this.tick - 1,
        game.historyTicks());
    predictedWorld.read(whose == player && player >= 0 ? tick : -1, picture.handles, taken);
    return taken;
  }

  public long snapshotTick() {
    return predictedWorld.snapshotTick;
  }

  public ClientFigures figures(long workNanos) {
    return new ClientFigures(
        snapshots,
        reruns,
        predictedWorld.corrections,
        predictedWorld.ticksRun,
        inputSender.lateInputs,
        events.dropped(),
        workNanos,
        connection.network.link().figures());
  }

  @Override
  public void close() {
    picture.close();
    predictedWorld.close();
  }
}
