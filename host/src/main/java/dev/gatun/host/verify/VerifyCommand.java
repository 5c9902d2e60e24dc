package dev.gatun.host.verify;

import dev.gatun.ecs.TickAbortedException;
import dev.gatun.host.cli.Failures;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Mode;
import dev.gatun.match.Session;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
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
    description = "Check a game's bytecode and baked schema, run the sync test, and open a match.",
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

  @Option(names = "--no-match", description = "Do not require that a match accepts the game.")
  boolean noMatch;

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
    String refusal = null;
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
      if (!noMatch) {
        refusal = matchRefusal(builder);
        report.text("match   " + Objects.requireNonNullElse(refusal, "A match accepts the game."));
      }
    } catch (SchemaChangedException changed) {
      report.put("schema", changed.getMessage()).line("schema  {schema}");
    } catch (TickAbortedException aborted) {
      output.say(Failures.trace(aborted));
      report.text("sync    " + aborted.getMessage());
    }
    boolean ok = code.passed() && sync != null && sync.passed() && refusal == null;
    report.put("ok", ok);
    report.put("ticks", sync == null ? 0 : sync.ticks());
    report.put("rollbacks", sync == null ? 0 : sync.rollbacks());
    report.put("selectiveRollbacks", sync == null ? 0 : sync.selectiveRollbacks());
    report.put("areaTicks", sync == null ? 0 : sync.areaTicks());
    report.put("hash", sync == null ? null : Output.hex(sync.hash()));
    report.put("bots", played);
    report.put("profile", code.profile().toString());
    report.put("findings", code.findings().stream().map(Finding::toString).toList());
    report.put("fault", sync == null ? null : sync.fault());
    report.put("matchRefusal", refusal);
    return output.print(report.require(ok));
  }

  /** Opens a real match, so that no limit of one can be missed. Returns null if it opens. */
  private @Nullable String matchRefusal(AppBuilder builder) {
    SimulatedNetwork network = new SimulatedNetwork(0, Conditions.PERFECT);
    try {
      MatchSettings settings =
          options.matchSettings(
              Mode.LOCKSTEP, Math.min(options.players, MatchSettings.MAX_PLAYERS));
      Session.builderFor(_ -> builder).host(network.host(), network::nanoTime, settings).close();
      return null;
    } catch (IllegalArgumentException refused) {
      return "No match accepts this game. %s If it never plays in one, pass --no-match."
          .formatted(refused.getMessage());
    }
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
