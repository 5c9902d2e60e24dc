package dev.gatun.host.botmatch;

import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Report;
import dev.gatun.host.profile.AllocationMeter;
import dev.gatun.match.Match;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Statistics;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The outcome of a demo, while its worlds are still open.
 *
 * @param cold the client's statistics at half time. Costs are its means since then
 */
record DemoReport(
    int entities,
    Statistics cold,
    Match client,
    Match server,
    App baseline,
    AllocationMeter meter) {
  /** A client that diverged was given the server's state, so equal hashes alone prove nothing. */
  Report report(Optional<String> desync, Optional<String> stall) {
    Optional<String> fault = desync.or(() -> stall);
    Statistics warm = client.statistics();
    long warmTicks = Math.max(1, warm.ticks() - cold.ticks());
    long warmRollbacks = Math.max(1, warm.rollbacks() - cold.rollbacks());
    long tickNanos = (warm.tickNanos() - cold.tickNanos()) / warmTicks;
    long captureNanos = (warm.captureNanos() - cold.captureNanos()) / warmTicks;
    long restoreNanos = (warm.restoreNanos() - cold.restoreNanos()) / warmRollbacks;
    long capturedBytes = (warm.capturedBytes() - cold.capturedBytes()) / warmTicks;
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("entities", entities);
    fields.put("ticks", baseline.tick());
    fields.put("rollbacks", client.figures().rollbacks());
    fields.put("rerunTicks", client.figures().rerunTicks());
    fields.put("spawned", server.statistics().spawned());
    fields.put("destroyed", server.statistics().destroyed());
    fields.put("tickNanos", tickNanos);
    fields.put("captureNanos", captureNanos);
    fields.put("restoreNanos", restoreNanos);
    fields.put("capturedBytesPerTick", capturedBytes);
    fields.put("worldBytes", client.memoryUse().worldBytes());
    fields.put("historyBytes", client.memoryUse().historyBytes());
    fields.put("clientHash", Output.hex(client.hash()));
    fields.put("serverHash", Output.hex(server.hash()));
    fields.put("baselineHash", Output.hex(baseline.hash()));
    fields.put("kernels", baseline.hasVectorKernels() ? "vector" : "scalar");
    fields.put("allocatedBytesPerTick", meter.bytesPerTick());
    fields.put("allocatingTicks", meter.allocatingTicks());
    fields.put("allocatedBytesWhileWarm", meter.totalBytes());
    fields.put("fault", fault.orElse(null));

    boolean converged =
        fault.isEmpty() && client.hash() == server.hash() && server.hash() == baseline.hash();
    String verdict;
    if (converged) {
      verdict = "All three hashes agree.";
    } else if (desync.isEmpty() && stall.isPresent()) {
      verdict =
          "STALLED: "
              + stall.get()
              + "\nThe hashes are of different ticks. Try a lower --latency, or smaller orders.";
    } else {
      verdict =
          "DESYNC: "
              + desync.orElse("the hashes differ")
              + "\nRun ./gatun verify on this game to name the cause.";
    }

    String text =
        String.format(
            Locale.ROOT,
            """
        entities   %,d at the start; %,d spawned and %,d destroyed in %,d ticks
        rollbacks  %,d, which reran %,d ticks
        tick       %,6d us  with %s kernels, allocating %,d bytes in a typical tick
        capture    %,6d us  for %,d KiB of a %,d KiB world
        restore    %,6d us
        client     %s
        server     %s
        baseline   %s
        """,
            entities,
            server.statistics().spawned(),
            server.statistics().destroyed(),
            baseline.tick(),
            client.figures().rollbacks(),
            client.figures().rerunTicks(),
            tickNanos / 1000,
            fields.get("kernels"),
            meter.bytesPerTick(),
            captureNanos / 1000,
            capturedBytes / 1024,
            client.memoryUse().worldBytes() / 1024,
            restoreNanos / 1000,
            fields.get("clientHash"),
            fields.get("serverHash"),
            fields.get("baselineHash"));
    return new Report(fields, text + verdict, converged);
  }
}
