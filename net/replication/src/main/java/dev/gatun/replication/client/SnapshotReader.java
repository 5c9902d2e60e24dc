package dev.gatun.replication.client;

import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.plan.FieldCodec;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;

/**
 * Reads a snapshot's numbers and packed codes. Every read is checked, and throws only {@link
 * Malformed}.
 */
final class SnapshotReader {
  private final Packet bytes = new Packet(0);
  private final CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
  private ByteBuffer utf8 = ByteBuffer.allocate(256);
  private CharBuffer characters = CharBuffer.allocate(256);
  private int pendingBits;
  private int pendingWidth;

  void open(byte[] source, int offset, int length) {
    bytes.wrap(source, offset, length);
    pendingWidth = 0;
  }

  boolean hasMore() {
    return bytes.hasMore();
  }

  /** Reads a number from 0 to {@code most}, which begins on a whole byte. */
  long upTo(long most) {
    return bytes.number(0, most);
  }

  /** Reads an unsigned code of up to 64 bits. */
  long code(int width) {
    long code = 0;
    for (int done = 0; done < width; ) {
      if (pendingWidth == 0) {
        pendingBits = Byte.toUnsignedInt(bytes.array()[bytes.skip(1)]);
        pendingWidth = Byte.SIZE;
      }
      int taken = Math.min(pendingWidth, width - done);
      code |= (long) (pendingBits & ((1 << taken) - 1)) << done;
      pendingBits >>>= taken;
      pendingWidth -= taken;
      done += taken;
    }
    return code;
  }

  /** Reads a field's code, and gives the bits that it stands for. */
  long value(FieldCodec codec) {
    long bits = codec.decode(code(codec.width));
    boolean mayBeNan =
        codec.field instanceof FloatField
            || codec.field instanceof DoubleField
            || codec.field instanceof RealField;
    if (mayBeNan && Double.isNaN(codec.toDouble(bits))) {
      throw new Malformed("a snapshot gives " + codec.field + " as NaN, which no state may hold");
    }
    return bits;
  }

  /** Refuses a text that no world could hold. */
  void requireUtf8(LongList text) {
    if (text.size() > utf8.capacity()) {
      utf8 = ByteBuffer.allocate(2 * text.size());
      characters = CharBuffer.allocate(2 * text.size());
    }
    utf8.clear();
    for (int i = 0; i < text.size(); i++) {
      utf8.put((byte) text.get(i));
    }
    if (decoder.reset().decode(utf8.flip(), characters.clear(), true).isError()) {
      throw new Malformed("a text is no UTF-8");
    }
  }

  /** Passes over a body's padding. */
  void endCodes() {
    pendingWidth = 0;
  }
}
