package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.match.connection.ForwardingTransport;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.rollback.Transport;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Pins the bytes of docs/protocol.md. A peer of another build speaks these, so a change needs a new
 * protocol version and a new fixture. Each line is: sender, target, datagram or message, bytes.
 */
class WireFixtureTest {
  private final List<String> lines = new ArrayList<>();

  private record Tap(Transport inner, int self, List<String> lines) implements ForwardingTransport {
    private ByteBuffer note(int peer, String way, ByteBuffer packet) {
      byte[] bytes = new byte[packet.remaining()];
      packet.get(packet.position(), bytes);
      lines.add(self + " " + peer + " " + way + " " + HexFormat.of().formatHex(bytes));
      return packet;
    }

    @Override
    public void sendDatagram(int peer, ByteBuffer datagram) {
      inner.sendDatagram(peer, note(peer, "d", datagram));
    }

    @Override
    public boolean sendMessage(int peer, ByteBuffer message) {
      return inner.sendMessage(peer, note(peer, "m", message));
    }

    @Override
    public Arrival receive(ByteBuffer into) {
      return inner.receive(into);
    }
  }

  private void expect(String fixture) throws IOException {
    Files.write(Path.of("target", fixture), lines);
    assertThat(lines)
        .as("what was sent is in target/%s", fixture)
        .isEqualTo(Files.readAllLines(Path.of("src/test/resources/wire", fixture)));
  }

  @Test
  void aMatchWithEveryKindOfPacketSendsTheBytesOfProtocolTwo() throws IOException {
    try (Table table = new Table(5, Conditions.PERFECT, Mode.ROLLBACK, 3)) {
      table.wrap = inner -> new Tap(inner, table.peers.size(), lines);
      table.everyone = builder -> builder.token("sesame").startWith(2).guestsMayPause();
      table.add();
      Table.Peer guest = table.add((_, game) -> game.faulty = tick -> tick == 4);
      table.until(() -> !guest.events(SessionEvent.Desynced.class).isEmpty());
      guest.game.faulty = _ -> false;
      Table.Peer late = table.add((builder, _) -> builder.name("late"));
      table.until(() -> late.session.state() == Session.State.PLAYING);
      var order = guest.match().input(1).addOrder(Fold.MOVE);
      IntStream.range(0, 150)
          .forEach(item -> order.addItem().set(Fold.UNITS, Fold.scatteredHandle(item)));
      guest.session.say(new byte[] {1, 2, 3});
      table.run(8);
      guest.session.pause();
      table.until(() -> late.session.state() == Session.State.PAUSED);
      guest.session.resume();
      table.host().session.endAt(0);
      table.until(() -> late.session.state() == Session.State.ENDED);
    }
    assertThat(lines.stream().map(line -> HexFormat.fromHexDigits(line, 6, 8)))
        .containsAll(IntStream.rangeClosed(1, 21).boxed().toList());
    expect("protocol-2.txt");
  }
}
