package dev.gatun.host.screen;

import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.RenderSettings;
import dev.gatun.frame.control.Key;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Report;
import dev.gatun.host.file.Destination;
import dev.gatun.replay.file.OutputFile;
import dev.gatun.rollback.Simulation;
import dev.gatun.vulkan.Overlay;
import dev.gatun.vulkan.Picture;
import dev.gatun.vulkan.Renderer;
import dev.gatun.vulkan.Window;
import dev.gatun.vulkan.panel.Panels;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The loop: events, one composed frame, one drawn frame. */
public final class Screen {
  private static final long OFFSCREEN_FRAME_NANOS = Math.ceilDiv(1_000_000_000L, 60);
  private static final long TITLE_EVERY_NANOS = 200_000_000;

  /** A driver compiles its shaders when they are first used. */
  private static final int SLOW_FIRST_FRAMES = 4;

  /** How to show a frontend, and when to stop. {@link Long#MAX_VALUE} is no limit. */
  public record Plan(
      String title,
      int width,
      int height,
      boolean offscreen,
      boolean validate,
      long frames,
      long lastTick,
      @Nullable Destination png,
      int display,
      double speed,
      RenderSettings settings) {
    /** What progress counts up to: frames if they are limited, and otherwise ticks. */
    public long progressTotal() {
      return frames < Long.MAX_VALUE ? frames : lastTick;
    }
  }

  private final Plan plan;
  private final Frontend frontend;
  private final Simulation simulation;
  private long frames;
  private long titledNanos;

  private Screen(Plan plan, Frontend frontend) {
    this.plan = plan;
    this.frontend = frontend;
    simulation = frontend.game.simulation();
  }

  /** Runs until the plan's end, or until the person leaves. */
  static Report show(Plan plan, Frontend frontend, LongConsumer progress, Consumer<String> warn) {
    frontend.begin(plan);
    Screen screen = new Screen(plan, frontend);
    try (BackgroundTicker ticker = new BackgroundTicker(frontend.game).begin();
        Window window =
            plan.offscreen
                ? null
                : Window.open(plan.title, plan.width, plan.height, frontend.devices)) {
      Renderer renderer =
          window == null ? Renderer.offscreen(plan.validate) : Renderer.in(window, plan.validate);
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
      int width = window == null ? plan.width : window.width();
      int height = window == null ? plan.height : window.height();
      frontend.frame(panels, buffer, width, height, Math.min(elapsedNanos, nanosUntilLastTick()));
      Overlay overlay = panels.end();
      if (window != null) {
        window.verticalSync(frontend.outputs.settings().verticalSync());
        window.capturePointer(frontend instanceof Player && frontend.devices.wantsCapture());
        updateTitle(window, lastNanos);
      }
      frames++;
      progress.accept(plan.frames < Long.MAX_VALUE ? frames : simulation.tick());
      open &= frames < plan.frames && simulation.tick() < plan.lastTick && !frontend.game.isOver();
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
        ((double) (plan.lastTick - simulation.tick())
            * 1e9
            / frontend.game.ticksPerSecond()
            / Math.max(plan.speed, 1e-9));
  }

  private void updateTitle(Window window, long nowNanos) {
    if (frames == 0 || nowNanos - titledNanos > TITLE_EVERY_NANOS) {
      titledNanos = nowNanos;
      window.title(
          plan.title
              + ": state "
              + simulation.tick()
              + (frontend.state().isPaused() ? ", paused" : "")
              + (window.isMinimised() ? ", minimised" : ""));
    }
  }

  private void writePng(Renderer renderer) {
    if (plan.png == null) {
      return;
    }
    Picture picture = renderer.capture();
    try {
      OutputFile file = plan.png.open();
      try {
        picture.writePng(file.path());
        file.channel().force(true);
        file.publish();
      } finally {
        file.discard();
      }
    } catch (IOException failure) {
      throw new IllegalArgumentException(
          "Cannot write " + plan.png.path() + ": " + failure, failure);
    }
  }

  private Report report(Renderer renderer, Consumer<String> warn) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("frames", frames);
    fields.put("instances", frontend.view.instances().instanceCount());
    fields.put("validationErrors", renderer.validationErrors());
    fields.put("entities", simulation.view().count());
    fields.put("tick", simulation.tick());
    fields.put("hash", Output.hex(simulation.hash()));
    fields.put("rollbacks", frontend.game.work().rollbacks());
    fields.put("device", renderer.deviceName());
    fields.put(
        "status",
        Stream.concat(
                frontend.drawing.statusOf(simulation.view()).stream(), frontend.skyLines().stream())
            .toList());
    fields.putAll(frontend.facts());
    renderer.validationMessages().forEach(warn);
    List<String> missing = frontend.outputs.missingAssets();
    if (!missing.isEmpty()) {
      warn.accept("gatun: the drawing uses " + missing + ", but names no such mesh or material.");
    }
    int errors = renderer.validationErrors();
    String text =
        "Drew %s frames on %s, the last with %s instances of state %s."
            .formatted(frames, renderer.deviceName(), fields.get("instances"), simulation.tick());
    return new Report(
        fields,
        text + (errors > 0 ? " Validation found " + errors + " errors." : ""),
        errors == 0 && frontend.game.failure().isEmpty());
  }
}
