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
 *
 * <pre>
 * snapshot | state | entities | network id | handle, or none if it has gone | network id | ...
 * </pre>
 */
final class SnapshotQueue {
  /** Is told of an entity that a snapshot changed. */
  @FunctionalInterface
  interface Visitor {
    void changed(long networkId, long entity);
  }

  private final LongList queue = new LongList();
  private final long[] received;
  private int head;
  private boolean lostTrack = true;

  SnapshotQueue(int historyTicks) {
    received = new long[historyTicks];
    Arrays.fill(received, -1);
  }

  void add(Mirror mirror, Replica replica) {
    long state = mirror.tick();
    received[slot(state)] = state;
    if (head < queue.size() && state - queue.get(head) >= received.length) {
      lostTrack = true;
      head = queue.size();
    }
    if (2 * head >= queue.size()) {
      queue.move(head, 0, queue.size() - head);
      queue.truncate(queue.size() - head);
      head = 0;
    }
    queue.accept(state);
    queue.accept((long) mirror.goneCount() + mirror.changedCount());
    for (int i = 0; i < mirror.goneCount(); i++) {
      queue.accept(mirror.gone(i).networkId());
      queue.accept(Entity.NONE);
    }
    for (int i = 0; i < mirror.changedCount(); i++) {
      long networkId = mirror.changed(i).networkId();
      queue.accept(networkId);
      queue.accept(replica.handleOf(networkId));
    }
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
    while (head < queue.size() && queue.get(head) <= state) {
      head = visit(visitor);
    }
  }

  /** Tells of what the next snapshot changed. */
  void peek(Visitor visitor) {
    if (head < queue.size()) {
      visit(visitor);
    }
  }

  private int visit(Visitor visitor) {
    int end = head + 2 + 2 * (int) queue.get(head + 1);
    for (int at = head + 2; at < end; at += 2) {
      visitor.changed(queue.get(at), queue.get(at + 1));
    }
    return end;
  }

  private int slot(long state) {
    return (int) (state % received.length);
  }
}
