package dev.gatun.replication;

import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.match.Refusal;
import dev.gatun.memory.MemoryUse;
import dev.gatun.replication.link.Journal;
import dev.gatun.replication.plan.GroupSpec;
import dev.gatun.replication.plan.KindSpec;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.prediction.Setting;
import dev.gatun.replication.server.Replicator;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.FixedClock;
import dev.gatun.rollback.Settings;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.history.HistoryView;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a game, and sends each client the part of the world that it may see. It waits for nobody: it
 * ticks from the start, clients come and go, and every tick is confirmed at once. One thread at a
 * time may call it.
 *
 * <p>A step that throws {@link TickAbortedException} has sent nothing, and may be tried again.
 */
public final class ReplicationServer implements Simulation {
  private static final int MAX_UNPUSHED_EVENTS = 64;

  private final App app;
  private final ServerBuilder.Choices choices;
  private final Transport transport;
  private final FixedClock clock;
  private final Seats seats;
  private final Replicator replicator;
  private final Roster roster;
  private final long firstTick;
  private @Nullable Journal journal;
  private @Nullable UncheckedIOException journalFailure;
  private boolean telling;
  private boolean closed;

  private long frames;
  private long frameBytes;
  private long skippedFrames;
  private long simulationNanos;
  private long encodingNanos;
  private long fanOutNanos;

  ReplicationServer(
      App app,
      Replication replication,
      ServerBuilder.Choices choices,
      Transport transport,
      LongSupplier nanoTime,
      boolean resumed) {
    this.app = app;
    this.choices = choices;
    this.transport = transport;
    firstTick = app.tick();
    clock = new FixedClock(app.ticksPerSecond(), app.maxStepsPerFrame());
    seats = new Seats(app);
    Plan plan = new Plan(replication.declared, app.view());
    // A predicted system that no client could run fails here too.
    var _ = Setting.of(app, plan, replication.prediction.plan);
    replicator =
        new Replicator(app, plan, choices.detection(), choices.validatedChunks(), this::unpushed);
    try {
      roster =
          new Roster(
              app,
              plan,
              replication.prediction.plan,
              choices,
              transport,
              nanoTime,
              seats,
              replicator);
    } catch (RuntimeException failure) {
      replicator.close();
      throw failure;
    }
    // To the game, a server that was killed has dropped every player that it had.
    for (int player = 0; resumed && player < app.players(); player++) {
      seats.vacate(player, replicator.ownsAny(player));
    }
  }

  /**
   * Begins to describe a server. The game's builder gives the seed, and as its players the seats.
   */
  public static ServerBuilder builder(AppBuilder game, Replication replication) {
    return new ServerBuilder(game, replication);
  }

  void attach(Journal journal) {
    this.journal = journal;
  }

  /**
   * Takes in what has arrived, sends what the journal now allows, and tells the listener. It runs
   * no tick. Every step and advance does this too.
   *
   * @throws UncheckedIOException if the journal has failed. Every client has then been dropped
   */
  public void poll() {
    receive();
    send();
    tell();
  }

  /** Runs one tick, and sends it. Like {@link #poll}, it throws once the journal has failed. */
  @Override
  public boolean step() {
    receive();
    tell();
    long start = choices.stopwatch().getAsLong();
    long tick = app.tick();
    try {
      TickAbortedException cause = seats.step();
      if (cause != null) {
        roster.events.add(new ServerEvent.CommandsSkipped(tick, cause));
      }
    } finally {
      // A tick stands even if a listener threw, and the next could not make up for it.
      if (app.tick() > tick) {
        publish(start);
      }
    }
    tell();
    return true;
  }

  private void publish(long startNanos) {
    long simulated = choices.stopwatch().getAsLong();
    replicator.publish();
    long encoded = choices.stopwatch().getAsLong();
    try {
      app.confirm(app.tick());
    } finally {
      fanOut(safeTick());
      simulationNanos += simulated - startNanos;
      encodingNanos += encoded - simulated;
      fanOutNanos += choices.stopwatch().getAsLong() - encoded;
    }
  }

