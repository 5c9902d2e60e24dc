package dev.gatun.host.file;

import dev.gatun.host.cli.Output;
import dev.gatun.replay.Difference;
import dev.gatun.replay.Fingerprint;
import dev.gatun.replay.Replay;
import dev.gatun.replay.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "diff",
    description = "Name the first difference between two saves or two replays. It needs no game.",
    footer = {"", "Example: ./gatun diff ours.save theirs.save"})
public final class DiffCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Parameters(index = "0", paramLabel = "FIRST", description = "A save or a replay.")
  Path first = Path.of("");

  @Parameters(index = "1", paramLabel = "SECOND", description = "Another of the same kind.")
  Path second = Path.of("");

  @Mixin Output output = new Output();

  @Override
  public Integer call() throws IOException {
    Optional<Difference> difference = compare();
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("same", difference.isEmpty());
    fields.put("difference", difference.orElse(null));
    List<String> causes = fingerprint(first).matchChangesIn(fingerprint(second));
    fields.put("settings", causes);
    String note =
        causes.isEmpty()
            ? ""
            : "\nFrom the first's game to the second's:\n  " + String.join("\n  ", causes);
    output.print(
        spec.commandLine().getOut(),
        fields,
        difference.map(found -> found + note).orElse("They are the same."));
    return difference.isEmpty() ? 0 : Output.CHECK_FAILED;
  }

  private Optional<Difference> compare() throws IOException {
    if (Replay.isReplay(first) != Replay.isReplay(second)) {
      throw new IllegalArgumentException(
          "One is a save and the other a replay. Save the replay's state first: ./gatun replay FILE --seek TICK --save FILE.");
    }
    if (!Replay.isReplay(first)) {
      return Difference.between(Snapshot.read(first), Snapshot.read(second));
    }
    try (Replay a = Replay.open(first);
        Replay b = Replay.open(second)) {
      return Difference.between(a, b);
    }
  }

  private static Fingerprint fingerprint(Path file) throws IOException {
    if (!Replay.isReplay(file)) {
      return Snapshot.read(file).fingerprint();
    }
    try (Replay replay = Replay.open(file)) {
      return replay.fingerprint();
    }
  }
}
