package dev.gatun.match.commands;

import dev.gatun.rollback.wire.InputSpans;

/** One player's encoded commands for consecutive ticks, in a ring that forgets the oldest. */
public final class CommandLog implements InputSpans.Source {
  /** The largest encoded command, so that one always fits in a message. */
  public static final int MAX_COMMAND_BYTES = 60_000;

  private static final int MAX_RING_BYTES = 1 << 19;

  private final byte[] ring;

  /** Where each command begins, counted in bytes ever written. */
  private final long[] starts;

  private final int[] lengths;
  private long written;
  private long oldest;
  private long next;

  /** An empty log, which starts at tick 0. */
  public CommandLog(int ticks, int mostCommandBytes) {
    ring = new byte[(int) Math.min(MAX_RING_BYTES, (ticks + 1L) * mostCommandBytes)];
    starts = new long[ticks];
    lengths = new int[ticks];
  }

  /** The earliest tick held. */
  public long oldest() {
    return oldest;
  }

  /** The tick that is appended next. */
  public long next() {
    return next;
  }

  @Override
  public boolean holds(long tick) {
    return tick >= oldest && tick < next;
  }

  /** Forgets everything, and goes on from {@code tick}. */
  public void restartAt(long tick) {
    oldest = tick;
    next = tick;
  }

  /** Whether this many bytes can be appended without forgetting {@code keepFrom} or later. */
  public boolean hasRoom(int length, long keepFrom) {
    return !crowdsOut(Math.max(oldest, keepFrom), length);
  }

  /** Appends a command, and forgets the oldest ones that are in its way. */
  public void append(byte[] source, int offset, int length) {
    while (crowdsOut(oldest, length)) {
      oldest++;
    }
    long start = placeFor(length);
    System.arraycopy(source, offset, ring, (int) (start % ring.length), length);
    starts[slot(next)] = start;
    lengths[slot(next++)] = length;
    written = start + length;
  }

  private boolean crowdsOut(long tick, int length) {
    return tick < next
        && (next - tick >= starts.length
            || placeFor(length) + length - starts[slot(tick)] > ring.length);
  }

  /** A command is never split by the ring's end. */
  private long placeFor(int length) {
    long left = ring.length - written % ring.length;
    return length > left ? written + left : written;
  }

  @Override
  public byte[] array(long tick) {
    return ring;
  }

  @Override
  public int offset(long tick) {
    return (int) (starts[slot(tick)] % ring.length);
  }

  @Override
  public int length(long tick) {
    return lengths[slot(tick)];
  }

  private int slot(long tick) {
    return (int) (tick % starts.length);
  }
}
