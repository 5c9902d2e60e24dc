package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.match.simulated.Conditions;
import dev.gatun.rollback.Transport;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Feeds bytes to the decoders of a host or a guest that is in mid-match. Nothing may throw. {@code
 * FuzzTest} runs it on damaged copies of real packets, and Jazzer can drive it as it is.
 */
public final class PacketFuzzer {
  private PacketFuzzer() {}

  /**
   * The first byte picks the mode and the target. Then come packets: route and length, and bytes.
   */
  public static void fuzzerTestOneInput(byte[] input) {
    ByteBuffer in = ByteBuffer.wrap(input);
    int choice = in.hasRemaining() ? Byte.toUnsignedInt(in.get()) : 0;
    try (Table table =
        new Table(1, Conditions.PERFECT, List.of(Mode.values()).get(choice % 3), 3)) {
      boolean badHost = choice / 3 % 2 == 1;
      table.audits = false;
      table.start().run(3);
      while (in.hasRemaining() && table.peer(2).session.state() != Session.State.CLOSED) {
        send(in, table.peer(badHost ? 0 : 2).transport, badHost ? 2 : 0, badHost ? 2 : 1);
        table.frame();
      }
      table.run(5);
      assertThat(table.host().session.state()).isEqualTo(Session.State.PLAYING);
      assertThat(table.peer(1).session.state()).isEqualTo(Session.State.PLAYING);
      assertThat(table.peer(1).events(SessionEvent.Desynced.class)).isEmpty();
    }
  }

  private static void send(ByteBuffer in, Transport from, int peer, int otherPeer) {
    int head = Byte.toUnsignedInt(in.get());
    ByteBuffer packet = in.slice(in.position(), Math.min(head >> 2, in.remaining()));
    in.position(in.position() + packet.remaining());
    if ((head & 2) == 0) {
      from.sendMessage(peer, packet);
    } else {
      from.sendDatagram((head & 1) == 0 ? peer : otherPeer, packet);
    }
  }
}
