package dev.gatun.replay.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps other writers, in any process, away from one path. It locks {@code .NAME.lock} and not the
 * file, which gets replaced and read. The system frees the lock of a process that dies.
 */
final class WriteLock implements Closeable {
  /**
   * POSIX drops a process's lock when it closes any handle of that file, so a second writer in this
   * process must be refused before it opens one.
   */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final FileChannel channel;

  private WriteLock(Path path, FileChannel channel) {
    this.path = path;
    this.channel = channel;
  }

  /** Takes the lock of a real path, or throws at once. */
  static WriteLock acquire(Path file) throws IOException {
    Path path = pathFor(file);
    if (!HELD.add(path)) {
      throw inUse(file);
    }
    try {
      return new WriteLock(path, lock(path, file));
    } catch (IOException | RuntimeException failure) {
      HELD.remove(path);
      throw failure;
    }
  }

  static void requireFree(Path file) throws IOException {
    if (Files.exists(pathFor(file))) {
      acquire(file).close();
    }
  }

  private static FileChannel lock(Path path, Path file) throws IOException {
    try {
      Files.createFile(path);
    } catch (FileAlreadyExistsException heldOrLeftBehind) {
      // Locking it tells which.
    }
    FileChannel channel = null;
    try {
      // A holder deletes the file as it leaves, and a lock on a deleted file keeps nobody out.
      Object identity = identity(path);
      channel = FileChannel.open(path, StandardOpenOption.WRITE);
      if (channel.tryLock() == null || !Objects.equals(identity, identity(path))) {
        throw inUse(file);
      }
      return channel;
    } catch (IOException | RuntimeException failure) {
      if (channel != null) {
        channel.close();
      }
      if (failure instanceof NoSuchFileException) {
        throw inUse(file);
      }
      throw failure;
    }
  }

  private static @Nullable Object identity(Path path) throws IOException {
    return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
  }

  private static Path pathFor(Path file) {
    return file.resolveSibling("." + file.getFileName() + ".lock");
  }

  private static IOException inUse(Path file) {
    return new IOException(
        file + " is being written by another recorder or server. Stop it, or choose another file.");
  }

  @Override
  public void close() throws IOException {
    if (channel.isOpen()) {
      try (channel) {
        Files.deleteIfExists(path);
      } finally {
        HELD.remove(path);
      }
    }
  }
}
