package dev.gatun.rollback.inprocess;

import dev.gatun.rollback.Transport;
import java.nio.ByteBuffer;
import java.util.Comparator;

/** A packet under way. They are reused, so that a warm network allocates nothing. */
final class QueuedPacket {
  static final Comparator<QueuedPacket> BY_ARRIVAL =
      Comparator.<QueuedPacket>comparingLong(packet -> packet.arrivalNanos)
          .thenComparingLong(packet -> packet.serial);

  Transport.Arrival kind = Transport.Arrival.NOTHING;
  final byte[] bytes;
  int length;
  int from;

  /** Which of a guest's connections this belongs to. Between guests, none. */
  int connection;

  long arrivalNanos;
  long serial;

  QueuedPacket(int capacity) {
    bytes = new byte[capacity];
  }

  void fill(ByteBuffer source) {
    length = source.remaining();
    source.get(source.position(), bytes, 0, length);
  }
}