  private void fanOut(long safeTick) {
    // Backwards, since a kick removes its client.
    for (int i = roster.clients.size() - 1; i >= 0; i--) {
      RemoteClient client = roster.clients.get(i);
      if (client.outlet.beginTick(app.tick())) {
        NativeBytes frame =
            replicator.frame(client.viewer, client.inputs == null ? 0 : client.inputs.receipt());
        if (frame.size() > Protocol.MAX_FRAME_BYTES) {
          client.kick(
              "the client's view takes "
                  + frame.size()
                  + " bytes, and a frame holds "
                  + Protocol.MAX_FRAME_BYTES
                  + ": watch less far");
          continue;
        }
        client.outlet.add(frame, app.tick(), safeTick, roster.out);
        frames++;
        frameBytes += frame.size();
      } else {
        skippedFrames++;
      }
      client.outlet.flush(safeTick, roster.out, roster.nowNanos);
    }
  }

  @Override
  public int advanceNanos(long elapsedNanos) {
    int steps = clock.advanceNanos(elapsedNanos);
    if (steps == 0) {
      poll();
    }
    for (int step = 0; step < steps && !closed; step++) {
      step();
    }
    return steps;
  }

  private void receive() {
    if (closed) {
      throw new IllegalStateException("This server is closed. Build a new one.");
    }
    if (telling) {
      throw new IllegalStateException(
          "Cannot poll or step from inside the listener. Do it after that has returned.");
    }
    if (journalFailure != null) {
      throw journalFailure;
    }
    roster.receive();
  }

  private void send() {
    long safeTick = safeTick();
    for (int i = 0; i < roster.clients.size(); i++) {
      roster.clients.get(i).outlet.flush(safeTick, roster.out, roster.nowNanos);
    }
  }

  private long safeTick() {
    try {
      return journal == null ? app.tick() : journal.safeTick();
    } catch (IOException failure) {
      roster.dismissAll("the server cannot write its journal");
      journalFailure =
          new UncheckedIOException(
              "The journal failed ("
                  + failure
                  + "), so the server has stopped. No client saw a tick that it lacks: mend that cause, and resume from it.",
              failure);
      throw journalFailure;
    }
  }

  private void tell() {
    telling = true;
    try {
      while (!roster.events.isEmpty()) {
        choices.listener().accept(roster.events.remove());
      }
    } finally {
      telling = false;
    }
  }

  private void unpushed(long entity, KindSpec kind, GroupSpec group) {
    if (roster.events.size() < MAX_UNPUSHED_EVENTS) {
      roster.events.add(new ServerEvent.Unpushed(app.tick(), entity, kind.name(), group.fields()));
    }
  }

  /** The clients that have been let in, the oldest first. */
  public List<RemoteClient> clients() {
    return List.copyOf(roster.clients);
  }

  /** How often the server has refused something for that reason. */
  public long refused(Refusal reason) {
    return roster.refused(reason);
  }

  /** What the server has done so far. */
  public ServerFigures figures() {
    return new ServerFigures(
        app.tick() - firstTick,
        replicator.encodedEntities(),
        frames,
        frameBytes,
        skippedFrames,
        replicator.clampedValues(),
        replicator.unpushedChanges(),
        simulationNanos,
        encodingNanos,
        fanOutNanos);
  }

  /** The memory that the world and its history hold. */
  public MemoryUse memoryUse() {
    return app.memoryUse();
  }

  /** Where the host enters its own orders, or those of a seat that no client has. */
  @Override
  public PendingInput input(int player) {
    return app.input(player);
  }

  @Override
  public double fraction() {
    return clock.fraction();
  }

  @Override
  public long droppedSteps() {
    return clock.droppedSteps();
  }

  @Override
  public long tick() {
    return app.tick();
  }

  @Override
  public long confirmedTick() {
    return app.confirmedTick();
  }

  @Override
  public CommandView command(int player, long tick) {
    return app.command(player, tick);
  }

  @Override
  public void addListener(TickListener listener) {
    app.addListener(listener);
  }

  @Override
  public void removeListener(TickListener listener) {
    app.removeListener(listener);
  }

  @Override
  public WorldView view() {
    return app.view();
  }

  @Override
  public EntityValues.Writer presentation() {
    return app.presentation();
  }

  @Override
  public Settings settings() {
    return app.settings();
  }

  @Override
  public HistoryView history() {
    return app.history();
  }

  /**
   * Completes the journal, tells every client that the server has closed, and frees the world and
   * the transport.
   *
   * @throws UncheckedIOException if the journal could not be completed
   */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try (app;
        transport;
        replicator) {
      try {
        if (journal != null) {
          journal.close();
          journal = null;
        }
        send();
      } catch (IOException failure) {
        if (journalFailure == null) {
          throw new UncheckedIOException(failure);
        }
      } finally {
        roster.dismissAll("the server has closed");
      }
    }
  }
}
