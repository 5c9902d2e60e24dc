package dev.gatun.host.server;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Lines that a thread of their own writes, so that a slow reader stalls no match. */
public final class Log implements AutoCloseable {
  /** The longest that closing waits for the reader. */
  public static final Duration CLOSING = Duration.ofSeconds(3);

  static final int MAX_LINES = 4096;

  private final AtomicLong dropped = new AtomicLong();
  private final PrintWriter out;
  private final ThreadPoolExecutor writer =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(MAX_LINES),
          Thread.ofPlatform().daemon().name("gatun-log").factory(),
          (_, _) -> dropped.incrementAndGet());

  Log(PrintWriter out) {
    this.out = out;
  }

  /** Queues a line, or drops and counts it. Any thread may call this. */
  void say(String line) {
    writer.execute(() -> write(line));
  }

  private void write(String line) {
    out.println(line);
    if (writer.getQueue().isEmpty() && dropped.get() > 0) {
      out.println(dropped.getAndSet(0) + " lines were dropped: this log is read too slowly");
    }
    out.flush();
  }

  @Override
  public void close() {
    writer.shutdown();
    try {
      var _ = writer.awaitTermination(CLOSING.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException impatient) {
      Thread.currentThread().interrupt();
    }
  }
}
