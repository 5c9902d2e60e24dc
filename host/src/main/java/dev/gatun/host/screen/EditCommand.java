package dev.gatun.host.screen;

import dev.gatun.frame.scene.Scene;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "edit",
    description =
        "Look into a running game: pause, step, scrub through history and inspect entities.",
    footer = {"", "Example: ./gatun edit outpost"})
public final class EditCommand extends Subcommand {
  @Mixin GameOptions options = new GameOptions();
  @Mixin ScreenOptions screen = new ScreenOptions();

  @Option(
      names = "--history",
      paramLabel = "TICKS",
      description = "How many states the timeline keeps.")
  int historyTicks = 300;

  @Option(
      names = "--latency",
      paramLabel = "MS",
      description =
          "Be a client of a server this far away, there and back. The timeline then cannot be moved.")
  int latencyMillis;

  @Override
  public Integer call() {
    screen.prepare(this, options.name, options.ticks);
    Scene scene = screen.load(options.catalog(), options.name);
    try (ShownGame game = screen.open(output, options, scene.game(), latencyMillis, historyTicks)) {
      return screen.show(output, new Editor(game, scene::drawing));
    }
  }
}
