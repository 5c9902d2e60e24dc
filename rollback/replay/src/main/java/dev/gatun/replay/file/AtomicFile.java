package dev.gatun.replay.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Replaces a file whole or not at all, and keeps its owner, group and permissions. */
public final class AtomicFile {
  /** What is written to the new file. */
  @FunctionalInterface
  public interface Content {
    void writeTo(WritableByteChannel channel) throws IOException;
  }

  private static final int MOST_BYTES_AT_ONCE = 1 << 20;

  private AtomicFile() {}

  public static void replace(Path file, Content content) throws IOException {
    Path target = Disk.writablePath(file);
    WriteLock.requireFree(target);
    Path partial = target.resolveSibling("." + UUID.randomUUID() + ".partial");
    try {
      try (FileChannel channel = Disk.createLike(target, partial)) {
        content.writeTo(channel);
        channel.force(true);
      }
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException failure) {
      throw new IOException(
          "Cannot save to "
              + file
              + " ("
              + failure
              + "). Any earlier file is unchanged: make room or choose another place, and save again.",
          failure);
    } finally {
      Files.deleteIfExists(partial);
    }
    Disk.syncFolderOf(target);
  }

  /** In slices, because the JDK copies each write whole into native memory that it then keeps. */
  public static void writeFully(WritableByteChannel channel, byte[] bytes, int length)
      throws IOException {
    for (int done = 0; done < length; ) {
      done +=
          channel.write(ByteBuffer.wrap(bytes, done, Math.min(length - done, MOST_BYTES_AT_ONCE)));
    }
  }
}
