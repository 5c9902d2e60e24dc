package dev.gatun.host.crowd;

import dev.gatun.ecs.NetworkId;
import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.Output;
import dev.gatun.replication.Detection;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationServer;
import dev.gatun.replication.ServerBuilder;
import dev.gatun.replication.load.Throng;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Transport;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "crowd",
    sortOptions = false,
    description = "Replicate a large world to many clients, and compare each with the server.",
    footer = {"", "Example: ./gatun crowd --clients 500 --ticks 300 --json"})
public final class CrowdCommand implements Callable<Integer> {
  private static final String GAME = "crowd";

  @Spec CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--clients",
      paramLabel = "N",
      description = "The number of clients. Default: 1000.")
  int clients = 1000;

  @Option(
      names = "--entities",
      paramLabel = "N",
      description = "The size of the world. Default: 269000.")
  @Nullable Integer entities;

  @Option(
      names = "--ticks",
      paramLabel = "N",
      description = "End at this state. The first half warms up. Default: 600.")
  long ticks = 600;

  @Option(names = "--seed", paramLabel = "N", description = "Seeds the world. Default: 1.")
  long seed = 1;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads for the simulation. Replication uses one. Default: 1.")
  int threads = 1;

  @Option(
      names = "--detection",
      paramLabel = "WAY",
      description = "tracked or scan. Default: tracked.")
  String detection = "tracked";

  @Option(
      names = "--audit-every",
      paramLabel = "TICKS",
      description =
          "How often every client is compared with the server, beside at the end. Default: 150.")
  int auditTicks = 150;

  @Mixin Output output = new Output();

  @Override
  public Integer call() {
    require("--clients", clients, Transport.MAX_PEERS - 1);
    require("--ticks", ticks, NetworkId.MAX_TICK);
    require("--audit-every", auditTicks, Integer.MAX_VALUE);
    if (!List.of("tracked", "scan").contains(detection)) {
      throw new IllegalArgumentException(
          "--detection must be tracked or scan, not " + detection + ".");
    }
    AppBuilder game =
        App.builder(new GameCatalog("").game(GAME))
            .seed(seed)
            .players(clients)
            .threads(threads)
            .historyTicks(2);
    if (entities != null) {
      game.entities(entities);
    }
    Replication replication =
        ServiceLoader.load(Replication.Provider.class).stream()
            .map(ServiceLoader.Provider::get)
            .filter(provider -> provider.game().equals(GAME))
            .findFirst()
            .orElseThrow()
            .replication();
    ServerBuilder server =
        ReplicationServer.builder(game, replication)
            .detection(Detection.valueOf(detection.toUpperCase(Locale.ROOT)))
            .allowScan()
            .stopwatch(System::nanoTime);
    try (Throng throng = new Throng(server, replication, clients)) {
      CrowdRun run = new CrowdRun(throng, replication, threads);
      output.withProgress(GAME, ticks, progress -> run.play(ticks, auditTicks, progress));
      output.print(spec.commandLine().getOut(), run.fields(), run.text());
      return run.passed() ? 0 : Output.CHECK_FAILED;
    }
  }

  private static void require(String option, long value, long most) {
    if (value < 1 || value > most) {
      throw new IllegalArgumentException(option + " must be 1 to " + most + ", not " + value + ".");
    }
  }
}
