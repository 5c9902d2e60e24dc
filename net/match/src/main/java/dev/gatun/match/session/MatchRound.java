package dev.gatun.match.session;

import dev.gatun.ecs.Tick;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Mode;
import dev.gatun.match.commands.CommandLog;
import dev.gatun.match.commands.CommandLogs;
import dev.gatun.match.commands.LocalPlayer;
import dev.gatun.match.connection.Handshake;
import dev.gatun.match.time.Lookahead;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.wire.Packet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** One peer's world for one match, and the commands that drive it. */
public final class MatchRound {
  /** A guest that diverges more often runs a game that is not deterministic. */
  public static final int MAX_REPAIRS = 8;

  /** The most of a checkpoint that one message carries. */
  public static final int PIECE_BYTES = 16_384;

  /** How long confirmed states stay readable, so that both sides of a desync can be compared. */
  private static final Duration DESYNC_HISTORY = Duration.ofMillis(750);

  private static final long SECOND_NANOS = 1_000_000_000;

  public final App app;
  public final CommandLogs logs;
  public final TickRunner runner;
  public final ConfirmedHashes hashes;
  public final List<LocalPlayer> locals = new ArrayList<>();

  /** Their seats, kept so that a game may ask on every frame without allocating. */
  public List<Integer> localPlayers = List.of();

  public final byte[] fingerprint;
  public final long startHash;
  public final Lookahead lookahead;

  /** The host's own orders, if this is the host. */
  public final @Nullable LocalPlayer hostOrders;

  /** The state that no peer passes, for a pause or the end. */
  public long stopTick = Packet.NO_TICK;

  /** Whether the local players' commands are wanted. Until then only agreed ticks run. */
  public boolean seated;

  /** How many commands have been taken from each local player. */
  public long inputsTaken;

  public final MatchSettings settings;

  /** Counts the host's offers, from 1. */
  public final int number;

  private final OptionalDouble predictionRadius;

  private MatchRound(Role role, int number, MatchSettings settings, App app) {
    SessionOptions options = role.options;
    this.number = number;
    this.settings = settings;
    this.app = app;
    predictionRadius = options.predictionRadius;
    if (predictionRadius.isPresent()) {
      // A game that cannot have areas is refused now, and not once a seat is taken.
      app.predictionAreas().follow(0, 0, predictionRadius.getAsDouble());
      app.predictionAreas().remove(0);
    }
    logs = new CommandLogs(app, options.predictor);
    runner = new TickRunner(app, logs, role, settings.mode());
    hashes = new ConfirmedHashes(app);
    app.addListener(hashes);
    hostOrders = role.isHost() ? new LocalPlayer(app, Tick.HOST) : null;
    fingerprint = Handshake.describe(app);
    startHash = app.hash();
    int mostPredicted = predicts(role, settings) ? app.historyTicks() - 2 : 0;
    lookahead =
        new Lookahead(
            settings.mode(), app.ticksPerSecond(), mostPredicted, options.predictionLimit);
    if (options.inputDelay != null) {
      lookahead.chooseInputDelay(options.inputDelay);
    }
  }

  public static MatchRound build(Role role, int number, MatchSettings settings) {
    SessionOptions options = role.options;
    AppBuilder builder = settings.configure(options.games.apply(settings));
    // A peer that never predicts never reruns, so selective resimulation would only cost it.
    App app =
        predicts(role, settings)
            ? builder
                .history(
                    DESYNC_HISTORY.plus(
                        Objects.requireNonNullElse(
                            options.predictionLimit, Lookahead.USUAL_PREDICTION_LIMIT)))
                .build()
            : builder.copy().history(DESYNC_HISTORY).selectiveResimulation(false).build();
    try {
      return new MatchRound(role, number, settings, app);
    } catch (RuntimeException failure) {
      app.close();
      throw failure;
    }
  }

  /** A spectator may take a seat at any time, so it must be able to predict too. */
  private static boolean predicts(Role role, MatchSettings settings) {
    return role.isHost() ? settings.mode() == Mode.ROLLBACK : settings.mode() != Mode.LOCKSTEP;
  }

  /** Makes these the local players. Those that stay keep what they have entered. */
  public void setPlayers(List<Integer> players) {
    if (players.stream().anyMatch(player -> player >= app.players())) {
      throw new IllegalArgumentException(
          "A match of " + app.players() + " has no seats " + players + ".");
    }
    locals.removeIf(local -> !players.contains(local.player));
    for (int player : players) {
      if (locals.stream().noneMatch(local -> local.player == player)) {
        locals.add(new LocalPlayer(app, player));
      }
    }
    locals.sort(Comparator.comparingInt(local -> players.indexOf(local.player)));
    if (predictionRadius.isPresent()) {
      localPlayers.forEach(app.predictionAreas()::remove);
      players.forEach(
          player -> app.predictionAreas().follow(player, player, predictionRadius.getAsDouble()));
    }
    localPlayers = List.copyOf(players);
  }

  public double ticksIn(long nanos) {
    return (double) nanos * app.ticksPerSecond() / SECOND_NANOS;
  }

  public long tickNanos() {
    return Math.ceilDiv(SECOND_NANOS, app.ticksPerSecond());
  }

  /** The ticks by which a link's trip varies: its jitter, and two datagrams lost in a row. */
  public double margin(long jitterNanos) {
    return 1 + Math.max(2, ticksIn(33_000_000)) + ticksIn(jitterNanos);
  }

  /** A server's own players act at once. */
  public int inputDelay() {
    return hostOrders != null && settings.mode() == Mode.SERVER ? 0 : lookahead.inputDelay();
  }

  public long tick() {
    return app.tick();
  }

  /** Where a local player's commands go: into the agreed log only at the host. */
  public CommandLog outbox(LocalPlayer local) {
    return hostOrders == null ? logs.proposed(local.player) : logs.agreed(local.player);
  }

  /** Whether every local player can give one more command. */
  public boolean hasRoom(long keepFrom) {
    for (int i = 0; i < locals.size(); i++) {
      if (!logs.hasRoom(outbox(locals.get(i)), keepFrom)) {
        return false;
      }
    }
    return true;
  }

  public boolean canRun() {
    long end = logs.agreedEnd();
    // A spectator has no input to show at once, so it never guesses.
    if (seated && (hostOrders != null || !locals.isEmpty())) {
      end =
          Math.min(end + lookahead.mostPredicted(), logs.knownEnd() + lookahead.predictionLimit());
    }
    return tick() < Math.min(end, stopTick);
  }
}
