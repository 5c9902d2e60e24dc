package dev.gatun.ecs.worker;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One batch of numbered tasks at a time, which any thread may claim. */
final class TaskBatch {
  /** The number of tasks in the high half, and the next unclaimed one in the low half. */
  private final AtomicLong claims = new AtomicLong();

  private final AtomicInteger unfinished = new AtomicInteger();
  private IntConsumer task = _ -> {};
  private volatile @Nullable Throwable failure;
  volatile @Nullable Thread waiting;

  void offer(int count, IntConsumer task) {
    this.task = task;
    unfinished.set(count);
    claims.set((long) count << 32);
  }

  /** Runs tasks until none is left to claim, and returns whether there was any. */
  boolean claimAndRun() {
    boolean ran = false;
    for (long seen = claims.get(); (int) seen < (int) (seen >>> 32); seen = claims.get()) {
      if (claims.compareAndSet(seen, seen + 1)) {
        try {
          task.accept((int) seen);
        } catch (RuntimeException | Error thrown) {
          failure = thrown;
        }
        if (unfinished.decrementAndGet() == 0) {
          LockSupport.unpark(waiting);
        }
        ran = true;
      }
    }
    return ran;
  }

  boolean isDone() {
    return unfinished.get() == 0;
  }

  /** Throws what a task of the finished batch threw, on whichever thread that was. */
  void rethrow() {
    Throwable thrown = failure;
    if (thrown != null) {
      failure = null;
      if (thrown instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) thrown;
    }
  }
}
