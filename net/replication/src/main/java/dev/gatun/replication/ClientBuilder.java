package dev.gatun.replication;

import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.engine.Ranges;
import dev.gatun.match.connection.ConnectionOptions;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Transport;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** How to run a {@link ReplicationClient}. One thread at a time may use it. */
public final class ClientBuilder {
  // They find a game's two halves by its name.
  final Function<String, AppBuilder> games;
  final Function<String, Replication> replications;
  final ConnectionOptions connection = new ConnectionOptions();

  ClientBuilder(Function<String, AppBuilder> games, Function<String, Replication> replications) {
    this.games = games;
    this.replications = replications;
  }

  /** Sets what the server knows this client as. */
  public ClientBuilder name(String name) {
    connection.setName(name);
    return this;
  }

  /** Sets the server's secret. By default it is that of the invite that the transport dials. */
  public ClientBuilder token(String token) {
    connection.setToken(token);
    return this;
  }

  /**
   * Comes back as the client that had this {@link ReplicationClient#seatKey}. By default it is a
   * new one.
   */
  public ClientBuilder seatKey(String key) {
    connection.setSeatKey(key);
    return this;
  }

  /** Asks for this seat. The default is any free one. */
  public ClientBuilder playAs(int player) {
    connection.players = List.of(Ranges.require("A player", player, 0, NetworkId.MAX_PLAYERS - 1));
    return this;
  }

  /** Asks for no seat. */
  public ClientBuilder spectate() {
    connection.players = List.of();
    return this;
  }

  /** Sets how long the server may be silent before the client gives up. The default is 5 s. */
  public ClientBuilder timeout(Duration timeout) {
    connection.setTimeout(timeout);
    return this;
  }

  /** Sets how long the client keeps dialling a server that does not answer. The default is 30 s. */
  public ClientBuilder patience(Duration patience) {
    connection.setPatience(patience);
    return this;
  }

  /** Takes over a guest's end of a transport, and dials. The clock gives nanoseconds. */
  public ReplicationClient join(Transport transport, LongSupplier nanoTime) {
    return new ReplicationClient(this, transport, nanoTime);
  }
}
