package dev.gatun.host.profile;

import com.sun.management.ThreadMXBean;
import dev.gatun.host.cli.Report;
import java.lang.management.ManagementFactory;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;

/**
 * Counts, tick by tick, the heap bytes that the calling thread and the worlds' workers allocate.
 */
public final class AllocationMeter {
  private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private final long[] workers =
      Thread.getAllStackTraces().keySet().stream()
          .filter(thread -> thread.getName().startsWith("gatun-worker"))
          .mapToLong(Thread::threadId)
          .toArray();
  private final Histogram ticks = new Histogram(3);
  private long totalBytes;
  private long atStart;

  // Asking about other threads allocates, so the caller's own count is read innermost.

  /** Begins a tick. */
  public void start() {
    atStart = workerBytes() + threads.getCurrentThreadAllocatedBytes();
  }

  /** Ends a tick, and returns what it allocated. */
  public long stop() {
    long bytes = threads.getCurrentThreadAllocatedBytes() + workerBytes() - atStart;
    ticks.recordValue(bytes);
    totalBytes += bytes;
    return bytes;
  }

  /**
   * Reports the ticks that allocated anything, and what nine in ten stay within. The rest are left
   * out because a buffer grows now and then, and because the JVM allocates a class's strings on
   * whichever thread first makes its code hot.
   */
  public void addTo(Report report) {
    report.put("allocatedBytesPerTick", ticks.getValueAtPercentile(90));
    report.put("allocatingTicks", ticks.getTotalCount() - ticks.getCountAtValue(0));
  }

  public long totalBytes() {
    return totalBytes;
  }

  private long workerBytes() {
    return LongStream.of(threads.getThreadAllocatedBytes(workers)).sum();
  }
}
