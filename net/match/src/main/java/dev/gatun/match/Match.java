package dev.gatun.match;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.match.session.MatchRound;
import dev.gatun.match.session.Role;
import dev.gatun.match.session.Round;
import dev.gatun.match.time.Lookahead;
import dev.gatun.rollback.AppBackedSimulation;
import dev.gatun.rollback.FixedClock;
import dev.gatun.rollback.PredictionAreas;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * One round of a {@link Session}, to be driven like any simulation. Advancing it also polls the
 * session. Its clock runs up to a tenth slow or fast to stay level with the other peers', and a
 * peer that has fallen far behind runs extra ticks. It belongs to its session's thread.
 */
public final class Match extends AppBackedSimulation {
  private static final long SECOND_NANOS = 1_000_000_000;

  private final Role role;
  private final MatchRound round;
  private final FixedClock clock;
  private final int maxSteps;
  private long waitedSteps;
  private long droppedSteps;

  Match(Role role, MatchRound round) {
    super(round.app);
    this.role = role;
    this.round = round;
    maxSteps = Math.max(FixedClock.DEFAULT_MAX_STEPS, app.maxStepsPerFrame());
    clock = new FixedClock(app.ticksPerSecond(), app.maxStepsPerFrame());
  }

  /** What was agreed before the start. */
  public MatchSettings matchSettings() {
    return round.settings;
  }

  /** The players at this machine. {@link SessionEvent.SeatsChanged} tells of a change. */
  public List<Integer> localPlayers() {
    return round.localPlayers;
  }

  /**
   * How many ticks have taken local input so far, or -1 while none is wanted, as when catching up.
   * A bot should play once each time that this changes.
   */
  public long inputsTaken() {
    return round.seated ? round.inputsTaken : -1;
  }

  /**
   * Sets how long local input waits before it acts, from 0 to a second, rounded to ticks. It may
   * differ between peers, and change at any time.
   */
  public void setInputDelay(Duration delay) {
    round.lookahead.chooseInputDelay(
        Ranges.require("inputDelay", delay, Duration.ZERO, Lookahead.MAX_INPUT_DELAY));
  }

  /**
   * Where this peer predicts. {@link SessionBuilder#predictionRadius} keeps the area of each local
   * player's number, and a host may add others.
   */
  public PredictionAreas predictionAreas() {
    return app.predictionAreas();
  }

  /** What prediction has cost this peer, and how its clock stands. */
  public MatchFigures figures() {
    return round.runner.figures(
        waitedSteps,
        isLive() ? side().frameAdvantage() : 0,
        Duration.ofSeconds(round.inputDelay()).dividedBy(app.ticksPerSecond()));
  }

  /**
   * The round trip to a player, by the way that their commands take. It is zero for one at this
   * machine, and empty for a vacant seat or while it is not known.
   */
  public Optional<Duration> ping(int player) {
    Ranges.require("A player", player, 0, app.players() - 1);
    long nanos = localPlayers().contains(player) ? 0 : isLive() ? side().pingNanos(player) : -1;
    return nanos < 0 ? Optional.empty() : Optional.of(Duration.ofNanos(nanos));
  }

  /**
   * A player's first command after taking a seat is a join, with the payload entered here if any.
   */
  @Override
  public PendingInput input(int player) {
    for (int i = 0; i < round.locals.size(); i++) {
      if (round.locals.get(i).player == player) {
        return round.locals.get(i).input;
      }
    }
    if (player == Tick.HOST && round.hostOrders != null) {
      return round.hostOrders.input;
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
    boolean wasOverloaded = clock.droppedSteps() > 0;
    int due =
        clock.advanceNanos(
            elapsedNanos < 0 || !isLive() ? elapsedNanos : (long) (elapsedNanos * side().speed()));
    role.receive();
    // Twice a long frame's own ticks, so that a peer that draws slowly still gains on the host.
    double mostSteps = Math.max(maxSteps, 2 * round.ticksIn(Math.min(elapsedNanos, SECOND_NANOS)));
    // The picture has jumped after a hitch anyway, so lost ticks are best made up at once. But not
    // on two frames in a row: then the machine is too slow, and that would make it slower.
    long lost = wasOverloaded ? 0 : clock.droppedSteps();
    int ran = 0;
    while (isLive()
        && (ran < due || (ran < mostSteps && isBehind(ran < due + lost)))
        && tryTick()) {
      ran++;
    }
    int waited = isLive() && round.seated && tick() < round.stopTick ? Math.max(0, due - ran) : 0;
    waitedSteps += waited;
    droppedSteps = Math.max(0, clock.droppedSteps() + Math.min(0, due - ran)) + waited;
    for (int i = 0; i < round.locals.size() && !round.seated; i++) {
      round.locals.get(i).input.discard();
    }
    role.sendAndTell();
    return ran;
  }

  private boolean isBehind(boolean afterHitch) {
    return tick() < side().catchUpTick() || (afterHitch && tick() < side().levelTick());
  }

  private boolean isLive() {
    return role.current == round && role.round() != null && !role.network().isClosed();
  }

  private Round side() {
    return Objects.requireNonNull(role.round());
  }

  private boolean tryTick() {
    if (!side().supply()) {
      return false;
    }
    round.runner.settle();
    if (!round.canRun()) {
      return false;
    }
    round.runner.step();
    return true;
  }

  @Override
  public double fraction() {
    return tick() < round.stopTick ? clock.fraction() : Math.nextDown(1.0);
  }

  @Override
  public long droppedSteps() {
    return droppedSteps;
  }

  /** Closes the session too, unless that has gone on to another match. */
  @Override
  public void close() {
    if (role.current == round) {
      role.close();
    }
    round.app.close();
  }
}
