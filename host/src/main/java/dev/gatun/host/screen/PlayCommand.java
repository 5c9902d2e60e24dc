package dev.gatun.host.screen;

import dev.gatun.frame.scene.Scene;
import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "play",
    sortOptions = false,
    description = "Play a game against bots, in a window.",
    footer = {"", "Example: ./gatun play swarm --entities 20000"})
public final class PlayCommand implements Callable<Integer> {
  /** Enough to blend poses that change only every so many ticks. */
  private static final int HISTORY_TICKS = 34;

  @Spec CommandSpec spec = CommandSpec.create();
  @Mixin GameOptions options = new GameOptions();
  @Mixin ScreenOptions screen = new ScreenOptions();

  @Option(
      names = "--latency",
      paramLabel = "MS",
      description =
          "The round trip to the bots' server, which causes rollbacks. 0 runs one world alone. Default: four ticks.")
  @Nullable Integer latencyMillis;

  @Mixin Output output = new Output();

  @Override
  public Integer call() {
    Screen.Plan plan = screen.plan(spec, options.name, options.ticks);
    GameCatalog catalog = new GameCatalog(options.classPath);
    Scene scene = screen.load(catalog, options.name);
    try (ShownGame session =
        screen.open(
            options.builder(scene.game()), catalog, options, latencyMillis, HISTORY_TICKS)) {
      return ScreenOptions.show(spec, output, plan, new Player(session, scene.drawing(0)));
    }
  }
}
