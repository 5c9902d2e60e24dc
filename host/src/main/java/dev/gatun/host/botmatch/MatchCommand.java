package dev.gatun.host.botmatch;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.file.FileOptions;
import dev.gatun.host.file.Recording;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "match",
    description = "Play a whole match of bots in one process, and check that all agree.",
    footer = {
      "",
      "Example: ./gatun match swarm --mode rollback --entities 5000 --latency 150 --jitter 30 --loss 10"
    })
public final class MatchCommand extends Subcommand {
  private static final Pattern OUTAGE = Pattern.compile("(\\d{1,4}):(\\d{1,10})-(\\d{1,10})");
  private static final Pattern LATE_JOIN = Pattern.compile("(\\d{1,4}):(\\d{1,10})");
  private static final int MAX_LATENCY_MILLIS = 2000;
  private static final int MAX_LOSS_PERCENT = 90;

  @Mixin GameOptions options = new GameOptions();

  @Option(names = "--mode", paramLabel = "MODE", description = NetworkMode.HELP)
  String mode = "server";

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

  @Override
  public Integer call() throws IOException {
    Recording recording = new Recording(files.output(spec, "--record"));
    ServeConfig host = new ServeConfig(NetworkMode.of(mode), options);
    host.onStart = recording::start;
    options.bots(output);
    List<BotMatch.Outage> outages = outages();
    Map<Integer, Long> lateJoins = lateJoins();
    try (LocalNetwork network = network()) {
      BotMatch.Plan plan = new BotMatch.Plan(host, network, outages, lateJoins);
      return output.print(
          host.mode == NetworkMode.REPLICATED
              ? playReplicated(plan, recording)
              : playMatch(plan, recording));
    }
  }

  /** The first punctual player hosts, unless there is a server. */
  private Report playMatch(BotMatch.Plan plan, Recording recording) throws IOException {
    ServeConfig host = plan.host();
    host.seats =
        IntStream.range(0, options.players)
            .filter(
                player -> host.mode != NetworkMode.SERVER && !plan.lateJoins().containsKey(player))
            .limit(1)
            .toArray();
    host.startWith = options.players - plan.lateJoins().size();
    Duration worstTrip = Duration.ofMillis(latencyMillis + 2L * jitterMillis);
    // A silent bot is dropped sooner than a person would be.
    host.timeout =
        Duration.ofMillis(
            (long)
                (Math.max(1000, 5 * worstTrip.toMillis()) / Math.min(1, 1.25 - lossPercent / 80)));
    host.matchOptions =
        session -> {
          BotMatch.Plan.suit(session, worstTrip);
          if (inputDelayMillis != null) {
            session.inputDelay(Usage.millis("--input-delay", inputDelayMillis, 1000));
          } else if (host.mode == NetworkMode.LOCKSTEP) {
            session.inputDelay(Duration.ofMillis(Math.min(1000, worstTrip.toMillis() + 50)));
          }
        };
    try (HashCheck check = new HashCheck(plan, worstTrip);
        recording) {
      Report report = output.withProgress(options.name, options.ticks, check::play);
      recording.complete();
      return report;
    }
  }

  private Report playReplicated(BotMatch.Plan plan, Recording recording) throws IOException {
    if (inputDelayMillis != null) {
      throw new IllegalArgumentException(
          "A replicated game's input acts at once, so --input-delay has no meaning. Leave it out.");
    }
    try (ReplicationCheck check = new ReplicationCheck(plan, recording);
        recording) {
      return output.withProgress(options.name, options.ticks, check::play);
    }
  }

  private LocalNetwork network() {
    if (!(lossPercent >= 0 && lossPercent <= MAX_LOSS_PERCENT)) {
      throw new IllegalArgumentException(
          "--loss must be 0 to " + MAX_LOSS_PERCENT + ", not " + lossPercent + ".");
    }
    Conditions conditions =
        Conditions.PERFECT
            .withLatency(
                Usage.millis("--latency", latencyMillis, MAX_LATENCY_MILLIS),
                Usage.millis("--jitter", jitterMillis, MAX_LATENCY_MILLIS))
            .withLoss(lossPercent / 100);
    return Usage.choice("--transport", transport, List.of("simulated", "quic")).equals("quic")
        ? new LocalNetwork.Quic(options.seed, conditions)
        : new LocalNetwork.Simulated(new SimulatedNetwork(options.seed, conditions));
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
            "--late-join %s is after the last tick, %s, or names a player twice."
                .formatted(text, options.ticks));
      }
    }
    return parsed;
  }

  private Matcher parse(String option, Pattern form, String text, String example) {
    Matcher parts = form.matcher(text);
    if (!parts.matches() || Integer.parseInt(parts.group(1)) >= options.players) {
      throw new IllegalArgumentException(
          "%s must be like %s, with a player from 0 to %s, not %s."
              .formatted(option, example, options.players - 1, text));
    }
    return parts;
  }
}
