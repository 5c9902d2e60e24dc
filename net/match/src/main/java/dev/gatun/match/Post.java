package dev.gatun.match;

import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Packet;
import java.util.ArrayDeque;
import java.util.function.LongSupplier;

/** What every part of a session uses: choices, transport, time, packets, counts and events. */
final class Post {
  /** The version of docs/protocol.md. */
  static final int PROTOCOL = Packet.PROTOCOL_VERSION;

  final SessionBuilder.Choices choices;
  final Transport transport;
  final Packet in = new Packet();
  final Packet out = new Packet();
  final Packet datagram = new Packet();

  /** The latest reading of the clock. */
  long now;

  private final LongSupplier clock;
  private final long[] refusals = new long[Refusal.values().length];
  private final ArrayDeque<SessionEvent> events = new ArrayDeque<>();
  private boolean closed;

  Post(SessionBuilder.Choices choices, Transport transport, LongSupplier clock) {
    this.choices = choices;
    this.transport = transport;
    this.clock = clock;
    now = clock.getAsLong();
  }

  long readClock() {
    now += Math.max(0, clock.getAsLong() - now);
    return now;
  }

  @SuppressWarnings("EnumOrdinal") // Only an index, and an EnumMap would box.
  void refuse(Refusal reason) {
    refusals[reason.ordinal()]++;
  }

  @SuppressWarnings("EnumOrdinal")
  long refused(Refusal reason) {
    return refusals[reason.ordinal()];
  }

  /** Holds an event back until the poll is over, so that the listener may call anything. */
  void tell(SessionEvent event) {
    events.add(event);
  }

  boolean hasNews() {
    return !events.isEmpty();
  }

  void deliver() {
    while (!events.isEmpty()) {
      choices.listener().accept(events.remove());
    }
  }

  boolean isClosed() {
    return closed;
  }

  void fail(String reason) {
    if (!closed) {
      tell(new SessionEvent.Closed(reason));
      close();
    }
  }

  void close() {
    if (!closed) {
      closed = true;
      transport.close();
    }
  }
}
