package dev.gatun.match;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.memory.MemoryUse;
import dev.gatun.replay.Fingerprint;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.FixedClock;
import dev.gatun.rollback.Settings;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.Statistics;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.history.HistoryView;
import dev.gatun.rollback.wire.Packet;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One round of a {@link Session}, to be driven like any simulation. Advancing it also polls the
 * session. Its clock runs up to a tenth slow or fast to stay level with the other peers', and a
 * peer that has fallen far behind runs extra ticks. It belongs to its session's thread.
 */
public final class Match implements Simulation {
  static final Duration MAX_INPUT_DELAY = Duration.ofSeconds(1);
  static final double SLOW = 0.9;
  static final double FAST = 1.1;

  /** How long confirmed states stay readable, so that both sides of a desync can be compared. */
  private static final Duration HINDSIGHT = Duration.ofMillis(750);

  private static final long SECOND_NANOS = 1_000_000_000;

  final App app;
  final Ledger ledger;
  final Runner runner;
  final Hashes hashes;
  final List<LocalPlayer> locals;
  final byte[] fingerprint;
  final long startHash;
  final int predictionLimit;

  /** The host's own orders, if this is the host. */
  final @Nullable LocalPlayer hostOrders;

  int inputDelay;

  /** The state that no peer passes, for a pause or the end. */
  long stopTick = Packet.NO_TICK;

  /** Whether the local players' commands are wanted. Until then only agreed ticks run. */
  boolean seated;

  /** How many commands have been taken from each local player. */
  long inputsTaken;

  private final Role role;
  private final MatchSettings settings;
  private final FixedClock clock;
  private final int maxSteps;
  private long waitedSteps;
  private long droppedSteps;
  private boolean freed;

  private Match(Role role, MatchSettings settings, List<Integer> players, App app) {
    SessionBuilder.Choices choices = role.post.choices;
    this.role = role;
    this.settings = settings;
    this.app = app;
    ledger = new Ledger(app, choices.predictor());
    runner = new Runner(app, ledger, role.post);
    hashes = new Hashes(app);
    app.addListener(hashes);
    locals = players.stream().map(player -> new LocalPlayer(app, player)).toList();
    hostOrders = role instanceof HostRole ? new LocalPlayer(app, Tick.HOST) : null;
    fingerprint = Fingerprint.of(app).bytes();
    startHash = app.hash();
    predictionLimit =
        predicts(role, settings, players)
            ? (int)
                Math.min(
                    app.historyTicks() - 2, Math.ceil(ticksIn(choices.predictionLimit().toNanos())))
            : 0;
    maxSteps = Math.max(FixedClock.DEFAULT_MAX_STEPS, app.maxStepsPerFrame());
    clock = new FixedClock(app.ticksPerSecond(), app.maxStepsPerFrame());
    Duration usualDelay =
        Duration.ofMillis(
            switch (settings.mode()) {
              case LOCKSTEP -> 200;
              case ROLLBACK -> 33;
              case SERVER -> 0;
            });
    inputDelay = delayTicks(Objects.requireNonNullElse(choices.inputDelay(), usualDelay));
  }

  static Match build(Role role, MatchSettings settings, List<Integer> players) {
    SessionBuilder.Choices choices = role.post.choices;
    for (int player : players) {
      if (player >= settings.players()) {
        throw new IllegalArgumentException(
            "There is no player "
                + player
                + " in a match of "
                + settings.players()
                + ". Players count from 0.");
      }
    }
    AppBuilder builder = settings.configure(choices.games().apply(settings));
    // Who never guesses never reruns, and needs no traces.
    App app =
        predicts(role, settings, players)
            ? builder.history(HINDSIGHT.plus(choices.predictionLimit())).build()
            : builder.copy().history(HINDSIGHT).selectiveResimulation(false).build();
    try {
      return new Match(role, settings, players, app);
    } catch (RuntimeException failure) {
      app.close();
      throw failure;
    }
  }

  /** A spectator has no input to show at once, so it never guesses. */
  private static boolean predicts(Role role, MatchSettings settings, List<Integer> players) {
    return role instanceof HostRole
        ? settings.mode() == Mode.ROLLBACK
        : settings.mode() != Mode.LOCKSTEP && !players.isEmpty();
  }

  double ticksIn(long nanos) {
    return (double) nanos * app.ticksPerSecond() / SECOND_NANOS;
  }

