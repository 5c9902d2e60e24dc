package dev.gatun.host.screen;

import dev.gatun.frame.scene.Scene;
import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "edit",
    sortOptions = false,
    description =
        "Look into a running game: pause, step, scrub through history and inspect entities.",
    footer = {"", "Example: ./gatun edit outpost"})
public final class EditCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();
  @Mixin GameOptions options = new GameOptions();
  @Mixin ScreenOptions screen = new ScreenOptions();

  @Option(
      names = "--history",
      paramLabel = "TICKS",
      description = "How many states the timeline keeps. Default: 300.")
  int historyTicks = 300;

  @Option(
      names = "--latency",
      paramLabel = "MS",
      description =
          "Be a client of a server this far away, there and back. The timeline then cannot be moved. Default: 0.")
  int latencyMillis;

  @Mixin Output output = new Output();

  @Override
  public Integer call() {
    Screen.Plan plan = screen.plan(spec, options.name, options.ticks);
    GameCatalog catalog = new GameCatalog(options.classPath);
    Scene scene = screen.load(catalog, options.name);
    try (ShownGame session =
        screen.open(options.builder(scene.game()), catalog, options, latencyMillis, historyTicks)) {
      return ScreenOptions.show(spec, output, plan, new Editor(session, scene.drawing(0)));
    }
  }
}
