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
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;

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
  Report report(Optional<String> fault) {
    Statistics warm = client.statistics();
    long warmTicks = Math.max(1, warm.ticks() - cold.ticks());
    long warmRollbacks = Math.max(1, warm.rollbacks() - cold.rollbacks());
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("entities", entities);
    fields.put("ticks", baseline.tick());
    fields.put("rollbacks", client.figures().rollbacks());
    fields.put("rerunTicks", client.figures().rerunTicks());
    fields.put("spawned", server.statistics().spawned());
    fields.put("destroyed", server.statistics().destroyed());
    fields.put("tickNanos", (warm.tickNanos() - cold.tickNanos()) / warmTicks);
    fields.put("captureNanos", (warm.captureNanos() - cold.captureNanos()) / warmTicks);
    fields.put("restoreNanos", (warm.restoreNanos() - cold.restoreNanos()) / warmRollbacks);
    fields.put("capturedBytesPerTick", (warm.capturedBytes() - cold.capturedBytes()) / warmTicks);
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
    String verdict =
        converged
            ? "All three hashes agree."
            : "DESYNC: "
                + fault.orElse("the hashes differ")
                + "\nRun ./gatun verify on this game to name the cause.";
    return new Report(fields, text(fields) + verdict, converged);
  }

  private static String text(Map<String, Object> fields) {
    ToLongFunction<String> number =
        key -> ((Number) Objects.requireNonNull(fields.get(key))).longValue();
    return String.format(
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
        fields.get("entities"),
        fields.get("spawned"),
        fields.get("destroyed"),
        fields.get("ticks"),
        fields.get("rollbacks"),
        fields.get("rerunTicks"),
        number.applyAsLong("tickNanos") / 1000,
        fields.get("kernels"),
        fields.get("allocatedBytesPerTick"),
        number.applyAsLong("captureNanos") / 1000,
        number.applyAsLong("capturedBytesPerTick") / 1024,
        number.applyAsLong("worldBytes") / 1024,
        number.applyAsLong("restoreNanos") / 1000,
        fields.get("clientHash"),
        fields.get("serverHash"),
        fields.get("baselineHash"));
  }
}
