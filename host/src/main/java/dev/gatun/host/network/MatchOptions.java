package dev.gatun.host.network;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Mode;
import java.time.Duration;
import picocli.CommandLine.Option;

/**
 * What {@code match} and {@code serve} share: the choice of a mode, and the settings that follow.
 */
public final class MatchOptions {
  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "lockstep, rollback, server or replicated. Default: server.")
  public String mode = "server";

  public boolean isReplicated() {
    return mode.equals("replicated");
  }

  /** For every mode but the replicated one. */
  public MatchSettings settings(GameOptions game) {
    Mode chosen =
        switch (mode) {
          case "lockstep" -> Mode.LOCKSTEP;
          case "rollback" -> Mode.ROLLBACK;
          case "server" -> Mode.SERVER;
          default ->
              throw new IllegalArgumentException(
                  "--mode must be lockstep, rollback, server or replicated, not " + mode + ".");
        };
    return MatchSettings.of(game.name, chosen, game.players)
        .withSeed(game.seed)
        .withEntities(game.entities == null ? -1 : game.entities)
        .withNumbers(game.numberMode().mode());
  }

  public static Duration millis(String option, int value, int most) {
    if (value < 0 || value > most) {
      throw new IllegalArgumentException(option + " must be 0 to " + most + ", not " + value + ".");
    }
    return Duration.ofMillis(value);
  }
}
