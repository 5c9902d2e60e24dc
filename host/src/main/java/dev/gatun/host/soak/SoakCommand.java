package dev.gatun.host.soak;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.StopSignal;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "soak",
    description = {
      "Play matches with faults against one server over QUIC, for a given time.",
      "It fails on a desync, or if memory, file handles or threads grow."
    },
    footer = {"", "Example: ./gatun soak swarm --seconds 1200 --entities 200 --players 2"})
public final class SoakCommand extends Subcommand {
  private static final int MAX_SECONDS = 30 * 24 * 3600;

  /** All guests come from one address, and a port takes 128 of those, the crashed ones included. */
  private static final int MAX_GUESTS = 64;

  @Mixin GameOptions options = new GameOptions();

  @Option(names = "--seconds", description = "Begin no more matches after this long.")
  int seconds = 1200;

  @Option(
      names = "--modes",
      paramLabel = "MODE",
      split = ",",
      description =
          "One match runs for each: lockstep, rollback, server or replicated. Default: the first three.")
  List<String> modes = List.of("lockstep", "rollback", "server");

  public SoakCommand() {
    options.threads = 1;
    options.entities = 200;
  }

  @Override
  protected Map<String, String> optionHelp() {
    return Map.of(
        "--ticks",
        "Play each match for the time of so many ticks.",
        "--threads",
        "Threads for each world.",
        "--entities",
        "The size of each world.");
  }

  @Override
  public Integer call() throws IOException {
    Usage.require("--seconds", seconds, 0, MAX_SECONDS);
    Usage.require("--ticks", options.ticks, 1, MAX_SECONDS);
    Usage.refuseIf(
        modes.size() * (options.players + 1L) > MAX_GUESTS,
        "A soak has at most %d guests, and each match has its players and a spectator. Give fewer --modes or --players.",
        MAX_GUESTS);

    options.bots(output);
    Soak.Script script =
        new Soak.Script(
            modes.stream().map(NetworkMode::of).toList(),
            options,
            options::builder,
            length(options.builder()));
    try (StopSignal stop = new StopSignal(Long.MAX_VALUE, script.length().plusMinutes(1));
        Soak soak = new Soak(script)) {
      output.beginPlay();
      Report report = soak.run(Duration.ofSeconds(seconds), stop::hasCome, output::say);
      return stop.exitWith(output.print(report));
    }
  }

  private Duration length(AppBuilder game) {
    try (App app = game.build()) {
      return Duration.ofSeconds(options.ticks).dividedBy(app.settings().ticksPerSecond());
    }
  }
}
