package dev.gatun.host.file;

import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Usage;
import dev.gatun.replay.Recorder;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.App;
import dev.gatun.rollback.BotPlayers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "record",
    sortOptions = false,
    description = "Let bots play a game into a replay.",
    footer = {"", "Example: ./gatun record outpost --ticks 3000 --out match.replay"})
public final class RecordCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Mixin GameOptions options = new GameOptions();

  @Option(names = "--out", required = true, paramLabel = "FILE", description = "The replay.")
  Path file = Path.of("");

  @Option(
      names = "--checkpoints",
      paramLabel = "TICKS",
      description = "Store a whole state this often. Default: 600.")
  int checkpointTicks = Recorder.DEFAULT_CHECKPOINT_TICKS;

  @Option(names = "--save", paramLabel = "FILE", description = "Also save the last state.")
  @Nullable Path save;

  @Mixin FileOptions files = new FileOptions();
  @Mixin Output output = new Output();

  @Override
  public Integer call() throws IOException {
    Usage.require("--checkpoints", checkpointTicks, 1, Integer.MAX_VALUE);
    Destination replay = files.output(spec, "--out");
    Destination lastState = files.output(spec, "--save");
    GameCatalog catalog = new GameCatalog(options.classPath);
    try (App app = options.builder(catalog.game(options.name)).build()) {
      BotPlayers players = new BotPlayers(options.bots(catalog, spec), app);
      try (Recording recording = new Recording(replay, checkpointTicks)) {
        recording.start(app);
        output.withProgress(
            options.name,
            options.ticks,
            progress -> {
              while (app.tick() < options.ticks && recording.failure().isEmpty()) {
                players.play();
                app.step();
                app.confirm(app.tick());
                progress.accept(app.tick());
              }
              return app.tick();
            });
        recording.complete();
      }
      if (lastState != null) {
        lastState.save(Snapshot.of(app));
      }
      String hash = Output.hex(app.hash());
      output.print(
          spec.commandLine().getOut(),
          Map.of("ticks", app.tick(), "hash", hash),
          "Recorded "
              + app.tick()
              + " ticks into "
              + file
              + ", ending with the hash "
              + hash
              + ".");
      return 0;
    }
  }
}
