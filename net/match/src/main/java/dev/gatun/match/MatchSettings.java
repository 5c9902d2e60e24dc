package dev.gatun.match;

import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.match.session.Offers;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.engine.MatchOptions;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * What all peers agree on before a match starts. The host chooses it. Immutable.
 *
 * @param game the game's name
 * @param mode how commands are agreed
 * @param players the number of seats, taken or not: up to 8 with peer rollback, and otherwise 32
 * @param seed the world's seed
 * @param entities the size of the world, or -1 for the game's own
 * @param numbers the arithmetic of reals
 * @param options what else the game needs, which it reads by {@code Rules.option}: up to 64 pairs
 *     of 256 bytes each
 */
public record MatchSettings(
    String game,
    Mode mode,
    int players,
    long seed,
    int entities,
    Numbers.Mode numbers,
    Map<String, String> options) {
  /** The most seats in any mode. */
  public static final int MAX_PLAYERS = 32;

  private static final int MAX_ROLLBACK_PLAYERS = 8;

  /** Checks the limits. */
  public MatchSettings {
    Objects.requireNonNull(numbers, "numbers");
    int most =
        Objects.requireNonNull(mode, "mode") == Mode.ROLLBACK ? MAX_ROLLBACK_PLAYERS : MAX_PLAYERS;
    if (players < 1 || players > most) {
      throw new IllegalArgumentException(
          "A match in mode " + mode + " has 1 to " + most + " players, not " + players + ".");
    }
    Ranges.atLeast("entities", entities, -1);
    Ranges.requireBytes("A game's name", game, Offers.MAX_TEXT_BYTES);
    options = MatchOptions.copyOf(options);
  }

  /** Settings with seed 0, the game's own size, floats and no options. */
  public static MatchSettings of(String game, Mode mode, int players) {
    return new MatchSettings(game, mode, players, 0, -1, Numbers.Mode.FLOAT, Map.of());
  }

  /** The same for another number of players, as in a rematch for those who are here. */
  public MatchSettings withPlayers(int players) {
    return new MatchSettings(game, mode, players, seed, entities, numbers, options);
  }

  /** The same with another seed. */
  public MatchSettings withSeed(long seed) {
    return new MatchSettings(game, mode, players, seed, entities, numbers, options);
  }

  /** The same with another size of world. */
  public MatchSettings withEntities(int entities) {
    return new MatchSettings(game, mode, players, seed, entities, numbers, options);
  }

  /** The same with another arithmetic. */
  public MatchSettings withNumbers(Numbers.Mode numbers) {
    return new MatchSettings(game, mode, players, seed, entities, numbers, options);
  }

  /** The same with one more option. */
  public MatchSettings withOption(String name, String value) {
    Map<String, String> more = new TreeMap<>(options);
    more.put(name, value);
    return new MatchSettings(game, mode, players, seed, entities, numbers, more);
  }

  /**
   * A copy of {@code builder} with the seed, players, size, options and arithmetic of these
   * settings.
   */
  public AppBuilder configure(AppBuilder builder) {
    AppBuilder copy =
        builder
            .copy()
            .seed(seed)
            .players(players)
            .options(options)
            .numbers(numbers == Numbers.Mode.FLOAT ? Numbers.floats() : Numbers.fixed());
    return entities < 0 ? copy : copy.entities(entities);
  }
}
