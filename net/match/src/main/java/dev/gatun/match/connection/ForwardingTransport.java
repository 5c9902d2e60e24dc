package dev.gatun.match.connection;

import dev.gatun.rollback.Transport;

/** A transport that watches or changes another's packets, and leaves the connections to it. */
public interface ForwardingTransport extends Transport {
  Transport inner();

  @Override
  default String settleToken(String chosen) {
    return inner().settleToken(chosen);
  }

  @Override
  default void connect() {
    inner().connect();
  }

  @Override
  default void disconnect(int peer) {
    inner().disconnect(peer);
  }

  @Override
  default int sender() {
    return inner().sender();
  }

  @Override
  default void close() {
    inner().close();
  }
}
