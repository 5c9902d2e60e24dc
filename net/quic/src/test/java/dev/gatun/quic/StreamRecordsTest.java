package dev.gatun.quic;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import java.nio.ByteBuffer;
import java.util.HexFormat;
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
    assertThat(QuicSocket.PROTOCOL).isEqualTo("gatun");
    assertThat(hex(StreamRecords.message(ByteBuffer.wrap(new byte[] {7, 8, 9}))))
        .isEqualTo("0000000400070809");
    assertThat(hex(StreamRecords.opening(0xabcd))).isEqualTo("0000000301abcd");
    assertThat(hex(StreamRecords.refusal("né"))).isEqualTo("00000004026ec3a9");
    assertThat(hex(StreamRecords.keepAlive())).isEqualTo("00000000");
    byte[] secret = HexFormat.of().parseHex("5e".repeat(24));
    assertThat(hex(StreamRecords.secret(secret))).isEqualTo("0000001903" + "5e".repeat(24));
    assertThat(hex(StreamRecords.openRoom(secret, "t")))
        .isEqualTo("0000001a04" + "5e".repeat(24) + "74");
    assertThat(hex(StreamRecords.enterRoom("r"))).isEqualTo("000000020572");
    assertThat(hex(StreamRecords.inRoom())).isEqualTo("0000000106");
    assertThat(hex(StreamRecords.wantGuest(0x102))).isEqualTo("00000003070102");
    assertThat(hex(StreamRecords.meetGuest(0x102, 0x304, true, secret)))
        .isEqualTo("0000001e080102030401" + "5e".repeat(24));
    assertThat(hex(StreamRecords.guestGone(0x102))).isEqualTo("00000003090102");
  }
}
