package dev.gatun.host.screen;

import dev.gatun.frame.Quality;
import dev.gatun.frame.RenderSettings;
import dev.gatun.frame.SimulationSettings;
import dev.gatun.frame.Viewport;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.scene.Scene;
import dev.gatun.frame.scene.SceneText;
import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.host.file.FileOptions;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.vulkan.GraphicsUnavailableException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/**
 * The options that the player and the editor share, and what both do before and after their frames.
 */
final class ScreenOptions {
  private static final int MAX_LATENCY_MILLIS = 2000;
  private static final Pattern SIZE = Pattern.compile("([1-9]\\d{0,4})x([1-9]\\d{0,4})");

  @Option(
      names = "--scene",
      paramLabel = "FILE",
      description = "A scene's JSON file, or the name of a bundled one, such as orbit.")
  @Nullable String scene;

  @Option(
      names = "--frames",
      paramLabel = "N",
      description = "End after this many frames. A window ignores --ticks unless it is given.")
  @Nullable Long frames;

  @Option(names = "--png", paramLabel = "FILE", description = "Write the last frame.")
  @Nullable Path png;

  @Option(
      names = "--offscreen",
      description = "Open no window, and count each frame as a sixtieth of a second.")
  boolean offscreen;

  @Option(
      names = "--validate",
      description = "Check all use of Vulkan, and fail if it finds an error.")
  boolean validate;

  @Option(
      names = "--size",
      paramLabel = "WxH",
      description = "The picture's pixels. Default: 1280x720.")
  String size = "1280x720";

  @Option(
      names = "--quality",
      paramLabel = "LEVEL",
      description = "low, medium, high or ultra. Default: high.")
  String quality = "high";

  @Option(
      names = "--display",
      paramLabel = "N",
      description = "Whose camera to show first. Default: 0.")
  int display;

  @Option(
      names = "--speed",
      paramLabel = "FACTOR",
      description = "How fast time passes. Default: 1.")
  double speed = 1;

  @Option(names = "--no-vsync", description = "Do not wait for the monitor.")
  boolean noVerticalSync;

  @Option(names = "--bot", description = "Let a bot play for you, as one does offscreen.")
  boolean bot;

  @Mixin FileOptions files = new FileOptions();

  /** The game, with its drawing and the scene. */
  Scene load(GameCatalog catalog, String game) {
    return Scene.load(
        scene == null ? SceneText.EMPTY : catalog.scene(scene),
        catalog.game(game),
        drawing -> {
          Optional<Drawing.Provider> provider = catalog.drawing(game);
          if (provider.isEmpty() && scene == null) {
            throw new IllegalArgumentException(
                "Nothing says how to draw \""
                    + game
                    + "\". Write a Drawing.Provider for it, and name its class in META-INF/services/"
                    + Drawing.Provider.class.getName()
                    + ".");
          }
          provider.ifPresent(found -> found.describe(drawing));
        });
  }

  /** Without {@code --ticks}, only a run that nothing else would end stops at {@code ticks}. */
  Screen.Plan plan(CommandSpec spec, String game, long ticks) {
    Matcher sides = SIZE.matcher(size);
    if (!sides.matches()
        || Math.max(Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2)))
            > Viewport.MAX_PIXELS) {
      throw new IllegalArgumentException(
          "--size must be like 1280x720, with sides of 1 to "
              + Viewport.MAX_PIXELS
              + ", not "
              + size
              + ".");
    }
    if (frames != null && frames < 1) {
      throw new IllegalArgumentException("--frames must be at least 1, not " + frames + ".");
    }
    Quality level =
        Stream.of(Quality.values())
            .filter(each -> each.name().equalsIgnoreCase(quality))
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "--quality must be low, medium, high or ultra, not " + quality + "."));
    boolean endsAtTick =
        spec.commandLine().getParseResult().hasMatchedOption("--ticks")
            || (offscreen && frames == null);
    return new Screen.Plan(
        "gatun " + spec.name() + " " + game,
        Integer.parseInt(sides.group(1)),
        Integer.parseInt(sides.group(2)),
        offscreen,
        validate,
        frames == null ? Long.MAX_VALUE : frames,
        endsAtTick ? ticks : Long.MAX_VALUE,
        files.output(spec, "--png"),
        display,
        new SimulationSettings(0, speed).speed(),
        new RenderSettings(level, 1, !noVerticalSync));
  }

  /**
   * One world for a latency of 0, and otherwise a client of a server in this process. Null is a few
   * ticks.
   */
  ShownGame open(
      AppBuilder builder,
      GameCatalog catalog,
      GameOptions game,
      @Nullable Integer latencyMillis,
      int historyTicks) {
    if (latencyMillis != null && (latencyMillis < 0 || latencyMillis > MAX_LATENCY_MILLIS)) {
      throw new IllegalArgumentException(
          "--latency must be 0 to " + MAX_LATENCY_MILLIS + ", not " + latencyMillis + ".");
    }
    Seats seats = Seats.of(catalog.bots(game.name), game.players, game.seed, bot || offscreen);
    builder.stopwatch(System::nanoTime);
    return Objects.equals(latencyMillis, 0)
        ? new LocalGame(builder.historyTicks(historyTicks).build(), seats)
        : new RemoteSession(
            builder, seats, latencyMillis == null ? null : Duration.ofMillis(latencyMillis));
  }

  /** Shows a host, prints how it went, and returns the exit status. */
  static int show(CommandSpec spec, Output output, Screen.Plan plan, Frontend host) {
    PrintWriter err = spec.commandLine().getErr();
    try {
      Screen.Report report =
          plan.offscreen()
              ? output.withProgress(
                  "drawing", plan.progressTotal(), progress -> Screen.show(plan, host, progress))
              : Screen.show(plan, host, _ -> {});
      report.validationMessages().forEach(err::println);
      if (!report.missingAssets().isEmpty()) {
        err.println(
            "gatun: the drawing uses "
                + report.missingAssets()
                + ", but names no such mesh or material.");
      }
      output.print(spec.commandLine().getOut(), report.fields(), report.text());
      return report.validationErrors() == 0 ? 0 : Output.CHECK_FAILED;
    } catch (GraphicsUnavailableException missing) {
      throw new IllegalArgumentException(missing.getMessage(), missing);
    }
  }
}