  long tickNanos() {
    return Math.ceilDiv(SECOND_NANOS, app.ticksPerSecond());
  }

  /** By how many ticks clocks may differ before one is slowed: one, or half a frame at 60 Hz. */
  double tolerance() {
    return Math.max(1, ticksIn(8_000_000));
  }

  private int delayTicks(Duration delay) {
    return (int) Math.round(ticksIn(delay.toNanos()));
  }

  /** What was agreed before the start. */
  public MatchSettings matchSettings() {
    return settings;
  }

  @Override
  public Settings settings() {
    return app.settings();
  }

  /** The players at this machine. */
  public List<Integer> localPlayers() {
    return locals.stream().map(local -> local.player).toList();
  }

  /**
   * How many ticks have taken local input so far, or -1 while none is wanted, as when catching up.
   * A bot should play once each time that this changes.
   */
  public long inputsTaken() {
    return seated ? inputsTaken : -1;
  }

  /**
   * Sets how long local input waits before it acts, from 0 to a second, rounded to ticks. It may
   * differ between peers, and change at any time.
   */
  public void setInputDelay(Duration delay) {
    inputDelay =
        delayTicks(SessionBuilder.require("inputDelay", delay, Duration.ZERO, MAX_INPUT_DELAY));
  }

  /** What prediction has cost this peer. */
  public MatchFigures figures() {
    return runner.figures(waitedSteps);
  }

  /** What this peer's world has done. */
  public Statistics statistics() {
    return app.statistics();
  }

  /** The memory of this peer's world. */
  public MemoryUse memoryUse() {
    return app.memoryUse();
  }

  /**
   * A player's first command after taking a seat is a join, with the payload entered here if any.
   */
  @Override
  public PendingInput input(int player) {
    for (int i = 0; i < locals.size(); i++) {
      if (locals.get(i).player == player) {
        return locals.get(i).input;
      }
    }
    if (player == Tick.HOST && hostOrders != null) {
      return hostOrders.input;
    }
    throw new IllegalArgumentException(
        (player == Tick.HOST ? "The host" : "Player " + player)
            + " is not at this machine, whose players are "
            + localPlayers()
            + ".");
  }

  @Override
  public boolean step() {
    role.receive();
    boolean ran = isLive() && tryTick();
    role.sendAndTell();
    return ran;
  }

  /** Steps that must wait for a peer are dropped. */
  @Override
  public int advanceNanos(long elapsedNanos) {
    int due =
        clock.advanceNanos(
            elapsedNanos < 0 || !isLive()
                ? elapsedNanos
                : (long) (elapsedNanos * role.speed(this)));
    role.receive();
    // Twice a long frame's own ticks, so that a peer that draws slowly still gains on the host.
    double mostSteps = Math.max(maxSteps, 2 * ticksIn(Math.min(elapsedNanos, SECOND_NANOS)));
    int ran = 0;
    while (isLive()
        && (ran < due || (ran < mostSteps && tick() < role.catchUpTick(this)))
        && tryTick()) {
      ran++;
    }
    int waited = isLive() && seated && tick() < stopTick ? Math.max(0, due - ran) : 0;
    waitedSteps += waited;
    droppedSteps = clock.droppedSteps() + waited;
    for (int i = 0; i < locals.size() && !seated; i++) {
      locals.get(i).input.discard();
    }
    role.sendAndTell();
    return ran;
  }

  private boolean isLive() {
    return role.current == this && !role.post.isClosed();
  }

  private boolean tryTick() {
    if (!role.supply(this)) {
      return false;
    }
    runner.settle();
    if (!canRun()) {
      return false;
    }
    runner.step();
    return true;
  }

  boolean canRun() {
    return tick() < stopTick && tick() < ledger.agreedEnd() + (seated ? predictionLimit : 0);
  }

  @Override
  public double fraction() {
    return tick() < stopTick ? clock.fraction() : Math.nextDown(1.0);
  }

  @Override
  public long droppedSteps() {
    return droppedSteps;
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
  public HistoryView history() {
    return app.history();
  }

  /** Closes the session too, unless that has gone on to another match. */
  @Override
  public void close() {
    if (role.current == this) {
      role.close();
    }
    free();
  }

  void free() {
    if (!freed) {
      freed = true;
      app.close();
    }
  }
}
