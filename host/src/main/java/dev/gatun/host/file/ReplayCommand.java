package dev.gatun.host.file;

import dev.gatun.host.cli.CatalogOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.replay.DesyncException;
import dev.gatun.replay.Playback;
import dev.gatun.replay.Replay;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "replay",
    description = "Play a replay, checking the hash of every state.",
    footer = {"", "Example: ./gatun replay match.replay --seek 1200 --save moment.save"})
public final class ReplayCommand extends Subcommand {

  @Parameters(paramLabel = "FILE", description = "The replay.")
  Path file = Path.of("");

  @Option(
      names = "--seek",
      paramLabel = "TICK",
      description = "Go to this state, from the nearest checkpoint.")
  @Nullable Long seek;

  @Option(names = "--save", description = "Save the state that was reached, even after a desync.")
  @Nullable Path save;

  @Mixin CatalogOptions games = new CatalogOptions();
  @Mixin FileOptions files = new FileOptions();

  @Override
  public Integer call() throws IOException {
    Destination reached = files.output(spec, "--save");
    try (Replay replay = Replay.open(file)) {
      Game game = games.catalog().game(replay.fingerprint().game());
      long target = seek == null ? replay.lastTick() : seek;
      if (seek == null) {
        replay.check();
      }
      long start = seek == null ? replay.firstTick() : replay.checkpointTick(target);
      try (Playback playback = replay.play(App.builder(game).threads(games.threads), start)) {
        String desync =
            output.withProgress(game.name(), target, progress -> play(playback, target, progress));
        if (reached != null) {
          reached.save(Snapshot.of(playback.simulation()));
        }
        return output.print(report(replay, playback, desync));
      }
    }
  }

  /** Returns the message of a desync, or an empty one. */
  private String play(Playback playback, long target, LongConsumer progress) {
    try {
      while (seek == null && playback.step()) {
        progress.accept(playback.tick());
      }
      playback.seek(target);
      return "";
    } catch (DesyncException desync) {
      return String.valueOf(desync.getMessage());
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  private Report report(Replay replay, Playback playback, String desync) {
    Report report = new Report().put("tick", playback.tick());
    report.put("hash", Output.hex(playback.simulation().hash()));
    report.put("complete", replay.isComplete());
    report.put("desync", desync.isEmpty() ? null : desync);
    report.line(
        desync.isEmpty() ? "State %d has the hash {hash}, as recorded." : "DESYNC. {desync}",
        playback.tick());
    if (save != null) {
      report.line("That state is saved in %s.", save);
    }
    if (!replay.isComplete()) {
      report.line(
          "The replay was cut short: its last whole block ends at state %d.", replay.lastTick());
    }
    return report.require(desync.isEmpty());
  }
}
