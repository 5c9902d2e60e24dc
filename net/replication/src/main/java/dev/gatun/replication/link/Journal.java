package dev.gatun.replication.link;

import dev.gatun.replay.Fingerprint;
import dev.gatun.replay.Playback;
import dev.gatun.replay.Recorder;
import dev.gatun.replay.Replay;
import dev.gatun.replay.Snapshot;
import dev.gatun.replay.file.OutputFile;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.engine.MatchChoices;
import dev.gatun.rollback.engine.MatchOptions;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A server's replay, of which it asks how much is safely on disk, and from which it can resume. */
public final class Journal implements AutoCloseable {
  private static final long WAIT_NANOS = 200_000;

  private final Recorder recorder;
  private @Nullable OutputFile file;

  /** Records from the app's current state on, and returns once that is on disk. */
  public Journal(App app, WritableByteChannel channel, int checkpointTicks) throws IOException {
    recorder = Recorder.start(app, channel, checkpointTicks);
    try {
      while (safeTick() < app.tick()) {
        LockSupport.parkNanos(WAIT_NANOS);
      }
    } catch (IOException failure) {
      recorder.close();
      throw failure;
    }
  }

  /**
   * The app at the last state of an earlier journal.
   *
   * @throws IllegalArgumentException if the builder was set for another match
   */
  public static App resume(Path file, AppBuilder builder) throws IOException {
    try (Replay replay = Replay.open(file)) {
      requireSameMatch(file, replay.fingerprint(), builder.choices());
      try (Playback playback = replay.play(builder, replay.lastTick())) {
        return Snapshot.of(playback.simulation())
            .load(replay.fingerprint().configure(builder))
            .app();
      }
    }
  }

  private static void requireSameMatch(Path file, Fingerprint kept, MatchChoices given) {
    List<String> differences = new ArrayList<>();
    if (given.seed() != null && given.seed() != kept.seed()) {
      // The journal's seed is a secret, and this message may reach a log.
      differences.add("its seed is not " + given.seed());
    }
    Long publicSeed = given.publicSeed();
    if (publicSeed != null
        && publicSeed != MatchOptions.publicSeed(kept.options()).orElse(kept.seed())) {
      differences.add("its public seed was not set to " + publicSeed);
    }
    Map<String, String> options = new TreeMap<>(kept.options());
    options.remove(MatchOptions.PUBLIC_SEED);
    note(differences, "number of players", kept.players(), given.players());
    note(
        differences,
        "number of entities",
        kept.entities() < 0 ? "the game's own" : kept.entities(),
        given.entities());
    note(differences, "set of options", options, given.options());
    note(differences, "number mode", kept.numbers(), given.numbers());
    if (!differences.isEmpty()) {
      throw new IllegalArgumentException(
          "Cannot resume from the journal %s: %s. Leave that unset to resume this world, or choose another file for a new one."
              .formatted(file, String.join("; ", differences)));
    }
  }

  private static void note(
      List<String> differences, String what, Object kept, @Nullable Object given) {
    if (given != null && !given.equals(kept)) {
      differences.add("its " + what + " is " + kept + ", not " + given);
    }
  }

  /**
   * Begins a journal in a file. An earlier one stays in place until this one has its first state,
   * so a kill at any moment leaves one to resume from. It is then kept as {@code NAME.TICK}.
   */
  public static Journal start(App app, OutputFile file, int checkpointTicks) throws IOException {
    Journal journal = new Journal(app, file.channel(), checkpointTicks);
    try {
      if (Files.exists(file.target())) {
        keep(file.target(), "." + app.tick());
      }
      file.publish();
      journal.file = file;
      return journal;
    } catch (IOException | RuntimeException failure) {
      journal.close();
      throw failure;
    }
  }

  private static void keep(Path file, String suffix) throws IOException {
    Path usual = file.resolveSibling(file.getFileName() + suffix);
    if (Files.exists(usual) && (Files.isSameFile(usual, file) || !hasTicks(file))) {
      // A server that keeps restarting would fill the disk with copies of one state.
      return;
    }
    Path kept = OutputFile.unusedName(file, suffix);
    try {
      Files.createLink(kept, file);
    } catch (IOException | UnsupportedOperationException noLinks) {
      Files.copy(file, kept);
    }
  }

  private static boolean hasTicks(Path file) throws IOException {
    try (Replay replay = Replay.open(file)) {
      return replay.firstTick() < replay.lastTick();
    }
  }

  /** Has what is recorded written out, and returns the latest state that is on disk already. */
  public long safeTick() throws IOException {
    recorder.flush();
    Optional<IOException> failure = recorder.failure();
    if (failure.isPresent()) {
      throw failure.get();
    }
    return recorder.durableTick();
  }

  @Override
  public void close() throws IOException {
    try (OutputFile _ = file) {
      recorder.close();
    }
  }
}
