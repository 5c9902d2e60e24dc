package dev.gatun.rollback.engine;

import org.jspecify.annotations.Nullable;

/**
 * Holds back what listeners throw, so that no rerun stops half way for them, and refuses the calls
 * that they may not make.
 */
public class ListenerGuard {
  /** Whether a listener is being called. */
  public boolean telling;

  private @Nullable RuntimeException failure;

  /** Keeps the first failure for {@link #rethrow}. */
  public final void failed(RuntimeException thrown) {
    failure = failure == null ? thrown : failure;
  }

  public final void rethrow() {
    RuntimeException thrown = failure;
    failure = null;
    if (thrown != null) {
      throw thrown;
    }
  }

  public final void requireOutside(String action) {
    if (telling) {
      throw new IllegalStateException(
          "Cannot " + action + " from inside a listener. Do it after the step has returned.");
    }
  }
}
