package dev.gatun.host.botmatch;

import dev.gatun.host.network.Peer;
import java.util.function.LongSupplier;

/** One peer's own time, which may drift, and how much of it each of its frames covers. */
final class PeerClock implements LongSupplier {
  /** Its seconds in a true second. */
  double rate = 1;

  /** It runs no frame before this much time has passed. */
  long leastFrameNanos;

  private long nowNanos;
  private long frameStartNanos;
  private boolean hitches;

  /** Lets true time pass. While it {@code hitches}, no frame is due. */
  void advance(long elapsedNanos, boolean hitches) {
    this.hitches = hitches;
    nowNanos += Math.round((double) elapsedNanos * rate);
  }

  /** Runs a frame of the peer, if one is due. */
  void frame(Peer peer) {
    if (!hitches && nowNanos - frameStartNanos >= leastFrameNanos) {
      long elapsedNanos = nowNanos - frameStartNanos;
      restart();
      peer.frame(elapsedNanos);
    }
  }

  /** Makes the next frame begin now. */
  void restart() {
    frameStartNanos = nowNanos;
  }

  @Override
  public long getAsLong() {
    return nowNanos;
  }
}
