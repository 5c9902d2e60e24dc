package dev.gatun.replication.link;

import dev.gatun.match.connection.Link;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;

/**
 * One client's stream of snapshots, from the tick that made each until the transport has it. All of
 * it goes as messages. On a lossy link the latest snapshots go in datagrams too, so that a lost
 * packet costs a tick, where the message's resending would stall the stream for a round trip.
 */
public final class SnapshotSender {
  /** The most snapshots that wait for the journal. */
  private static final int MAX_HELD_SNAPSHOTS = 64;

  private static final int COPIED_SNAPSHOTS = 3;
  private static final int MAX_COPIED_BYTES = 4 * Protocol.PULSE_BYTES;
  private static final int RING = MAX_HELD_SNAPSHOTS + COPIED_SNAPSHOTS + 1;

  private final Link link;
  private final int ticksPerSecond;

  // The tick and the end of each of the latest snapshots.
  private final long[] ticks = new long[RING];
  private final long[] ends = new long[RING];
  private long snapshots;
  private long releasedSnapshots;

  private byte[] buffer = new byte[1 << 13];

  // Places in the stream, in rising order.
  private long bufferStart;
  private long sent;
  private long released;
  private long end;

  /** The client is keeping up if it acknowledges {@code probe} within a second of that tick. */
  private long probe;

  private long probeTick;
  private long acknowledged;
  private boolean lossy;

  private long bytesPerSecond;

  /**
   * What the client may still be sent, in bytes times the tick rate. A large snapshot overdraws it.
   */
  private long credit;

  public SnapshotSender(Link link, int ticksPerSecond, long bytesPerSecond) {
    this.link = link;
    this.ticksPerSecond = ticksPerSecond;
    this.bytesPerSecond = bytesPerSecond;
    credit = mostCredit();
  }

  public void setBytesPerSecond(long bytesPerSecond) {
    this.bytesPerSecond = bytesPerSecond;
  }

  /** A quarter of a second's worth, or a tick's. */
  private long mostCredit() {
    return bytesPerSecond * Math.max(1, ticksPerSecond / 4);
  }

  /** Takes what a pulse says of the stream. */
  public void acknowledge(Packet pulse) {
    acknowledged = Math.max(acknowledged, pulse.number(0, released));
    lossy = pulse.flag() || link.loss() > Protocol.LOSSY;
  }

  /** Adds a tick's budget, and returns whether the link and the journal allow a snapshot. */
  public boolean beginTick(long tick) {
    credit = Math.min(mostCredit(), credit + bytesPerSecond);
    if (acknowledged >= probe) {
      probe = released;
      probeTick = tick;
    }
    return sent == released
        && snapshots - releasedSnapshots < MAX_HELD_SNAPSHOTS
        && tick - probeTick <= ticksPerSecond;
  }

  /** The bytes that the budget allows now, which are negative while it is overdrawn. */
  public long credit() {
    return Math.ceilDiv(credit, ticksPerSecond);
  }

  /**
   * Takes the snapshot of a state, which may leave at once if that is no later than {@code
   * safeTick}.
   */
  public void add(NativeBytes snapshot, long tick, long safeTick, Packet out) {
    int length = (int) snapshot.size();
    // The usual snapshot goes straight out, since a thousand clients' buffers would fit no cache.
    if (tick <= safeTick
        && sent == end
        && !lossy
        && length <= Protocol.PIECE_BYTES
        && link.offer(piece(snapshot, out))) {
      sent += length;
      bufferStart = sent;
    } else {
      keep(snapshot, length);
    }
    end += length;
    credit -= (long) length * ticksPerSecond;
    ticks[slot(snapshots)] = tick;
    ends[slot(snapshots++)] = end;
  }

  private static Packet piece(NativeBytes snapshot, Packet out) {
    int start = out.begin(PacketKind.PIECE).put(snapshot.size()).size();
    snapshot.copyTo(out.array(), start);
    out.truncate(start + (int) snapshot.size());
    return out;
  }

  private void keep(NativeBytes snapshot, int length) {
    long keptFrom = Math.max(bufferStart, lossy ? sent - MAX_COPIED_BYTES : sent);
    if (keptFrom == end || end + length - bufferStart > buffer.length) {
      int kept = (int) (end - keptFrom);
      byte[] from = buffer;
      buffer = kept + length > from.length ? new byte[2 * (kept + length)] : from;
      System.arraycopy(from, (int) (keptFrom - bufferStart), buffer, 0, kept);
      bufferStart = keptFrom;
    }
    snapshot.copyTo(buffer, (int) (end - bufferStart));
  }

  private static int slot(long snapshot) {
    return (int) (snapshot % RING);
  }

  /**
   * Sends what the transport takes of the snapshots up to state {@code safeTick}, and any pulse
   * that is due.
   */
  public void flush(long safeTick, Packet out, long nowNanos) {
    long before = released;
    for (;
        releasedSnapshots < snapshots && ticks[slot(releasedSnapshots)] <= safeTick;
        releasedSnapshots++) {
      released = ends[slot(releasedSnapshots)];
    }
    while (sent < released) {
      int length = (int) Math.min(Protocol.PIECE_BYTES, released - sent);
      if (!link.offer(
          out.begin(PacketKind.PIECE).put(buffer, (int) (sent - bufferStart), length))) {
        break;
      }
      sent += length;
    }
    if (lossy && released > before) {
      sendCopies(out, nowNanos);
    }
    if (link.isPulseDue(Protocol.PULSE_NANOS, nowNanos)) {
      link.sendPulse(link.beginPulse(out, nowNanos));
    }
  }

  /** Copies come out of the budget, but never cause a skip. */
  private void sendCopies(Packet out, long nowNanos) {
    long room = Math.min(MAX_COPIED_BYTES, (credit - mostCredit() / 2) / ticksPerSecond);
    long first = released;
    for (long snapshot = releasedSnapshots - 1;
        snapshot >= Math.max(0, releasedSnapshots - COPIED_SNAPSHOTS);
        snapshot--) {
      long start = snapshot == 0 ? 0 : ends[slot(snapshot - 1)];
      if (start >= Math.max(bufferStart, acknowledged) && released - start <= room) {
        first = start;
      }
    }
    credit -= (released - first) * ticksPerSecond;
    for (; first < released; first += Protocol.PULSE_BYTES) {
      int length = (int) Math.min(Protocol.PULSE_BYTES, released - first);
      link.sendPulse(
          link.beginPulse(out, nowNanos)
              .put(first)
              .put(buffer, (int) (first - bufferStart), length));
    }
  }
}
