package dev.gatun.rollback.event;

import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.TickLog;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.rollback.engine.StableIds;

/**
 * Which entities may differ between the state that a bridge last saw and the present one: those
 * that a barrier touched on the way back, and on the way forward. A rerun overwrites the history's
 * log, so this keeps the entities of the unconfirmed ticks.
 *
 * <pre>
 * step     | tick, and whether it was a destroy | network id | handle |
 * suspect  | whether a forward step destroyed it | network id | handle |
 * </pre>
 */
final class TouchedEntities {
  private static final int NETWORK_ID = 1;
  private static final int ENTITY = 2;
  private static final int STRIDE = 3;

  private final LongList steps = new LongList();
  private final LongList suspects = new LongList();
  private int firstStep;

  // The steps cover the ticks from the one up to the other, with no amendment among them.
  private long knownFrom;
  private long knownUntil;

  private long position;
  private long rewoundTo = Long.MAX_VALUE;
  private boolean lost = true;

  TouchedEntities(long state) {
    position = state;
    forget(state);
  }

  void ran(long tick, TickLog log, StableIds ids) {
    moveTo(tick);
    if (tick < knownFrom || tick > knownUntil) {
      forget(tick);
    }
    steps.truncate(find(tick));
    knownUntil = tick + 1;
    int size = log.size();
    if ((steps.size() - firstStep) / STRIDE + size > Bridge.MAX_FOLLOWED_CHANGES) {
      forget(tick + 1);
      return;
    }
    for (int i = 0; i < size; i++) {
      steps.accept(2 * tick + (log.change(i) == TickLog.Change.DESTROYED ? 1 : 0));
      steps.accept(ids.of(log.origin(i)));
      steps.accept(log.entity(i));
    }
  }

  void amended(long state) {
    moveTo(state);
    forget(state);
    lost = true;
  }

  /** The state may be of another match, whose network ids name other entities. */
  void loaded(long state) {
    position = state;
    forget(state);
    rewoundTo = 0;
    lost = true;
  }

  void confirmed(long tick) {
    knownFrom = Math.max(knownFrom, tick + 1);
    firstStep = find(tick + 1);
    if (firstStep > steps.size() / 2) {
      steps.move(firstStep, 0, steps.size() - firstStep);
      steps.truncate(steps.size() - firstStep);
      firstStep = 0;
    }
  }

  /** Suspects the entities of the ticks between the last position and {@code state}. */
  void moveTo(long state) {
    if (state == position) {
      return;
    }
    long from = Math.min(state, position);
    long until = Math.max(state, position);
    boolean forward = state > position;
    rewoundTo = forward ? rewoundTo : Math.min(rewoundTo, state);
    position = state;
    lost |= from < knownFrom || until > knownUntil;
    for (int at = find(from), end = find(until); at < end; at += STRIDE) {
      if (size() == Bridge.MAX_FOLLOWED_CHANGES) {
        lost = true;
        return;
      }
      suspects.accept(forward ? steps.get(at) & 1 : 0);
      suspects.addRange(steps, at + NETWORK_ID, 2);
    }
  }

  private void forget(long state) {
    steps.clear();
    firstStep = 0;
    knownFrom = state;
    knownUntil = state;
  }

  /** Where the first step of {@code tick}, or of a later one, is. */
  private int find(long tick) {
    int low = firstStep / STRIDE;
    for (int high = steps.size() / STRIDE; low < high; ) {
      int middle = (low + high) >>> 1;
      if (steps.get(middle * STRIDE) < 2 * tick) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low * STRIDE;
  }

  /** Whether any entity at all may differ. */
  boolean isLost() {
    return lost;
  }

  /** Whether a rollback has gone back past the tick in which this entity was spawned. */
  boolean undid(long networkId) {
    return NetworkId.tick(networkId) >= rewoundTo;
  }

  void suspect(long networkId, long entity) {
    suspects.accept(0);
    suspects.accept(networkId);
    suspects.accept(entity);
  }

  int size() {
    return suspects.size() / STRIDE;
  }

  boolean wasDestroyed(int suspect) {
    return suspects.get(suspect * STRIDE) != 0;
  }

  long networkId(int suspect) {
    return suspects.get(suspect * STRIDE + NETWORK_ID);
  }

  long entity(int suspect) {
    return suspects.get(suspect * STRIDE + ENTITY);
  }

  void caughtUp() {
    suspects.clear();
    rewoundTo = Long.MAX_VALUE;
    lost = false;
  }
}
