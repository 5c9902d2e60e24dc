package dev.gatun.host.server;

import dev.gatun.match.connection.ForwardingTransport;
import dev.gatun.rollback.Transport;
import java.nio.ByteBuffer;

/** Counts the bytes that a match hands to its transport, and takes from it. */
record MeteredTransport(Transport inner, Metrics.OfMatch metrics) implements ForwardingTransport {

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
}
