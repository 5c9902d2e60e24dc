package dev.gatun.replication.prediction;

import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.replication.ClientFigures;
import dev.gatun.replication.blend.Moment;
import dev.gatun.replication.client.Mirror;
import dev.gatun.replication.client.ServerConnection;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.history.HistoryView;
import dev.gatun.rollback.timeline.TickListeners;
import dev.gatun.rollback.timeline.TickRange;
import dev.gatun.rollback.timeline.WholeStates;
import java.util.function.LongUnaryOperator;

/** A client's way through a match: snapshots in, ticks run and shown, inputs out. */
public final class Course implements AutoCloseable {
  final ServerConnection connection;
  final Setting setting;
  private final TickListeners listeners;
  private final int player;
  private final ShownEvents events;
  private final Arrivals arrivals;
  private final Predictor predictor;
  private final Picture picture;
  private final Pace pace;
  private final InputSender inputSender;
  private final PendingInput pending;
  private final Command taken;
  private final LongUnaryOperator shownIds;
  private final Moment moment = new Moment();

  /** The tick after the newest input, or before the start after the newest that was asked about. */
  private long tick;

  private long confirmedTick;
  private boolean started;

  // The remote entities' moment in the picture's previous state, in its current one, and on screen.
  private double previousRemoteTick;
  private double remoteTick;
  private double seenTick;
  private double fraction;
  private long droppedSteps;
  private long snapshots;
  private long reruns;

  /** For a connection that has begun to play. */
  public Course(ServerConnection connection, Setting setting, TickListeners listeners) {
    this.connection = connection;
    this.setting = setting;
    this.listeners = listeners;
    player = connection.player();
    events = new ShownEvents(setting, listeners);
    arrivals = new Arrivals(setting.historyTicks());
    predictor = new Predictor(setting, connection.mirror(), player, events);
    try {
      picture = new Picture(setting, predictor, arrivals, events);
    } catch (RuntimeException | Error failure) {
      predictor.close();
      throw failure;
    }
    pace = new Pace(setting, player >= 0);
    inputSender = new InputSender(connection, predictor.inputs, pace);
    pending = new PendingInput(setting.settings().commandType(), picture.world.view().numbers());
    pending.join();
    taken = new Command(setting.settings().commandType());
    shownIds = entity -> Digests.networkId(picture.world.view(), entity);
  }

  /** Takes in the snapshots that have come, and predicts again from the newest. */
  public void receive() {
    if (!connection.nextFrame()) {
      return;
    }
    Mirror mirror = connection.mirror();
    WorldView world = predictor.world.view();
    long present = predictor.world.tick();
    picture.smoothing.beforeRerun(world);
    predictor.rewind();
    events.beforeSnapshots();
    do {
      predictor.amend();
      arrivals.add(mirror, predictor.replica);
      int newInputs = inputSender.readReceipt(mirror.receipt(), mirror.tick());
      events.received(
          mirror, inputSender.receivedEnd - newInputs, inputSender.receivedEnd, predictor);
      snapshots++;
    } while (connection.nextFrame());
    events.beforeRerun(predictor.snapshotTick(), inputSender.receivedEnd);
    if (started && player >= 0) {
      reruns++;
      predictor.runUntil(tick);
    }
    if (predictor.world.tick() == present) {
      picture.smoothing.afterRerun(world);
    }
  }

