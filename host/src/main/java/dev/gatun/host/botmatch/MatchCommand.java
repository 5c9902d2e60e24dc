package dev.gatun.host.botmatch;

import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.host.file.FileOptions;
import dev.gatun.host.file.Recording;
import dev.gatun.host.network.MatchOptions;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Mode;
import dev.gatun.match.Session;
import dev.gatun.match.SessionBuilder;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "match",
    sortOptions = false,
    description = "Play a whole match of bots in one process, and check that all agree.",
    footer = {
      "",
      "Example: ./gatun match swarm --mode rollback --entities 5000 --latency 150 --jitter 30 --loss 10"
    })
public final class MatchCommand implements Callable<Integer> {
  private static final Pattern OUTAGE = Pattern.compile("(\\d{1,4}):(\\d{1,10})-(\\d{1,10})");
  private static final Pattern LATE_JOIN = Pattern.compile("(\\d{1,4}):(\\d{1,10})");
  private static final int MAX_LATENCY_MILLIS = 2000;
  private static final int MAX_LOSS_PERCENT = 90;

  @Spec CommandSpec spec = CommandSpec.create();
  @Mixin GameOptions options = new GameOptions();
  @Mixin MatchOptions match = new MatchOptions();

  @Option(names = "--latency", paramLabel = "MS", description = "The round trip. Default: 100.")
  int latencyMillis = 100;

  @Option(
      names = "--jitter",
      paramLabel = "MS",
      description = "The most by which a one-way trip varies. Default: 0.")
  int jitterMillis;

  @Option(
      names = "--loss",
      paramLabel = "PERCENT",
      description = "The packets that are lost. Default: 0.")
  double lossPercent;

  @Option(
      names = "--outage",
      paramLabel = "PLAYER:FROM-TO",
      description = "Cut a player off between two ticks' times. One that is dropped rejoins.")
  List<String> outages = new ArrayList<>();

  @Option(
      names = "--late-join",
      paramLabel = "PLAYER:TICK",
      description = "Keep a player away until that tick.")
  List<String> lateJoins = new ArrayList<>();

  @Option(
      names = "--transport",
      paramLabel = "KIND",
      description = "simulated, or quic on loopback and in real time. Default: simulated.")
  String transport = "simulated";

  @Option(
      names = "--input-delay",
      paramLabel = "MS",
      description = "Default: the mode's own, or in lockstep what the latency needs.")
  @Nullable Integer inputDelayMillis;

  @Option(names = "--record", paramLabel = "FILE", description = "Write the match as a replay.")
  @Nullable Path record;

  @Mixin FileOptions files = new FileOptions();
  @Mixin Output output = new Output();

  @Override
  public Integer call() throws IOException {
    Recording recording = new Recording(files.output(spec, "--record"));
    GameCatalog catalog = new GameCatalog(options.classPath);
    AppBuilder builder = options.builder(catalog.game(options.name));
    if (catalog.bots(options.name).isEmpty()) {
      spec.commandLine()
          .getErr()
          .println("gatun: no Bot.Provider has game() \"" + options.name + "\", so nobody plays.");
    }
    if (match.isReplicated()) {
      return playReplicated(catalog, builder, recording);
    }
    MatchSettings settings = match.settings(options);
    Conditions conditions = conditions();
    BotMatch.Plan plan =
        new BotMatch.Plan(
            settings,
            options.ticks,
            outages(),
            lateJoins(),
            () -> session(builder, settings),
            catalog.bots(options.name));
    MatchReport report;
    try (App baseline = builder.copy().historyTicks(2).build();
        LocalNetwork wiring = wiring(conditions);
        BotMatch bots = new BotMatch(plan, wiring, baseline, recording::start);
        recording) {
      report = output.withProgress(options.name, options.ticks, bots::play);
      recording.complete();
    }
    output.print(spec.commandLine().getOut(), report.fields(), report.text());
    return report.converged() ? 0 : Output.CHECK_FAILED;
  }

