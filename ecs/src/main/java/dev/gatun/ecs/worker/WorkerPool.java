package dev.gatun.ecs.worker;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Shares tasks between the stepping thread and its helpers. Everyone claims tasks until none is
 * left, so a helper that comes late, or never, does no harm. A task may split off a job of its own,
 * such as building an index, which threads that are idle or waiting for it help with.
 *
 * <p>The JDK's pools allocate for each task, so the world's own helpers are plain threads.
 */
public final class WorkerPool implements AutoCloseable {
  /** Tens of microseconds: longer than the gap between two stages. */
  private static final int SPINS = 2000;

  /**
   * A millisecond or two: longer than the capture between two ticks of a rerun. A helper that
   * parked is often woken on the caller's own core, and then gains nothing.
   */
  private static final int YIELDS = 4000;

  private final @Nullable Executor executor;
  private final Helper[] helpers;
  private final List<Thread> threads = new ArrayList<>();
  private final TaskBatch tasks = new TaskBatch();
  private final TaskBatch jobParts = new TaskBatch();
  private final AtomicReference<@Nullable Thread> jobOwner = new AtomicReference<>();
  private volatile boolean closed;

  /**
   * {@code threadCount} includes the caller's. Without an executor, {@link #start} starts the
   * others.
   */
  public WorkerPool(int threadCount, @Nullable Executor executor) {
    this.executor = executor;
    helpers = new Helper[threadCount - 1];
    for (int i = 0; i < helpers.length; i++) {
      helpers[i] = new Helper();
      if (executor == null) {
        threads.add(Thread.ofPlatform().daemon().name("gatun-worker-" + i).unstarted(this::serve));
      }
    }
  }

  public void start() {
    threads.forEach(Thread::start);
  }

  public int threadCount() {
    return helpers.length + 1;
  }

  /**
   * Runs tasks 0 up to {@code count}, and returns when all have run. Only the stepping thread
   * calls.
   */
  public void run(int count, IntConsumer task) {
    run(tasks, count, task);
  }

  /**
   * Waits until no other thread has a job, helping with that meanwhile. {@link #endJob} must
   * follow.
   */
  @SuppressWarnings("ThreadPriorityCheck")
  public void beginJob() {
    for (int idle = 0;
        jobOwner.get() != null || !jobOwner.compareAndSet(null, Thread.currentThread());
        idle++) {
      if (jobParts.claimAndRun()) {
        idle = 0;
      } else if (idle < SPINS) {
        Thread.onSpinWait();
      } else {
        Thread.yield();
      }
    }
  }

  /** Like {@link #run}, for the thread that has begun a job. */
  public void runParts(int count, IntConsumer part) {
    run(jobParts, count, part);
  }

  public void endJob() {
    jobOwner.set(null);
  }

  private void run(TaskBatch batch, int count, IntConsumer task) {
    if (count == 1 || helpers.length == 0) {
      for (int i = 0; i < count; i++) {
        task.accept(i);
      }
      return;
    }
    batch.offer(count, task);
    try {
      for (int i = 0; i < Math.min(helpers.length, count - 1); i++) {
        summon(i);
      }
    } finally {
      batch.claimAndRun();
      await(batch);
    }
    batch.rethrow();
  }

  private void summon(int helper) {
    if (executor == null) {
      LockSupport.unpark(threads.get(helper));
    } else if (helpers[helper].queued.compareAndSet(false, true)) {
      try {
        executor.execute(helpers[helper]);
      } catch (RejectedExecutionException busy) {
        helpers[helper].queued.set(false);
      }
    }
  }

  @SuppressWarnings("ThreadPriorityCheck")
  private void await(TaskBatch batch) {
    for (int idle = 0; idle < SPINS + YIELDS && !batch.isDone(); idle++) {
      if (jobParts.claimAndRun()) {
        idle = 0;
      } else if (idle < SPINS) {
        Thread.onSpinWait();
      } else {
        Thread.yield();
      }
    }
    batch.waiting = Thread.currentThread();
    while (!batch.isDone()) {
      LockSupport.park(this);
    }
    batch.waiting = null;
  }

  @SuppressWarnings("ThreadPriorityCheck")
  private void serve() {
    for (int idle = 0; !closed; ) {
      if (tasks.claimAndRun() || jobParts.claimAndRun()) {
        idle = 0;
      } else if (++idle < SPINS) {
        Thread.onSpinWait();
      } else if (idle < SPINS + YIELDS) {
        Thread.yield();
      } else {
        // A system may have left the flag set, and then parking would return at once forever.
        Thread.interrupted();
        LockSupport.park(this);
        idle = 0;
      }
    }
  }

  @Override
  public void close() {
    closed = true;
    threads.forEach(LockSupport::unpark);
  }

  /** A turn on the host's executor. Each is queued at most once, which bounds that queue. */
  private final class Helper implements Runnable {
    final AtomicBoolean queued = new AtomicBoolean();

    @Override
    public void run() {
      queued.set(false);
      jobParts.claimAndRun();
      // An executor may run this on the thread that owns the job, where a task would wait for ever.
      if (!Thread.currentThread().equals(jobOwner.get())) {
        tasks.claimAndRun();
      }
    }
  }
}