  /**
   * Runs the ticks that are due at a local time, sends their inputs, and returns how many ran.
   *
   * @param blends whether the host will draw between the last two states, or look at the last
   */
  public int advance(long localNanos, int mostTicks, boolean blends) {
    long snapshotTick = predictor.snapshotTick();
    droppedSteps = 0;
    if (snapshotTick < 0) {
      return 0;
    }
    pace.advance((double) localNanos * setting.settings().ticksPerSecond() / 1e9, snapshotTick);
    if (!started && !pace.isInStep()) {
      askTheTime(localNanos);
      return 0;
    }
    if (!started) {
      pace.startAt(snapshotTick);
    }
    pace.holdAt(snapshotTick + setting.windowTicks());
    long due = (long) Math.floor(pace.clock());
    if (!started || due - tick > setting.windowTicks()) {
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
    fraction = Math.clamp(pace.clock() - (double) tick, 0, Math.nextDown(1.0));
    seenTick =
        blends
            ? Math.fma(remoteTick - previousRemoteTick, fraction, previousRemoteTick)
            : remoteTick;
    confirm();
    return ticks;
  }

  private void askTheTime(long localNanos) {
    long due = (long) Math.floor(pace.clock());
    if (due > tick) {
      for (long each = Math.max(tick, due - setting.windowTicks()); each < due; each++) {
        pace.due(each);
      }
      tick = due;
    }
    inputSender.send(tick, localNanos, true);
  }

  /** Starts the picture anew at a state. The ticks that are left out had no input. */
  private void jumpTo(long state) {
    droppedSteps = started ? state - tick : 0;
    started = true;
    tick = state;
    inputSender.startAt(state);
    confirmedTick = state;
    events.forget();
    predictor.runUntil(state);
    WholeStates.of(picture.history).renumber(state - 1);
    show();
    WholeStates.of(picture.history).renumber(state);
    previousRemoteTick = remoteTick;
    seenTick = remoteTick;
    listeners.tell(TickListener::loaded, state);
    listeners.tell(TickListener::settled, state);
  }

  private void runTick() {
    if (player >= 0) {
      if (!predictor.inputs.holds(tick)) {
        pending.takeInto(taken);
        locate(seenTick);
        predictor.enter(tick, taken, moment, shownIds);
        inputSender.entered(tick, taken);
      }
      predictor.runUntil(tick + 1);
    }
    tick++;
    show();
    listeners.tell(TickListener::ran, tick - 1);
    confirmUntil(picture.history.oldestTick());
    listeners.tell(TickListener::settled, tick);
  }

  private void show() {
    locate(Math.max(remoteTick, pace.remoteTick(tick, predictor.snapshotTick())));
    previousRemoteTick = remoteTick;
    remoteTick = moment.tick();
    picture.step(moment);
  }

  private void locate(double remote) {
    arrivals.locate(remote, predictor.history.oldestTick(), predictor.snapshotTick(), moment);
  }

  private void confirm() {
    confirmUntil(events.firstOpenTick(Math.min(tick, predictor.snapshotTick())));
  }

  private void confirmUntil(long state) {
    while (confirmedTick < state) {
      listeners.tell(TickListener::confirmed, confirmedTick++);
    }
  }

  public boolean hasStarted() {
    return started;
  }

  public World picture() {
    return picture.world;
  }

  public HistoryView history() {
    return picture.history.readOnly();
  }

  public WorldView predicted() {
    return predictor.world.view();
  }

  public PendingInput input() {
    return pending;
  }

  /** The player's command, with the picture's handles, or an empty one for anybody else. */
  public CommandView command(int whose, long tick) {
    TickRange.require(
        "read the command of",
        tick,
        picture.history.oldestTick(),
        this.tick - 1,
        setting.historyTicks());
    predictor.read(whose == player && player >= 0 ? tick : -1, picture.handles, taken);
    return taken;
  }

  public long confirmedTick() {
    return confirmedTick;
  }

  public long snapshotTick() {
    return predictor.snapshotTick();
  }

  public double remoteTick() {
    return remoteTick;
  }

  public double fraction() {
    return fraction;
  }

  public long droppedSteps() {
    return droppedSteps;
  }

  public ClientFigures figures(long workNanos) {
    return new ClientFigures(
        snapshots,
        reruns,
        predictor.corrections,
        predictor.ticksRun,
        inputSender.lateInputs,
        events.dropped(),
        workNanos,
        connection.network.link().figures());
  }

  @Override
  public void close() {
    picture.close();
    predictor.close();
  }
}
