package dev.gatun.quic;

import static dev.gatun.rollback.Transport.HOST;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.quic.route.Path;
import dev.gatun.quic.route.Route;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.Transport.Arrival;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Paths beneath QUIC, on loopback. {@link NatTest} has them behind real address translation. */
class RoutesTest {
  private final List<AutoCloseable> opened = new ArrayList<>();
  private final List<Rig.End> ends = new ArrayList<>();
  private final List<MovingRouter> routers = new ArrayList<>();

  private <T extends AutoCloseable> T keep(T resource) {
    opened.add(resource);
    return resource;
  }

  @AfterEach
  void closeAll() throws Exception {
    for (AutoCloseable resource : opened.reversed()) {
      resource.close();
    }
  }

  private void until(BooleanSupplier done) {
    for (int turns = 0; !done.getAsBoolean(); turns++) {
      assertThat(turns).as("turns waited").isLessThan(30_000);
      Rig.pause();
      routers.forEach(MovingRouter::pump);
      ends.forEach(Rig.End::read);
    }
  }

  private Rig.End add(Transport transport) {
    ends.add(new Rig.End(keep(transport)));
    return ends.getLast();
  }

  private Rig.End dial(Invite invite) {
    Rig.End guest = add(QuicClient.to(invite));
    guest.transport.connect();
    until(() -> !guest.got.isEmpty());
    return guest;
  }

  private int numberOfNewGuest(Rig.End host, int guests) {
    until(() -> host.all(Arrival.CONNECTED).size() == guests);
    return host.all(Arrival.CONNECTED).getLast().sender();
  }

  private void talk(Rig.End from, int to, Rig.End listener, String text) {
    assertThat(from.transport.sendMessage(to, UTF_8.encode(text))).isTrue();
    until(() -> listener.all(Arrival.MESSAGE).stream().anyMatch(got -> got.text().equals(text)));
  }

  private void exchangeDatagrams(Rig.End first, int firstNumber, Rig.End second, int secondNumber) {
    first.got.clear();
    second.got.clear();
    until(
        () -> {
          first.transport.sendDatagram(secondNumber, UTF_8.encode("a secret move"));
          second.transport.sendDatagram(firstNumber, UTF_8.encode("a secret answer"));
          return !first.got.isEmpty() && !second.got.isEmpty();
        });
    assertThat(first.got)
        .containsOnly(new Rig.Got(Arrival.DATAGRAM, secondNumber, UTF_8.encode("a secret answer")));
    assertThat(second.got)
        .containsOnly(new Rig.Got(Arrival.DATAGRAM, firstNumber, UTF_8.encode("a secret move")));
  }

  @Test
  void aConnectionSurvivesMoreChangesOfPortThanARouteHasPaths() throws IOException {
    QuicServer server = QuicServer.listen(Rig.IDENTITY, 0);
    Rig.End host = add(server);
    routers.add(keep(new MovingRouter(server.address())));
    Rig.End guest = dial(server.invite().at("127.0.0.1", routers.getFirst().address().getPort()));
    int number = numberOfNewGuest(host, 1);
    for (int change = 0; change < 40; change++) {
      routers.getFirst().changePort();
      talk(guest, HOST, host, "up " + change);
      talk(host, number, guest, "down " + change);
    }
    assertThat(host.got).hasSize(41);
    assertThat(guest.got).hasSize(41);
  }

  @Test
  void guestsThatBothAskAreIntroducedAndNoLongerNeedTheHost() throws IOException {
    QuicServer server = QuicServer.listen(Rig.IDENTITY, 0);
    Rig.End host = add(server);
    routers.add(keep(new MovingRouter(server.address())));
    Rig.End first = dial(server.invite().at("127.0.0.1", routers.getFirst().address().getPort()));
    int firstNumber = numberOfNewGuest(host, 1);
    Rig.End second = dial(server.invite());
    int secondNumber = numberOfNewGuest(host, 2);
    Rig.End stranger = dial(server.invite());
    int strangersNumber = numberOfNewGuest(host, 3);
    stranger.transport.sendDatagram(firstNumber, UTF_8.encode("where do you live?"));
    talk(stranger, HOST, host, "asked");
    exchangeDatagrams(first, firstNumber, second, secondNumber);

    routers.clear();
    stranger.transport.sendDatagram(firstNumber, UTF_8.encode("where do you live?"));
    exchangeDatagrams(first, firstNumber, second, secondNumber);
    assertThat(((QuicClient) first.transport).isDirect(secondNumber)).isTrue();
    assertThat(((QuicClient) first.transport).isDirect(strangersNumber)).isFalse();
    assertThat(((QuicClient) stranger.transport).isDirect(firstNumber)).isFalse();

    host.transport.disconnect(firstNumber);
    until(() -> !((QuicClient) second.transport).isDirect(firstNumber));
  }

