package dev.gatun.replay;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandCodec;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBackedSimulation;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.FixedClock;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.engine.TickListeners;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.stream.Stream;

/**
 * Plays a replay, and checks the hash of every state that it reaches. One thread at a time may use
 * it.
 */
public final class Playback implements AutoCloseable {
  private final Replay replay;
  private final App app;
  private final CommandCodec codec;
  private final Command[] commands;
  private final FixedClock clock;
  private final TickListeners listeners = new TickListeners();
  private final Simulation simulation;

  Playback(Replay replay, AppBuilder builder, long tick) throws IOException {
    this.replay = replay;
    Snapshot start = replay.checkpoint(tick);
    app = replay.fingerprint().configure(builder).buildAt(SnapshotLoad.asRecorded(start));
    try {
      requireHash(start.hash());
      codec = new CommandCodec(app.commandType());
      commands =
          Stream.generate(() -> new Command(app.commandType()))
              .limit(app.players() + 1L)
              .toArray(Command[]::new);
      clock = new FixedClock(app.ticksPerSecond(), app.maxStepsPerFrame());
      simulation = new PlayedSimulation();
      seek(tick);
    } catch (IOException | RuntimeException | Error failure) {
      app.close();
      throw failure;
    }
  }

  /**
   * The match, to be read, drawn and listened to. Stepping or advancing it plays the replay, and
   * what is entered as its input is ignored.
   */
  public Simulation simulation() {
    return simulation;
  }

  /** The number of the current state. */
  public long tick() {
    return app.tick();
  }

  /**
   * Plays one tick, and returns true, unless the replay has ended.
   *
   * @throws DesyncException if the new state is not the recorded one
   */
  public boolean step() throws IOException {
    long tick = app.tick();
    if (tick >= replay.lastTick()) {
      return false;
    }
    Replay.RecordedTick recorded = replay.tick(tick);
    if (recorded == null) {
      load(replay.nextCheckpoint(tick));
      return true;
    }
    for (int seat = 0; seat < commands.length; seat++) {
      decode(recorded.commands().get(seat).duplicate(), commands[seat]);
    }
    for (int seat = 0; seat < commands.length; seat++) {
      app.record(Tick.HOST + seat, commands[seat]);
    }
    app.step();
    boolean replaced = replay.isReplaced(tick + 1);
    if (!replaced) {
      requireHash(recorded.hash());
    }
    app.confirm(tick + 1);
    if (replaced) {
      load(tick + 1);
    }
    return true;
  }

  /**
   * Plays the ticks that are due after this much more time, and returns how many. To play slower or
   * faster, scale the time.
   *
   * @throws DesyncException if a new state is not the recorded one
   */
  public int advanceNanos(long elapsedNanos) throws IOException {
    int due = clock.advanceNanos(elapsedNanos);
    int played = 0;
    while (played < due && step()) {
      played++;
    }
    return played;
  }

  private void load(long tick) throws IOException {
    Snapshot checkpoint = replay.checkpoint(tick);
    app.load(SnapshotLoad.asRecorded(checkpoint));
    requireHash(checkpoint.hash());
  }

  private void requireHash(long recorded) {
    if (app.hash() != recorded) {
      throw new DesyncException(app.tick(), recorded, app.hash());
    }
  }

  private void decode(ByteBuffer bytes, Command command) {
    try {
      codec.readRecorded(bytes, command);
    } catch (IllegalArgumentException bad) {
      throw replay.corrupt(
          "a command of tick " + app.tick() + " cannot be read (" + bad.getMessage() + ")");
    }
    if (bytes.hasRemaining()) {
      throw replay.corrupt("a command of tick " + app.tick() + " is too long");
    }
  }

  /**
   * Goes to any state, earlier or later, from the nearest checkpoint or from here. Listeners hear
   * nothing of the ticks on the way, and are told {@link TickListener#loaded} on arrival.
   *
   * @throws IllegalArgumentException if the replay has no such state
   * @throws DesyncException if a state on the way is not the recorded one
   */
  public void seek(long tick) throws IOException {
    listeners.requireOutside("seek");
    long from = app.tick();
    listeners.tell((listener, _) -> app.removeListener(listener), from);
    try {
      playTo(tick);
    } finally {
      listeners.tell((listener, _) -> app.addListener(listener), from);
      if (app.tick() != from) {
        listeners.tell(TickListener::loaded, app.tick());
        listeners.tell(TickListener::settled, app.tick());
      }
    }
    listeners.rethrow();
  }

  private void playTo(long tick) throws IOException {
    if (tick < app.tick() || replay.checkpointTick(tick) > app.tick()) {
      load(tick);
    }
    while (app.tick() < tick) {
      if (replay.tick(app.tick()) == null) {
        throw new IllegalArgumentException(
            "This replay has no state "
                + tick
                + ": the match jumped from "
                + app.tick()
                + " to "
                + replay.nextCheckpoint(tick)
                + ". Choose another.");
      }
      step();
    }
  }

  /** Frees the match. */
  @Override
  public void close() {
    app.close();
  }

  private final class PlayedSimulation extends AppBackedSimulation {
    PlayedSimulation() {
      super(Playback.this.app);
    }

    @Override
    public PendingInput input(int player) {
      PendingInput ignored = app.input(player);
      ignored.discard();
      return ignored;
    }

    @Override
    public boolean step() {
      try {
        return Playback.this.step();
      } catch (IOException unreadable) {
        throw new UncheckedIOException(unreadable);
      }
    }

    @Override
    public int advanceNanos(long elapsedNanos) {
      try {
        return Playback.this.advanceNanos(elapsedNanos);
      } catch (IOException unreadable) {
        throw new UncheckedIOException(unreadable);
      }
    }

    @Override
    public double fraction() {
      return tick() < replay.lastTick() ? clock.fraction() : Math.nextDown(1.0);
    }

    @Override
    public long droppedSteps() {
      return clock.droppedSteps();
    }

    @Override
    public void addListener(TickListener listener) {
      app.addListener(listener);
      listeners.add(listener);
    }

    @Override
    public void removeListener(TickListener listener) {
      app.removeListener(listener);
      listeners.remove(listener);
    }

    @Override
    public void close() {
      app.close();
    }
  }
}
