package dev.gatun.host.server;

import dev.gatun.host.cli.RealTime;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Lines that a thread of their own writes, so that a slow reader stalls no match. */
public final class Log implements AutoCloseable {
  /** The longest that closing waits for the reader. */
  public static final Duration CLOSING = Duration.ofSeconds(3);

  static final int MAX_LINES = 4096;

  private static final int POLL_MILLIS = 20;

  private final BlockingQueue<String> lines = new ArrayBlockingQueue<>(MAX_LINES);
  private final AtomicLong dropped = new AtomicLong();
  private final PrintWriter out;
  private final Thread thread;
  private volatile boolean closed;

  /** Starts the thread. */
  public Log(PrintWriter out) {
    this.out = out;
    thread = Thread.ofPlatform().daemon().name("gatun-log").unstarted(this::write);
    thread.start();
  }

  /** Queues a line, or drops and counts it. Any thread may call this. */
  public void say(String line) {
    if (!lines.offer(line)) {
      dropped.incrementAndGet();
    }
  }

  private void write() {
    try {
      while (!closed || !lines.isEmpty()) {
        String line = lines.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        if (line != null) {
          out.println(line);
        }
        if (lines.isEmpty() && dropped.get() > 0) {
          out.println(dropped.getAndSet(0) + " lines were dropped: this log is read too slowly");
        }
        out.flush();
      }
    } catch (InterruptedException impatient) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    closed = true;
    RealTime.await(() -> !thread.isAlive(), CLOSING);
  }
}
