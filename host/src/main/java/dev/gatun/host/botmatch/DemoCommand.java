package dev.gatun.host.botmatch;

import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "demo",
    sortOptions = false,
    description = "Run a predicting client against a server, played by bots.",
    footer = {"", "Example: ./gatun demo swarm --entities 20000 --latency 150 --json"})
public final class DemoCommand implements Callable<Integer> {
  private static final int MAX_LATENCY_MILLIS = 60_000;

  @Spec CommandSpec spec = CommandSpec.create();

  @Mixin GameOptions options = new GameOptions();

  @Option(
      names = "--latency",
      paramLabel = "MS",
      description = "The round trip, in simulated time. Default: 100.")
  int latencyMillis = 100;

  @Mixin Output output = new Output();

  @Override
  public Integer call() {
    if (latencyMillis < 0 || latencyMillis > MAX_LATENCY_MILLIS) {
      throw new IllegalArgumentException(
          "--latency must be 0 to " + MAX_LATENCY_MILLIS + ", not " + latencyMillis + ".");
    }
    GameCatalog catalog = new GameCatalog(options.classPath);
    AppBuilder builder = options.builder(catalog.game(options.name));
    Bot.Provider provider = options.bots(catalog, spec);
    List<Bot> bots =
        IntStream.range(0, options.players)
            .mapToObj(player -> provider.create(player, options.seed))
            .toList();
    Bot host = provider.createHost(options.seed);
    try (DemoMatch match = new DemoMatch(builder, bots, host, Duration.ofMillis(latencyMillis))) {
      DemoReport report =
          output.withProgress(
              options.name, options.ticks, progress -> match.play(options.ticks, progress));
      output.print(spec.commandLine().getOut(), report.fields(), report.text());
      return report.converged() ? 0 : Output.CHECK_FAILED;
    }
  }
}
