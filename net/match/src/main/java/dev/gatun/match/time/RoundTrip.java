package dev.gatun.match.time;

import dev.gatun.rollback.wire.Packet;

/**
 * The round trip to a peer, from the times that each end puts in its datagrams.
 *
 * <pre>
 * times  | sent, in microseconds | the peer's latest such time | how long that was held |
 * </pre>
 */
public final class RoundTrip {
  public static final long MAX_NANOS = 5_000_000_000L;

  private static final long MAX_MICROS = 1L << 50;

  /** Longer than any gap between the datagrams of an end that is running. */
  private static final long HITCH_NANOS = 120_000_000;

  private final long bornNanos;
  private long sentNanos;

  /** Whether the last frame was long too. Then waiting is no exception, but part of the trip. */
  private boolean isSlow;

  private long echoMicros;
  private long echoHeardNanos;
  private long nanos = -1;
  private long jitterNanos;

  public RoundTrip(long nowNanos) {
    bornNanos = nowNanos;
  }

  public Packet write(Packet datagram, long nowNanos) {
    isSlow = nowNanos - sentNanos > HITCH_NANOS;
    sentNanos = nowNanos;
    return datagram
        .put(micros(nowNanos))
        .put(echoMicros)
        .put(echoMicros == 0 ? 0 : (nowNanos - echoHeardNanos) / 1000);
  }

  /** Reads a datagram's times, and uses them if it is the newest. */
  public void read(Packet datagram, boolean isNewest, long nowNanos) {
    long sent = datagram.number(1, MAX_MICROS);
    long echo = datagram.number(0, MAX_MICROS);
    long held = datagram.number(0, MAX_MICROS);
    if (isNewest) {
      // What came during a hitch of this end's own shows that hitch, and not the link.
      boolean hasWaited = nanos >= 0 && nowNanos - sentNanos > HITCH_NANOS && !isSlow;
      echoMicros = sent;
      echoHeardNanos = nowNanos;
      // A later time than this end has reached was sent by an earlier connection.
      if (echo > 0 && echo <= micros(nowNanos) && !hasWaited) {
        measure(Math.clamp((micros(nowNanos) - echo - held) * 1000, 0, MAX_NANOS));
      }
    }
  }

  private void measure(long sampleNanos) {
    if (nanos < 0) {
      nanos = sampleNanos;
    }
    jitterNanos += (Math.abs(sampleNanos - nanos) - jitterNanos) / 16;
    nanos += (sampleNanos - nanos) / 16;
  }

  /** Never 0, which stands for none. */
  private long micros(long nowNanos) {
    return (nowNanos - bornNanos) / 1000 + 1;
  }

  /** Whether it has been measured, and the peer was heard in the last second. */
  public boolean isCurrent(long nowNanos) {
    return nanos >= 0 && nowNanos - echoHeardNanos < 1_000_000_000;
  }

  /** Smoothed, and 0 until it is measured. */
  public long nanos() {
    return Math.max(0, nanos);
  }

  /** The mean deviation. */
  public long jitterNanos() {
    return jitterNanos;
  }
}
