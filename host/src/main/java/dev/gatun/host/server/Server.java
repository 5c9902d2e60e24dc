package dev.gatun.host.server;

import dev.gatun.host.cli.RealTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;

/** Hosts the matches of a {@link ServerConfig}, each on its own thread. Any thread may call it. */
public final class Server implements AutoCloseable {
  /** The most matches at once. */
  public static final int MAX_MATCHES = 256;

  /** How long a frame may take before its match counts as stuck. */
  private static final Duration STUCK = Duration.ofSeconds(15);

  /** The longest that {@link #close} takes: the confirmed ends, and then the replays. */
  public static final Duration CLOSING = MatchSlot.ENDING.plusSeconds(30);

  /** Where one match stands. */
  public enum State {
    /** It waits for its players. */
    WAITING,
    /** It runs. */
    PLAYING,
    /** Its guests confirm the end, or its replay is being completed. */
    ENDING,
    /** One frame has taken too long. */
    STUCK,
    /** It is over, and no other will take its place. */
    CLOSED;

    /** The name in JSON and in metrics. */
    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  final Metrics metrics;

  private final List<MatchSlot> slots = new ArrayList<>();
  private final Watchdog watchdog;
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile boolean draining;

  /** Opens every match, and throws what the first that cannot open threw. */
  public Server(ServerConfig config) {
    this(config, STUCK);
  }

  Server(ServerConfig config, Duration stuck) {
    watchdog = new Watchdog(slots, stuck, config.log());
    metrics = new Metrics(this);
    try {
      for (int number = 0; number < config.matches(); number++) {
        slots.add(new MatchSlot(config, metrics.new OfMatch(number), number));
      }
    } catch (RuntimeException | Error unopened) {
      drain();
      start();
      close();
      throw unopened;
    }
    start();
  }

  private void start() {
    for (MatchSlot slot : slots) {
      slot.heartbeatNanos = System.nanoTime();
      slot.thread.start();
    }
    Thread.ofPlatform().daemon().name("gatun-watchdog").start(watchdog);
  }

  /** Where each match stands, by number. */
  public List<State> states() {
    return slots.stream().map(slot -> slot.stuck ? State.STUCK : slot.state).toList();
  }

  /** The guests of each match, by number. One that is stuck serves nobody. */
  public List<Integer> guests() {
    return slots.stream().map(slot -> slot.stuck ? 0 : slot.guests).toList();
  }

  /** False when a match is stuck and no other runs or can: only a restart helps then. */
  public boolean isHealthy() {
    List<State> states = states();
    return !states.contains(State.STUCK)
        || states.stream().anyMatch(state -> state != State.STUCK && state != State.CLOSED);
  }

  /** Whether every match is over, and no other will open. */
  public boolean isDone() {
    return slots.stream().noneMatch(slot -> slot.thread.isAlive());
  }

  /** Whether waiting for the matches is of no more use. */
  boolean isOver() {
    return isDone() || !isHealthy();
  }

  /** Lets no more matches start. Those that run go on, and their players may still come back. */
  public void drain() {
    draining = true;
    slots.forEach(slot -> slot.draining = true);
  }

  /** Whether {@link #drain} was called. */
  public boolean isDraining() {
    return draining;
  }

  /** Ends one match on a confirmed state, soon. */
  public void end(int number) {
    slots.get(number).ending = true;
  }

  /**
   * Ends every match on a confirmed state, and waits for the replays. It leaves behind only a match
   * that is stuck.
   */
  @Override
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    drain();
    RealTime.await(this::endAll, CLOSING);
  }

  /** A stuck match is told too, so that it ends if it ever goes on. */
  private boolean endAll() {
    slots.forEach(slot -> slot.ending = true);
    return isOver();
  }
}
