package dev.gatun.host.botmatch;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.profile.AllocationMeter;
import dev.gatun.match.Match;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Statistics;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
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

  @Option(
      names = "--latency",
      paramLabel = "MS",
      description = "The round trip, in simulated time. Default: 100.")
  int latencyMillis = 100;

  @Override
  public Integer call() {
    Duration roundTrip = Usage.millis("--latency", latencyMillis, MAX_LATENCY_MILLIS);
    Duration handshakeTrip = Duration.ofMillis(Math.min(latencyMillis, MAX_HANDSHAKE_MILLIS));
    AppBuilder game = options.builder().stopwatch(System::nanoTime);
    options.bots(output);
    try (HashCheck check =
        new HashCheck(BotMatch.Plan.againstServer(options, game, handshakeTrip), roundTrip)) {
      return output.print(
          output.withProgress(options.name, options.ticks, progress -> play(check, progress)));
    }
  }

  /** The second half of the ticks counts as warm, and is measured. */
  private Report play(HashCheck check, LongConsumer progress) {
    App baseline = check.baseline;
    int entities = baseline.view().count();

    JoinedGame guest = check.match.awaitStart(0);
    if (!(guest.simulation() instanceof Match client
        && check.match.host.simulation() instanceof Match server)) {
      String error = "The client could not join: " + guest.failure().orElse("it stalled");
      return new Report(Map.of("error", error), error, false);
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
    Optional<String> stall = guest.failure();
    if (stall.isEmpty() && client.confirmedTick() < options.ticks) {
      stall =
          Optional.of(
              "the client confirmed " + client.confirmedTick() + " of " + options.ticks + " ticks");
    }
    return new DemoReport(entities, cold, client, server, baseline, meter)
        .report(check.firstDesync(), stall);
  }
}
