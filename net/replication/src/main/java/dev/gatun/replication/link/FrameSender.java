package dev.gatun.replication.link;

import dev.gatun.match.connection.Link;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.replication.wire.Protocol;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;

/**
 * One client's stream of frames, from the tick that made each until the transport has it. All of it
 * goes as messages. On a lossy link the latest frames go in datagrams too, so that a lost packet
 * costs a tick, where the message's resending would stall the stream for a round trip.
 */
public final class FrameSender {
  /** The most frames that wait for the journal. */
  private static final int MAX_HELD_FRAMES = 64;

  private static final int COPIED_FRAMES = 3;
  private static final int MAX_COPIED_BYTES = 4 * Protocol.PULSE_BYTES;
  private static final int RING = MAX_HELD_FRAMES + COPIED_FRAMES + 1;

  private final Link link;
  private final int ticksPerSecond;

  // The tick and the end of each of the latest frames.
  private final long[] ticks = new long[RING];
  private final long[] ends = new long[RING];
  private long frames;
  private long releasedFrames;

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
   * What the client may still be sent, in bytes times the tick rate. A large frame overdraws it.
   */
  private long credit;

  public FrameSender(Link link, int ticksPerSecond, long bytesPerSecond) {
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

  /** Adds a tick's budget, and returns whether the client should have this tick's frame. */
  public boolean beginTick(long tick) {
    credit = Math.min(mostCredit(), credit + bytesPerSecond);
    if (acknowledged >= probe) {
      probe = released;
      probeTick = tick;
    }
    return credit > 0
        && sent == released
        && frames - releasedFrames < MAX_HELD_FRAMES
        && tick - probeTick <= ticksPerSecond;
  }

  /**
   * Takes the frame of a state, which may leave at once if that is no later than {@code safeTick}.
   */
  public void add(NativeBytes frame, long tick, long safeTick, Packet out) {
    int length = (int) frame.size();
    // The usual frame goes straight out, since a thousand clients' buffers would fit no cache.
    if (tick <= safeTick
        && sent == end
        && !lossy
        && length <= Protocol.PIECE_BYTES
        && link.offer(piece(frame, out))) {
      sent += length;
      bufferStart = sent;
    } else {
      keep(frame, length);
    }
    end += length;
    credit -= (long) length * ticksPerSecond;
    ticks[slot(frames)] = tick;
    ends[slot(frames++)] = end;
  }

  private static Packet piece(NativeBytes frame, Packet out) {
    int start = out.begin(PacketKind.PIECE).put(frame.size()).size();
    frame.copyTo(out.array(), start);
    out.truncate(start + (int) frame.size());
    return out;
  }

  private void keep(NativeBytes frame, int length) {
    long keptFrom = Math.max(bufferStart, lossy ? sent - MAX_COPIED_BYTES : sent);
    if (keptFrom == end || end + length - bufferStart > buffer.length) {
      int kept = (int) (end - keptFrom);
      byte[] from = buffer;
      buffer = kept + length > from.length ? new byte[2 * (kept + length)] : from;
      System.arraycopy(from, (int) (keptFrom - bufferStart), buffer, 0, kept);
      bufferStart = keptFrom;
    }
    frame.copyTo(buffer, (int) (end - bufferStart));
  }

  private static int slot(long frame) {
    return (int) (frame % RING);
  }

  /**
   * Sends what the transport takes of the frames up to state {@code safeTick}, and any pulse that
   * is due.
   */
  public void flush(long safeTick, Packet out, long nowNanos) {
    long before = released;
    for (; releasedFrames < frames && ticks[slot(releasedFrames)] <= safeTick; releasedFrames++) {
      released = ends[slot(releasedFrames)];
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
    for (long frame = releasedFrames - 1;
        frame >= Math.max(0, releasedFrames - COPIED_FRAMES);
        frame--) {
      long start = frame == 0 ? 0 : ends[slot(frame - 1)];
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
