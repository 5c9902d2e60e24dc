package dev.gatun.host.file;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.replay.Recorder;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.App;
import dev.gatun.rollback.BotPlayers;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "record",
    description = "Let bots play a game into a replay.",
    footer = {"", "Example: ./gatun record outpost --ticks 3000 --out match.replay"})
public final class RecordCommand extends Subcommand {

  @Mixin GameOptions options = new GameOptions();

  @Option(names = "--out", required = true, description = "The replay.")
  Path file = Path.of("");

  @Option(
      names = "--checkpoints",
      paramLabel = "TICKS",
      description = "Store a whole state this often. Default: 600.")
  int checkpointTicks = Recorder.DEFAULT_CHECKPOINT_TICKS;

  @Option(names = "--save", description = "Also save the last state.")
  @Nullable Path save;

  @Mixin FileOptions files = new FileOptions();

  @Override
  public Integer call() throws IOException {
    Usage.require("--checkpoints", checkpointTicks, 1, Integer.MAX_VALUE);
    Destination replay = files.output(spec, "--out");
    Destination lastState = files.output(spec, "--save");
    try (App app = options.builder().build()) {
      BotPlayers players = new BotPlayers(options.bots(output), app);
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
      Report report = new Report().put("ticks", app.tick()).put("hash", Output.hex(app.hash()));
      return output.print(
          report.line("Recorded %d ticks into %s, ending with the hash {hash}.", app.tick(), file));
    }
  }
}
