package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.match.connection.ForwardingTransport;
import dev.gatun.rollback.Transport;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class FuzzTest {
  /** Damages some of what one peer sends, in every stage from its hello to the end. */
  private record Vandal(Transport inner, SplittableRandom random, int oneIn)
      implements ForwardingTransport {
    private ByteBuffer damage(ByteBuffer packet) {
      if (random.nextInt(oneIn) > 0) {
        return packet;
      }
      byte[] bytes = new byte[packet.remaining()];
      packet.get(packet.position(), bytes);
      int at = random.nextInt(random.nextBoolean() ? bytes.length : Math.min(bytes.length, 24));
      switch (random.nextInt(4)) {
        case 0 -> bytes[at] = (byte) random.nextInt(256);
        case 1 -> bytes[at] = (byte) (bytes[at] + random.nextInt(-3, 4));
        case 2 ->
            Arrays.fill(bytes, at, Math.min(bytes.length, at + random.nextInt(12)), (byte) 0xFF);
        default -> bytes = Arrays.copyOf(bytes, random.nextInt(Math.min(bytes.length + 8, 1000)));
      }
      return ByteBuffer.wrap(bytes);
    }

    @Override
    public void sendDatagram(int peer, ByteBuffer datagram) {
      inner.sendDatagram(peer, peer == 1 && datagram.get(0) == 20 ? datagram : damage(datagram));
    }

    @Override
    public boolean sendMessage(int peer, ByteBuffer message) {
      return inner.sendMessage(peer, peer == 1 ? message : damage(message));
    }

    @Override
    public Arrival receive(ByteBuffer into) {
      return inner.receive(into);
    }
  }

  @Test
  void damagedPacketsNeverThrowAndTheUndamagedPeersStillAgree() {
    long malformed = 0;
    for (int seed = 0; seed < Integer.getInteger("fuzzed", 48); seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      int vandal = seed % 2 * 2;
      try (Table table = new Table(seed, Table.STEADY, List.of(Mode.values()).get(seed % 3), 3)) {
        table.everyone =
            builder ->
                builder
                    .startWith(2)
                    .timeout(Duration.ofMillis(500))
                    .patience(Duration.ofSeconds(2));
        table.wrap =
            inner ->
                table.peers.size() == vandal
                    ? new Vandal(inner, random, random.nextInt(3, 40))
                    : inner;
        table.add();
        table.add();
        table.run(random.nextInt(2) * 30);
        Table.Peer victim = table.add((_, game) -> game.faulty = tick -> tick == 60);
        table.run(120);
        malformed +=
            table.host().session.refused(Refusal.MALFORMED)
                + victim.session.refused(Refusal.MALFORMED);
        victim.session.close();
        victim.frozen = true;
        table.finish();
        assertThat(table.peer(1).events(SessionEvent.Desynced.class)).isEmpty();
        assertThat(table.peer(1).session.state()).isEqualTo(Session.State.ENDED);
      } catch (RuntimeException | AssertionError failure) {
        throw new AssertionError("Seed " + seed + ": " + failure, failure);
      }
    }
    assertThat(malformed).isGreaterThan(48);
  }

  @Test
  void shortRandomPacketsOfEveryKindNeverThrow() {
    SplittableRandom random = new SplittableRandom(1);
    for (int input = 0; input < 80; input++) {
      ByteBuffer bytes = ByteBuffer.allocate(256).put((byte) random.nextInt(256));
      while (bytes.remaining() > 16) {
        int length = random.nextInt(1, 12);
        bytes.put((byte) (length << 2 | random.nextInt(4))).put((byte) random.nextInt(23));
        random.ints(length - 1L, 0, 4).forEach(small -> bytes.put((byte) small));
      }
      PacketFuzzer.fuzzerTestOneInput(Arrays.copyOf(bytes.array(), bytes.position()));
    }
  }
}
