package dev.gatun.host.cli;

import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Game;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of every command that runs a game. */
public final class GameOptions {
  @Parameters(
      arity = "0..1",
      paramLabel = "GAME",
      defaultValue = "${sys:gatun.game:-swarm}",
      description = "The game's name. Default: ${DEFAULT-VALUE}.")
  public String name = "swarm";

  @Option(
      names = "--class-path",
      paramLabel = "PATH",
      description = "Jars and folders with games of your own.")
  public String classPath = "";

  @Option(
      names = "--entities",
      paramLabel = "N",
      description = "The size of the world. Default: the game's own.")
  public @Nullable Integer entities;

  @Option(names = "--ticks", paramLabel = "N", description = "End at this state. Default: 600.")
  public long ticks = 600;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Seeds the world and the bots. Default: 1.")
  public long seed = 1;

  @Option(names = "--players", paramLabel = "N", description = "The number of players. Default: 4.")
  public int players = 4;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads for each world. Default: one per core, up to 4.")
  public int threads = Math.min(4, Runtime.getRuntime().availableProcessors());

  @Option(
      names = "--numbers",
      paramLabel = "MODE",
      description = "float or fixed (Q16.16). Default: float.")
  public String numbers = "float";

  @Option(
      names = "--kernels",
      paramLabel = "KIND",
      description = "vector or scalar. Default: vector.")
  public String kernels = "vector";

  /** The game's bots or, with a warning, some that do nothing. */
  public Bot.Provider bots(GameCatalog catalog, CommandSpec command) {
    return catalog
        .bots(name)
        .orElseGet(
            () -> {
              command
                  .commandLine()
                  .getErr()
                  .println(
                      "gatun: no Bot.Provider has game() \""
                          + name
                          + "\", so nobody plays. Name yours in the file 'META-INF/services/"
                          + Bot.Provider.class.getName()
                          + "', and quote that name in a shell.");
              return new Idlers(name);
            });
  }

  private record Idlers(String game) implements Bot.Provider {
    @Override
    public Bot create(int player, long seed) {
      return (_, _, _) -> {};
    }
  }

  public Numbers numberMode() {
    return switch (numbers) {
      case "float" -> Numbers.floats();
      case "fixed" -> Numbers.fixed();
      default ->
          throw new IllegalArgumentException(
              "--numbers must be float or fixed, not " + numbers + ".");
    };
  }

  public AppBuilder builder(Game game) {
    if (ticks < 0 || ticks > NetworkId.MAX_TICK) {
      throw new IllegalArgumentException(
          "--ticks must be 0 to " + NetworkId.MAX_TICK + ", not " + ticks + ".");
    }
    AppBuilder builder =
        App.builder(game).numbers(numberMode()).seed(seed).players(players).threads(threads);
    if (entities != null) {
      builder.entities(entities);
    }
    return switch (kernels) {
      case "vector" -> builder;
      case "scalar" -> builder.scalarKernels();
      default ->
          throw new IllegalArgumentException(
              "--kernels must be vector or scalar, not " + kernels + ".");
    };
  }
}
