package dev.gatun.host.verify;

import dev.gatun.ecs.TickAbortedException;
import dev.gatun.host.cli.Failures;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.SchemaChangedException;
import dev.gatun.verify.CheckReport;
import dev.gatun.verify.Checker;
import dev.gatun.verify.Finding;
import dev.gatun.verify.Profile;
import dev.gatun.verify.SyncReport;
import dev.gatun.verify.SyncTest;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description = "Check a game's bytecode and baked schema, and run the sync test.",
    footer = {"", "Example: ./gatun verify swarm --numbers fixed --entities 20000"})
public final class VerifyCommand extends Subcommand {
  private static final int LEAST_SECONDS = 3;

  @Mixin GameOptions options = new GameOptions();

  @Option(
      names = "--profile",
      paramLabel = "NAME",
      description = "strict-float or fixed-only. Default: by the game and the number mode.")
  @Nullable String profile;

  @Option(
      names = "--distance",
      paramLabel = "TICKS",
      description = "How far each rollback goes: a number or a range. Default: 1-12.")
  String distance = "1-12";

  @Option(
      names = "--no-selective",
      description = "Do not also compare full reruns with selective resimulation.")
  boolean noSelective;

  @Override
  public Integer call() {
    Game game = options.catalog().game(options.name);
    AppBuilder builder = options.builder(game);
    Matcher range = Usage.parse("--distance", distance, "(\\d{1,9})(?:-(\\d{1,9}))?", "8 or 1-12");
    SyncTest test =
        SyncTest.of(builder)
            .compareSelective(!noSelective)
            .distance(
                Integer.parseInt(range.group(1)),
                Integer.parseInt(Objects.requireNonNullElse(range.group(2), range.group(1))));
    test.bots(options.bots(output));

    CheckReport code = check(game);
    Report report = new Report().text("code    " + code);
    SyncReport sync = null;
    boolean played = options.catalog().bots(options.name).isPresent();
    try {
      long ticks = ticks(builder);
      boolean baked =
          game.getClass().getResource("/META-INF/gatun/" + game.name() + ".schema") != null;
      report.put("schema", baked ? "matches" : "none");
      report.text(
          "schema  "
              + (baked ? "Matches the baked one." : "None is baked. See ./gatun bake --help."));
      sync =
          output.withProgress(options.name, ticks, progress -> test.progress(progress).run(ticks));
      report.text("sync    " + sync + (played ? "" : " Nobody played, so this shows little."));
    } catch (SchemaChangedException changed) {
      report.put("schema", changed.getMessage()).line("schema  {schema}");
    } catch (TickAbortedException aborted) {
      output.say(Failures.trace(aborted));
      report.text("sync    " + aborted.getMessage());
    }
    boolean ok = code.passed() && sync != null && sync.passed();
    report.put("ok", ok);
    report.put("ticks", sync == null ? 0 : sync.ticks());
    report.put("rollbacks", sync == null ? 0 : sync.rollbacks());
    report.put("selectiveRollbacks", sync == null ? 0 : sync.selectiveRollbacks());
    report.put("hash", sync == null ? null : Output.hex(sync.hash()));
    report.put("bots", played);
    report.put("profile", code.profile().toString());
    report.put("findings", code.findings().stream().map(Finding::toString).toList());
    report.put("fault", sync == null ? null : sync.fault());
    return output.print(report.require(ok));
  }

  /** A game with a high tick rate needs more than the usual ticks for anything to happen. */
  private long ticks(AppBuilder builder) {
    try (App app = builder.build()) {
      return isGiven("--ticks")
          ? options.ticks
          : Math.max(options.ticks, (long) LEAST_SECONDS * app.ticksPerSecond());
    }
  }

  private CheckReport check(Game game) {
    return profile == null
        ? Checker.check(game, options.numberMode())
        : Checker.check(game, Usage.choice("--profile", profile, List.of(Profile.values())));
  }
}