  private int playReplicated(GameCatalog catalog, AppBuilder builder, Recording recording)
      throws IOException {
    if (inputDelayMillis != null) {
      throw new IllegalArgumentException(
          "A replicated game's input acts at once, so --input-delay has no meaning. Leave it out.");
    }
    ReplicaMatch.Plan plan =
        new ReplicaMatch.Plan(
            builder,
            catalog.replication(options.name),
            catalog.bots(options.name),
            options.ticks,
            outages(),
            lateJoins(),
            recording);
    ReplicaReport report;
    try (LocalNetwork wiring = wiring(conditions());
        ReplicaMatch bots = new ReplicaMatch(plan, wiring)) {
      report = output.withProgress(options.name, options.ticks, bots::play);
    }
    output.print(spec.commandLine().getOut(), report.fields(), report.text());
    return report.agrees() ? 0 : Output.CHECK_FAILED;
  }

  private Conditions conditions() {
    if (!(lossPercent >= 0 && lossPercent <= MAX_LOSS_PERCENT)) {
      throw new IllegalArgumentException(
          "--loss must be 0 to " + MAX_LOSS_PERCENT + ", not " + lossPercent + ".");
    }
    return Conditions.PERFECT
        .withLatency(
            MatchOptions.millis("--latency", latencyMillis, MAX_LATENCY_MILLIS),
            MatchOptions.millis("--jitter", jitterMillis, MAX_LATENCY_MILLIS))
        .withLoss(lossPercent / 100);
  }

  private LocalNetwork wiring(Conditions conditions) {
    return switch (transport) {
      case "simulated" ->
          new LocalNetwork.Simulated(new SimulatedNetwork(options.seed, conditions));
      case "quic" -> new LocalNetwork.Quic(options.seed, conditions);
      default ->
          throw new IllegalArgumentException(
              "--transport must be simulated or quic, not " + transport + ".");
    };
  }

  /** Suits the delays to the network, and drops a silent bot sooner than one would a person. */
  private SessionBuilder session(AppBuilder builder, MatchSettings settings) {
    int worstTrip = latencyMillis + 2 * jitterMillis;
    SessionBuilder session =
        Session.builderFor(_ -> builder)
            .timeout(
                Duration.ofMillis(
                    (long) (Math.max(1000, 5 * worstTrip) / Math.min(1, 1.25 - lossPercent / 80))))
            .patience(Duration.ofDays(1))
            .predictionLimit(Duration.ofMillis(Math.clamp(2L * worstTrip, 500, 2000)));
    if (inputDelayMillis != null) {
      return session.inputDelay(MatchOptions.millis("--input-delay", inputDelayMillis, 1000));
    }
    return settings.mode() == Mode.LOCKSTEP
        ? session.inputDelay(Duration.ofMillis(Math.min(1000, worstTrip + 50)))
        : session;
  }

  private List<BotMatch.Outage> outages() {
    List<BotMatch.Outage> parsed = new ArrayList<>();
    for (String text : outages) {
      Matcher parts = parse("--outage", OUTAGE, text, "1:100-300");
      parsed.add(
          new BotMatch.Outage(
              Integer.parseInt(parts.group(1)),
              Long.parseLong(parts.group(2)),
              Long.parseLong(parts.group(3))));
      if (parsed.getLast().fromTick() > parsed.getLast().toTick()) {
        throw new IllegalArgumentException("--outage " + text + " ends before it begins.");
      }
    }
    return parsed;
  }

  private Map<Integer, Long> lateJoins() {
    Map<Integer, Long> parsed = new HashMap<>();
    for (String text : lateJoins) {
      Matcher parts = parse("--late-join", LATE_JOIN, text, "3:200");
      long tick = Long.parseLong(parts.group(2));
      if (tick > options.ticks || parsed.put(Integer.parseInt(parts.group(1)), tick) != null) {
        throw new IllegalArgumentException(
            "--late-join "
                + text
                + " is after the last tick, "
                + options.ticks
                + ", or names a player twice.");
      }
    }
    return parsed;
  }

  private Matcher parse(String option, Pattern form, String text, String example) {
    Matcher parts = form.matcher(text);
    if (!parts.matches() || Integer.parseInt(parts.group(1)) >= options.players) {
      throw new IllegalArgumentException(
          option
              + " must be like "
              + example
              + ", with a player from 0 to "
              + (options.players - 1)
              + ", not "
              + text
              + ".");
    }
    return parts;
  }
}
