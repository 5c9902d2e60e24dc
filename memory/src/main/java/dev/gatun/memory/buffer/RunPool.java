package dev.gatun.memory.buffer;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Reused objects, none of which is handed out twice in one run, so that one which a system keeps
 * never comes to stand for a later one. Each run goes on round the ring where the last stopped.
 */
public final class RunPool<T> {
  private static final int FIRST_SIZE = 64;

  /** A pool that is used in earnest skips the small sizes. */
  private static final int SECOND_SIZE = 2048;

  /** A run that takes more than this makes garbage. */
  private static final int MAX_SIZE = 1 << 16;

  private final Supplier<T> factory;
  private List<T> ring = List.of();
  private int next;
  private int taken;

  public RunPool(Supplier<T> factory) {
    this.factory = factory;
  }

  public T take() {
    if (taken == ring.size()) {
      renew(taken == FIRST_SIZE ? SECOND_SIZE : Math.clamp(4L * taken, FIRST_SIZE, MAX_SIZE));
    }
    taken++;
    return ring.get(next++ & (ring.size() - 1));
  }

  public void endRun() {
    taken = 0;
  }

  private void renew(int size) {
    ring = Stream.generate(factory).limit(size).toList();
    taken = 0;
  }
}
