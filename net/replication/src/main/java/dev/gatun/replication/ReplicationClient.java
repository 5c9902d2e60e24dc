package dev.gatun.replication;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.match.CloseCode;
import dev.gatun.replay.Fingerprint;
import dev.gatun.replication.client.ServerConnection;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.prediction.ClientGame;
import dev.gatun.replication.prediction.ClientLoop;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Settings;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.engine.TickListeners;
import dev.gatun.rollback.history.HistoryView;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A player or spectator of a {@link ReplicationServer}. As a {@link Simulation} it is the picture:
 * the predicted entities as they are now, among the remote ones as they were a little while ago.
 * The picture never goes back, and its ticks are numbered as the server's.
 *
 * <p>Advance it on every frame. All else that a simulation has is there once {@link #hasPicture}.
 * One thread at a time may call it.
 */
public final class ReplicationClient implements Simulation {
  /** Where a client stands. */
  public enum State {
    /** It is dialling the server, or setting its clock. */
    CONNECTING,
    /** It follows the server. */
    PLAYING,
    /** The server has ended or refused it, or cannot be reached. */
    CLOSED
  }

  private final LongSupplier nanoTime;
  private final long bornNanos;
  private final TickListeners listeners = new TickListeners();
  private final ServerConnection connection;
  private @Nullable ClientGame game;
  private @Nullable ClientLoop loop;

  private long workNanos;
  private boolean closed;

  ReplicationClient(ClientBuilder options, Transport transport, LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
    bornNanos = nanoTime.getAsLong();
    connection =
        new ServerConnection(
            transport, nanoTime, options.connection, theirs -> prepare(options, theirs));
  }

  /** Begins to describe a client for one game. */
  public static ClientBuilder builder(Game game, Replication replication) {
    return builderFor(
        name -> {
          if (!name.equals(game.name())) {
            throw new IllegalArgumentException(
                "The server plays " + name + ", but this is " + game.name() + ".");
          }
          return App.builder(game);
        },
        _ -> replication);
  }

  /**
   * Begins to describe a client that finds the game by the name that the server gives. It gives the
   * builder the server's players, size and arithmetic, and never runs the game's set-up.
   */
  public static ClientBuilder builderFor(
      Function<String, AppBuilder> games, Function<String, Replication> replications) {
    return new ClientBuilder(games, replications);
  }

  private ServerConnection.LocalGame prepare(ClientBuilder options, Fingerprint theirs) {
    AppBuilder builder = theirs.configure(options.games.apply(theirs.game()));
    Replication replication = options.replications.apply(theirs.game());
    try (App empty = ClientGame.buildEmpty(builder, theirs.seed())) {
      Plan plan = new Plan(replication, empty.view());
      game = ClientGame.of(empty, plan, replication.prediction.plan);
      return new ServerConnection.LocalGame(Fingerprint.of(empty), plan);
    }
  }

  /** Takes in what has arrived and keeps the connection alive, but runs no new tick. */
  public void poll() {
    run(0, true);
  }

  /** Runs one tick if the server's clock says that one is due. The player sees {@link #view}. */
  @Override
  public boolean step() {
    return run(1, false) > 0;
  }

  /**
   * Runs the ticks that are due. The player sees the picture at {@link #fraction}. A client keeps
   * time with the server, by the clock that it joined with, so the argument changes nothing.
   */
  @Override
  public int advanceNanos(long elapsedNanos) {
    Ranges.elapsed(elapsedNanos);
    return run(Integer.MAX_VALUE, true);
  }

  private int run(int mostTicks, boolean blends) {
    listeners.requireOutside("advance");
    if (closed) {
      throw new IllegalStateException("This client is closed. Join again with a new one.");
    }
    long startNanos = nanoTime.getAsLong();
    connection.poll();
    if (loop == null && game != null && connection.isInPlay()) {
      loop = new ClientLoop(connection, game, listeners);
    }
    int ticks = 0;
    if (loop != null) {
      loop.receive();
      if (mostTicks > 0 && state() != State.CLOSED) {
        ticks = loop.advance(startNanos - bornNanos, mostTicks, blends);
      } else if (mostTicks > 0 && hasPicture()) {
        ticks = loop.finish();
      }
    }
    workNanos += nanoTime.getAsLong() - startNanos;
    listeners.rethrow();
    return ticks;
  }

  /** Where this client stands. */
  public State state() {
    if (connection.network.isClosed()) {
      return State.CLOSED;
    }
    return hasPicture() ? State.PLAYING : State.CONNECTING;
  }

  /** Whether it has begun to play. The last picture can still be read when the server has gone. */
  public boolean hasPicture() {
    return loop != null && loop.hasPicture;
  }

  /** Why the connection ended, unless it is open or the server ended it in good order. */
  public Optional<String> failure() {
    return closeCode()
        .filter(code -> !closed && code != CloseCode.LEFT)
        .map(_ -> connection.network.closeReason());
  }

  /** Why the connection ended, once it has. {@link #failure} says it in words. */
  public Optional<CloseCode> closeCode() {
    return connection.network.closeCode();
  }

  /** The secret by which the server knows this client again. See {@link ClientBuilder#seatKey}. */
  public String seatKey() {
    return connection.network.seatKey;
  }

  /** The seat that the server gave this client, or {@link RemoteClient#SPECTATOR}. */
  public int player() {
    return loop().connection.player();
  }

  /**
   * The state that predicted systems have reached, with no smoothing, and with the remote entities
   * as in the newest snapshot. Its handles are not the picture's: go by network id.
   */
  public WorldView predicted() {
    return loop().predicted();
  }

  /** The newest state that the server has sent. */
  public long snapshotTick() {
    return loop().snapshotTick();
  }

  /** The server's time at which {@link #view} shows the remote entities, in ticks. */
  public double remoteTick() {
    return loop().remoteTick;
  }

  /** What this client has done so far. */
  public ClientFigures figures() {
    return loop().figures(workNanos);
  }

  /**
   * Where the client's own player enters input, with the picture's handles. The first command joins
   * the game: call {@code join()} before the first tick to fill its payload.
   */
  @Override
  public PendingInput input(int player) {
    if (player != player() || player < 0) {
      throw new IllegalArgumentException(
          "This client cannot act for player " + player + ". Its own seat, if any, is player().");
    }
    return loop().input;
  }

  /** The client's own command for a retained tick. Those of the others are empty: none is sent. */
  @Override
  public CommandView command(int player, long tick) {
    return loop().command(player, tick);
  }

  @Override
  public double fraction() {
    return loop().fraction;
  }

  /** The ticks that the latest advance jumped over, because it was more than a second behind. */
  @Override
  public long droppedSteps() {
    return loop().droppedSteps;
  }

  @Override
  public long tick() {
    return loop().picture().tick();
  }

  /** The state before which the server has had its say on every predicted event. */
  @Override
  public long confirmedTick() {
    return loop().confirmedTick;
  }

  @Override
  public void addListener(TickListener listener) {
    listeners.add(listener);
  }

  @Override
  public void removeListener(TickListener listener) {
    listeners.remove(listener);
  }

  @Override
  public WorldView view() {
    return loop().picture().view();
  }

  @Override
  public EntityValues.Writer presentation() {
    return loop().picture().presentation();
  }

  @Override
  public Settings settings() {
    return loop().game.settings();
  }

  /** The picture's earlier states, as they were shown. */
  @Override
  public HistoryView history() {
    return loop().history();
  }

  /**
   * For the engine only.
   *
   * @hidden
   */
  @SuppressWarnings({"exports", "InvalidBlockTag"})
  public ClientLoop loop() {
    if (loop == null || !loop.hasPicture) {
      throw new IllegalStateException(
          "This client has no picture yet. Advance it until hasPicture(), or its state is CLOSED.");
    }
    return loop;
  }

  /** Leaves the server, and frees the transport and the worlds. */
  @Override
  public void close() {
    listeners.requireOutside("close");
    if (!closed) {
      closed = true;
      try {
        if (hasPicture()) {
          loop().settleEvents();
          listeners.tell(TickListener::closing, tick());
        }
        connection.close();
        listeners.rethrow();
      } finally {
        if (loop != null) {
          loop.close();
        }
      }
    }
  }
}
