package dev.gatun.replay.file;

import dev.gatun.replay.BadFileException.Reason;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;
import net.openhft.chronicle.bytes.Bytes;

/**
 * The first bytes of a file. The line ends and the high bit show a transfer that changed them.
 *
 * <pre>
 * | 0x89 G T N | S or R | CR LF 0x1A | format: 4 bytes | CRC-32C of those twelve: 4 |
 * </pre>
 */
public enum FileKind {
  SAVE('S'),
  REPLAY('R');

  public static final int HEADER_BYTES = 16;

  /** The newest format. */
  private static final int FORMAT = 2;

  private static final int MAGIC_BYTES = 8;

  private final char letter;

  FileKind(char letter) {
    this.letter = letter;
  }

  private byte[] magic() {
    return new byte[] {(byte) 0x89, 'G', 'T', 'N', (byte) letter, '\r', '\n', 0x1A};
  }

  public void writeHeader(Bytes<byte[]> out, int format) {
    int start = (int) out.writePosition();
    out.write(magic()).writeInt(format);
    out.writeInt(FileBlock.checksum(HeapBytes.array(out), start, HEADER_BYTES - Integer.BYTES));
  }

  /** The kind of a file that this release can read. */
  public static FileKind of(ByteSource source) throws IOException {
    byte[] header = source.read(0, (int) Math.min(HEADER_BYTES, source.size()));
    int length = Math.min(MAGIC_BYTES, header.length);
    FileKind kind =
        Stream.of(values())
            .filter(each -> Arrays.equals(header, 0, length, each.magic(), 0, length))
            .findFirst()
            .orElseThrow(() -> source.bad(Reason.FOREIGN, "it is no save or replay of Gatun"));
    if (header.length < HEADER_BYTES) {
      throw source.truncated("it has only " + header.length + " bytes");
    }
    Bytes<byte[]> in = HeapBytes.wrap(header);
    int format = in.readInt(MAGIC_BYTES);
    if (in.readInt(MAGIC_BYTES + 4) != FileBlock.checksum(header, 0, MAGIC_BYTES + 4)
        || format < 1) {
      throw source.corrupt("its header fails its checksum");
    }
    if (format > FORMAT) {
      throw source.bad(
          Reason.NEWER, "it has format " + format + ", and this release reads up to " + FORMAT);
    }
    return kind;
  }

  public void require(ByteSource source) throws IOException {
    FileKind found = of(source);
    if (found != this) {
      throw source.bad(Reason.FOREIGN, "it is a " + found + ", not a " + this);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
