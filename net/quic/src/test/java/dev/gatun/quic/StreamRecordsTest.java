package dev.gatun.quic;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

/** Released peers send and expect these bytes. */
class StreamRecordsTest {
  private static String hex(ByteBuf record) {
    String hex = ByteBufUtil.hexDump(record);
    record.release();
    return hex;
  }

  @Test
  void recordsAreAsDocumented() {
    ByteBufAllocator memory = ByteBufAllocator.DEFAULT;
    assertThat(QuicSocket.PROTOCOL).isEqualTo("gatun");
    assertThat(hex(StreamRecords.message(memory, ByteBuffer.wrap(new byte[] {7, 8, 9}))))
        .isEqualTo("0000000400070809");
    assertThat(hex(StreamRecords.opening(memory, 0xabcd))).isEqualTo("0000000301abcd");
    assertThat(hex(StreamRecords.refusal(memory, "né"))).isEqualTo("00000004026ec3a9");
    assertThat(hex(StreamRecords.keepAlive(memory))).isEqualTo("00000000");
  }
}
