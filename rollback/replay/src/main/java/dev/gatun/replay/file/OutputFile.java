package dev.gatun.replay.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/**
 * A file that is written over a long time, by one writer. An earlier file of its name stays whole
 * until {@link #publish}. Until then the new one is {@code NAME.partial}, where a failure or a kill
 * leaves it.
 */
public final class OutputFile implements Closeable {
  private final Path target;
  private final WriteLock lock;
  private final FileChannel channel;
  private Path path;

  private OutputFile(Path target, boolean beside) throws IOException {
    this.target = target;
    lock = WriteLock.acquire(target);
    try {
      path = beside ? unusedName(target, ".partial") : target;
      channel =
          beside
              ? Disk.createLike(target, path)
              : FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    } catch (IOException | RuntimeException failure) {
      lock.close();
      throw failure;
    }
  }

  /**
   * Writes under the name itself, unless that holds something.
   *
   * @throws FileAlreadyExistsException if the file exists, and may not be replaced
   */
  public static OutputFile open(Path file, boolean mayReplace) throws IOException {
    Path target = Disk.writablePath(file);
    boolean beside = mayReplace && Files.exists(target);
    OutputFile output = new OutputFile(target, beside);
    try {
      if (beside && Files.size(target) == 0) {
        output.publish();
      } else {
        Disk.syncFolderOf(target);
      }
      return output;
    } catch (IOException failure) {
      output.discard();
      throw failure;
    }
  }

  /** Leaves the name alone until {@link #publish}, even if no file has it. */
  public static OutputFile beside(Path file) throws IOException {
    return new OutputFile(Disk.writablePath(file), true);
  }

  /** The file's name with a suffix, and if that is taken also with a number. */
  public static Path unusedName(Path file, String suffix) {
    Path name = file.resolveSibling(file.getFileName() + suffix);
    for (int number = 2; Files.exists(name, LinkOption.NOFOLLOW_LINKS); number++) {
      name = file.resolveSibling(file.getFileName() + suffix + "." + number);
    }
    return name;
  }

  /** The real path that this is to have. */
  public Path target() {
    return target;
  }

  /** Where the bytes are now. */
  public Path path() {
    return path;
  }

  public FileChannel channel() {
    return channel;
  }

  /** A sentence for an error, or nothing if no earlier file was in the way. */
  public String whereabouts() {
    return path.equals(target)
        ? ""
        : " It is in " + path + ", and " + target.getFileName() + " is unchanged.";
  }

  /** Gives the file its name. The writer has forced its bytes to disk, and may add more. */
  public void publish() throws IOException {
    if (!path.equals(target)) {
      Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
      path = target;
      Disk.syncFolderOf(target);
    }
  }

  /** Closes the file, and deletes it unless it has its name. */
  public void discard() throws IOException {
    try (lock) {
      channel.close();
      if (!path.equals(target)) {
        Files.deleteIfExists(path);
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      channel.close();
    }
  }
}
