package dev.gatun.host.server;

import static dev.gatun.host.network.DialOptions.quoted;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.RealTime;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.StopSignal;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.cli.UsageException;
import dev.gatun.host.file.FileOptions;
import dev.gatun.host.network.DialOptions;
import dev.gatun.host.network.LinkOptions;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.memory.MemoryBudgetException;
import dev.gatun.quic.Identity;
import dev.gatun.quic.Invite;
import dev.gatun.quic.QuicPort;
import dev.gatun.quic.Relay;
import dev.gatun.replay.Fingerprint;
import dev.gatun.replay.Replay;
import dev.gatun.rollback.Transport;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = {
      "Host matches over QUIC, or run a relay, and print the command that joins each.",
      "Ctrl-C or SIGTERM ends every match on a confirmed state, and completes its replay."
    },
    footer = {
      "",
      "Example: ./gatun serve swarm --players 2 --entities 20000",
      "Example: ./gatun serve swarm --entities 5000 --matches 8 --repeat"
    })
public final class ServeCommand extends Subcommand {
  /** The archive's start scripts set this, since it has no {@code ./gatun}. */
  private static final String LAUNCHER = System.getProperty("gatun.launcher", "./gatun");

  private static final String TOKEN_VARIABLE = "GATUN_TOKEN";
  private static final String VIA_VARIABLE = "GATUN_VIA";

