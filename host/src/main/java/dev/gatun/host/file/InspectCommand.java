package dev.gatun.host.file;

import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.replay.Fingerprint;
import dev.gatun.replay.Replay;
import dev.gatun.replay.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "inspect",
    description = "Check a save or a replay, and show what it holds. It needs no game.",
    footer = {"", "Example: ./gatun inspect match.replay"})
public final class InspectCommand extends Subcommand {

  @Parameters(paramLabel = "FILE", description = "A save or a replay.")
  Path file = Path.of("");

  @Option(names = "--schema", description = "Also show the schema and the assets.")
  boolean schema;

  private final Report report = new Report();

  @Override
  public Integer call() throws IOException {
    if (Replay.isReplay(file)) {
      try (Replay replay = Replay.open(file)) {
        replay.check();
        describe("replay", replay.checkpoint(replay.lastTick()));
        add("firstTick", replay.firstTick());
        add("lastTick", replay.lastTick());
        add("complete", replay.isComplete());
        add("checkpoints", replay.checkpoints());
      }
    } else {
      describe("save", Snapshot.read(file));
    }
    return output.print(report);
  }

  /** Adds a field, and shows it too. A map has a line for each entry. */
  private void add(String name, Object value) {
    String lines =
        value instanceof Map<?, ?> map
            ? map.entrySet().stream()
                .map(each -> each.getValue() + " " + each.getKey())
                .collect(Collectors.joining("\n"))
            : String.valueOf(value);
    report
        .put(name, value)
        .line("%-16s%s", name, lines.strip().replace("\n", "\n" + " ".repeat(16)));
  }

  private void describe(String kind, Snapshot state) {
    Fingerprint match = state.fingerprint();
    add("kind", kind);
    add("game", match.game());
    add("version", match.version());
    add("digest", Output.hex(match.digest()));
    add("numbers", match.numbers().name().toLowerCase(Locale.ROOT));
    add("ticksPerSecond", match.ticksPerSecond());
    add("seed", match.seed());
    add("players", match.players());
    add("options", match.options());
    add("tick", state.tick());
    add("hash", Output.hex(state.hash()));
    add("entities", state.archetypes().values().stream().mapToInt(Integer::intValue).sum());
    add("archetypes", state.archetypes());
    if (schema) {
      Map<String, String> assets = new LinkedHashMap<>();
      match.assets().forEach((name, digest) -> assets.put(name, Output.hex(digest)));
      add("schema", match.schema());
      add("assets", assets);
    }
  }
}
