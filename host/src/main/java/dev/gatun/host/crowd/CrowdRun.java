package dev.gatun.host.crowd;

import dev.gatun.host.load.LoadedServer;
import dev.gatun.host.load.ViewAudit;
import dev.gatun.host.profile.AllocationMeter;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationServer;
import dev.gatun.replication.ServerFigures;
import dev.gatun.replication.client.Mirror;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import org.HdrHistogram.Histogram;

/** Runs a server and its clients in turn, and times the server's parts apart from the clients'. */
final class CrowdRun {
  private static final int MAX_EXAMPLES = 10;

  private final LoadedServer load;
  private final ReplicationServer server;
  private final Replication replication;
  private final int clients;
  private final int threads;
  private final AllocationMeter allocation = new AllocationMeter();

  private final Histogram tick = new Histogram(3);
  private final Histogram simulation = new Histogram(3);
  private final Histogram encoding = new Histogram(3);
  private final Histogram fanOut = new Histogram(3);
  private final Histogram replicating = new Histogram(3);
  private final Histogram decoding = new Histogram(3);

  private final List<String> examples = new ArrayList<>();
  private ServerFigures warm;
  private long mismatches;
  private long comparedEntities;
  private long comparedClients;

  CrowdRun(LoadedServer load, Replication replication, int threads) {
    this.load = load;
    this.replication = replication;
    this.threads = threads;
    server = load.server;
    clients = server.settings().players();
    warm = server.figures();
  }

  CrowdRun play(long ticks, int auditTicks, LongConsumer progress) {
    while (server.tick() < ticks) {
      if (server.tick() < ticks / 2) {
        server.step();
        load.runClients();
        warm = server.figures();
      } else {
        measureTick();
      }
      if (server.tick() % auditTicks == 0 || server.tick() == ticks) {
        audit();
      }
      progress.accept(server.tick());
    }
    return this;
  }

  private void measureTick() {
    ServerFigures before = server.figures();
    allocation.start();
    long start = System.nanoTime();
    server.step();
    long stepped = System.nanoTime();
    allocation.stop();
    tick.recordValue(stepped - start);
    ServerFigures after = server.figures();
    simulation.recordValue(after.simulationNanos() - before.simulationNanos());
    encoding.recordValue(after.encodingNanos() - before.encodingNanos());
    fanOut.recordValue(after.fanOutNanos() - before.fanOutNanos());
    replicating.recordValue(
        after.encodingNanos()
            + after.fanOutNanos()
            - before.encodingNanos()
            - before.fanOutNanos());
    start = System.nanoTime();
    load.runClients();
    decoding.recordValue(System.nanoTime() - start);
  }

  /**
   * A client that was skipped on this tick shows an earlier state, and waits for the next audit.
   */
  private void audit() {
    ViewAudit audit = new ViewAudit(replication, server.view());
    for (int player = 0; player < clients; player++) {
      Mirror mirror = load.mirror(player);
      if (mirror.tick() == server.tick()) {
        comparedClients++;
        comparedEntities += mirror.size();
        for (String mismatch : audit.mismatches(mirror, player)) {
          if (mismatches++ < MAX_EXAMPLES) {
            examples.add("state " + server.tick() + ", client " + player + ", " + mismatch);
          }
        }
      }
    }
  }

  /** A run in which every client was skipped at every audit has shown nothing. */
  boolean passed() {
    return mismatches == 0 && comparedClients > 0;
  }

  Map<String, Object> fields() {
    ServerFigures last = server.figures();
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("entities", server.view().count());
    fields.put("clients", clients);
    fields.put("ticks", server.tick());
    fields.put("mismatches", mismatches);
    fields.put("comparedClients", comparedClients);
    fields.put("comparedEntities", comparedEntities);
    fields.put("tickMillisP50", millis(tick, 50));
    fields.put("tickMillisP99", millis(tick, 99));
    fields.put("simulationMillisP50", millis(simulation, 50));
    fields.put("replicationMillisP50", millis(replicating, 50));
    fields.put("replicationMillisP99", millis(replicating, 99));
    fields.put("encodingMillisP50", millis(encoding, 50));
    fields.put("fanOutMillisP50", millis(fanOut, 50));
    fields.put("decodingMillisP50", millis(decoding, 50));
    fields.put("simulationThreads", threads);
    fields.put("replicationThreads", 1);
    fields.put("encodedEntitiesPerTick", perTick(ServerFigures::encodedEntities));
    fields.put("bytesPerClientTick", perTick(ServerFigures::frameBytes) / clients);
    fields.put("skippedFrames", last.skippedFrames() - warm.skippedFrames());
    fields.put("allocatedBytesPerTick", allocation.bytesPerTick());
    fields.put("allocatingTicks", allocation.allocatingTicks());
    fields.put("examples", examples);
    return fields;
  }

  private long perTick(ToLongFunction<ServerFigures> count) {
    return (count.applyAsLong(server.figures()) - count.applyAsLong(warm)) / tick.getTotalCount();
  }

  private static double millis(Histogram nanos, double percentile) {
    return Math.round(nanos.getValueAtPercentile(percentile) / 1e3) / 1e3;
  }

  String text() {
    ServerFigures last = server.figures();
    return String.format(
            Locale.ROOT,
            """
            crowd: %,d entities, %,d clients, %,d ticks, of which the last %,d are measured
                              median     99%%
            %s%s%s%s%s%s\
            Each tick encodes %,d entities, and sends each client %,d bytes. %,d frames were skipped.
            The server allocates %,d bytes a tick.
            %,d mismatches, in %,d comparisons of a client that held %,d entities in all.
            """,
            server.view().count(),
            clients,
            server.tick(),
            tick.getTotalCount(),
            line("server tick", tick, "with taking in the clients' packets"),
            line("  simulation", simulation, threads + (threads == 1 ? " thread" : " threads")),
            line("  replication", replicating, "1 thread"),
            line("    encoding", encoding, ""),
            line("    fan-out", fanOut, ""),
            line("decoding", decoding, "all clients, 1 thread"),
            perTick(ServerFigures::encodedEntities),
            perTick(ServerFigures::frameBytes) / clients,
            last.skippedFrames() - warm.skippedFrames(),
            allocation.bytesPerTick(),
            mismatches,
            comparedClients,
            comparedEntities)
        + String.join("\n", examples);
  }

  private static String line(String part, Histogram nanos, String note) {
    return String.format(
                Locale.ROOT,
                "%-16s%8.2f%8.2f ms  %s",
                part,
                millis(nanos, 50),
                millis(nanos, 99),
                note)
            .stripTrailing()
        + "\n";
  }
}
