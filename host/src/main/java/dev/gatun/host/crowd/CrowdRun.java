package dev.gatun.host.crowd;

import dev.gatun.host.cli.Report;
import dev.gatun.host.load.LoadedServer;
import dev.gatun.host.load.ViewAudit;
import dev.gatun.host.profile.AllocationMeter;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationServer;
import dev.gatun.replication.ServerFigures;
import dev.gatun.replication.client.Mirror;
import java.util.ArrayList;
import java.util.List;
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

  Report play(long ticks, int auditTicks, LongConsumer progress) {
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
    return report();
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
    long encodingNanos = after.encodingNanos() - before.encodingNanos();
    long fanOutNanos = after.fanOutNanos() - before.fanOutNanos();
    simulation.recordValue(after.simulationNanos() - before.simulationNanos());
    encoding.recordValue(encodingNanos);
    fanOut.recordValue(fanOutNanos);
    replicating.recordValue(encodingNanos + fanOutNanos);
    start = System.nanoTime();
    load.runClients();
    decoding.recordValue(System.nanoTime() - start);
  }

  /**
   * A client that was skipped on this tick, or was sent only a part of it, waits for the next
   * audit.
   */
  private void audit() {
    ViewAudit audit = new ViewAudit(replication, server.view());
    for (int player = 0; player < clients; player++) {
      Mirror mirror = load.mirror(player);
      if (mirror.tick() == server.tick() && !mirror.isPartial()) {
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

  private Report report() {
    Report report = new Report().put("entities", server.view().count());
    report.put("clients", clients);
    report.put("ticks", server.tick());
    report.put("simulationThreads", threads);
    report.put("replicationThreads", threads);
    report.line(
        "crowd: {entities} entities, {clients} clients, {ticks} ticks, of which the last %,d are measured",
        tick.getTotalCount());
    report.text("                  median     99%");
    addTimes(report, "tick", "server tick", tick, "with taking in the clients' packets");
    String threadCount = threads + (threads == 1 ? " thread" : " threads");
    addTimes(report, "simulation", "  simulation", simulation, threadCount);
    addTimes(report, "replication", "  replication", replicating, threadCount);
    addTimes(report, "encoding", "    encoding", encoding, "");
    addTimes(report, "fanOut", "    fan-out", fanOut, "");
    addTimes(report, "decoding", "decoding", decoding, "all clients, 1 thread");
    report.put("encodedEntitiesPerTick", perTick(ServerFigures::encodedEntities));
    report.put("bytesPerClientTick", perTick(ServerFigures::frameBytes) / clients);
    report.put("skippedFrames", server.figures().skippedFrames() - warm.skippedFrames());
    allocation.addTo(report);
    report.put("mismatches", mismatches);
    report.put("comparedClients", comparedClients);
    report.put("comparedEntities", comparedEntities);
    report.put("examples", examples);
    report.line(
        """
        Each tick encodes {encodedEntitiesPerTick} entities, and sends each client {bytesPerClientTick} bytes. {skippedFrames} frames were skipped.
        The server allocates {allocatedBytesPerTick} bytes a tick.
        {mismatches} mismatches, in {comparedClients} comparisons of a client that held {comparedEntities} entities in all.\
        """);
    examples.forEach(report::text);
    // A run in which every client was skipped at every audit has shown nothing.
    return report.require(mismatches == 0 && comparedClients > 0);
  }

  private long perTick(ToLongFunction<ServerFigures> count) {
    return (count.applyAsLong(server.figures()) - count.applyAsLong(warm)) / tick.getTotalCount();
  }

  private static void addTimes(
      Report report, String key, String part, Histogram nanos, String note) {
    double median = Math.round(nanos.getValueAtPercentile(50) / 1e3) / 1e3;
    double slow = Math.round(nanos.getValueAtPercentile(99) / 1e3) / 1e3;
    report.put(key + "MillisP50", median).put(key + "MillisP99", slow);
    report.text(Report.format("%-16s%8.2f%8.2f ms  %s", part, median, slow, note).stripTrailing());
  }
}
