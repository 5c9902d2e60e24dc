package dev.gatun.host.verify;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.file.Destination;
import dev.gatun.host.file.FileOptions;
import dev.gatun.replay.file.AtomicFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "bake",
    description = "Write a game's schema as its code has it now.",
    footer = {
      "",
      "Example: ./gatun bake swarm --out examples/src/main/resources/META-INF/gatun/swarm.schema"
    })
public final class BakeCommand extends Subcommand {

  @Mixin GameOptions options = new GameOptions();

  @Option(names = "--out", description = "The file to check in. Default: print the schema.")
  @Nullable Path file;

  @Mixin FileOptions files = new FileOptions();

  @Override
  public Integer call() throws IOException {
    String schema = options.builder().schema();
    if (file != null) {
      Files.createDirectories(Objects.requireNonNullElse(file.toAbsolutePath().getParent(), file));
      FileOptions.check(spec, "--out", new Destination(file, files.force || isSchema(file)));
      byte[] bytes = schema.getBytes(StandardCharsets.UTF_8);
      AtomicFile.replace(file, channel -> AtomicFile.writeFully(channel, bytes, bytes.length));
    }
    Report report = new Report().put("schema", schema);
    return output.print(report.text(file == null ? schema : "Baked " + file + "."));
  }

  /** Baking again is the command's purpose, so an earlier schema needs no {@code --force}. */
  private static boolean isSchema(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(1 << 16), StandardCharsets.UTF_8)
          .lines()
          .map(line -> line.replace("\uFEFF", "").replaceFirst("#.*", "").strip())
          .filter(line -> !line.isEmpty())
          .findFirst()
          .filter(line -> line.matches("schema\\h+\\d+"))
          .isPresent();
    }
  }
}
