package dev.gatun.host.profile;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.network.PredictionRadius;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "profile",
    description = "Show where a game's time and history go, while bots play it.",
    footer = {"", "Example: ./gatun profile swarm --entities 20000"})
public final class ProfileCommand extends Subcommand {

  @Mixin GameOptions options = new GameOptions();
  @Mixin PredictionRadius radius = new PredictionRadius();

  @Override
  protected Map<String, String> optionHelp() {
    return Map.of(
        "--ticks", "The timed frames, at least 16. The other figures take 541 more ticks.");
  }

  @Override
  public Integer call() {
    Usage.refuseIf(
        ModuleLayer.boot().findModule("jdk.jfr").isEmpty(),
        "profile needs Flight Recorder, which this Java lacks. Use a whole JDK, or package the game"
            + " with --add-modules jdk.jfr.");
    Usage.refuseIf(
        options.ticks < Profiler.MIN_FRAMES,
        "--ticks must be at least %d, to fill the history, not %d.",
        Profiler.MIN_FRAMES,
        options.ticks);
    AppBuilder builder = options.builder();
    // Lets the game refuse the options, without running a tick of the cold JVM that is timed.
    var _ = builder.schema();
    radius.requireGame(builder);
    Bot.Provider bots = options.bots(output);
    ProfileReport profile =
        output.withProgress(
            options.name,
            Profiler.ticks(options.ticks) + (radius.value().isPresent() ? options.ticks : 0),
            progress -> Profiler.run(builder, bots, options.ticks, radius.value(), progress));
    return output.print(profile.report());
  }
}
