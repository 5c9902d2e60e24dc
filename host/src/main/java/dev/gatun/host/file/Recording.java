package dev.gatun.host.file;

import dev.gatun.replay.Recorder;
import dev.gatun.replay.file.OutputFile;
import dev.gatun.rollback.Simulation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The replay of a match, if one was asked for. Only {@link #complete} replaces an earlier file, so
 * a match that throws leaves that whole. Close it before the match.
 */
public final class Recording implements AutoCloseable {
  private final @Nullable Destination destination;
  private final int checkpointTicks;
  private @Nullable OutputFile file;
  private @Nullable Recorder recorder;

  /** With the usual checkpoints. */
  public Recording(@Nullable Destination destination) {
    this(destination, Recorder.DEFAULT_CHECKPOINT_TICKS);
  }

  /** Nothing is written before {@link #start}. */
  public Recording(@Nullable Destination destination, int checkpointTicks) {
    this.destination = destination;
    this.checkpointTicks = checkpointTicks;
  }

  /** Records the first match that it is given. */
  public void start(Simulation match) {
    if (destination == null || file != null) {
      return;
    }
    try {
      file = destination.open();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    recorder = Recorder.start(match, file.channel(), checkpointTicks);
  }

  /** Why recording has stopped, if it has. */
  public Optional<IOException> failure() {
    return recorder == null ? Optional.empty() : recorder.failure();
  }

  /** Where the replay is, if it was begun. */
  public @Nullable Path path() {
    if (file == null || destination == null) {
      return null;
    }
    return file.path().equals(file.target()) ? destination.path() : file.path();
  }

  /** Ends the replay, and gives it its name. */
  public void complete() {
    end(true);
  }

  @Override
  public void close() {
    end(false);
  }

  private void end(boolean publishes) {
    Recorder ending = recorder;
    recorder = null;
    try (OutputFile output = file) {
      if (output == null || ending == null) {
        return;
      }
      try {
        ending.close();
      } catch (IOException incomplete) {
        throw new IOException(incomplete.getMessage() + output.whereabouts(), incomplete);
      }
      if (publishes) {
        output.publish();
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
