package dev.gatun.quic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Matches between processes behind Linux's own NAT. Every address here exists only in namespaces
 * that the test makes. A peer that is dropped, dials again or diverges ends, which fails the test.
 */
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class NatTest {
  private static final int TICKS = 45;

  private final List<Namespace> namespaces = new ArrayList<>();
  private Namespace internet;

  /** A player's machine, and the router that it is behind. */
  private final class Home {
    final Namespace router = keep(internet.sibling());
    final Namespace machine = keep(internet.sibling());
    final boolean randomises;
    int changes;

    Home(int number, boolean randomises) throws IOException {
      this.randomises = randomises;
      internet.wire("home" + number, router, "wan");
      internet.run("ip link set home" + number + " master switch");
      router.wire("lan", machine, "lan");
      router.run(
          """
          ip address add 192.0.2.1%1$d/24 dev wan
          ip address add 10.0.%1$d.1/24 dev lan
          echo 1 > /proc/sys/net/ipv4/ip_forward"""
              .formatted(number));
      machine.run(
          "ip address add 10.0.%1$d.2/24 dev lan; ip route add default via 10.0.%1$d.1"
              .formatted(number));
      translate(randomises ? "fully-random" : "");
    }

    /** A new zone makes the router forget every flow, as a restart would. */
    void changePort() throws IOException {
      changes++;
      translate(randomises ? "fully-random" : "to :" + (20_000 + changes));
    }

    /** Like any home router, it lets in only answers to what went out. */
    private void translate(String ports) throws IOException {
      router.run(
          """
          nft -f - <<END
          flush ruleset
          table ip home {
            chain zone { type filter hook prerouting priority raw; ct zone set %d; }
            chain inbound { type filter hook prerouting priority mangle; iifname wan ct state new drop; }
            chain ports { type nat hook postrouting priority srcnat; oifname wan meta l4proto udp masquerade %s; }
          }
          END"""
              .formatted(changes + 1, ports));
    }
  }

  private record Peer(Process process) {
    static Peer start(Namespace where, String... arguments) throws IOException {
      Stream<String> java =
          Stream.of(
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "-XX:TieredStopAtLevel=1",
              "-XX:+UseSerialGC",
              "--enable-native-access=ALL-UNNAMED",
              "-cp",
              System.getProperty("java.class.path"),
              NatPeer.class.getName());
      return new Peer(
          where.start(Stream.concat(java, Stream.of(arguments)).toArray(String[]::new)));
    }

    String read() throws IOException {
      StringBuilder other = new StringBuilder();
      for (String line; (line = process.inputReader(UTF_8).readLine()) != null; ) {
        if (line.startsWith("> ")) {
          return line.substring(2);
        }
        other.append(line).append('\n');
      }
      throw new AssertionError("A peer has ended:\n" + other);
    }

    long figure(int index) throws IOException {
      try {
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
      } catch (IOException ended) {
        // Its output says why.
      }
      return Long.parseLong(read().split(" ", -1)[index]);
    }
  }

  @BeforeEach
  void buildInternet() throws IOException {
    internet = keep(Namespace.outermost());
    internet.run(
        """
        ip link add name switch up type bridge
        ip address add 192.0.2.1/24 dev switch
        ip address add 192.0.2.2/24 dev switch""");
  }

  @AfterEach
  void endEverything() {
    namespaces.reversed().forEach(Namespace::close);
  }

  private Namespace keep(Namespace namespace) {
    namespaces.add(namespace);
    return namespace;
  }

  private static void await(String what, Callable<Boolean> done) throws Exception {
    for (int tries = 0; !done.call(); tries++) {
      assertThat(tries).as("waiting until " + what).isLessThan(1000);
      Thread.sleep(30);
    }
  }

  /** Waits until all have confirmed more ticks than any could have before the call. */
  private static void play(List<Peer> peers) throws Exception {
    long goal = peers.getFirst().figure(0) + TICKS;
    for (Peer peer : peers) {
      await("the match goes on", () -> peer.figure(0) >= goal);
    }
  }

  private static void awaitDirectLinks(List<Peer> peers, int links) throws Exception {
    for (Peer peer : peers) {
      await("each has " + links + " direct links", () -> peer.figure(1) == links);
    }
  }

  private void playInARoom(boolean randomises) throws Exception {
    Peer relay = Peer.start(internet, "relay");
    List<Home> homes =
        List.of(new Home(1, randomises), new Home(2, randomises), new Home(3, randomises));
    Peer host = Peer.start(homes.getFirst().machine, "via", "3", relay.read());
    String invite = host.read();
    List<Peer> peers =
        List.of(
            host,
            Peer.start(homes.get(1).machine, "join", invite),
            Peer.start(homes.get(2).machine, "join", invite));
    for (int round = 0; round <= 3; round++) {
      for (int home = 0; home < homes.size() && round > 0; home++) {
        homes.get(home).changePort();
      }
      play(peers);
      awaitDirectLinks(peers, randomises ? 0 : 2);
      if (!randomises) {
        // The switch still joins the routers, but the relay itself hears nothing.
        internet.run(
            "nft 'add table ip cut; add chain ip cut relay"
                + " { type filter hook input priority filter; policy drop; }'");
        play(peers);
        internet.run("nft delete table ip cut");
      }
    }
  }

  @Test
  void peersBehindRoutersThatKeepPortsPlayDirectly() throws Exception {
    playInARoom(false);
  }

  @Test
  void peersBehindRoutersThatRandomisePortsPlayThroughTheRelay() throws Exception {
    playInARoom(true);
  }

  @Test
  void aServerAnswersFromEachAddressAndIntroducesItsGuests() throws Exception {
    Peer server = Peer.start(internet, "listen", "3");
    List<Home> homes = List.of(new Home(1, false), new Home(2, false));
    Invite invite = Invite.parse(server.read());
    internet.run("ip address add 192.0.2.3/24 dev switch");
    List<Peer> peers =
        List.of(
            server,
            Peer.start(homes.get(0).machine, "join", invite.at("192.0.2.2", 7460).toString()),
            Peer.start(homes.get(1).machine, "join", invite.at("192.0.2.3", 7460).toString()));
    for (int round = 0; round <= 3; round++) {
      for (int home = 0; home < homes.size() && round > 0; home++) {
        homes.get(home).changePort();
      }
      play(peers);
      awaitDirectLinks(peers, 2);
    }
  }
}