  /** A guest on IPv6 loopback and a host on IPv4 loopback have no direct path. */
  private Invite outOfReach(Invite invite) throws IOException {
    assumeTrue(
        NetworkInterface.getByInetAddress(InetAddress.ofLiteral("::1")) != null,
        "This machine has no IPv6 loopback address.");
    InetSocketAddress relay = new InetSocketAddress(invite.host(), invite.port());
    MovingRouter bridge = keep(new MovingRouter(relay, InetAddress.ofLiteral("::1")));
    routers.add(bridge);
    return invite.at("::1", bridge.address().getPort());
  }

  @Test
  void aRelayCanNeitherReadNorChangeWhatItForwards() throws IOException {
    Queue<String> seen = new ConcurrentLinkedQueue<>();
    SplittableRandom random = new SplittableRandom(1);
    Consumer<ByteBuf> meddler =
        packet -> {
          seen.add(packet.toString(ISO_8859_1));
          if (seen.size() > 30 && random.nextInt(5) == 0) {
            int place = random.nextInt(packet.readerIndex(), packet.writerIndex());
            packet.setByte(place, packet.getByte(place) ^ 1);
          }
        };
    Relay relay = keep(new Relay(Rig.IDENTITY, Rig.LOOPBACK, "", meddler));
    QuicServer server = QuicServer.via(Identity.generate(), relay.invite());
    Rig.End host = add(server);
    Rig.End first = dial(outOfReach(server.invite()));
    int firstNumber = numberOfNewGuest(host, 1);
    Rig.End second = dial(server.invite());
    int secondNumber = numberOfNewGuest(host, 2);
    for (int i = 0; i < 10; i++) {
      talk(first, HOST, host, "a secret word " + i);
      talk(host, firstNumber, first, "a secret reply " + i);
    }
    assertThat(host.all(Arrival.MESSAGE)).hasSize(10);
    exchangeDatagrams(first, firstNumber, second, secondNumber);
    until(() -> server.isDirect(secondNumber));
    assertThat(server.isDirect(firstNumber)).isFalse();
    assertThat(seen).hasSizeGreaterThan(40).noneMatch(packet -> packet.contains("secret"));
  }

  @Test
  void aRoomOpensAgainWhenItsRelayRestartsAndItsConnectionsCarryOn() throws IOException {
    Relay relay = keep(Relay.listen(Rig.IDENTITY, Rig.LOOPBACK));
    Invite toRelay = relay.invite();
    QuicPort port = keep(QuicPort.via(Rig.IDENTITY, toRelay));
    QuicServer server = port.open(7);
    Rig.End host = add(server);
    Rig.End guest = dial(outOfReach(server.invite()));
    int number = numberOfNewGuest(host, 1);
    relay.close();
    until(() -> port.relayFailure().isPresent());
    assertThat(port.relayFailure()).contains("the relay has closed");
    keep(Relay.listen(Rig.IDENTITY, toRelay.address(), toRelay.token()));
    talk(guest, HOST, host, "still here");
    talk(host, number, guest, "so am I");
    assertThat(port.relayFailure()).isEmpty();
    assertThat(guest.got).hasSize(2);
  }

  @Test
  void aGuestGetsOnlyItsShareOfTheRelay() {
    Relay relay = keep(Relay.listen(Rig.IDENTITY, Rig.LOOPBACK));
    Invite room = keep(QuicServer.via(Rig.IDENTITY, relay.invite())).invite();
    QuicSocket.Server server = RelayLink.server(room, Trust.anybody());
    QuicSocket socket = QuicSocket.bind(Rig.LOOPBACK, null);
    keep(socket::close);
    socket.startReading();
    AtomicReference<Route> route = new AtomicReference<>();
    RelayLink link = RelayLink.toRoom(socket, server, room.room(), route::set);
    keep(link::close);
    assertThat(link.enterAndWait()).isEmpty();
    Path toHost = new Path.Forwarded(route.get(), HOST);
    long startNanos = System.nanoTime();
    until(
        () -> {
          for (int i = 0; i < 20; i++) {
            socket.thread().execute(() -> toHost.send(Unpooled.wrappedBuffer(new byte[1000])));
          }
          return relay.refused() > 100;
        });
    // A limit holds two seconds' worth at first.
    double seconds = 2 + (System.nanoTime() - startNanos) / 1e9;
    assertThat(relay.forwarded())
        .isBetween(1000L, (long) (seconds * Relay.GUEST_BYTES_PER_SECOND / 1000) + 1);
  }

