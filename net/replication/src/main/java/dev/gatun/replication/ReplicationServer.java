package dev.gatun.replication;

import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.match.CloseCode;
import dev.gatun.match.KeptSeat;
import dev.gatun.match.Refusal;
import dev.gatun.replication.link.Journal;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.prediction.ClientGame;
import dev.gatun.replication.server.Replicator;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBackedSimulation;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.FixedClock;
import dev.gatun.rollback.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a game, and sends each client the part of the world that it may see. It waits for nobody: it
 * ticks from the start, clients come and go, and every tick is confirmed at once. One thread at a
 * time may call it.
 *
 * <p>A step that throws {@link TickAbortedException} has sent nothing, and may be tried again.
 */
public final class ReplicationServer extends AppBackedSimulation {
  private static final int MAX_UNPUSHED_EVENTS = 64;

  private final LongSupplier stopwatch;
  private final Consumer<? super ServerEvent> listener;
  private final FixedClock clock;
  private final ArrayDeque<ServerEvent> events = new ArrayDeque<>();

  private final Replicator replicator;
  private final ConnectedClients clients;
  private final SnapshotDelivery delivery;
  private final long firstTick;
  private @Nullable Journal journal;
  private @Nullable UncheckedIOException journalFailure;
  private boolean telling;
  private boolean closed;

  private long simulationNanos;
  private long encodingNanos;
  private long fanOutNanos;

  ReplicationServer(
      App app, ServerBuilder options, Transport transport, LongSupplier nanoTime, boolean resumed) {
    super(app);
    Replication replication = options.replication;
    stopwatch = options.stopwatch;
    listener = options.listener;
    firstTick = app.tick();
    clock = new FixedClock(app.ticksPerSecond(), app.maxStepsPerFrame());

    Plan plan = new Plan(replication, app.view());
    // A predicted system that no client could run fails here too.
    var _ = ClientGame.of(app, plan, replication.prediction.plan);
    int validatedChunks = options.detection == Detection.EXPLICIT ? options.validatedChunks : 0;
    replicator =
        new Replicator(
            app.view(),
            app.history(),
            app.settings(),
            plan,
            options.detection,
            validatedChunks,
            this::warn);
    try {
      clients = new ConnectedClients(app, plan, replicator, events, options, transport, nanoTime);
    } catch (RuntimeException failure) {
      replicator.close();
      throw failure;
    }
    delivery = new SnapshotDelivery(clients);
    // To the game, a server that was killed has dropped every player that it had.
    for (int player = 0; resumed && player < app.players(); player++) {
      if (replicator.ownsAny(player)) {
        clients.vacate(player);
      }
    }
  }

  /**
   * Begins to describe a server. The game's builder gives the seats, as its players. Unless it
   * gives a seed too, that is random. Clients are told only the public seed.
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
    long start = stopwatch.getAsLong();
    long tick = app.tick();
    try {
      clients.step();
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
    long simulated = stopwatch.getAsLong();
    replicator.publish();
    long encoded = stopwatch.getAsLong();
    try {
      app.confirm(app.tick());
    } finally {
      delivery.deliver(app.tick(), safeTick());
      simulationNanos += simulated - startNanos;
      encodingNanos += encoded - simulated;
      fanOutNanos += stopwatch.getAsLong() - encoded;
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
    clients.network.receive();
  }

  private void send() {
    long safeTick = safeTick();
    for (int i = 0; i < clients.playing.size(); i++) {
      clients.playing.get(i).snapshots.flush(safeTick, clients.network.out, clients.network.now);
    }
  }

  private long safeTick() {
    try {
      return journal == null ? app.tick() : journal.safeTick();
    } catch (IOException failure) {
      clients.network.dismissAll(CloseCode.HOST_FAILED, "the server cannot write its journal");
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
      while (!events.isEmpty()) {
        listener.accept(events.remove());
      }
    } finally {
      telling = false;
    }
  }

  private void warn(ServerEvent warning) {
    // The others limit themselves.
    if (!(warning instanceof ServerEvent.Unpushed) || events.size() < MAX_UNPUSHED_EVENTS) {
      events.add(warning);
    }
  }

  /** The clients that have been let in, the oldest first. */
  public List<RemoteClient> clients() {
    return List.copyOf(clients.playing);
  }

  /** The seats that are kept for clients that dropped. */
  public List<KeptSeat> keptSeats() {
    return clients.network.seats.kept();
  }

  /** Opens a kept seat to all, and returns whether it was kept. */
  public boolean freeSeat(int player) {
    return clients.network.seats.free(player);
  }

  /** How often the server has refused something for that reason. */
  public long refused(Refusal reason) {
    return clients.network.refused(reason);
  }

  /** What the server has done so far. */
  public ServerFigures figures() {
    return new ServerFigures(
        app.tick() - firstTick,
        replicator.encodedEntities(),
        delivery.snapshots,
        delivery.bytes,
        delivery.skipped,
        replicator.clampedValues(),
        replicator.unpushedChanges(),
        simulationNanos,
        encodingNanos,
        fanOutNanos);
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

  /**
   * Completes the journal, sends the events that wait, tells every client that the server has
   * closed, and frees the world and the transport.
   *
   * @throws UncheckedIOException if the journal could not be completed
   */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    Transport transport = clients.network.transport;
    try (app;
        transport;
        replicator) {
      try {
        if (journal != null) {
          journal.close();
          journal = null;
        }
        send();
        delivery.deliverLast();
      } catch (IOException failure) {
        if (journalFailure == null) {
          throw new UncheckedIOException(failure);
        }
      } finally {
        clients.network.dismissAll(CloseCode.LEFT, "the server has closed");
      }
    }
  }
}
