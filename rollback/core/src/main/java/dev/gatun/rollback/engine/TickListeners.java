package dev.gatun.rollback.engine;

import dev.gatun.ecs.TickLog;
import dev.gatun.rollback.TickListener;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;

/** A simulation's listeners. */
public final class TickListeners extends ListenerGuard {
  private static final int MAX_LISTENERS = 256;

  private TickListener[] all = new TickListener[0];

  public void add(TickListener listener) {
    if (all.length == MAX_LISTENERS) {
      throw new IllegalStateException(
          "A simulation has at most " + MAX_LISTENERS + " listeners. Remove some.");
    }
    all = Arrays.copyOf(all, all.length + 1);
    all[all.length - 1] = Objects.requireNonNull(listener, "listener");
  }

  public void remove(TickListener listener) {
    all = Stream.of(all).filter(each -> !each.equals(listener)).toArray(TickListener[]::new);
  }

  public boolean isEmpty() {
    return all.length == 0;
  }

  public void tell(ObjLongConsumer<TickListener> news, long tick) {
    telling = true;
    try {
      for (TickListener listener : all) {
        try {
          news.accept(listener, tick);
        } catch (RuntimeException thrown) {
          failed(thrown);
        }
      }
    } finally {
      telling = false;
    }
  }

  /** Tells those that follow events what became of a predicted one. */
  public void judged(long shownTick, TickLog.Emitted event, boolean stands) {
    for (TickListener listener : all) {
      if (listener instanceof EventVerdicts events) {
        events.judged(shownTick, event, 0, stands);
      }
    }
  }
}
