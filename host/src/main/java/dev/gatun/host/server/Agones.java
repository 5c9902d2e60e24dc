package dev.gatun.host.server;

import dev.gatun.host.cli.RealTime;
import dev.gatun.host.cli.Usage;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A server's life as an Agones GameServer: ready, healthy, allocated, shut down. A thread of its
 * own talks to the sidecar, so a slow one holds no match up. Any thread may call this.
 */
public final class Agones implements AutoCloseable {
  /** Agones sets this in the container of every game server. */
  public static final String PORT_VARIABLE = "AGONES_SDK_HTTP_PORT";

  /**
   * The longest that {@link #close} takes: a call that is under way, and the tries to shut down.
   */
  public static final Duration CLOSING = Duration.ofSeconds(12);

  private static final int SHUTDOWN_TRIES = 3;
  private static final Set<String> OFFERED =
      Set.of("RequestReady", "Ready", "Reserved", "Allocated");

  /**
   * How often and how long.
   *
   * @param period between two health calls, and between two tries of any call
   * @param patience how long the sidecar may take to start
   * @param idle how long an allocated server may be without guests before it is given back
   */
  public record Timing(Duration period, Duration patience, Duration idle) {
    /** What the shipped Fleet is set for. */
    public static Timing usual(Duration idle) {
      return new Timing(Duration.ofSeconds(1), Duration.ofMinutes(2), idle);
    }
  }

  private final Server server;
  private final Sidecar sidecar;
  private final int port;
  private final Map<String, String> annotations;
  private final Timing timing;
  private final Consumer<String> log;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("gatun-agones").factory());
  private final long startNanos = System.nanoTime();
  private volatile boolean wantsStop;
  private volatile @Nullable String failure;

  // The thread's own.
  private boolean ready;
  private boolean allocated;
  private String trouble = "";
  private long busyNanos;

  /** Begins to call the sidecar. The annotations are set before the server is called ready. */
  public Agones(
      Server server,
      int port,
      Map<String, String> annotations,
      Timing timing,
      Consumer<String> log) {
    this.server = server;
    this.port = port;
    this.annotations = annotations;
    this.timing = timing;
    this.log = log;
    sidecar = new Sidecar(port);
    var _ =
        thread.scheduleWithFixedDelay(
            this::check, 0, timing.period().toNanos(), TimeUnit.NANOSECONDS);
  }

  /** Reads the value of {@link #PORT_VARIABLE}. There is no default: unset means no Agones. */
  public static OptionalInt port(@Nullable String value) {
    if (value == null || value.isEmpty()) {
      return OptionalInt.empty();
    }
    int port = value.matches("\\d{1,5}") ? Integer.parseInt(value) : 0;
    Usage.refuseIf(
        port < 1 || port > 0xffff,
        "%s must be a port, not \"%s\". Outside Agones, unset it.",
        PORT_VARIABLE,
        value);
    return OptionalInt.of(port);
  }

  /**
   * Whether the server should drain: it is idle, Agones has shut it down, or has never answered.
   */
  public boolean wantsStop() {
    return wantsStop;
  }

  /** Why the server never became ready, if it did not. */
  public @Nullable String failure() {
    return failure;
  }

  private void check() {
    try {
      talk();
      trouble = "";
    } catch (IOException | RuntimeException failed) {
      if (trouble.isEmpty()) {
        log.accept("Agones: waiting for the sidecar on port " + port + " (" + failed + ")");
      }
      trouble = failed.toString();
    }
    if (!ready && System.nanoTime() - startNanos > timing.patience().toNanos()) {
      giveUp();
    }
  }

  private void talk() throws IOException {
    if (server.isHealthy()) {
      sidecar.post("health");
    }
    Sidecar.GameServer known = sidecar.gameServer();
    String state = known.state();
    if (!ready && !server.isDraining() && !state.equals("Shutdown")) {
      offer(known);
    }
    boolean busy = server.guests().stream().anyMatch(guests -> guests > 0);
    if (!allocated && state.equals("Allocated")) {
      allocated = true;
      busyNanos = System.nanoTime();
      log.accept("Agones: allocated");
    } else if (busy && state.equals("Ready")) {
      // A Fleet that shrinks deletes Ready servers, whoever plays on them.
      sidecar.post("allocate");
    }
    busyNanos = busy ? System.nanoTime() : busyNanos;
    if (state.equals("Shutdown")) {
      stop("it shut this server down");
    } else if (allocated && System.nanoTime() - busyNanos > timing.idle().toNanos()) {
      stop("no guest for " + timing.idle().toSeconds() + " s");
    }
  }

  /** An allocation must never come without the pin and the tokens, so those land first. */
  private void offer(Sidecar.GameServer known) throws IOException {
    boolean shown = true;
    for (Map.Entry<String, String> annotation : annotations.entrySet()) {
      if (!known.shows(annotation.getKey(), annotation.getValue())) {
        shown = false;
        sidecar.annotate(annotation.getKey(), annotation.getValue());
      }
    }
    if (shown) {
      // A call whose answer was lost may have worked. Another would put a taken server on offer.
      if (!OFFERED.contains(known.state())) {
        sidecar.post("ready");
      }
      ready = true;
      log.accept("Agones: ready");
    }
  }

  private void stop(String reason) {
    if (!wantsStop) {
      log.accept("Agones: " + reason);
      wantsStop = true;
    }
  }

  private void giveUp() {
    String cause = trouble.isEmpty() ? "its annotations never showed" : trouble;
    failure =
        "the Agones sidecar on port %s did not take this server within %s s (%s). Outside Agones, unset %s."
            .formatted(port, timing.patience().toSeconds(), cause, PORT_VARIABLE);
    wantsStop = true;
  }

  private void shutDown() {
    for (int tries = 1; ; tries++) {
      try {
        sidecar.post("shutdown");
        log.accept("Agones: shut down");
        return;
      } catch (IOException failed) {
        if (tries == SHUTDOWN_TRIES || !ready) {
          log.accept("Agones: the sidecar was not told of the shutdown (" + failed + ")");
          return;
        }
        LockSupport.parkNanos(timing.period().toNanos());
      }
    }
  }

  /** Tells Agones to delete this server. Close it after the replays are complete. */
  @Override
  public void close() {
    if (!thread.isShutdown()) {
      thread.execute(this::shutDown);
      thread.shutdown();
    }
    RealTime.await(thread::isTerminated, CLOSING);
    sidecar.close();
  }
}
