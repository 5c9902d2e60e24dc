package dev.gatun.match;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import java.util.Collections;
import java.util.List;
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
 * @param options what else the game needs, such as a map's name: up to 64 pairs of 256 bytes each
 */
public record MatchSettings(
    String game,
    Mode mode,
    int players,
    long seed,
    int entities,
    Numbers.Mode numbers,
    Map<String, String> options) {
  static final int MAX_PLAYERS = 32;

  private static final int MAX_ROLLBACK_PLAYERS = 8;
  private static final int MAX_OPTIONS = 64;
  private static final int MAX_TEXT_BYTES = 256;
  private static final List<Mode> MODES = List.of(Mode.values());
  private static final List<Numbers.Mode> NUMBERS = List.of(Numbers.Mode.values());

  /** Checks the limits. */
  public MatchSettings {
    Objects.requireNonNull(numbers, "numbers");
    int most =
        Objects.requireNonNull(mode, "mode") == Mode.ROLLBACK ? MAX_ROLLBACK_PLAYERS : MAX_PLAYERS;
    if (players < 1 || players > most) {
      throw new IllegalArgumentException(
          "A match in mode " + mode + " has 1 to " + most + " players, not " + players + ".");
    }
    if (entities < -1 || options.size() > MAX_OPTIONS) {
      throw new IllegalArgumentException(
          "entities must be -1 or more, and there are at most " + MAX_OPTIONS + " options.");
    }
    Texts.require("A game's name", game, MAX_TEXT_BYTES);
    options = Collections.unmodifiableMap(new TreeMap<>(options));
    options.forEach((name, value) -> Texts.require("An option", name + value, MAX_TEXT_BYTES));
  }

  /** Settings with seed 0, the game's own size, floats and no options. */
  public static MatchSettings of(String game, Mode mode, int players) {
    return new MatchSettings(game, mode, players, 0, -1, Numbers.Mode.FLOAT, Map.of());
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

  /** A copy of {@code builder} with the seed, players, size and arithmetic of these settings. */
  public AppBuilder configure(AppBuilder builder) {
    AppBuilder copy =
        builder
            .copy()
            .seed(seed)
            .players(players)
            .numbers(numbers == Numbers.Mode.FLOAT ? Numbers.floats() : Numbers.fixed());
    return entities < 0 ? copy : copy.entities(entities);
  }

  Packet write(Packet packet) {
    packet.put(game).put(MODES.indexOf(mode)).put(players).putLong(seed).put(entities + 1L);
    packet.put(NUMBERS.indexOf(numbers)).put(options.size());
    options.forEach((name, value) -> packet.put(name).put(value));
    return packet;
  }

  static MatchSettings read(Packet packet) {
    String game = Texts.printable(packet.text(MAX_TEXT_BYTES));
    Mode mode = MODES.get(packet.upTo(MODES.size() - 1));
    int players = packet.upTo(MAX_PLAYERS);
    long seed = packet.getLong();
    int entities = packet.upTo(Integer.MAX_VALUE) - 1;
    Numbers.Mode numbers = NUMBERS.get(packet.upTo(NUMBERS.size() - 1));
    Map<String, String> options = new TreeMap<>();
    for (int count = packet.upTo(MAX_OPTIONS); count > 0; count--) {
      options.put(packet.text(MAX_TEXT_BYTES), packet.text(MAX_TEXT_BYTES));
    }
    try {
      return new MatchSettings(game, mode, players, seed, entities, numbers, options);
    } catch (IllegalArgumentException impossible) {
      throw new Malformed("impossible settings: " + impossible.getMessage());
    }
  }
}
