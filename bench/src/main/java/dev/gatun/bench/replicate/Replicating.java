package dev.gatun.bench.replicate;

import dev.gatun.bench.core.Measured;
import dev.gatun.host.load.LoadedServer;
import dev.gatun.replication.ReplicationServer;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The replication of a tick, without its simulation: encoding, and every client's snapshot handed
 * to the transport. A step cannot be called in halves, so it runs on a thread of its own, which
 * waits for the timing to begin when its stopwatch is read after the simulation.
 */
@Warmup(iterations = 10, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 600, timeUnit = TimeUnit.MILLISECONDS)
@State(Scope.Thread)
public class Replicating extends Measured {
  /** The threads. */
  @Param({"1", "2"})
  int variant;

  private final ExecutorService stepper = Executors.newSingleThreadExecutor();
  private final Semaphore simulated = new Semaphore(0);
  private final Semaphore timed = new Semaphore(0);
  private LoadedServer load;
  private Future<Boolean> step;
  private int readings;
  private boolean isTimed;

  @Setup
  public void start() {
    load =
        Ticks.serve(
            ReplicationServer.builder(Ticks.game(0).threads(variant), Ticks.REPLICATION)
                .stopwatch(this::readStopwatch));
    isTimed = true;
  }

  private long readStopwatch() {
    if (++readings == 2 && isTimed) {
      simulated.release();
      timed.acquireUninterruptibly();
    }
    return readings;
  }

  @Setup(Level.Invocation)
  public void simulate() {
    load.runClients();
    readings = 0;
    step = stepper.submit(load.server::step);
    simulated.acquireUninterruptibly();
  }

  @Benchmark
  public boolean crowd() throws InterruptedException, ExecutionException {
    timed.release();
    return step.get();
  }

  @TearDown
  public void verify() {
    stepper.close();
    check(
        load.server.figures().simulationNanos() == load.server.tick() && readings == 4,
        "the simulation alone to lie before the stopwatch's second reading");
    Ticks.verify(load, 0);
  }
}
