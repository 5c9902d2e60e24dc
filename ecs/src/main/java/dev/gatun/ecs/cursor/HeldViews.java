package dev.gatun.ecs.cursor;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The generated views of one permit's holder. */
public final class HeldViews {
  /** Null where sources come and go, as views of history do. */
  public final @Nullable ViewCache cache;

  private @Nullable Supplier<? extends @Nullable ViewPool> lender;
  private @Nullable ViewPool ownPool;
  private @Nullable ViewPool pool;

  public HeldViews(boolean sourcesLast) {
    cache = sourcesLast ? new ViewCache() : null;
  }

  /** Has views reused whenever {@code lender} gives a pool. */
  public void borrowFrom(Supplier<? extends @Nullable ViewPool> lender) {
    this.lender = lender;
  }

  /** Has views reused until {@link #endCall}, for a holder that borrows from nobody. */
  public void beginCall() {
    if (ownPool == null) {
      ownPool = new ViewPool();
    }
    pool = ownPool;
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
