package dev.gatun.host.screen;

import dev.gatun.frame.FrameExchange;
import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Key;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.UsageException;
import dev.gatun.replay.file.OutputFile;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.vulkan.Picture;
import dev.gatun.vulkan.Renderer;
import dev.gatun.vulkan.Window;
import dev.gatun.vulkan.panel.Panels;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The window's loop: it polls events, has the {@link GameThread} compose a frame, and draws it. */
final class Screen {
  private static final long TITLE_EVERY_NANOS = 200_000_000;

  /** The window answers its desktop this often while a frame is slow to come. */
  private static final long POLL_EVERY_NANOS = 50_000_000;

  private final ScreenOptions options;
  private final Frontend frontend;
  private final Devices polled = new Devices();

  private long frames;
  private long titledNanos;
  private boolean leaving;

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
    Drawing first = frontend.drawing;
    try (GameThread game = new GameThread(frontend, options, System::nanoTime)) {
      // Models can take seconds to read, so the game is already running.
      frontend.loadMeshes(first);
      return new Screen(options, frontend).show(game, progress, warn);
    } finally {
      frontend.body.close();
    }
  }

  private Report show(GameThread game, LongConsumer progress, Consumer<String> warn) {
    try (Window window =
        options.offscreen
            ? null
            : Window.open(options.title, options.width, options.height, polled)) {
      Renderer renderer =
          window == null
              ? Renderer.offscreen(options.validate)
              : Renderer.in(window, options.validate);
      // The game stops first, since it writes to the memory of the other two.
      try (renderer;
          Panels panels = new Panels();
          game) {
        loop(window, renderer, panels, game, progress);
        writePng(renderer);
      }
      return report(renderer, warn);
    }
  }

  private void loop(
      @Nullable Window window,
      Renderer renderer,
      Panels panels,
      GameThread game,
      LongConsumer progress) {
    FrameExchange<GameThread.Frame> exchange = renderer.exchange(GameThread.Frame::new);
    do {
      // Waiting for the GPU now, and not after composing, keeps the input fresh.
      renderer.nextBuffer();
      poll(window, game);
      int width = window == null ? options.width : window.width();
      int height = window == null ? options.height : window.height();
      double scale =
          Objects.requireNonNullElse(options.panelScale, window == null ? 1 : window.scale());
      game.request(new GameThread.Request(exchange, panels, width, height, scale));
      while (!game.awaitAnswer(POLL_EVERY_NANOS)) {
        poll(window, game);
      }
      GameThread.Frame frame = Objects.requireNonNull(renderer.take(exchange, _ -> {}));
      if (window != null) {
        window.verticalSync(frame.view.settings().verticalSync());
        window.capturePointer(frame.capturesPointer);
        updateTitle(window, frame);
      }
      frames++;
      progress.accept(options.frames < Long.MAX_VALUE ? frames : frame.tick);
      leaving |= frames >= options.frames || frame.endsGame;
      if (window == null || !window.isMinimised() || frames == 1) {
        renderer.draw(frame.view, frame.overlay, frame.width, frame.height);
      }
    } while (!leaving);
  }

  private void poll(@Nullable Window window, GameThread game) {
    if (window != null) {
      leaving |= !window.poll() || polled.wasPressed(Key.ESCAPE);
      game.send(polled);
    }
  }

  private void updateTitle(Window window, GameThread.Frame frame) {
    if (frames == 0 || System.nanoTime() - titledNanos > TITLE_EVERY_NANOS) {
      titledNanos = System.nanoTime();
      window.title(
          options.title
              + ": state "
              + frame.tick
              + (frame.paused ? ", paused" : "")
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
    // A state that was predicted only in areas has no hash.
    long whole = Math.min(simulation().tick(), EngineHistory.of(simulation()).firstPartialTick());
    report.put("hashedTick", whole);
    report.put("hash", Output.hex(simulation().history().hash(whole)));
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
