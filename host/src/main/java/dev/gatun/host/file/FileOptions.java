package dev.gatun.host.file;

import dev.gatun.host.cli.Usage;
import dev.gatun.replay.file.Disk;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** What every command that writes a file checks before it begins its work. */
public final class FileOptions {
  @Option(names = "--force", description = "Replace an output file that exists.")
  public boolean force;

  /** The file that an option names, or null if it was not given. */
  public @Nullable Destination output(CommandSpec command, String option) {
    Path path = command.findOption(option).getValue();
    return path == null ? null : check(command, option, new Destination(path, force));
  }

  /** Refuses a file that has another role in the command, is in the way or cannot be written. */
  public static Destination check(CommandSpec command, String option, Destination file) {
    Path path = file.path();
    try {
      Path folder = path.toAbsolutePath().resolveSibling("");
      Usage.refuseIf(
          Files.exists(path)
              ? !Files.isRegularFile(path)
              : !Files.isDirectory(folder) || !Files.isWritable(folder),
          "%s names %s, which is not a file in a folder that you can write to.",
          option,
          path);
      for (ArgSpec other : command.args()) {
        for (Path named : pathsOf(other)) {
          Usage.refuseIf(
              !nameOf(other).equals(option) && isSameFile(path, named),
              "%s and %s name the same file, %s. Give each a file of its own.",
              option,
              nameOf(other),
              path);
        }
      }
      file.requireFree();
      return file;
    } catch (IOException refused) {
      throw new UncheckedIOException(refused);
    }
  }

  private static String nameOf(ArgSpec argument) {
    return argument instanceof OptionSpec option ? option.longestName() : argument.paramLabel();
  }

  private static List<Path> pathsOf(ArgSpec argument) {
    return switch (argument.<Object>getValue()) {
      case Path path -> List.of(path);
      case String file when argument.paramLabel().equals("FILE") -> List.of(Path.of(file));
      case String list when argument.paramLabel().equals("PATH") ->
          Stream.of(list.split(File.pathSeparator, -1)).map(Path::of).toList();
      case null, default -> List.of();
    };
  }

  /** Sees through links of both kinds, also to a file that does not exist yet. */
  private static boolean isSameFile(Path output, Path other) throws IOException {
    if (Files.exists(output) && Files.exists(other)) {
      return Files.isSameFile(output, other);
    }
    try {
      return Disk.realPath(output).equals(Disk.realPath(other));
    } catch (NoSuchFileException noFolder) {
      return false;
    }
  }
}
