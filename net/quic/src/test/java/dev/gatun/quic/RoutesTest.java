package dev.gatun.quic;

import static dev.gatun.rollback.Transport.HOST;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.gatun.rollback.Transport;
import dev.gatun.rollback.Transport.Arrival;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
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
  void aRelayCannotPassAnotherHostOffAsTheInvites() {
    Relay relay = keep(Relay.listen(Rig.IDENTITY, Rig.LOOPBACK));
    Invite other = keep(QuicServer.via(Identity.generate(), relay.invite())).invite();
    Invite expected =
        new Invite(other.host(), other.port(), 0, Rig.IDENTITY.pin(), other.token(), other.room());
    assertThat(dial(expected).got.getFirst().text()).contains("certificate is not trusted");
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
