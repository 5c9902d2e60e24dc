package dev.gatun.host.server;

import dev.gatun.rollback.Transport;
import java.nio.ByteBuffer;

/** Counts the bytes that a match hands to its transport, and takes from it. */
record MeteredTransport(Transport inner, Metrics.OfMatch metrics) implements Transport {
  @Override
  public String settleToken(String chosen) {
    return inner.settleToken(chosen);
  }

  @Override
  public void connect() {
    inner.connect();
  }

  @Override
  public void disconnect(int peer) {
    inner.disconnect(peer);
  }

  @Override
  public void sendDatagram(int peer, ByteBuffer datagram) {
    inner.sendDatagram(peer, datagram);
    metrics.sentBytes.inc(datagram.remaining());
  }

  @Override
  public boolean sendMessage(int peer, ByteBuffer message) {
    boolean taken = inner.sendMessage(peer, message);
    metrics.sentBytes.inc(taken ? message.remaining() : 0);
    return taken;
  }

  @Override
  public Arrival receive(ByteBuffer into) {
    int start = into.position();
    Arrival arrival = inner.receive(into);
    if (arrival == Arrival.DATAGRAM || arrival == Arrival.MESSAGE) {
      metrics.receivedBytes.inc(into.position() - start);
    }
    return arrival;
  }

  @Override
  public int sender() {
    return inner.sender();
  }

  @Override
  public void close() {
    inner.close();
  }
}
