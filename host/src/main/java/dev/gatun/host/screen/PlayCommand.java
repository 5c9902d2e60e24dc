package dev.gatun.host.screen;

import dev.gatun.frame.scene.Scene;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.network.PredictionRadius;
import dev.gatun.match.Match;
import java.util.Objects;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "play",
    description = "Play a game against bots, in a window.",
    footer = {"", "Example: ./gatun play swarm --entities 20000"})
public final class PlayCommand extends Subcommand {
  /** Enough to blend poses that change only every so many ticks. */
  private static final int HISTORY_TICKS = 34;

  @Mixin GameOptions options = new GameOptions();
  @Mixin ScreenOptions screen = new ScreenOptions();
  @Mixin PredictionRadius radius = new PredictionRadius();

  @Option(
      names = "--latency",
      paramLabel = "MS",
      description =
          "The round trip to the bots' server, which causes rollbacks. 0 runs one world alone. Default: four ticks.")
  @Nullable Integer latencyMillis;

  @Override
  public Integer call() {
    screen.prepare(this, options.name, options.ticks);
    Scene scene = screen.load(options.catalog(), options.name);
    radius.refuseIf(Objects.equals(latencyMillis, 0), "--latency 0, which predicts nothing");
    radius.requireGame(options.builder(scene.game()));
    try (ShownGame game =
        screen.open(output, options, scene.game(), latencyMillis, HISTORY_TICKS)) {
      if (game.simulation() instanceof Match match) {
        followPlayer(match, game.player(), scene);
      }
      return screen.show(output, new Player(game, scene::drawing));
    }
  }

  private void followPlayer(Match match, int player, Scene scene) {
    OptionalDouble chosen =
        radius.isGiven() ? radius.value() : scene.drawing(player).predictionRadiusIn(match.view());
    chosen.ifPresent(units -> match.predictionAreas().follow(player, player, units));
  }
}
