package dev.gatun.host.screen;

import dev.gatun.frame.Quality;
import dev.gatun.frame.RenderSettings;
import dev.gatun.frame.SimulationSettings;
import dev.gatun.frame.Viewport;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.scene.Scene;
import dev.gatun.frame.scene.SceneText;
import dev.gatun.host.botmatch.BotMatch;
import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.cli.UsageException;
import dev.gatun.host.file.Destination;
import dev.gatun.host.file.FileOptions;
import dev.gatun.host.network.PeerEvent;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Game;
import dev.gatun.vulkan.GraphicsUnavailableException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The options that the player and the editor share, and what both do before and after their frames.
 */
final class ScreenOptions {
  private static final int MAX_LATENCY_MILLIS = 2000;

  @Option(
      names = "--scene",
      paramLabel = "FILE",
      description = "A scene's JSON file, or the name of a bundled one, such as orbit.")
  @Nullable String scene;

  @Option(
      names = "--frames",
      description = "End after this many frames. A window ignores --ticks unless it is given.")
  long frames = Long.MAX_VALUE;

  @Option(names = "--png", description = "Write the last frame.")
  @Nullable Path png;

  @Option(
      names = "--offscreen",
      description = "Open no window, and count each frame as a sixtieth of a second.")
  boolean offscreen;

  @Option(
      names = "--validate",
      description = "Check all use of Vulkan, and fail if it finds an error.")
  boolean validate;

  @Option(names = "--size", paramLabel = "WxH", description = "The picture's pixels.")
  String size = "1280x720";

  @Option(
      names = "--panel-scale",
      paramLabel = "FACTOR",
      description = "How large panels are, from 1 to 8. Default: the display's scale.")
  @Nullable Double panelScale;

  @Option(names = "--quality", paramLabel = "LEVEL", description = "low, medium, high or ultra.")
  String quality = "high";

  @Option(names = "--display", description = "Whose camera to show first.")
  int display;

  @Option(names = "--speed", paramLabel = "FACTOR", description = "How fast time passes.")
  double speed = 1;

  @Option(names = "--no-vsync", description = "Do not wait for the monitor.")
  boolean noVerticalSync;

  @Option(names = "--bot", description = "Let a bot play for you, as one does offscreen.")
  boolean bot;

  @Mixin FileOptions files = new FileOptions();

  // What prepare() makes of the options. Long.MAX_VALUE is no limit.
  String title = "";
  int width;
  int height;
  long lastTick;
  @Nullable Destination picture;

  /** The game, with its drawing and the scene. */
  Scene load(GameCatalog catalog, String game) {
    return Scene.load(
        scene == null ? SceneText.EMPTY : catalog.scene(scene),
        catalog.game(game),
        drawing -> {
          Optional<Drawing.Provider> provider = catalog.drawing(game);
          if (provider.isEmpty() && scene == null) {
            throw GameCatalog.missing(
                "how to draw \"" + game + "\". Write a Drawing.Provider", Drawing.Provider.class);
          }
          provider.ifPresent(found -> found.describe(drawing));
        });
  }

  /** Without {@code --ticks}, only a run that nothing else would end stops at {@code ticks}. */
  void prepare(Subcommand command, String game, long ticks) {
    String example = "1280x720, with sides of 1 to " + Viewport.MAX_PIXELS;
    Matcher sides = Usage.parse("--size", size, "([1-9]\\d{0,4})x([1-9]\\d{0,4})", example);
    width = Integer.parseInt(sides.group(1));
    height = Integer.parseInt(sides.group(2));
    Usage.refuseIf(
        Math.max(width, height) > Viewport.MAX_PIXELS,
        "--size must be like %s, not %s.",
        example,
        size);
    Usage.refuseIf(frames < 1, "--frames must be at least 1, not %d.", frames);
    Usage.refuseIf(
        panelScale != null && !(panelScale >= 1 && panelScale <= 8),
        "--panel-scale must be 1 to 8, not %s.",
        String.valueOf(panelScale));
    // Both refuse a bad value, before the work begins.
    var _ = settings();
    var _ = new SimulationSettings(0, speed);
    title = "gatun " + command.spec.name() + " " + game;
    boolean endsAtTick = command.isGiven("--ticks") || (offscreen && frames == Long.MAX_VALUE);
    lastTick = endsAtTick ? ticks : Long.MAX_VALUE;
    picture = files.output(command.spec, "--png");
  }

  RenderSettings settings() {
    Quality level = Usage.choice("--quality", quality, List.of(Quality.values()));
    return new RenderSettings(level, 1, !noVerticalSync);
  }

  /** Whether a bot plays for the person at the screen. */
  boolean botPlays() {
    return bot || offscreen;
  }

  /** One world for a latency of 0, and otherwise a client of a server in this process. */
  ShownGame open(
      Output output,
      GameOptions options,
      Game game,
      @Nullable Integer latencyMillis,
      int historyTicks) {
    AppBuilder builder = options.builder(game).stopwatch(System::nanoTime);
    if (Objects.equals(latencyMillis, 0)) {
      App app = builder.historyTicks(historyTicks).build();
      return new LocalGame(app, options.catalog().bots(options.name), botPlays());
    }
    Duration roundTrip =
        Usage.millis("--latency", Objects.requireNonNullElse(latencyMillis, 0), MAX_LATENCY_MILLIS);
    BotMatch.Plan match = BotMatch.Plan.againstServer(options, builder, roundTrip);
    ServeConfig server = match.host();
    server.botPlays = botPlays();
    server.lastTick = lastTick;
    server.onEvent =
        server.onEvent.andThen(
            event -> {
              if (event.type() == PeerEvent.Type.DESYNC) {
                output.say("gatun: " + event.text());
              }
            });
    return NetworkGame.against(match, latencyMillis == null);
  }

  /** Shows a player or an editor, prints how it went, and returns the exit status. */
  int show(Output output, Frontend frontend) {
    output.beginPlay();
    try {
      // Progress counts frames if they are limited, and otherwise ticks.
      Function<LongConsumer, Report> run =
          progress -> Screen.show(this, frontend, progress, output::say);
      long total = frames < Long.MAX_VALUE ? frames : lastTick;
      Report report = offscreen ? output.withProgress("drawing", total, run) : run.apply(_ -> {});
      sayFailure(output, frontend.game.failure());
      return output.print(report);
    } catch (GraphicsUnavailableException missing) {
      throw new UsageException(missing.getMessage(), missing);
    }
  }

  static void sayFailure(Output output, Optional<String> failure) {
    failure.ifPresent(reason -> output.say("gatun: the session closed: " + reason));
  }
}
