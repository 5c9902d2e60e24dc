package dev.gatun.replication.prediction;

import dev.gatun.ecs.Entity;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.blend.Moment;
import dev.gatun.replication.client.Mirror;
import dev.gatun.replication.client.Replica;
import java.util.Arrays;

/**
 * Which states a client was sent, and which entities each changed, until the picture has shown
 * them.
 */
final class SnapshotQueue {
  /** Is told of an entity that a snapshot changed. */
  @FunctionalInterface
  interface Visitor {
    void changed(long networkId, long entity, int lateTicks);
  }

  /**
   * For each change: the state, the network id, the handle or none if the entity has gone, and the
   * ticks for which the server held it back.
   */
  private final LongList queue = new LongList(1024);

  private final long[] received;

  private boolean lostTrack = true;

  SnapshotQueue(int historyTicks) {
    received = new long[historyTicks];
    Arrays.fill(received, -1);
  }

  void add(Mirror mirror, Replica replica) {
    long state = mirror.tick();
    received[slot(state)] = state;
    if (queue.size() > 0 && state - queue.get(0) >= received.length) {
      lostTrack = true;
      queue.clear();
    }
    for (int i = 0; i < mirror.goneCount(); i++) {
      note(state, mirror.gone(i).networkId(), Entity.NONE, 0);
    }
    for (int i = 0; i < mirror.changedCount(); i++) {
      long networkId = mirror.changed(i).networkId();
      note(state, networkId, replica.handleOf(networkId), mirror.changed(i).lateTicks());
    }
  }

  private void note(long state, long networkId, long entity, int lateTicks) {
    queue.accept(state);
    queue.accept(networkId);
    queue.accept(entity);
    queue.accept(lateTicks);
  }

  /** Finds the received states around a time, which is first brought within the retained ones. */
  void locate(double tick, long oldest, long newest, Moment into) {
    long earlier = Math.clamp((long) Math.floor(tick), oldest, newest);
    long later = earlier + 1;
    while (earlier >= oldest && received[slot(earlier)] != earlier) {
      earlier--;
    }
    while (later < newest && received[slot(later)] != later) {
      later++;
    }
    if (earlier < oldest) {
      into.set(later, later, 0);
    } else if (earlier == newest || tick <= (double) earlier) {
      into.set(earlier, earlier, 0);
    } else {
      into.set(earlier, later, (tick - (double) earlier) / (double) (later - earlier));
    }
  }

  /** Whether the picture must look at every entity: at first, or after it stood still for long. */
  boolean takeLostTrack() {
    boolean lost = lostTrack;
    lostTrack = false;
    return lost;
  }

  /** Tells of what the snapshots up to a state changed, and forgets them. */
  void takeUntil(long state, Visitor visitor) {
    int taken = peekUntil(state, visitor);
    queue.move(taken, 0, queue.size() - taken);
    queue.truncate(queue.size() - taken);
  }

  /** Only tells of them, and returns where they end. */
  int peekUntil(long state, Visitor visitor) {
    int at = 0;
    for (; at < queue.size() && queue.get(at) <= state; at += 4) {
      visitor.changed(queue.get(at + 1), queue.get(at + 2), (int) queue.get(at + 3));
    }
    return at;
  }

  private int slot(long state) {
    return (int) (state % received.length);
  }
}
