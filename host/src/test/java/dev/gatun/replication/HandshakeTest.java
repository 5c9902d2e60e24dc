package dev.gatun.replication;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gatun.match.CloseCode;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Mode;
import dev.gatun.match.Refusal;
import dev.gatun.match.Session;
import dev.gatun.match.SessionEvent;
import dev.gatun.match.connection.ConnectionOptions;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.replay.Fingerprint;
import dev.gatun.replication.client.ServerConnection;
import dev.gatun.replication.plan.Plan;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class HandshakeTest {
  private static void assertTurnedAway(Rig rig, Rig.Client client, String reason) {
    rig.exchange();
    assertTrue(client.connection.network.isClosed());
    assertTrue(
        client.connection.network.closeReason().contains(reason),
        client.connection.network::closeReason);
    assertTrue(rig.events(ServerEvent.Refused.class).getLast().reason().contains(reason));
  }

  @Test
  void aWrongTokenATakenSeatAndAFullServerAreRefusedWithTheReason() {
    try (Rig rig = new Rig(Rig.still(10), 2, server -> server.token("sesame"))) {
      assertTurnedAway(rig, rig.dial(0, "barley", game -> game), "the join token is wrong");
      rig.dial(0, "sesame", game -> game);
      rig.exchange();
      assertTurnedAway(rig, rig.dial(0, "sesame", game -> game), "player 0 is taken");
      assertTurnedAway(rig, rig.dial(2, "sesame", game -> game), "there is no player 2");
      assertTurnedAway(
          rig, rig.dial(RemoteClient.SPECTATOR, "sesame", game -> game), "0 spectators");
      Rig.Client any = rig.dial(ConnectionOptions.ANY_PLAYER, "sesame", game -> game);
      rig.exchange();
      assertEquals(1, any.connection.player());
      assertTurnedAway(
          rig,
          rig.dial(ConnectionOptions.ANY_PLAYER, "sesame", game -> game),
          "all 2 seats are taken");
      assertEquals(1, rig.server.refused(Refusal.WRONG_TOKEN));
      assertEquals(4, rig.server.refused(Refusal.FULL));
    }
  }

  @Test
  void aClientOfAnotherGameOrAnotherReplicationLeavesAndFreesItsSeat() {
    try (Rig rig = new Rig(Rig.still(10), 1);
        App other = App.builder(rules -> rules.components(Fair.Quest.TYPE)).build()) {
      assertTurnedAway(
          rig,
          rig.dial(
              0, "", game -> new ServerConnection.LocalGame(Fingerprint.of(other), game.plan())),
          "the game was fair, and is game");
      Plan fewer = new Plan(Replication.builder().kinds(Fair.QUESTS).build(), rig.server.view());
      assertTurnedAway(
          rig,
          rig.dial(0, "", game -> new ServerConnection.LocalGame(game.fingerprint(), fewer)),
          "the replication differs");
      rig.join(0);
    }
  }

  @Test
  void aGuestOfAMatchIsToldToJoinAsAReplicatedClient() {
    Fair game = Rig.still(10);
    List<SessionEvent> events = new ArrayList<>();
    try (Rig rig = new Rig(game, 1);
        Session guest =
            Session.builder(game)
                .onEvent(events::add)
                .join(rig.network.addGuest(), rig.network::nanoTime)) {
      for (int trip = 0; trip < 4; trip++) {
        rig.server.poll();
        guest.poll();
      }
      assertTrue(events.toString().contains("join as a replicated client"), events::toString);
      assertEquals(Optional.of(CloseCode.OTHER_SERVER_KIND), guest.closeCode());
    }
  }

  @Test
  void aClientIsToldThatAHostRunsMatches() {
    Fair game = Rig.still(10);
    SimulatedNetwork network = new SimulatedNetwork(1, Conditions.PERFECT);
    MatchSettings settings = MatchSettings.of(game.name(), Mode.SERVER, 2);
    try (Session host = Session.builder(game).host(network.host(), network::nanoTime, settings);
        ReplicationClient client =
            ReplicationClient.builder(game, Fair.REPLICATION)
                .join(network.addGuest(), network::nanoTime)) {
      for (int trip = 0; trip < 2; trip++) {
        host.poll();
        client.poll();
      }
      assertEquals(Optional.of(CloseCode.OTHER_SERVER_KIND), client.closeCode());
      assertTrue(client.failure().orElseThrow().contains("the host runs matches"));
    }
  }

  @Test
  void aClientOfTheEarlierProtocolIsToldBothVersions() throws IOException {
    String hello =
        Files.readAllLines(Path.of("src/test/resources/wire/protocol-1001.txt")).getFirst();
    try (Rig rig = new Rig(Rig.still(10), 1)) {
      Transport older = rig.network.addGuest();
      Packet packet = new Packet();
      older.connect();
      rig.server.poll();
      packet.receive(older);
      older.sendMessage(
          Transport.HOST,
          ByteBuffer.wrap(HexFormat.of().parseHex(hello.replace("message to server ", ""))));
      rig.server.poll();
      packet.receive(older);
      assertEquals(PacketKind.DISMISS, packet.kind());
      packet.flag();
      assertEquals(
          "the server speaks protocol 2 and the client 1001: use one version of Gatun",
          packet.text(3072));
    }
  }

  @Test
  void aSilentOrKickedClientIsDroppedAndItsPlayerLeavesOnce() {
    try (Rig rig = new Rig(Rig.still(10), 2, server -> server.timeout(Duration.ofSeconds(1)))) {
      Rig.Client silent = rig.join(0);
      Rig.Client kicked = rig.join(1);
      kicked.remote().kick("for camping");
      rig.network.setOutage(silent.peer, true);
      rig.run(60);
      assertEquals("for camping", kicked.connection.network.closeReason());
      assertEquals(Optional.of(CloseCode.KICKED), kicked.connection.network.closeCode());
      assertEquals(2, rig.events(ServerEvent.Dropped.class).size());
      for (int player : new int[] {0, 1}) {
        assertEquals(
            1,
            LongStream.range(0, 60)
                .filter(tick -> rig.server.command(player, tick).leaves())
                .count());
      }
    }
  }

  @Test
  void aClientWaitsInAServerThatOnlyPollsAndIsToldWhenItCloses() {
    Rig.Client client;
    try (Rig rig = new Rig(Rig.still(10), 1)) {
      client = rig.join(0);
      for (int second = 0; second < 60; second++) {
        rig.network.advanceNanos(1_000_000_000);
        rig.exchange();
      }
      assertEquals(1, rig.server.clients().size());
    }
    client.connection.poll();
    assertEquals("the server has closed", client.connection.network.closeReason());
  }
}
