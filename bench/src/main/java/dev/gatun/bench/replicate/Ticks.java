package dev.gatun.bench.replicate;

import dev.gatun.bench.core.Measured;
import dev.gatun.ecs.WorldView;
import dev.gatun.examples.crowd.Crowd;
import dev.gatun.examples.crowd.CrowdReplication;
import dev.gatun.examples.crowd.Positions;
import dev.gatun.host.load.LoadedServer;
import dev.gatun.host.load.ViewAudit;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationServer;
import dev.gatun.replication.ServerBuilder;
import dev.gatun.replication.ServerFigures;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import java.util.List;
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
 * One whole tick of a server: its clients' packets, the simulation, and every client's frame handed
 * to the transport. The clients run between ticks, outside the timing.
 */
@Warmup(iterations = 10, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 600, timeUnit = TimeUnit.MILLISECONDS)
public class Ticks extends Measured {
  static final int CLIENTS = 1000;

  /** These clients decode their frames, and are compared with the server at the end. */
  private static final int CHECKED_CLIENTS = 8;

  /**
   * The clients' first download takes a few ticks but several seconds, and the compiler then keeps
   * a core busy for some hundreds of ticks. JMH's warm-up alone would end before either does.
   */
  private static final int SETTLING_TICKS = 500;

  static final Replication REPLICATION = new CrowdReplication().replication();

  static AppBuilder game(int desertProps) {
    return App.builder(new Crowd(desertProps)).seed(1).players(CLIENTS).historyTicks(2);
  }

  /** A server in its steady state. */
  static LoadedServer serve(ServerBuilder server) {
    LoadedServer load = new LoadedServer(server, REPLICATION, CHECKED_CLIENTS);
    long bytesBefore = 0;
    while (load.server.tick() < SETTLING_TICKS) {
      load.runClients();
      bytesBefore = load.server.figures().frameBytes();
      load.server.step();
    }
    long bytes = load.server.figures().frameBytes() - bytesBefore;
    check(bytes > 1500 * CLIENTS && bytes < 2500 * CLIENTS, "every client to be sent only changes");
    return load;
  }

  /** Compares clients with the server, and closes that. */
  static void verify(LoadedServer load, int desertProps) {
    load.runClients();
    ServerFigures figures = load.server.figures();
    WorldView world = load.server.view();
    check(world.count() == Crowd.ENTITIES + desertProps, "all entities");
    check(
        figures.frames() > 0.95 * CLIENTS * figures.ticks(),
        "a frame for nearly every client and tick");
    check(figures.frameBytes() > 1500 * figures.frames(), "about 2 KB a frame");
    ViewAudit audit =
        new ViewAudit(
            REPLICATION, world, entity -> world.get(entity, Positions.X) < Crowd.DESERT_X);
    for (int player = 0; player < CHECKED_CLIENTS; player++) {
      List<String> mismatches = audit.mismatches(load.mirror(player), player);
      check(
          load.mirror(player).size() > 1000
              && !load.mirror(player).isPartial()
              && mismatches.isEmpty(),
          "no mismatch: " + mismatches);
    }
    load.close();
  }

  /** Gatun's server. */
  @State(Scope.Thread)
  public static class Served {
    /** The props in the desert, which every client would watch if it came near. */
    @Param({"0", "10000000"})
    int variant;

    LoadedServer load;

    @Setup
    public void start() {
      load = serve(ReplicationServer.builder(game(variant), REPLICATION));
    }

    @Setup(Level.Invocation)
    public void runClients() {
      load.runClients();
    }

    @TearDown
    public void verify() {
      Ticks.verify(load, variant);
    }
  }

  /** The baseline's server. */
  @State(Scope.Thread)
  public static class Compared {
    final ComparingServer server = new ComparingServer(game(0).build());

    @Setup(Level.Invocation)
    public void runClients() {
      server.runClients();
    }

    @TearDown
    public void verify() {
      server.runClients();
      server.verify();
      server.close();
    }
  }

  @Benchmark
  public boolean crowd(Served served) {
    return served.load.server.step();
  }

  @Benchmark
  public void eachClientCompares(Compared compared) {
    compared.server.step();
  }
}
