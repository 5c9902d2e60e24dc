package dev.gatun.host.cli;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Turns Ctrl-C, SIGTERM or a time limit into a request to stop. The JVM waits until this is closed,
 * so that guests are told and a replay gets its end.
 */
public final class StopSignal implements AutoCloseable {
  private static final Duration GRACE = Duration.ofSeconds(30);
  private static final int NO_STATUS = -1;

  private final CountDownLatch closed = new CountDownLatch(1);
  private final Thread hook = new Thread(this::awaitClose);
  private final long startNanos = System.nanoTime();
  private final long limitNanos;
  private final long graceSeconds;
  private volatile boolean requested;
  private volatile int status = NO_STATUS;

  /** Begins to watch, with no time limit. */
  public StopSignal() {
    this(Long.MAX_VALUE, GRACE);
  }

  /** Begins to watch work that may go on for {@code grace} after a signal. */
  public StopSignal(long limitSeconds, Duration grace) {
    limitNanos = TimeUnit.SECONDS.toNanos(limitSeconds);
    graceSeconds = grace.toSeconds();
    Runtime.getRuntime().addShutdownHook(hook);
  }

  private void awaitClose() {
    requested = true;
    try {
      if (closed.await(graceSeconds, TimeUnit.SECONDS) && status != NO_STATUS) {
        // Once a signal has begun the shutdown, nothing else can set the status.
        Runtime.getRuntime().halt(status);
      }
    } catch (InterruptedException impatient) {
      Thread.currentThread().interrupt();
    }
  }

  /** Whether it is time to stop. */
  public boolean hasCome() {
    return requested || System.nanoTime() - startNanos > limitNanos;
  }

  /** Makes a signalled JVM exit with this status instead of the signal's, and returns it. */
  public int exitWith(int status) {
    this.status = status;
    return status;
  }

  @Override
  public void close() {
    closed.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      // The hook is already running, and now returns.
    }
  }
}
