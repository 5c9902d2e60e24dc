package dev.gatun.host.file;

import dev.gatun.replay.Snapshot;
import dev.gatun.replay.file.OutputFile;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file that a command is to write. One that appears while the command runs is an earlier file
 * too.
 *
 * @param replaces whether an earlier file may be replaced
 */
public record Destination(Path path, boolean replaces) {
  /** Begins the file. An earlier one stays whole until this is published. */
  public OutputFile open() throws IOException {
    try {
      return OutputFile.open(path, replaces);
    } catch (FileAlreadyExistsException taken) {
      throw taken();
    }
  }

  /** Writes a save. */
  public void save(Snapshot snapshot) throws IOException {
    requireFree();
    snapshot.write(path);
  }

  /** Throws if a file is in the way. */
  public void requireFree() throws IOException {
    if (!replaces && Files.exists(path)) {
      throw taken();
    }
  }

  private IOException taken() {
    return new IOException(path + " exists. Choose another name, or add --force to replace it.");
  }
}
