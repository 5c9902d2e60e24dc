package dev.gatun.replication;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.gatun.match.connection.ConnectionOptions;
import dev.gatun.match.connection.ForwardingTransport;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.replay.Fingerprint;
import dev.gatun.replication.client.ServerConnection;
import dev.gatun.replication.plan.Plan;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Transport;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/** The bytes of protocol 2. The fixture is never made again: a change needs a new version. */
class WireFixtureTest {
  /** Notes all that passes the server's end. */
  private record Tap(Transport inner, List<String> lines) implements ForwardingTransport {
    private void note(String what, ByteBuffer buffer, int from, int to) {
      byte[] bytes = new byte[to - from];
      buffer.get(from, bytes);
      lines.add(what + " " + HexFormat.of().formatHex(bytes));
    }

    @Override
    public void sendDatagram(int peer, ByteBuffer datagram) {
      note("datagram to client", datagram, datagram.position(), datagram.limit());
      inner.sendDatagram(peer, datagram);
    }

    @Override
    public boolean sendMessage(int peer, ByteBuffer message) {
      note("message to client", message, message.position(), message.limit());
      return inner.sendMessage(peer, message);
    }

    @Override
    public Arrival receive(ByteBuffer into) {
      Arrival arrival = inner.receive(into);
      if (arrival == Arrival.MESSAGE || arrival == Arrival.DATAGRAM) {
        note(arrival.name().toLowerCase(Locale.ROOT) + " to server", into, 0, into.position());
      }
      return arrival;
    }
  }

  @Test
  void aSessionHasTheBytesOfTheFixture() throws IOException {
    List<String> lines = new ArrayList<>();
    SimulatedNetwork network = new SimulatedNetwork(5, Conditions.PERFECT.withLoss(0.1));
    ServerBuilder builder =
        ReplicationServer.builder(App.builder(new Fair(12)).seed(5), Fair.REPLICATION).token("t");
    // The player's three observers are in different teams, which would leave it in none.
    builder.onEvent(
        event -> {
          if (event instanceof ServerEvent.Joined(RemoteClient joined)) {
            joined.setTeam(2);
          }
        });
    try (ReplicationServer server =
        builder.host(new Tap(network.host(), lines), network::nanoTime)) {
      ServerConnection.LocalGame game =
          new ServerConnection.LocalGame(
              Fingerprint.of(server), new Plan(Fair.REPLICATION, server.view()));
      ConnectionOptions options = Rig.options("ann", "t", 0);
      options.setSeatKey("the seat key of ann");
      ServerConnection client =
          new ServerConnection(network.addGuest(), network::nanoTime, options, _ -> game);
      for (int tick = 0; tick < 30; tick++) {
        network.advanceNanos(Rig.TICK_NANOS);
        server.step();
        client.poll();
        while (client.nextSnapshot()) {
          assertTrue(client.mirror().size() > 0);
        }
        client.beginPulse();
        client.sendPulse();
      }
    }
    Files.write(Path.of("target", "protocol-2.txt"), lines);
    try (InputStream fixture = getClass().getResourceAsStream("/wire/protocol-2.txt")) {
      assertEquals(
          new String(fixture.readAllBytes(), StandardCharsets.UTF_8).lines().toList(), lines);
    }
  }
}
