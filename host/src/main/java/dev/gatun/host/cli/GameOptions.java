package dev.gatun.host.cli;

import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Mode;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Game;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of every command that starts a game of the user's choice. */
public final class GameOptions extends CatalogOptions {
  @Parameters(
      arity = "0..1",
      paramLabel = "GAME",
      defaultValue = "${sys:gatun.game:-swarm}",
      description = "The game's name. Default: ${DEFAULT-VALUE}.")
  public String name = "swarm";

  @Option(names = "--entities", description = "The size of the world. Default: the game's own.")
  public @Nullable Integer entities;

  @Option(
      names = "--option",
      paramLabel = "NAME=VALUE",
      description = "An option of the game's own, such as a stage. It may be repeated.")
  public @Nullable Map<String, String> gameOptions;

  @Option(names = "--ticks", description = "End at this state.")
  public long ticks = 600;

  @Option(names = "--seed", description = "Seeds the world and the bots.")
  public long seed = 1;

  @Option(names = "--players", description = "The number of players.")
  public int players = 4;

  @Option(names = "--numbers", paramLabel = "MODE", description = "float or fixed (Q16.16).")
  public String numbers = "float";

  @Option(names = "--kernels", paramLabel = "KIND", description = "vector or scalar.")
  public String kernels = "vector";

  private volatile boolean gameOptionsChecked;

  /** The same options, for a caller that varies them. */
  public GameOptions copy() {
    GameOptions copy = new GameOptions();
    copy.catalog = catalog();
    copy.classPath = classPath;
    copy.threads = threads;
    copy.name = name;
    copy.entities = entities;
    copy.gameOptions = gameOptions;
    copy.gameOptionsChecked = gameOptionsChecked;
    copy.ticks = ticks;
    copy.seed = seed;
    copy.players = players;
    copy.numbers = numbers;
    copy.kernels = kernels;
    return copy;
  }

  /** The game's bots or, with a warning, some that do nothing. */
  public Bot.Provider bots(Output output) {
    Optional<Bot.Provider> bots = catalog().bots(catalog().game(name).name());
    if (bots.isEmpty()) {
      output.say(
          Report.format(
              "gatun: no Bot.Provider has game() \"%s\", so nobody plays. Name yours in the file"
                  + " 'META-INF/services/%s', and quote that name in a shell.",
              name, Bot.Provider.class.getName()));
    }
    return bots.orElse(new IdleBots(name));
  }

  private record IdleBots(String game) implements Bot.Provider {
    @Override
    public Bot create(int player, long seed) {
      return (_, _, _) -> {};
    }
  }

  /** The arithmetic of reals. */
  public Numbers numberMode() {
    return Usage.choice("--numbers", numbers, List.of("float", "fixed")).equals("float")
        ? Numbers.floats()
        : Numbers.fixed();
  }

  /** The settings of a match with these options. */
  public MatchSettings matchSettings(Mode mode, int players) {
    return new MatchSettings(
        name,
        mode,
        players,
        seed,
        Objects.requireNonNullElse(entities, -1),
        numberMode().mode(),
        Objects.requireNonNullElse(gameOptions, Map.of()));
  }

  /** A builder with these options, for a new object of the game. */
  public AppBuilder builder() {
    return builder(catalog().game(name));
  }

  /** The same for a game that the caller has loaded. */
  public AppBuilder builder(Game game) {
    Usage.require("--ticks", ticks, 0, NetworkId.MAX_TICK);
    AppBuilder builder =
        App.builder(game).numbers(numberMode()).seed(seed).players(players).threads(threads);
    builder.options(Objects.requireNonNullElse(gameOptions, Map.of()));
    if (entities != null) {
      builder.entities(entities);
    }
    refuseUnreadOptions(builder);
    return Usage.choice("--kernels", kernels, List.of("vector", "scalar")).equals("vector")
        ? builder
        : builder.scalarKernels();
  }

  /** A misspelt option would otherwise give the usual match, with no word of it. */
  private void refuseUnreadOptions(AppBuilder builder) {
    if (gameOptions != null && !gameOptionsChecked) {
      List<String> read = builder.optionNames();
      for (String given : gameOptions.keySet()) {
        Usage.refuseIf(
            !read.contains(given),
            "%s reads no option \"%s\". %s",
            name,
            given,
            read.isEmpty() ? "Leave out --option." : "Name one of " + read + ".");
      }
      gameOptionsChecked = true;
    }
  }
}
