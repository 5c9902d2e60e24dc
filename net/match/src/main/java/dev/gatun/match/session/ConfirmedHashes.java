package dev.gatun.match.session;

import dev.gatun.rollback.App;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.wire.Packet;
import java.util.Arrays;

/**
 * The hashes of recent confirmed states: this peer's own, and on a guest the host's. Predicted
 * states never get here, so a wrong guess cannot pass for a desync.
 *
 * <pre>
 * hashes  | count | first state | low 4 bytes of its hash | of the next | ... |
 * </pre>
 */
public final class ConfirmedHashes implements TickListener {
  public static final long NONE = -1;

  private static final int KEPT = 1024;
  private static final int MAX_SENT = 32;
  private static final int MAX_BACKLOG = KEPT / 4;

  private final App app;
  private final int sent;
  private final long[] ownStates = new long[KEPT];
  private final int[] own = new int[KEPT];
  private final long[] hostStates = new long[KEPT];
  private final int[] hosts = new int[KEPT];
  private long hostLatest = NONE;
  private long compared;
  private long verified = NONE;

  public ConfirmedHashes(App app) {
    this.app = app;
    // Several pulses' worth, so that the first state to differ is seen despite loss.
    sent = Math.clamp(app.ticksPerSecond() / 10, 6, MAX_SENT);
    Arrays.fill(hostStates, NONE);
    restart();
  }

  /** Forgets this peer's own hashes, and begins again from the current state. */
  public void restart() {
    Arrays.fill(ownStates, NONE);
    compared = app.tick() - 1;
    verified = NONE;
    confirmed(compared);
  }

  @Override
  public void confirmed(long tick) {
    ownStates[slot(tick + 1)] = tick + 1;
    own[slot(tick + 1)] = (int) app.history().hash(tick + 1);
  }

  /** Writes the latest hashes, or first any from {@code unsent} on, and returns where they end. */
  public long write(Packet packet, long unsent) {
    long next = app.confirmedTick() + 1;
    long first = Math.max(0, Math.clamp(unsent, next - MAX_BACKLOG, next - sent));
    long end = Math.min(next, first + MAX_SENT);
    packet.put(end - first).put(first);
    for (long state = first; state < end; state++) {
      packet.putInt(own[slot(state)]);
    }
    return end;
  }

  public void read(Packet packet) {
    int count = packet.upTo(MAX_SENT);
    for (long state = packet.tick(); count > 0; count--, state++) {
      hosts[slot(state)] = packet.getInt();
      hostStates[slot(state)] = state;
      hostLatest = Math.max(hostLatest, state);
    }
  }

  /** Compares what both have confirmed since the last call, and returns the first that differs. */
  public long firstMismatch() {
    while (compared < Math.min(hostLatest, app.confirmedTick())) {
      int slot = slot(++compared);
      if (ownStates[slot] == compared && hostStates[slot] == compared) {
        if (own[slot] != hosts[slot]) {
          return compared;
        }
        verified = compared;
      }
    }
    return NONE;
  }

  /** The latest state known to be the host's too. */
  public long verified() {
    return verified;
  }

  private static int slot(long state) {
    return (int) (state % KEPT);
  }
}
