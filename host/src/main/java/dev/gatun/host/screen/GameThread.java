package dev.gatun.host.screen;

import dev.gatun.frame.FrameExchange;
import dev.gatun.frame.FrameView;
import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.control.Devices;
import dev.gatun.vulkan.Overlay;
import dev.gatun.vulkan.panel.Panels;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the game on a thread of its own, since a window's thread can be held up for any time: by a
 * driver that starts, a hidden window that presents, or a window that is dragged. It composes a
 * frame whenever the window's thread asks, so input is as fresh as on one thread. When nobody asks,
 * a game with other people in it ticks on. Nobody else may touch the game until this is closed.
 */
final class GameThread implements AutoCloseable {
  /** All that the window's thread needs of one frame. */
  static final class Frame {
    final FrameView view = new FrameView();
    final InstanceBuffer buffer;

    /** It lies in the panels' memory, and so is good until the next request. */
    @Nullable Overlay overlay;

    int width;
    int height;
    long tick;
    boolean paused;
    boolean capturesPointer;
    boolean endsGame;

    Frame(InstanceBuffer buffer) {
      this.buffer = buffer;
    }
  }

  /** Asks for a frame of this many pixels, with panels for a display of this scale. */
  record Request(FrameExchange<Frame> frames, Panels panels, int width, int height, double scale) {}

  private static final long OFFSCREEN_FRAME_NANOS = Math.ceilDiv(1_000_000_000L, 60);
  private static final long NAP_NANOS = 2_000_000;

  /** Frames that come closer together than this do all the ticking themselves. */
  private static final long TICK_ALONE_NANOS = 40_000_000;

  /** A window that is silent for this long can no longer say that a key has come up. */
  private static final long LET_GO_NANOS = 1_000_000_000;

  private final Frontend frontend;
  private final ScreenOptions options;
  private final LongSupplier clock;
  private final BlockingQueue<Request> requests = new ArrayBlockingQueue<>(1);
  private final Semaphore answers = new Semaphore(0);
  private final Devices arrived = new Devices();
  private final CompletableFuture<Void> running;
  private volatile boolean closed;

  GameThread(Frontend frontend, ScreenOptions options, LongSupplier clock) {
    this.frontend = frontend;
    this.options = options;
    this.clock = clock;
    running =
        CompletableFuture.runAsync(
            this::run, task -> Thread.ofPlatform().daemon().name("gatun-game").start(task));
  }

  /** Takes what the person has done, for the next frame. */
  void send(Devices polled) {
    synchronized (arrived) {
      polled.moveTo(arrived);
    }
  }

  /** Asks for one frame. The last one must have been answered, and drawn. */
  void request(Request request) {
    requests.add(request);
  }

  /** Returns whether the frame was published in this time, or throws what the game threw. */
  boolean awaitAnswer(long maxNanos) {
    try {
      if (answers.tryAcquire(maxNanos, TimeUnit.NANOSECONDS)) {
        return true;
      }
    } catch (InterruptedException interrupted) {
      throw interruption(interrupted);
    }
    if (running.isDone()) {
      close();
    }
    return false;
  }

  private void run() {
    long tickedNanos = clock.getAsLong();
    long composedNanos = tickedNanos;
    for (boolean began = !frontend.game.canPause(); !closed; ) {
      Request request = nextRequest();
      long now = clock.getAsLong();
      if (request != null) {
        compose(request, options.offscreen ? OFFSCREEN_FRAME_NANOS : began ? now - tickedNanos : 0);
        began = true;
        tickedNanos = now;
        composedNanos = now;
      } else if (now - composedNanos > TICK_ALONE_NANOS && !frontend.game.canPause() && !isOver()) {
        frontend.tickUnseen(untilLastTick(now - tickedNanos), now - composedNanos > LET_GO_NANOS);
        tickedNanos = now;
      }
    }
  }

  private @Nullable Request nextRequest() {
    try {
      return requests.poll(NAP_NANOS, TimeUnit.NANOSECONDS);
    } catch (InterruptedException interrupted) {
      throw interruption(interrupted);
    }
  }

  private static IllegalStateException interruption(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new IllegalStateException("The game was interrupted.", cause);
  }

  private void compose(Request request, long elapsedNanos) {
    synchronized (arrived) {
      arrived.moveTo(frontend.devices);
    }
    Frame frame = request.frames.next();
    frame.width = request.width;
    frame.height = request.height;
    request.panels.begin(frontend.devices, request.width, request.height, request.scale);
    frontend.frame(request.panels, frame, untilLastTick(elapsedNanos));
    frame.overlay = request.panels.end();
    frame.tick = frontend.game.simulation().tick();
    frame.paused = frontend.state().isPaused();
    frame.capturesPointer = frontend instanceof Player && frontend.devices.wantsCapture();
    frame.endsGame = isOver();
    request.frames.publish();
    answers.release();
  }

  private boolean isOver() {
    return frontend.game.simulation().tick() >= options.lastTick || frontend.game.isOver();
  }

  /**
   * Cuts a time so that it cannot run past the last tick, whatever share of one the clock holds.
   */
  private long untilLastTick(long nanos) {
    double ticksLeft = (double) (options.lastTick - frontend.game.simulation().tick());
    double nanosLeft =
        ticksLeft * 1e9 / frontend.game.ticksPerSecond() / Math.max(options.speed, 1e-9);
    return Math.clamp((long) nanosLeft, 0, nanos);
  }

  /** Gives the game back to the caller, and the first time throws what it threw. */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      running.join();
    } catch (CompletionException failed) {
      switch (failed.getCause()) {
        case RuntimeException cause -> throw cause;
        case Error cause -> throw cause;
        case null, default -> throw failed;
      }
    }
  }
}
