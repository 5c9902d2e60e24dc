package dev.gatun.host.screen;

import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.control.Key;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.UsageException;
import dev.gatun.replay.file.OutputFile;
import dev.gatun.rollback.Simulation;
import dev.gatun.vulkan.Overlay;
import dev.gatun.vulkan.Picture;
import dev.gatun.vulkan.Renderer;
import dev.gatun.vulkan.Window;
import dev.gatun.vulkan.panel.Panels;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The loop: events, one composed frame, one drawn frame. */
final class Screen {
  private static final long OFFSCREEN_FRAME_NANOS = Math.ceilDiv(1_000_000_000L, 60);
  private static final long TITLE_EVERY_NANOS = 200_000_000;

  /** A driver compiles its shaders when they are first used. */
  private static final int SLOW_FIRST_FRAMES = 4;

  private final ScreenOptions options;
  private final Frontend frontend;

  private long frames;
  private long titledNanos;

  private Screen(ScreenOptions options, Frontend frontend) {
    this.options = options;
    this.frontend = frontend;
  }

  private Simulation simulation() {
    return frontend.game.simulation();
  }

  /** Runs until the end that the options set, or until the person leaves. */
  static Report show(
      ScreenOptions options, Frontend frontend, LongConsumer progress, Consumer<String> warn) {
    frontend.begin(options);
    Screen screen = new Screen(options, frontend);
    try (BackgroundTicker ticker = new BackgroundTicker(frontend.game).begin();
        Window window =
            options.offscreen
                ? null
                : Window.open(options.title, options.width, options.height, frontend.devices)) {
      Renderer renderer =
          window == null
              ? Renderer.offscreen(options.validate)
              : Renderer.in(window, options.validate);
      try (renderer;
          Panels panels = new Panels()) {
        screen.loop(window, renderer, panels, ticker, progress);
        screen.writePng(renderer);
      }
      return screen.report(renderer, warn);
    } finally {
      frontend.body.close();
    }
  }

  private void loop(
      @Nullable Window window,
      Renderer renderer,
      Panels panels,
      BackgroundTicker ticker,
      LongConsumer progress) {
    long lastNanos = System.nanoTime();
    boolean open = true;
    do {
      InstanceBuffer buffer = renderer.nextBuffer();
      lastNanos = ticker.end() ? System.nanoTime() : lastNanos;
      long elapsedNanos = OFFSCREEN_FRAME_NANOS;
      if (window != null) {
        open = window.poll() && !frontend.devices.wasPressed(Key.ESCAPE);
        elapsedNanos = System.nanoTime() - lastNanos;
        lastNanos += elapsedNanos;
      }
      int width = window == null ? options.width : window.width();
      int height = window == null ? options.height : window.height();
      frontend.frame(panels, buffer, width, height, Math.min(elapsedNanos, nanosUntilLastTick()));
      Overlay overlay = panels.end();
      if (window != null) {
        window.verticalSync(frontend.outputs.settings().verticalSync());
        window.capturePointer(frontend instanceof Player && frontend.devices.wantsCapture());
        updateTitle(window, lastNanos);
      }
      frames++;
      progress.accept(options.frames < Long.MAX_VALUE ? frames : simulation().tick());
      open &=
          frames < options.frames
              && simulation().tick() < options.lastTick
              && !frontend.game.isOver();
      if (open && frames <= SLOW_FIRST_FRAMES) {
        ticker.begin();
      }
      if (window == null || !window.isMinimised() || frames == 1) {
        renderer.draw(frontend.view, overlay, width, height);
      }
    } while (open);
  }

  /**
   * The most time that cannot run past the last tick, whatever share of a tick the clock already
   * holds.
   */
  private long nanosUntilLastTick() {
    return (long)
        ((double) (options.lastTick - simulation().tick())
            * 1e9
            / frontend.game.ticksPerSecond()
            / Math.max(options.speed, 1e-9));
  }

  private void updateTitle(Window window, long nowNanos) {
    if (frames == 0 || nowNanos - titledNanos > TITLE_EVERY_NANOS) {
      titledNanos = nowNanos;
      window.title(
          options.title
              + ": state "
              + simulation().tick()
              + (frontend.state().isPaused() ? ", paused" : "")
              + (window.isMinimised() ? ", minimised" : ""));
    }
  }

  private void writePng(Renderer renderer) {
    if (options.picture == null) {
      return;
    }
    Picture picture = renderer.capture();
    try {
      OutputFile file = options.picture.open();
      try {
        picture.writePng(file.path());
        file.channel().force(true);
        file.publish();
      } finally {
        file.discard();
      }
    } catch (IOException failure) {
      throw new UsageException("Cannot write " + options.picture.path() + ": " + failure, failure);
    }
  }

  private Report report(Renderer renderer, Consumer<String> warn) {
    Report report = new Report();
    report.put("frames", frames);
    report.put("instances", frontend.view.instances().instanceCount());
    report.put("validationErrors", renderer.validationErrors());
    report.put("entities", simulation().view().count());
    report.put("tick", simulation().tick());
    report.put("hash", Output.hex(simulation().hash()));
    report.put("rollbacks", frontend.game.work().rollbacks());
    report.put("device", renderer.deviceName());
    report.put(
        "status",
        Stream.concat(
                frontend.drawing.statusOf(simulation().view()).stream(),
                frontend.skyLines().stream())
            .toList());
    report.putAll(frontend.facts());
    renderer.validationMessages().forEach(warn);
    List<String> missing = frontend.outputs.missingAssets();
    if (!missing.isEmpty()) {
      warn.accept("gatun: the drawing lacks these meshes, materials or images: " + missing);
    }
    int errors = renderer.validationErrors();
    report.line(
        "Drew %d frames on {device}, the last with {instances} instances of state %d.",
        frames, simulation().tick());
    if (errors > 0) {
      report.line("Validation found {validationErrors} errors.");
    }
    return report.require(errors == 0 && frontend.game.failure().isEmpty());
  }
}
