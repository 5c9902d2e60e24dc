package dev.gatun.quic;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * What a connection's stream carries. The client's first record is an opening.
 *
 * <pre>
 * message    | length: 4 bytes | 0 | bytes ...               |
 * opening    | length: 4 bytes | 1 | match's number: 2 bytes |
 * refusal    | length: 4 bytes | 2 | reason, in UTF-8 ...    |
 * keep-alive | length: 4 bytes |
 * </pre>
 */
final class StreamRecords {
  static final byte MESSAGE = 0;
  static final byte OPENING = 1;
  static final byte REFUSAL = 2;

  private StreamRecords() {}

  static ByteBuf message(ByteBufAllocator memory, ByteBuffer message) {
    return begin(memory, MESSAGE, message.remaining()).writeBytes(message.duplicate());
  }

  static ByteBuf opening(ByteBufAllocator memory, int match) {
    return begin(memory, OPENING, Short.BYTES).writeShort(match);
  }

  static ByteBuf refusal(ByteBufAllocator memory, String reason) {
    byte[] text = reason.getBytes(StandardCharsets.UTF_8);
    return begin(memory, REFUSAL, text.length).writeBytes(text);
  }

  static ByteBuf keepAlive(ByteBufAllocator memory) {
    return memory.directBuffer(Integer.BYTES).writeInt(0);
  }

  private static ByteBuf begin(ByteBufAllocator memory, byte kind, int bytes) {
    return memory.directBuffer(Integer.BYTES + 1 + bytes).writeInt(1 + bytes).writeByte(kind);
  }
}
