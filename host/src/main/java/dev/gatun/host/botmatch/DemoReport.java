package dev.gatun.host.botmatch;

import dev.gatun.host.cli.Output;
import dev.gatun.memory.MemoryUse;
import dev.gatun.rollback.Statistics;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The outcome of a demo. Costs are the client's means between {@code cold} and {@code client}. */
record DemoReport(
    int entities,
    long ticks,
    Statistics cold,
    Statistics client,
    Statistics server,
    MemoryUse memory,
    long clientHash,
    long serverHash,
    long baselineHash,
    boolean vectorKernels,
    long allocatedBytesPerTick,
    long allocatingTicks,
    long allocatedBytesWhileWarm) {

  boolean converged() {
    return clientHash == serverHash && serverHash == baselineHash;
  }

  Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("entities", entities);
    fields.put("ticks", ticks);
    fields.put("rollbacks", client.rollbacks());
    fields.put("rerunTicks", client.ticks() - ticks);
    fields.put("spawned", server.spawned());
    fields.put("destroyed", server.destroyed());
    fields.put("tickNanos", tickNanos());
    fields.put("captureNanos", captureNanos());
    fields.put("restoreNanos", restoreNanos());
    fields.put("capturedBytesPerTick", capturedBytes());
    fields.put("worldBytes", memory.worldBytes());
    fields.put("historyBytes", memory.historyBytes());
    fields.put("clientHash", Output.hex(clientHash));
    fields.put("serverHash", Output.hex(serverHash));
    fields.put("baselineHash", Output.hex(baselineHash));
    fields.put("kernels", kernels());
    fields.put("allocatedBytesPerTick", allocatedBytesPerTick);
    fields.put("allocatingTicks", allocatingTicks);
    fields.put("allocatedBytesWhileWarm", allocatedBytesWhileWarm);
    return fields;
  }

  String text() {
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
        %s
        """,
        entities,
        server.spawned(),
        server.destroyed(),
        ticks,
        client.rollbacks(),
        client.ticks() - ticks,
        tickNanos() / 1000,
        kernels(),
        allocatedBytesPerTick,
        captureNanos() / 1000,
        capturedBytes() / 1024,
        memory.worldBytes() / 1024,
        restoreNanos() / 1000,
        Output.hex(clientHash),
        Output.hex(serverHash),
        Output.hex(baselineHash),
        converged()
            ? "All three hashes agree."
            : "DESYNC: the hashes differ. Run ./gatun verify on this game to name the cause.");
  }

  private String kernels() {
    return vectorKernels ? "vector" : "scalar";
  }

  private long tickNanos() {
    return perTick(client.tickNanos() - cold.tickNanos());
  }

  private long captureNanos() {
    return perTick(client.captureNanos() - cold.captureNanos());
  }

  private long capturedBytes() {
    return perTick(client.capturedBytes() - cold.capturedBytes());
  }

  private long restoreNanos() {
    return (client.restoreNanos() - cold.restoreNanos())
        / Math.max(1, client.rollbacks() - cold.rollbacks());
  }

  private long perTick(long total) {
    return total / Math.max(1, client.ticks() - cold.ticks());
  }
}
