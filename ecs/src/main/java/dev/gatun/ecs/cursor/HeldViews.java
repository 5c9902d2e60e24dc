package dev.gatun.ecs.cursor;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The generated views of one holder: a system's lane, the editor, or all code between ticks. */
public final class HeldViews {
  final ViewCache cache = new ViewCache();

  private final ViewMemory memory;
  private @Nullable Supplier<ViewPool> lender;
  private @Nullable ViewPool pool;

  /** The only thread that is given reused views, if others may read beside it. */
  @Nullable Thread thread;

  public HeldViews(ViewMemory memory) {
    this.memory = memory;
  }

  /** Has each call take its views from the pool that {@code lender} then gives. */
  public void borrowFrom(Supplier<ViewPool> lender) {
    this.lender = lender;
  }

  /** Takes views from another pool, and returns the one before, whose views stay valid. */
  public @Nullable ViewPool exchange(@Nullable ViewPool other) {
    ViewPool before = pool;
    pool = other;
    return before;
  }

  @SuppressWarnings("ReferenceEquality")
  Pointer take(ViewMaker<?, ?> maker) {
    if (thread != null && thread != Thread.currentThread()) {
      return maker.make();
    }
    if (pool == null) {
      pool = lender == null ? new ViewPool() : lender.get();
    }
    return pool.take(maker, memory);
  }

  /** Ends the validity of every reused view. */
  public void endCall() {
    if (pool != null) {
      pool.call++;
      pool = lender == null ? pool : null;
    }
  }
}
