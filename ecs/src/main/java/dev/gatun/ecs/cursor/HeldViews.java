package dev.gatun.ecs.cursor;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The generated views of one permit's holder. */
public final class HeldViews {
  /** Null where sources come and go, as views of history do. */
  public final @Nullable ViewCache cache;

  private @Nullable Supplier<? extends @Nullable ViewPool> lender;
  private @Nullable ViewPool pool;

  public HeldViews(boolean sourcesLast) {
    cache = sourcesLast ? new ViewCache() : null;
  }

  /**
   * Has views reused whenever {@code lender} gives a pool. Only those of a tick are: its calls end,
   * and the checker refuses code that keeps a view.
   */
  public void borrowFrom(Supplier<? extends @Nullable ViewPool> lender) {
    this.lender = lender;
  }

  @Nullable ViewPool pool() {
    if (pool == null && lender != null) {
      pool = lender.get();
    }
    return pool;
  }

  /** Ends the validity of every reused view. */
  public void endCall() {
    if (pool != null) {
      pool.call++;
      pool = null;
    }
  }
}
