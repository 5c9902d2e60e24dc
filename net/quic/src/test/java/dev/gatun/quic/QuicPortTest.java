package dev.gatun.quic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.rollback.Transport;
import dev.gatun.rollback.Transport.Arrival;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class QuicPortTest {
  private final QuicPort port =
      QuicPort.listen(Rig.IDENTITY, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

  @AfterEach
  void closePort() {
    port.close();
  }

  private Rig rig(int hostMatch, int guestMatch) {
    return new Rig(
        port.open(hostMatch),
        QuicClient.to(port.address(), Trust.pinned(Rig.IDENTITY.pin()), guestMatch),
        Rig::pause,
        () -> {});
  }

  private static void expectOnly(Rig rig, String text) {
    rig.host.got.clear();
    rig.guest.transport.sendMessage(Transport.HOST, StandardCharsets.UTF_8.encode(text));
    rig.until(() -> !rig.host.got.isEmpty());
    assertThat(rig.host.got).map(Rig.Got::text).containsExactly(text);
  }

  @Test
  void aGuestReachesOnlyItsMatchWhichOutlivesTheOthers() {
    try (Rig last = rig(65_535, 65_535)) {
      int stranger = last.connect();
      for (int round = 0; round < 2; round++) {
        try (Rig first = rig(0, 0)) {
          first.connect();
          expectOnly(first, "to the first");
          expectOnly(last, "to the last");
          assertThat(first.host.transport.sendMessage(stranger, StandardCharsets.UTF_8.encode("")))
              .isFalse();
          first.host.transport.disconnect(stranger);
        }
      }
      expectOnly(last, "still here");
    }
  }

  @Test
  void aGuestOfAMatchThatIsNotOpenIsToldSo() {
    try (Rig rig = rig(1, 2)) {
      rig.guest.transport.connect();
      rig.until(() -> !rig.guest.all(Arrival.DISCONNECTED).isEmpty());
      assertThat(rig.guest.got.getLast().text()).isEqualTo("match 2 is not open on this server");
      assertThat(rig.host.got).isEmpty();
      assertThat(port.refused()).isOne();
    }
  }

  @Test
  void aHostThatIsLateToLookMissesNoMessageThoughLittleWasQueued() {
    try (Rig rig = rig(0, 0)) {
      rig.host.reading = false;
      rig.guest.transport.connect();
      rig.until(() -> !rig.guest.got.isEmpty());
      for (int i = 0; i < 40; i++) {
        assertThat(rig.guest.transport.sendMessage(Transport.HOST, ByteBuffer.allocate(5000)))
            .isTrue();
        rig.guest.transport.sendDatagram(Transport.HOST, ByteBuffer.allocate(10));
        rig.turn();
      }
      rig.host.reading = true;
      rig.until(() -> rig.host.all(Arrival.MESSAGE).size() == 40);
    }
  }

  @Test
  void aHostThatNeverLooksCollectsOnlySoManyGuests() {
    QuicServer stuck = port.open(0);
    long taken =
        Stream.generate(() -> new QuicConnection(1)).limit(1000).filter(stuck::offer).count();
    assertThat(taken).isEqualTo(QuicServer.MAX_UNSEEN);
  }

  @Test
  void misuseIsNamed() {
    try (var _ = port.open(1)) {
      assertThatThrownBy(() -> port.open(1)).hasMessageContaining("open already");
    }
    assertThatThrownBy(() -> port.open(65_536)).hasMessageContaining("0 to 65535");
    assertThatThrownBy(() -> QuicPort.listen(Rig.IDENTITY, port.address()))
        .hasMessageStartingWith("Cannot bind to 127.0.0.1:" + port.address().getPort() + ": ");
    port.close();
    assertThatThrownBy(() -> port.open(1)).hasMessageContaining("closed");
  }
}
