package dev.gatun.replay.file;

import dev.gatun.replay.BadFileException;
import dev.gatun.replay.BadFileException.Reason;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The bytes of a file or a message, and its name for errors. */
public sealed interface ByteSource {
  String name();

  long size() throws IOException;

  /** Reads bytes that the caller knows to be there. */
  byte[] read(long position, int length) throws IOException;

  default BadFileException bad(Reason reason, String detail) {
    return new BadFileException(reason, name(), detail);
  }

  default BadFileException corrupt(String detail) {
    return bad(Reason.CORRUPT, detail);
  }

  default BadFileException truncated(String detail) {
    return bad(Reason.TRUNCATED, detail);
  }

  /** Bytes in memory. */
  @SuppressWarnings("ArrayRecordComponent")
  record OfArray(String name, byte[] bytes) implements ByteSource {
    @Override
    public long size() {
      return bytes.length;
    }

    @Override
    public byte[] read(long position, int length) {
      return Arrays.copyOfRange(bytes, (int) position, (int) position + length);
    }
  }

  /**
   * An open file. It is read and not mapped, so that one which shrinks gives an error and no
   * signal.
   */
  record OfFile(String name, FileChannel channel) implements ByteSource, AutoCloseable {
    private static final int MOST_BYTES_AT_ONCE = 1 << 20;

    public static OfFile open(Path file) throws IOException {
      if (Files.isDirectory(file)) {
        throw new BadFileException(Reason.FOREIGN, file.toString(), "it is a folder");
      }
      return new OfFile(file.toString(), FileChannel.open(file));
    }

    @Override
    public long size() throws IOException {
      return channel.size();
    }

    @Override
    public byte[] read(long position, int length) throws IOException {
      byte[] bytes = new byte[length];
      for (int done = 0; done < length; ) {
        int count =
            channel.read(
                ByteBuffer.wrap(bytes, done, Math.min(length - done, MOST_BYTES_AT_ONCE)),
                position + done);
        if (count < 0) {
          throw truncated("it shrank while it was read");
        }
        done += count;
      }
      return bytes;
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
