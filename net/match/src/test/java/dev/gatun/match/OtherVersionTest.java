package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Peers of protocol 1, played from the bytes that it sent. */
class OtherVersionTest {
  private final SimulatedNetwork network = new SimulatedNetwork(1, Conditions.PERFECT);
  private final Packet packet = new Packet();

  private static ByteBuffer recorded(String start) throws IOException {
    List<String> lines = Files.readAllLines(Path.of("src/test/resources/wire/protocol-1.txt"));
    String line = lines.stream().filter(each -> each.startsWith(start)).findFirst().orElseThrow();
    return ByteBuffer.wrap(HexFormat.of().parseHex(line.substring(6)));
  }

  @Test
  void anOlderGuestIsToldBothVersionsInAFormThatItReads() throws IOException {
    MatchSettings settings = MatchSettings.of("fold", Mode.ROLLBACK, 2);
    try (Session host =
        Session.builder(new Fold())
            .token("sesame")
            .host(network.host(), network::nanoTime, settings)) {
      Transport older = network.addGuest();
      older.connect();
      host.poll();
      assertThat(packet.receive(older)).isEqualTo(Transport.Arrival.CONNECTED);
      older.sendMessage(Transport.HOST, recorded("1 0 m 01"));
      host.poll();
      packet.receive(older);
      assertThat(packet.kind()).isEqualTo(PacketKind.DISMISS);
      assertThat(packet.flag()).as("whether to dial again").isFalse();
      assertThat(packet.text(3072))
          .isEqualTo("the host speaks protocol 2 and the guest 1: use one version of Gatun");
      assertThat(host.refused(Refusal.MISMATCH)).isOne();
    }
  }

  @Test
  void anOlderHostFindsTheVersionFirstAndItsDismissalHasTheCodeOfAnotherVersion()
      throws IOException {
    try (Session guest = Session.builder(new Fold()).join(network.addGuest(), network::nanoTime)) {
      packet.receive(network.host());
      guest.poll();
      packet.receive(network.host());
      assertThat(packet.kind()).isEqualTo(PacketKind.HELLO);
      assertThat(packet.upTo(9999)).isEqualTo(2);
      assertThat(guest.closeCode()).isEmpty();
      network.host().sendMessage(1, recorded("0 1 m 02"));
      guest.poll();
      assertThat(guest.closeCode()).contains(CloseCode.OTHER_VERSION);
    }
  }
}
