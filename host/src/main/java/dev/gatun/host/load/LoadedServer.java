package dev.gatun.host.load;

import dev.gatun.match.connection.ConnectionOptions;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.replay.Fingerprint;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationServer;
import dev.gatun.replication.ServerBuilder;
import dev.gatun.replication.client.Mirror;
import dev.gatun.replication.client.ServerConnection;
import dev.gatun.replication.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/**
 * A server with a client in every seat, on one thread and simulated time. The clients go through
 * the real handshake and acknowledge every snapshot, but have no worlds and send no input.
 */
public final class LoadedServer implements AutoCloseable {
  private static final long PATIENCE_NANOS = 60_000_000_000L;

  private static final int TICKS_PER_DECODING = 12;

  public final ReplicationServer server;

  private final List<ServerConnection> clients = new ArrayList<>();
  private final int decodingClients;
  private long nowNanos;

  /** The first {@code decodingClients} decode their snapshots, and the rest only take them. */
  public LoadedServer(ServerBuilder builder, Replication replication, int decodingClients) {
    this.decodingClients = decodingClients;
    SimulatedNetwork network = new SimulatedNetwork(0, Conditions.PERFECT);
    server = builder.host(network.host(), () -> nowNanos);
    ServerConnection.LocalGame game =
        new ServerConnection.LocalGame(
            Fingerprint.of(server), new Plan(replication, server.view()));
    for (int player = 0; player < server.settings().players(); player++) {
      ConnectionOptions options = new ConnectionOptions();
      options.players = List.of(player);
      options.timeoutNanos = PATIENCE_NANOS;
      clients.add(new ServerConnection(network.addGuest(), () -> nowNanos, options, _ -> game));
    }
    for (int trip = 0; trip < 4; trip++) {
      clients.forEach(ServerConnection::poll);
      server.poll();
    }
  }

  /**
   * Lets a tick's time pass, in which every client takes in its snapshots and answers. One that
   * decodes does so every few ticks: a thousand mirrors fit no cache, and this way one is fetched
   * less often.
   */
  public void runClients() {
    nowNanos += 1_000_000_000L / server.settings().ticksPerSecond();
    for (int player = 0; player < clients.size(); player++) {
      ServerConnection client = clients.get(player);
      client.poll();
      if (player >= decodingClients || (server.tick() + player) % TICKS_PER_DECODING == 0) {
        takeSnapshots(player);
      }
      if (!client.isInPlay()) {
        throw new IllegalStateException(
            "Client " + player + " is out: " + client.network.closeReason() + ".");
      }
      client.beginPulse();
      client.sendPulse();
    }
  }

  private void takeSnapshots(int player) {
    ServerConnection client = clients.get(player);
    while (player < decodingClients ? client.nextSnapshot() : client.nextRawSnapshot() != null) {
      // Each snapshot builds on the one before, so none can be left out.
    }
  }

  /** What a client holds, with all that has come decoded. */
  public Mirror mirror(int player) {
    takeSnapshots(player);
    return clients.get(player).mirror();
  }

  @Override
  public void close() {
    server.close();
  }
}
