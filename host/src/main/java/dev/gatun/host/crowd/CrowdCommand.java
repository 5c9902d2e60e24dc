package dev.gatun.host.crowd;

import dev.gatun.ecs.NetworkId;
import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.load.LoadedServer;
import dev.gatun.replication.Detection;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationServer;
import dev.gatun.replication.ServerBuilder;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Transport;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "crowd",
    description = "Replicate a large world to many clients, and compare each with the server.",
    footer = {"", "Example: ./gatun crowd --clients 500 --ticks 300 --json"})
public final class CrowdCommand extends Subcommand {
  private static final String GAME = "crowd";

  @Option(names = "--clients", description = "The number of clients.")
  int clients = 1000;

  @Option(names = "--entities", description = "The size of the world. Default: 269000.")
  @Nullable Integer entities;

  @Option(names = "--ticks", description = "End at this state. The first half warms up.")
  long ticks = 600;

  @Option(names = "--seed", description = "Seeds the world.")
  long seed = 1;

  @Option(names = "--threads", description = "Threads for the simulation and replication.")
  int threads = 1;

  @Option(names = "--detection", paramLabel = "WAY", description = "tracked, explicit or scan.")
  String detection = "tracked";

  @Option(
      names = "--audit-every",
      paramLabel = "TICKS",
      description = "How often every client is compared with the server, beside at the end.")
  int auditTicks = 150;

  @Override
  public Integer call() {
    Usage.require("--clients", clients, 1, Transport.MAX_PEERS - 1);
    Usage.require("--ticks", ticks, 1, NetworkId.MAX_TICK);
    Usage.require("--audit-every", auditTicks, 1, Integer.MAX_VALUE);
    Detection way = Usage.choice("--detection", detection, List.of(Detection.values()));
    GameCatalog catalog = new GameCatalog("");
    AppBuilder game =
        App.builder(catalog.game(GAME))
            .seed(seed)
            .players(clients)
            .threads(threads)
            .historyTicks(2);
    if (entities != null) {
      game.entities(entities);
    }
    Replication replication = catalog.replication(GAME);
    ServerBuilder server =
        ReplicationServer.builder(game, replication)
            .detection(way)
            .allowScan()
            .stopwatch(System::nanoTime);
    try (LoadedServer load = new LoadedServer(server, replication, clients)) {
      CrowdRun run = new CrowdRun(load, replication, threads);
      return output.print(
          output.withProgress(GAME, ticks, progress -> run.play(ticks, auditTicks, progress)));
    }
  }
}