  @Test
  void randomRecordsAndPacketsHarmNeitherARelayNorARoomsHost() {
    Relay relay = keep(Relay.listen(Rig.IDENTITY, Rig.LOOPBACK));
    QuicServer server = QuicServer.via(Rig.IDENTITY, relay.invite());
    Rig.End host = add(server);
    Rig.End honest = dial(server.invite());
    int number = numberOfNewGuest(host, 1);
    QuicSocket socket = QuicSocket.bind(Rig.LOOPBACK, null);
    keep(socket::close);
    socket.startReading();
    SplittableRandom random = new SplittableRandom(1);
    for (int round = 0; round < 24; round++) {
      boolean toRelay = round % 2 == 0;
      var target =
          QuicSocket.Server.of(
              Route.Kind.HOST,
              toRelay ? relay.invite().address() : server.address(),
              Trust.anybody());
      QuicConnection connection = new QuicConnection(HOST);
      Supplier<ByteBuf> opening =
          () ->
              toRelay ? StreamRecords.enterRoom(server.invite().room()) : StreamRecords.opening(0);
      Path path = socket.router().direct(target.address());
      socket.thread().execute(() -> socket.dial(connection, target, path, opening));
      until(() -> connection.take() != null);
      int kind = 1 + round / 2;
      Runnable sendNoise =
          () -> {
            for (int packet = 0; packet < 50; packet++) {
              path.send(noise(random));
              new Path.Forwarded(connection.route(), random.nextInt(2)).send(noise(random));
            }
            ByteBuf body = noise(random);
            connection.sendRecord(
                Unpooled.buffer()
                    .writeInt(1 + body.readableBytes())
                    .writeByte(kind)
                    .writeBytes(body));
          };
      socket.thread().submit(sendNoise).syncUninterruptibly();
      talk(honest, HOST, host, "up " + round);
      talk(host, number, honest, "down " + round);
    }
    assertThat(honest.got).hasSize(25);
    assertThat(relay.rooms()).isOne();
  }

  /** A third begin as a sealed packet does. */
  private static ByteBuf noise(SplittableRandom random) {
    byte[] bytes = new byte[random.nextBoolean() ? random.nextInt(1, 40) : random.nextInt(1, 1300)];
    random.nextBytes(bytes);
    bytes[0] = random.nextInt(3) == 0 ? 0 : bytes[0];
    return Unpooled.wrappedBuffer(bytes);
  }

  @Test
  void aRelayCannotPassAnotherHostOffAsTheInvites() {
    Relay relay = keep(Relay.listen(Rig.IDENTITY, Rig.LOOPBACK));
    Invite other = keep(QuicServer.via(Identity.generate(), relay.invite())).invite();
    Invite expected =
        new Invite(other.host(), other.port(), 0, Rig.IDENTITY.pin(), other.token(), other.room());
    assertThat(dial(expected).got.getFirst().text()).contains("certificate is not trusted");
  }

  @Test
  void aRelaysReasonReachesItsHostAsPlainText() {
    AtomicReference<Acceptor> relay = new AtomicReference<>();
    relay.set(
        new Acceptor(
            Rig.IDENTITY,
            Rig.LOOPBACK,
            (host, _, _) -> relay.get().refuse(host, "no\nJoin with:\u202E")));
    keep(relay.get().socket::close);
    relay.get().listen();
    Invite invite = Invite.to(relay.get().socket.address(), Rig.IDENTITY);
    assertThatThrownBy(() -> QuicServer.via(Rig.IDENTITY, invite))
        .hasMessageContaining("no?Join with:?");
  }

  @Test
  void eachWrongInviteIsToldWhatIsWrong() {
    Relay relay = keep(Relay.listen(Rig.IDENTITY, Rig.LOOPBACK));
    assertThatThrownBy(() -> QuicServer.via(Rig.IDENTITY, relay.invite().withToken("")))
        .hasMessageContaining("the relay's token is wrong");
    QuicServer plain = keep(QuicServer.listen(Rig.IDENTITY, 0));
    assertThatThrownBy(() -> QuicServer.via(Rig.IDENTITY, plain.invite()))
        .hasMessageContaining("no relay");
    Rig.End misled = dial(relay.invite());
    until(() -> !misled.all(Arrival.DISCONNECTED).isEmpty());
    assertThat(misled.got.getLast().text()).startsWith("this is a relay");

    QuicServer server = QuicServer.via(Rig.IDENTITY, relay.invite());
    assertThat(relay.rooms()).isOne();
    server.close();
    until(() -> relay.rooms() == 0);
    assertThat(dial(server.invite()).got.getFirst().text()).contains("no such room");
    assertThat(relay.refused()).isEqualTo(3);
  }
}
