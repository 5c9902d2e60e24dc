package dev.gatun.host.botmatch;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.file.FileOptions;
import dev.gatun.host.file.Recording;
import dev.gatun.host.network.LinkOptions;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.PredictionRadius;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.quic.QuicPort;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

  @Mixin GameOptions options = new GameOptions();

  @Option(names = "--mode", paramLabel = "MODE", description = NetworkMode.HELP)
  String mode = "server";

  @Mixin LinkOptions linkOptions = new LinkOptions(100);
  @Mixin PredictionRadius radius = new PredictionRadius();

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
      description = "simulated, or quic on loopback and in real time.")
  String transport = "simulated";

  @Option(
      names = "--input-delay",
      paramLabel = "MS",
      description = "Default: the mode's own, or in lockstep what the latency needs.")
  @Nullable Integer inputDelayMillis;

  @Option(names = "--record", description = "Write the match as a replay.")
  @Nullable Path record;

  @Mixin FileOptions files = new FileOptions();

  @Override
  public Integer call() {
    Recording recording = new Recording(files.output(spec, "--record"));
    ServeConfig host = new ServeConfig(NetworkMode.of(mode), options);
    host.onStart = recording::start;
    radius.requireMode(host.mode);
    radius.requireGame(options.builder());
    options.bots(output);
    List<Outage> cuts = outages();
    Conditions link = linkOptions.conditions();
    boolean quic =
        Usage.choice("--transport", transport, List.of("simulated", "quic")).equals("quic");
    try (QuicPort port = quic ? LocalNetwork.loopbackPort() : null;
        LocalNetwork network =
            port == null
                ? new LocalNetwork.Simulated(options.seed, link)
                : new LocalNetwork.Quic(port, 0, options.seed, link);
        MatchCheck check = check(new BotMatch.Plan(host, network, cuts), recording);
        recording) {
      Report report = output.withProgress(options.name, options.ticks, check::play);
      recording.complete();
      return output.print(report);
    }
  }

  private MatchCheck check(BotMatch.Plan plan, Recording recording) {
    ServeConfig host = plan.host();
    if (host.mode == NetworkMode.REPLICATED) {
      Usage.refuseIf(
          inputDelayMillis != null,
          "A replicated game's input acts at once, so --input-delay has no meaning. Leave it out.");
      host.startWith = 0;
      return new ReplicationCheck(plan, recording::complete);
    }
    // The first punctual player hosts, unless there is a server.
    int[] punctual =
        IntStream.range(0, options.players)
            .filter(player -> !Outage.isLate(player, plan.outages()))
            .toArray();
    host.seats = IntStream.of(punctual).limit(host.mode == NetworkMode.SERVER ? 0 : 1).toArray();
    host.startWith = punctual.length;
    Conditions link = linkOptions.conditions();
    Duration worstTrip = link.roundTrip().plus(link.jitter().multipliedBy(2));
    host.timeout = BotMatch.Plan.timeout(worstTrip, link.loss());
    host.matchOptions =
        session -> {
          BotMatch.Plan.suit(session, worstTrip);
          if (inputDelayMillis != null) {
            session.inputDelay(Usage.millis("--input-delay", inputDelayMillis, 1000));
          } else if (host.mode == NetworkMode.LOCKSTEP) {
            session.inputDelay(Duration.ofMillis(Math.min(1000, worstTrip.toMillis() + 50)));
          }
        };
    radius.applyTo(host);
    return new HashCheck(plan, worstTrip);
  }

  private List<Outage> outages() {
    List<Outage> parsed = new ArrayList<>();
    for (String text : outages) {
      long[] parts = parse("--outage", text, "\\d{1,10}-\\d{1,10}", "1:100-300");
      Usage.refuseIf(parts[1] > parts[2], "--outage %s ends before it begins.", text);
      parsed.add(new Outage((int) parts[0], parts[1], parts[2], Outage.Kind.CUT));
    }
    for (String text : lateJoins) {
      long[] parts = parse("--late-join", text, "\\d{1,10}", "3:200");
      Usage.refuseIf(
          parts[1] > options.ticks || Outage.isLate((int) parts[0], parsed),
          "--late-join %s is after the last tick, %s, or names a player twice.",
          text,
          options.ticks);
      parsed.add(Outage.lateJoin((int) parts[0], parts[1]));
    }
    return parsed;
  }

  /** A player, and the ticks that follow its colon. */
  private long[] parse(String option, String text, String ticks, String example) {
    Usage.refuseIf(
        !text.matches("\\d{1,4}:" + ticks)
            || Integer.parseInt(text.split(":", -1)[0]) >= options.players,
        "%s must be like %s, with a player from 0 to %s, not %s.",
        option,
        example,
        options.players - 1,
        text);
    return Stream.of(text.split("[:-]", -1)).mapToLong(Long::parseLong).toArray();
  }
}
