package dev.gatun.quic.route;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SealTest {
  private static final byte[] SECRET = HexFormat.of().parseHex("1d".repeat(8) + "5e".repeat(16));

  private final Seal client = new Seal(SECRET, true);
  private final Seal server = new Seal(SECRET, false);

  private static ByteBuf content() {
    return Unpooled.wrappedBuffer(new byte[] {2, 7, 8, 9});
  }

  /** The expected bytes came from OpenSSL's AES-128-GCM. */
  @Test
  void packetsAreAsDocumented() {
    String head = "00" + "1d".repeat(8) + "0000000000000001";
    assertThat(ByteBufUtil.hexDump(client.seal(content())))
        .isEqualTo(head + "a8d91ccc2ea13097c797473906a845f7");
    assertThat(ByteBufUtil.hexDump(server.seal(content())))
        .isEqualTo(head + "082551a6cf83d74b4a40f9683e060659");
  }

  @Test
  void aPacketOpensOnceInAnyOrderAndOnlyAtTheOtherEnd() {
    List<ByteBuf> packets = Stream.generate(() -> client.seal(content())).limit(500).toList();
    for (ByteBuf packet : packets.reversed()) {
      assertThat(client.open(packet)).isNull();
      assertThat(server.open(packet)).isEqualTo(content());
    }
    assertThat(packets).map(server::open).containsOnlyNulls();
  }

  @Test
  void aChangedPacketDoesNotOpenNorKeepTheRightOneOut() {
    ByteBuf packet = client.seal(content());
    for (int place = 1 + Long.BYTES; place < packet.readableBytes(); place++) {
      assertThat(server.open(packet.copy().setByte(place, packet.getByte(place) ^ 2))).isNull();
    }
    assertThat(server.open(packet)).isEqualTo(content());
  }
}
