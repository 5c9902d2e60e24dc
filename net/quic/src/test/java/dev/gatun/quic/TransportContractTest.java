package dev.gatun.quic;

import static dev.gatun.rollback.Transport.HOST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.rollback.Transport;
import dev.gatun.rollback.Transport.Arrival;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@link Transport} promises, asked of every implementation. */
@ParameterizedClass
@ValueSource(strings = {"loopback", "simulated", "impaired", "quic", "quic room", "impaired quic"})
class TransportContractTest {
  private static final int LARGEST = Transport.MAX_MESSAGE_BYTES - Transport.HEADROOM_BYTES;

  @Parameter String kind;
  @AutoClose Rig rig;

  @BeforeEach
  void build() {
    rig = Rig.of(kind);
  }

  private static ByteBuffer random(int size) {
    byte[] bytes = new byte[size];
    new SplittableRandom(size).nextBytes(bytes);
    return ByteBuffer.wrap(bytes);
  }

  @Test
  void messagesOfEverySizeArriveOnceAndInOrderBothWays() {
    int guest = rig.connect();
    assertThat(guest).isPositive();
    List<ByteBuffer> sent =
        IntStream.of(0, 1, LARGEST, 7, 1500, 0, 30_000, 2)
            .mapToObj(TransportContractTest::random)
            .toList();
    for (ByteBuffer message : sent) {
      rig.until(() -> rig.guest.transport.sendMessage(HOST, message));
      rig.until(() -> rig.host.transport.sendMessage(guest, message));
      assertThat(message.position()).isZero();
    }
    rig.until(
        () ->
            Math.min(rig.host.all(Arrival.MESSAGE).size(), rig.guest.all(Arrival.MESSAGE).size())
                >= sent.size());
    assertThat(rig.host.all(Arrival.MESSAGE))
        .isEqualTo(sent.stream().map(each -> new Rig.Got(Arrival.MESSAGE, guest, each)).toList());
    assertThat(rig.guest.all(Arrival.MESSAGE))
        .isEqualTo(sent.stream().map(each -> new Rig.Got(Arrival.MESSAGE, HOST, each)).toList());
  }

  @Test
  void theLargestDatagramGetsThroughUndamagedBothWays() {
    int guest = rig.connect();
    ByteBuffer datagram = random(Transport.MAX_DATAGRAM_BYTES - Transport.HEADROOM_BYTES);
    rig.until(
        () -> {
          rig.guest.transport.sendDatagram(HOST, datagram);
          rig.host.transport.sendDatagram(guest, datagram);
          return !rig.host.all(Arrival.DATAGRAM).isEmpty()
              && !rig.guest.all(Arrival.DATAGRAM).isEmpty();
        });
    assertThat(rig.host.all(Arrival.DATAGRAM))
        .containsOnly(new Rig.Got(Arrival.DATAGRAM, guest, datagram));
    assertThat(rig.guest.all(Arrival.DATAGRAM))
        .containsOnly(new Rig.Got(Arrival.DATAGRAM, HOST, datagram));
  }

  @Test
  void whatIsTooLargeThrowsAndWhatHasNoConnectionIsNotTaken() {
    Transport guest = rig.guest.transport;
    assertThat(guest.sendMessage(HOST, random(1))).isFalse();
    assertThat(rig.host.transport.sendMessage(1, random(1))).isFalse();
    assertThat(rig.host.transport.sendMessage(-1, random(1))).isFalse();
    guest.sendDatagram(77, random(1));
    rig.host.transport.disconnect(77);
    assertThatThrownBy(() -> guest.sendMessage(HOST, random(Transport.MAX_MESSAGE_BYTES + 1)))
        .hasMessageContaining("Split");
    assertThatThrownBy(() -> guest.sendDatagram(HOST, random(Transport.MAX_DATAGRAM_BYTES + 1)))
        .hasMessageContaining("Split");
    assertThatThrownBy(rig.host.transport::connect).hasMessageContaining("only listens");
  }

  @Test
  void aLastMessageArrivesBeforeTheDisconnectionAndAGuestCanComeBack() {
    for (boolean byHost : new boolean[] {true, false, true}) {
      int guest = rig.connect();
      Rig.End leaver = byHost ? rig.host : rig.guest;
      Rig.End other = byHost ? rig.guest : rig.host;
      int peer = byHost ? guest : HOST;
      assertThat(leaver.transport.sendMessage(peer, random(20_000))).isTrue();
      leaver.transport.disconnect(peer);
      assertThat(leaver.transport.sendMessage(peer, random(1))).isFalse();
      rig.until(() -> !other.all(Arrival.DISCONNECTED).isEmpty());
      assertThat(other.got)
          .extracting(Rig.Got::kind)
          .containsExactly(Arrival.CONNECTED, Arrival.MESSAGE, Arrival.DISCONNECTED);
      assertThat(other.got.getLast().text()).isNotBlank();
      assertThat(leaver.got).extracting(Rig.Got::kind).containsExactly(Arrival.CONNECTED);
    }
  }

  @Test
  void aReaderThatStopsHoldsItsSenderBack() {
    int guest = rig.connect();
    rig.guest.reading = false;
    ByteBuffer message = random(LARGEST);
    int taken = 0;
    for (int refusals = 0; refusals < 300; refusals++) {
      for (; rig.host.transport.sendMessage(guest, message.putInt(0, taken)); refusals = 0) {
        assertThat(++taken).as("messages of 64 KiB that nobody reads").isLessThan(256);
      }
      rig.turn();
    }
    rig.guest.reading = true;
    int expected = taken;
    rig.until(() -> rig.guest.all(Arrival.MESSAGE).size() == expected);
    List<Rig.Got> got = rig.guest.all(Arrival.MESSAGE);
    assertThat(got.stream().map(each -> each.bytes().getInt(0)))
        .isEqualTo(IntStream.range(0, got.size()).boxed().toList());
  }
}
