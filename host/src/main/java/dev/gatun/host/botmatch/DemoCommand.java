package dev.gatun.host.botmatch;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.PredictionRadius;
import dev.gatun.host.profile.AllocationMeter;
import dev.gatun.match.Match;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Statistics;
import java.time.Duration;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Run a predicting client against a server, played by bots.",
    footer = {"", "Example: ./gatun demo swarm --entities 20000 --latency 150 --json"})
public final class DemoCommand extends Subcommand {
  /** A server keeps 32 s of commands, and drops a client that has not acknowledged them by then. */
  private static final int MAX_LATENCY_MILLIS = 20_000;

  /** A server would not wait for a much slower hello, so a longer round trip begins after it. */
  private static final int MAX_HANDSHAKE_MILLIS = 2000;

  @Mixin GameOptions options = new GameOptions();
  @Mixin PredictionRadius radius = new PredictionRadius();

  @Option(
      names = "--latency",
      paramLabel = "MS",
      description = "The round trip, in simulated time.")
  int latencyMillis = 100;

  @Override
  public Integer call() {
    Duration roundTrip = Usage.millis("--latency", latencyMillis, MAX_LATENCY_MILLIS);
    Duration handshakeTrip = Duration.ofMillis(Math.min(latencyMillis, MAX_HANDSHAKE_MILLIS));
    AppBuilder game = options.builder().stopwatch(System::nanoTime);
    options.bots(output);
    radius.requireGame(game);
    BotMatch.Plan plan = BotMatch.Plan.againstServer(options, game, handshakeTrip);
    radius.applyTo(plan.host());
    try (HashCheck check = new HashCheck(plan, roundTrip)) {
      return output.print(
          output.withProgress(options.name, options.ticks, progress -> play(check, progress)));
    }
  }

  /** The second half of the ticks counts as warm, and is measured. */
  private Report play(HashCheck check, LongConsumer progress) {
    App baseline = check.baseline;
    int entities = baseline.view().count();

    JoinedGame guest = check.match.awaitStart();
    if (!(guest.simulation() instanceof Match client
        && check.match.host.simulation() instanceof Match server)) {
      String error = "The client could not join: " + guest.failure().orElse("it stalled");
      return new Report().put("error", error).text(error).require(false);
    }

    check.match.setRoundTrip(Duration.ofMillis(latencyMillis));
    while (baseline.tick() < options.ticks / 2 && check.playTick(progress)) {}
    Statistics cold = client.statistics();
    AllocationMeter meter = new AllocationMeter();
    for (boolean playing = true; playing && baseline.tick() < options.ticks; ) {
      meter.start();
      playing = check.playTick(progress);
      meter.stop();
    }
    while (check.playTick(progress)) {}
    Report report = new Report().put("entities", entities).put("ticks", baseline.tick());
    report.put("spawned", server.statistics().spawned());
    report.put("destroyed", server.statistics().destroyed());
    report.put("kernels", baseline.hasVectorKernels() ? "vector" : "scalar");
    report.put("allocatedBytesWhileWarm", meter.totalBytes());
    meter.addTo(report);
    report.line(
        "entities   {entities} at the start; {spawned} spawned and {destroyed} destroyed in {ticks} ticks");
    addCosts(report, client, cold);

    // A client that stalled is ahead of its confirmed state, perhaps only in an area.
    long clientHash = client.history().hash(client.confirmedTick());
    report.put("clientHash", Output.hex(clientHash)).line("client     {clientHash}");
    report.put("serverHash", Output.hex(server.hash())).line("server     {serverHash}");
    report.put("baselineHash", Output.hex(baseline.hash())).line("baseline   {baselineHash}");
    String shortfall =
        "the client confirmed %d of %d ticks".formatted(client.confirmedTick(), options.ticks);
    String stall =
        guest.failure().orElse(client.confirmedTick() < options.ticks ? shortfall : null);
    boolean agree = clientHash == server.hash() && server.hash() == baseline.hash();
    return judge(report, check.firstDesync, stall, agree);
  }

  /** The client's means since it was {@code cold}. */
  private static void addCosts(Report report, Match client, Statistics cold) {
    Statistics warm = client.statistics();
    long ticks = Math.max(1, warm.ticks() - cold.ticks());
    long rollbacks = Math.max(1, warm.rollbacks() - cold.rollbacks());
    long tickNanos = (warm.tickNanos() - cold.tickNanos()) / ticks;
    long captureNanos = (warm.captureNanos() - cold.captureNanos()) / ticks;
    long restoreNanos = (warm.restoreNanos() - cold.restoreNanos()) / rollbacks;
    long capturedBytes = (warm.capturedBytes() - cold.capturedBytes()) / ticks;
    report.put("rollbacks", client.figures().rollbacks());
    report.put("rerunTicks", client.figures().rerunTicks());
    report.put("tickNanos", tickNanos);
    report.put("captureNanos", captureNanos);
    report.put("restoreNanos", restoreNanos);
    report.put("capturedBytesPerTick", capturedBytes);
    report.put("worldBytes", client.memoryUse().worldBytes());
    report.put("historyBytes", client.memoryUse().historyBytes());
    report.line(
        """
        rollbacks  {rollbacks}, which reran {rerunTicks} ticks
        tick       %,6d us  with {kernels} kernels, allocating {allocatedBytesPerTick} bytes in a typical tick
        capture    %,6d us  for %,d KiB of a %,d KiB world
        restore    %,6d us\
        """,
        tickNanos / 1000,
        captureNanos / 1000,
        capturedBytes / 1024,
        client.memoryUse().worldBytes() / 1024,
        restoreNanos / 1000);
  }

  /** A client that diverged was given the server's state, so equal hashes alone prove nothing. */
  private static Report judge(
      Report report, @Nullable String desync, @Nullable String stall, boolean agree) {
    report.put("fault", desync != null ? desync : stall);
    if (report.require(desync == null && stall == null && agree).passed()) {
      return report.text("All three hashes agree.");
    }
    return desync == null && stall != null
        ? report
            .text("STALLED: " + stall)
            .text("The hashes are of different ticks. Try a lower --latency, or smaller orders.")
        : report
            .text("DESYNC: " + Objects.requireNonNullElse(desync, "the hashes differ"))
            .text("Run ./gatun verify on this game to name the cause.");
  }
}
