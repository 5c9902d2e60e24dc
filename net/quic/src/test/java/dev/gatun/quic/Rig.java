package dev.gatun.quic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.ImpairedTransport;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.Loopback;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.Transport.Arrival;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A host and a guest on some transport, with what has arrived at each. */
final class Rig implements AutoCloseable {
  static final Identity IDENTITY = Identity.generate();
  static final InetSocketAddress LOOPBACK =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  record Got(Arrival kind, int sender, ByteBuffer bytes) {
    String text() {
      return StandardCharsets.UTF_8.decode(bytes.duplicate()).toString();
    }
  }

  static final class End {
    final Transport transport;
    final List<Got> got = new ArrayList<>();
    boolean reading = true;

    End(Transport transport) {
      this.transport = transport;
      // As a session does first. These tests send no hello, so nobody shows the token.
      transport.settleToken("");
    }

    void read() {
      ByteBuffer into = ByteBuffer.allocate(Transport.MAX_MESSAGE_BYTES);
      for (Arrival kind; reading && (kind = transport.receive(into.clear())) != Arrival.NOTHING; ) {
        got.add(
            new Got(
                kind,
                transport.sender(),
                ByteBuffer.wrap(Arrays.copyOf(into.array(), into.position()))));
      }
    }

    List<Got> all(Arrival kind) {
      return got.stream().filter(each -> each.kind() == kind).toList();
    }
  }

  final End host;
  final End guest;
  private final Runnable passTime;
  private final Runnable cleanUp;

  Rig(Transport host, Transport guest, Runnable passTime, Runnable cleanUp) {
    this.host = new End(host);
    this.guest = new End(guest);
    this.passTime = passTime;
    this.cleanUp = cleanUp;
  }

  static void pause() {
    LockSupport.parkNanos(1_000_000);
  }

  static Rig of(String kind) {
    Conditions rough =
        Conditions.PERFECT
            .withLatency(Duration.ofMillis(40), Duration.ofMillis(15))
            .withLoss(0.2)
            .withDisorder(0.1, 0.1);
    SimulatedNetwork network = new SimulatedNetwork(1, rough);
    Runnable advance = () -> network.advanceNanos(5_000_000);
    return switch (kind) {
      case "loopback" -> {
        Loopback link = new Loopback(Duration.ofMillis(20));
        yield new Rig(link.server(), link.client(), () -> link.advanceNanos(5_000_000), () -> {});
      }
      case "simulated" -> new Rig(network.host(), network.addGuest(), advance, () -> {});
      case "impaired" ->
          new Rig(
              new ImpairedTransport(network.host(), rough, 2, network::nanoTime),
              new ImpairedTransport(network.addGuest(), rough, 3, network::nanoTime),
              advance,
              () -> {});
      case "quic" -> {
        QuicServer server = QuicServer.listen(IDENTITY, 0);
        yield new Rig(server, dial(server), Rig::pause, () -> {});
      }
      case "impaired quic" -> {
        QuicServer server = QuicServer.listen(IDENTITY, 0);
        Transport guest = new ImpairedTransport(dial(server), rough, 2, System::nanoTime);
        yield new Rig(server, guest, Rig::pause, () -> {});
      }
      default -> {
        Relay relay = Relay.listen(IDENTITY, LOOPBACK);
        QuicServer server = QuicServer.via(IDENTITY, relay.invite());
        yield new Rig(server, dial(server), Rig::pause, relay::close);
      }
    };
  }

  static QuicClient dial(QuicServer server) {
    return QuicClient.to(server.invite());
  }

  void turn() {
    passTime.run();
    host.read();
    guest.read();
  }

  void until(BooleanSupplier done) {
    for (int turns = 0; !done.getAsBoolean(); turns++) {
      assertThat(turns).as("turns waited").isLessThan(40_000);
      turn();
    }
  }

  /** Connects, and returns the guest's number. */
  int connect() {
    host.got.clear();
    guest.got.clear();
    guest.transport.connect();
    until(() -> !host.all(Arrival.CONNECTED).isEmpty() && !guest.all(Arrival.CONNECTED).isEmpty());
    return host.all(Arrival.CONNECTED).getLast().sender();
  }

  @Override
  public void close() {
    guest.transport.close();
    host.transport.close();
    cleanUp.run();
  }
}
