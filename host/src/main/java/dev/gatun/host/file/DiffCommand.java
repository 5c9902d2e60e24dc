package dev.gatun.host.file;

import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.replay.Difference;
import dev.gatun.replay.Replay;
import dev.gatun.replay.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = "Name the first difference between two saves or two replays. It needs no game.",
    footer = {"", "Example: ./gatun diff ours.save theirs.save"})
public final class DiffCommand extends Subcommand {

  @Parameters(index = "0", paramLabel = "FIRST", description = "A save or a replay.")
  Path first = Path.of("");

  @Parameters(index = "1", paramLabel = "SECOND", description = "Another of the same kind.")
  Path second = Path.of("");

  @Override
  public Integer call() throws IOException {
    Usage.refuseIf(
        Replay.isReplay(first) != Replay.isReplay(second),
        "One is a save and the other a replay. Save the replay's state first: ./gatun replay FILE --seek TICK --save FILE.");
    if (!Replay.isReplay(first)) {
      Snapshot a = Snapshot.read(first);
      Snapshot b = Snapshot.read(second);
      return print(Difference.between(a, b), a.fingerprint().matchChangesIn(b.fingerprint()));
    }
    try (Replay a = Replay.open(first);
        Replay b = Replay.open(second)) {
      return print(Difference.between(a, b), a.fingerprint().matchChangesIn(b.fingerprint()));
    }
  }

  private int print(Optional<Difference> difference, List<String> causes) {
    Report report = new Report().put("same", difference.isEmpty());
    report.put("difference", difference.orElse(null)).put("settings", causes);
    report.text(difference.map(Difference::toString).orElse("They are the same."));
    if (difference.isPresent() && !causes.isEmpty()) {
      report.text("From the first's game to the second's:\n  " + String.join("\n  ", causes));
    }
    return output.print(report.require(difference.isEmpty()));
  }
}
