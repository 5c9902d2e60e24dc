package dev.gatun.host.file;

import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.replay.DesyncException;
import dev.gatun.replay.Playback;
import dev.gatun.replay.Replay;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "replay",
    sortOptions = false,
    description = "Play a replay, checking the hash of every state.",
    footer = {"", "Example: ./gatun replay match.replay --seek 1200 --save moment.save"})
public final class ReplayCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Parameters(paramLabel = "FILE", description = "The replay.")
  Path file = Path.of("");

  @Option(
      names = "--seek",
      paramLabel = "TICK",
      description = "Go to this state, from the nearest checkpoint.")
  @Nullable Long seek;

  @Option(
      names = "--save",
      paramLabel = "FILE",
      description = "Save the state that was reached, even after a desync.")
  @Nullable Path save;

  @Option(
      names = "--class-path",
      paramLabel = "PATH",
      description = "Jars and folders with games of your own.")
  String classPath = "";

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads for the world. Default: one per core, up to 4.")
  int threads = new GameOptions().threads;

  @Mixin FileOptions files = new FileOptions();
  @Mixin Output output = new Output();

  @Override
  public Integer call() throws IOException {
    Destination reached = files.output(spec, "--save");
    try (Replay replay = Replay.open(file)) {
      Game game = new GameCatalog(classPath).game(replay.fingerprint().game());
      long target = seek == null ? replay.lastTick() : seek;
      if (seek == null) {
        replay.check();
      }
      long start = seek == null ? replay.firstTick() : replay.checkpointTick(target);
      try (Playback playback = replay.play(App.builder(game).threads(threads), start)) {
        String desync =
            output.withProgress(game.name(), target, progress -> play(playback, target, progress));
        if (reached != null) {
          reached.save(Snapshot.of(playback.simulation()));
        }
        report(replay, playback, desync);
        return desync.isEmpty() ? 0 : Output.CHECK_FAILED;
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

  private void report(Replay replay, Playback playback, String desync) {
    String hash = Output.hex(playback.simulation().hash());
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("tick", playback.tick());
    fields.put("hash", hash);
    fields.put("complete", replay.isComplete());
    fields.put("desync", desync.isEmpty() ? null : desync);
    output.print(
        spec.commandLine().getOut(),
        fields,
        (desync.isEmpty()
                ? "State " + playback.tick() + " has the hash " + hash + ", as recorded."
                : "DESYNC. " + desync)
            + (save == null ? "" : "\nThat state is saved in " + save + ".")
            + (replay.isComplete()
                ? ""
                : "\nThe replay was cut short: its last whole block ends at state "
                    + replay.lastTick()
                    + "."));
  }
}
