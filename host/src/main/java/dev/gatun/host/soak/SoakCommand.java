package dev.gatun.host.soak;

import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.StopSignal;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.network.MatchOptions;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "soak",
    sortOptions = false,
    modelTransformer = SoakCommand.Wording.class,
    description = {
      "Play matches with faults against one server over QUIC, for a given time.",
      "It fails on a desync, or if memory, file handles or threads grow."
    },
    footer = {"", "Example: ./gatun soak swarm --seconds 1200 --entities 200 --players 2"})
public final class SoakCommand implements Callable<Integer> {
  private static final int MAX_SECONDS = 30 * 24 * 3600;

  /** All guests come from one address, and a port takes 128 of those, the crashed ones included. */
  private static final int MAX_GUESTS = 64;

  @Spec CommandSpec spec = CommandSpec.create();
  @Mixin GameOptions options = new GameOptions();

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "Begin no more matches after this long. Default: 1200.")
  int seconds = 1200;

  @Option(
      names = "--modes",
      paramLabel = "MODE",
      split = ",",
      description =
          "One match runs for each: lockstep, rollback, server or replicated. Default: the first three.")
  List<String> modes = List.of("lockstep", "rollback", "server");

  @Mixin Output output = new Output();

  /** Says what the shared options mean here. */
  static final class Wording implements CommandLine.IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      Usage.describe(
          command, "--ticks", "Play each match for the time of so many ticks. Default: 600.");
      Usage.describe(command, "--threads", "Threads for each world. Default: 1.");
      Usage.describe(command, "--entities", "The size of each world. Default: 200.");
      return command;
    }
  }

  @Override
  public Integer call() throws IOException {
    Usage.require("--seconds", seconds, 0, MAX_SECONDS);
    Usage.require("--ticks", options.ticks, 1, MAX_SECONDS);
    if (modes.size() * (options.players + 1L) > MAX_GUESTS) {
      throw new IllegalArgumentException(
          "A soak has at most "
              + MAX_GUESTS
              + " guests, and each match has its players and a spectator. Give fewer --modes or --players.");
    }
    if (!spec.commandLine().getParseResult().hasMatchedOption("--threads")) {
      options.threads = 1;
    }
    if (options.entities == null) {
      options.entities = 200;
    }
    GameCatalog catalog = new GameCatalog(options.classPath);
    Supplier<AppBuilder> games = () -> options.builder(catalog.game(options.name));
    Optional<Bot.Provider> bots = Optional.of(options.bots(catalog, spec));
    List<Contest> matches =
        modes.stream().map(mode -> contest(mode, catalog, games, bots)).toList();
    Soak.Script script = new Soak.Script(matches, games, length(games.get()), options.seed);
    PrintWriter err = spec.commandLine().getErr();
    try (StopSignal interruption = new StopSignal(Long.MAX_VALUE, script.length().plusMinutes(1));
        Soak soak = new Soak(script)) {
      SoakReport report =
          soak.run(
              Duration.ofSeconds(seconds),
              interruption::hasCome,
              line -> {
                err.println(line);
                err.flush();
              });
      output.print(spec.commandLine().getOut(), report.fields(), report.text());
      return interruption.exitWith(report.passed() ? 0 : Output.CHECK_FAILED);
    }
  }

  private Contest contest(
      String mode, GameCatalog catalog, Supplier<AppBuilder> games, Optional<Bot.Provider> bots) {
    MatchOptions match = new MatchOptions();
    match.mode = mode;
    return match.isReplicated()
        ? new ReplicatedContest(options.players, games, catalog.replication(options.name), bots)
        : new SessionContest(match.settings(options), games, bots);
  }

  private Duration length(AppBuilder game) {
    try (App app = game.build()) {
      return Duration.ofSeconds(options.ticks).dividedBy(app.settings().ticksPerSecond());
    }
  }
}
