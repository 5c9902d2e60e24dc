package dev.gatun.host.network;

import dev.gatun.host.cli.Usage;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that has a command's players predict only around themselves. */
public final class PredictionRadius {
  private static final String OPTION = "--prediction-radius";

  @Option(
      names = OPTION,
      paramLabel = "R",
      description =
          "Predict only within R units of the player, or everywhere with \"off\". Default: off, or in play the game's own.")
  @Nullable String text;

  /** Whether the option was given, as a radius or as "off". */
  public boolean isGiven() {
    return text != null;
  }

  /** The radius, or none if the option is off or was left out. */
  public OptionalDouble value() {
    if (text == null || text.equalsIgnoreCase("off")) {
      return OptionalDouble.empty();
    }
    var _ = Usage.parse(OPTION, text, "\\d{1,30}(\\.\\d{1,30})?", "100, 12.5 or off");
    return OptionalDouble.of(Double.parseDouble(text));
  }

  /** Refuses a radius if {@code setting} predicts no whole world. */
  public void refuseIf(boolean wrong, String setting) {
    Usage.refuseIf(
        wrong && value().isPresent(),
        "%s has no meaning with %s. It is for peer rollback and server mode. Leave it out.",
        OPTION,
        setting);
  }

  /** Refuses a radius in a mode that has no use for it. */
  public void requireMode(NetworkMode mode) {
    refuseIf(mode == NetworkMode.LOCKSTEP || mode == NetworkMode.REPLICATED, "--mode " + mode);
  }

  /** Refuses a radius for a game that does not allow one. */
  public void requireGame(AppBuilder game) {
    if (value().isPresent()) {
      try (App app = game.build()) {
        Usage.refuseIf(
            !app.predictionAreas().canFollow(),
            "%s does not say what may be left unpredicted and where its players are. Call"
                + " predictNearby and playerEntity in its rules, or leave out %s.",
            app.settings().game(),
            OPTION);
      }
    }
  }

  /** Gives the radius to every peer that is made from {@code config}. */
  public void applyTo(PeerConfig config) {
    value()
        .ifPresent(
            radius ->
                config.matchOptions =
                    config.matchOptions.andThen(session -> session.predictionRadius(radius)));
  }
}