  @Mixin GameOptions options = new GameOptions();

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description =
          NetworkMode.HELP
              + " Default: replicated if the game says what it replicates, and otherwise server.")
  String mode = "server";

  @Mixin ListenOptions listen = new ListenOptions();

  @Option(
      names = "--token",
      description =
          "What guests, or a relay's hosts, must show. Default: "
              + TOKEN_VARIABLE
              + ", or a random one for each match's number.")
  @Nullable String token = System.getenv(TOKEN_VARIABLE);

  @Option(names = "--seconds", description = "Stop after this long, as if told to.")
  long seconds = Long.MAX_VALUE;

  @Mixin ServerOptions service = new ServerOptions();

  @Option(names = "--relay", description = "Run no game, and connect peers behind home routers.")
  boolean relay;

  @Option(
      names = "--via",
      paramLabel = "INVITE",
      description =
          "Open a room on this relay, and need no open port. Default: " + VIA_VARIABLE + ".")
  @Nullable String via;

  @Mixin DialOptions dial = new DialOptions();
  @Mixin LinkOptions link = new LinkOptions(0);
  @Mixin FileOptions files = new FileOptions();

  /** What was last said about the relay, or "" while the room is open. */
  private String relayFailure = "";

  @Override
  protected Map<String, String> optionHelp() {
    return Map.of(
        "--ticks",
        "End each match at this state. Default: never.",
        "--seed",
        "Seeds the world and the bots. Default: a secret one if replicated, and otherwise 1.",
        "--threads",
        "Threads for each world. Default: one per core, up to 4, or 1 with several matches.");
  }

  @Override
  public Integer call() throws IOException {
    checkUsage();
    try (StopSignal stop = new StopSignal(seconds, service.grace());
        Log log = new Log(spec.commandLine().getErr())) {
      return stop.exitWith(relay ? runRelay(stop, log) : listenAndHost(stop, log));
    }
  }

  private void checkUsage() throws IOException {
    via = via == null && !relay ? System.getenv(VIA_VARIABLE) : via;
    Usage.refuseIf(
        relay && via != null, "--relay runs a relay, and --via uses one. Give one of them.");
    Usage.refuseIf(
        via == null && dial.isGiven(),
        "--pin and --authority describe a relay. Name it with --via.");
    Usage.refuseIf(
        via != null && (isGiven("--port") || isGiven("--bind")),
        "A server in a relay's room picks its own port. Leave out --port and --bind, or --via and %s.",
        VIA_VARIABLE);
    Usage.refuseIf(
        !link.conditions().equals(Conditions.PERFECT) && relay,
        "A relay takes no --latency, --jitter or --loss. Give them to a host or a guest.");
    for (OptionSpec option : CommandSpec.forAnnotatedObject(new ServerOptions()).options()) {
      String name = option.longestName();
      Usage.refuseIf(relay && isGiven(name), "A relay hosts no match, so it takes no %s.", name);
    }
    Usage.refuseIf(
        "".equals(token) && !isGiven("--token"),
        "%s is empty. Set it, unset it for random tokens, or let anybody in with --token ''.",
        TOKEN_VARIABLE);
    if (!relay && !isGiven("--mode") && options.catalog().replicates(options.name)) {
      // In any other mode every guest would get the whole world.
      mode = NetworkMode.REPLICATED.toString();
    }
    service.prepare(spec, files);
    if (service.matches > 1 && !isGiven("--threads")) {
      options.threads = 1;
    }
  }

  private int runRelay(StopSignal stop, Log log) {
    try (Relay rooms = Relay.listen(listen.identity(), listen.address(), nextToken())) {
      log.say("Host with: " + LAUNCHER + " serve GAME --via " + inviteWords(rooms.invite()));
      RealTime.await(stop::hasCome, ServerConfig.FOREVER);
      Report report =
          new Report().put("forwarded", rooms.forwarded()).put("refused", rooms.refused());
      return output.print(report.line("Forwarded {forwarded} packets, and refused {refused}."));
    }
  }

  private int listenAndHost(StopSignal stop, Log log) throws IOException {
    Invite toRelay = via == null ? null : Invite.parse(via);
    Identity identity = listen.identity();
    try (QuicPort port =
        toRelay == null
            ? QuicPort.listen(identity, listen.address())
            : QuicPort.via(identity, toRelay, dial.trust(toRelay))) {
      return host(port, identity.pin(), stop, log);
    }
  }

  private int host(QuicPort port, String pin, StopSignal stop, Log log) throws IOException {
    OptionalInt sidecar = Agones.port(System.getenv(Agones.PORT_VARIABLE));
    Duration idle = service.idle(sidecar.isPresent());
    ServeReport report = new ServeReport(log, service.isOneMatch());
    if ((sidecar.isPresent() || NetworkMode.of(mode) == NetworkMode.REPLICATED)
        && !isGiven("--seed")) {
      // Every pod of a Fleet has the same arguments, and clients must not guess the seed.
      options.seed = new SecureRandom().nextLong();
    }
    takeDefaultsFromJournal();
    service.overbooking(options.players).ifPresent(report::say);
    List<String> tokens = Stream.generate(this::nextToken).limit(service.matches).toList();
    Server server = open(port, tokens, idle, report);
    // Closed in reverse: Agones hears of the shutdown only when the replays are complete.
    try (Monitor _ = monitor(server, port, report);
        Agones agones =
            sidecar.isEmpty()
                ? null
                : new Agones(
                    server,
                    sidecar.getAsInt(),
                    annotations(pin, tokens),
                    Agones.Timing.usual(idle),
                    report::say);
        server) {
      // A pod's log is read by many, and its own address is of no use to them.
      for (int number = 0; number < service.matches && agones == null; number++) {
        report.say(
            number,
            "Join with: "
                + LAUNCHER
                + " join "
                + joinWords(port.invite(number, tokens.get(number))));
      }
      RealTime.await(
          () -> {
            watchRelay(port, report);
            return server.isOver() || stop.hasCome() || (agones != null && agones.wantsStop());
          },
          ServerConfig.FOREVER);
      if (agones != null && agones.failure() != null) {
        throw new IOException(agones.failure());
      }
      drain(server, report);
    } finally {
      server.close();
    }
    return output.print(report.finish(server));
  }

  private void watchRelay(QuicPort port, ServeReport report) {
    String failure = port.relayFailure().orElse("");
    if (!failure.equals(relayFailure)) {
      relayFailure = failure;
      report.say(
          failure.isEmpty()
              ? "the room is open again"
              : "the room is closed to new guests, and this server dials again: " + failure);
    }
  }

  /** A resumed world is the journal's. The server refuses an option that was given, and differs. */
  private void takeDefaultsFromJournal() throws IOException {
    Path journal = service.journal;
    if (journal == null || !Files.isRegularFile(journal)) {
      return;
    }
    try (Replay replay = Replay.open(journal)) {
      Fingerprint kept = replay.fingerprint();
      options.seed = isGiven("--seed") ? options.seed : kept.seed();
      options.players = isGiven("--players") ? options.players : kept.players();
      options.numbers =
          isGiven("--numbers") ? options.numbers : kept.numbers().name().toLowerCase(Locale.ROOT);
    }
  }

  private Server open(QuicPort port, List<String> tokens, Duration idle, ServeReport report) {
    NetworkMode kind = NetworkMode.of(mode);
    service.check(kind, options.players);
    long lastTick = isGiven("--ticks") ? options.ticks : Long.MAX_VALUE;
    UnaryOperator<Transport> impairment = link.impairment();
    String serverWord = Invite.newToken().substring(0, 6);
    try {
      return new Server(
          new ServerConfig(
              service.matches,
              service.repeat,
              idle,
              // Each match sets its own token, so this opens only a server that was told to.
              number -> impairment.apply(port.open(number).withoutToken()),
              id -> {
                ServeConfig match = service.match(kind, options, id);
                if (kind == NetworkMode.REPLICATED && !isGiven("--seed") && !service.isOneMatch()) {
                  // One match's replay must not give away the seeds of the others.
                  match.seed = new SecureRandom().nextLong();
                }
                match.token = tokens.get(id.number());
                match.lastTick = lastTick;
                return match;
              },
              id -> service.replay(options.name, serverWord, id),
              report::say,
              report::add));
    } catch (MemoryBudgetException tooLarge) {
      throw new UsageException(tooLarge.getMessage() + " " + ServeReport.MEMORY_ADVICE, tooLarge);
    }
  }

  private @Nullable Monitor monitor(Server server, QuicPort port, ServeReport report)
      throws IOException {
    if (service.monitorPort == null) {
      return null;
    }
    InetAddress address =
        Objects.requireNonNullElse(service.monitorBind, InetAddress.getLoopbackAddress());
    Monitor monitor = new Monitor(server, port::refused, address, service.monitorPort);
    report.say("Metrics at: http://" + ListenOptions.words(address, monitor.port()) + "/metrics");
    return monitor;
  }

  /** What a matchmaker must pass on. A token that was given is not repeated there. */
  private Map<String, String> annotations(String pin, List<String> tokens) {
    Map<String, String> annotations = new HashMap<>();
    annotations.put("matches", Integer.toString(service.matches));
    annotations.put("pin", pin);
    if (token == null) {
      annotations.put("tokens", String.join(",", tokens));
    }
    return annotations;
  }

  private String nextToken() {
    return token == null ? Invite.newToken() : token;
  }

  /**
   * A token from the environment was put there to keep it out of logs, so the shell fills it in.
   */
  private String inviteWords(Invite invite) {
    if (token == null || isGiven("--token")) {
      return quoted(invite.toString());
    }
    Usage.refuseIf(
        !token.matches("[\\w-]+") && relay,
        "A relay's %s goes into its invite, so give it only letters, digits, - and _.",
        TOKEN_VARIABLE);
    String variable = "\"$" + TOKEN_VARIABLE + "\"";
    return relay
        ? invite.pin() + "." + variable + quoted(invite.toString().replaceFirst(".*@", "@"))
        : quoted(invite.withToken("").toString()) + " --token " + variable;
  }

  private String joinWords(Invite invite) {
    return inviteWords(invite)
        + (NetworkMode.of(mode) == NetworkMode.REPLICATED ? " --mode replicated" : "")
        + (options.classPath.isEmpty() ? "" : " --class-path " + quoted(options.classPath));
  }

  private void drain(Server server, ServeReport report) {
    server.drain();
    if (service.drainSeconds > 0 && !server.isDone()) {
      report.say("draining: running matches have " + service.drainSeconds + " s to end");
      RealTime.await(server::isOver, Duration.ofSeconds(service.drainSeconds));
    }
  }
}
