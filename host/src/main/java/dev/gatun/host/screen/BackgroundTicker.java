package dev.gatun.host.screen;

import dev.gatun.host.cli.RealTime;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a game with other people in it going, on a thread of its own, while the main thread waits
 * seconds for a window and a driver. A server would otherwise give this player up as lost. From
 * {@link #begin} to {@link #end} nobody else may touch the simulation.
 */
final class BackgroundTicker implements AutoCloseable {
  private static final long NAP_NANOS = 5_000_000;

  private final ShownGame game;
  private @Nullable CompletableFuture<Void> running;
  private volatile boolean wanted;

  BackgroundTicker(ShownGame game) {
    this.game = game;
  }

  BackgroundTicker begin() {
    if (!game.canPause()) {
      wanted = true;
      running =
          CompletableFuture.runAsync(
              this::run, task -> Thread.ofPlatform().daemon().name("gatun-standby").start(task));
    }
    return this;
  }

  private void run() {
    RealTime.runUntil(() -> !wanted || game.isOver(), NAP_NANOS, game.simulation()::advanceNanos);
  }

  /** Takes the simulation back, throws what it threw meanwhile, and returns whether it ran. */
  boolean end() {
    CompletableFuture<Void> ending = running;
    running = null;
    wanted = false;
    try {
      if (ending != null) {
        ending.join();
      }
    } catch (CompletionException failed) {
      throw failed.getCause() instanceof RuntimeException cause ? cause : failed;
    }
    return ending != null;
  }

  @Override
  public void close() {
    end();
  }
}
