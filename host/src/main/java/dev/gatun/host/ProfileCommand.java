package dev.gatun.host;

import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.profile.Profile;
import dev.gatun.host.profile.Profiler;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "profile",
    sortOptions = false,
    description = "Show where a game's time and history go, while bots play it.",
    modelTransformer = ProfileCommand.Wording.class,
    footer = {"", "Example: ./gatun profile swarm --entities 20000"})
final class ProfileCommand implements Callable<Integer> {
  @Spec CommandSpec spec = CommandSpec.create();

  @Mixin GameOptions options = new GameOptions();

  @Mixin Output output = new Output();

  /** Says what the shared options mean here. */
  static final class Wording implements CommandLine.IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      Usage.describe(
          command,
          "--ticks",
          "The timed frames, at least 16. The other figures take 541 more ticks. Default: 600.");
      return command;
    }
  }

  @Override
  public Integer call() {
    if (options.ticks < Profiler.MIN_FRAMES) {
      throw new IllegalArgumentException(
          "--ticks must be at least "
              + Profiler.MIN_FRAMES
              + ", to fill the history, not "
              + options.ticks
              + ".");
    }
    GameCatalog catalog = new GameCatalog(options.classPath);
    AppBuilder builder = options.builder(catalog.game(options.name));
    Bot.Provider bots = options.bots(catalog, spec);
    Profile profile =
        output.withProgress(
            options.name,
            Profiler.ticks(options.ticks),
            progress -> Profiler.run(builder, bots, options.ticks, progress));
    output.print(spec.commandLine().getOut(), profile.fields(), profile.text());
    return 0;
  }
}
