package dev.gatun.examples.brawl.play;

import dev.gatun.replay.Recorder;
import dev.gatun.rollback.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A folder in which every round is recorded. */
public final class Replays implements AutoCloseable {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS", Locale.ROOT);

  private final Path folder;
  private @Nullable Recorder recorder;

  public Replays(Path folder) {
    this.folder = folder;
  }

  /** A new file's name, which sorts by time, and differs from those of other processes. */
  public static String name(String extension) {
    String time = TIME.format(LocalDateTime.now(ZoneId.systemDefault()));
    return time + "-" + ProcessHandle.current().pid() + extension;
  }

  public Path latest() throws IOException {
    try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return files
          .filter(file -> file.toString().endsWith(".replay"))
          .max(Comparator.naturalOrder())
          .orElseThrow(() -> new IOException("There is no replay yet. Play a round."));
    }
  }

  void record(Simulation round) throws IOException {
    close();
    recorder = Recorder.start(round, Files.createDirectories(folder).resolve(name(".replay")));
  }

  /** Completes the current recording, if there is one. */
  @Override
  public void close() throws IOException {
    try (Recorder _ = recorder) {
      recorder = null;
    }
  }
}
