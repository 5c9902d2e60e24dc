package dev.gatun.host.file;

import dev.gatun.host.cli.Output;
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

  private final Map<String, Object> fields = new LinkedHashMap<>();

  @Override
  public Integer call() throws IOException {
    if (Replay.isReplay(file)) {
      try (Replay replay = Replay.open(file)) {
        replay.check();
        describe("replay", replay.checkpoint(replay.lastTick()));
        fields.put("firstTick", replay.firstTick());
        fields.put("lastTick", replay.lastTick());
        fields.put("complete", replay.isComplete());
        fields.put("checkpoints", replay.checkpoints());
      }
    } else {
      describe("save", Snapshot.read(file));
    }
    StringBuilder text = new StringBuilder();
    fields.forEach(
        (name, value) -> {
          String lines =
              value instanceof Map<?, ?> map
                  ? map.entrySet().stream()
                      .map(each -> each.getValue() + " " + each.getKey())
                      .collect(Collectors.joining("\n"))
                  : String.valueOf(value);
          text.append(
              String.format("%-16s%s%n", name, lines.strip().replace("\n", "\n" + " ".repeat(16))));
        });
    return output.print(fields, text.toString());
  }

  private void describe(String kind, Snapshot state) {
    Fingerprint match = state.fingerprint();
    fields.put("kind", kind);
    fields.put("game", match.game());
    fields.put("version", match.version());
    fields.put("digest", Output.hex(match.digest()));
    fields.put("numbers", match.numbers().name().toLowerCase(Locale.ROOT));
    fields.put("ticksPerSecond", match.ticksPerSecond());
    fields.put("seed", match.seed());
    fields.put("players", match.players());
    fields.put("options", match.options());
    fields.put("tick", state.tick());
    fields.put("hash", Output.hex(state.hash()));
    fields.put("entities", state.archetypes().values().stream().mapToInt(Integer::intValue).sum());
    fields.put("archetypes", state.archetypes());
    if (schema) {
      Map<String, String> assets = new LinkedHashMap<>();
      match.assets().forEach((name, digest) -> assets.put(name, Output.hex(digest)));
      fields.put("schema", match.schema());
      fields.put("assets", assets);
    }
  }
}
