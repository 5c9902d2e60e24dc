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
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.match.relay.Relay;
import dev.gatun.match.relay.RelayTransport;
import dev.gatun.memory.MemoryBudgetException;
import dev.gatun.quic.Identity;
import dev.gatun.quic.QuicPort;
import dev.gatun.quic.QuicServer;
import dev.gatun.rollback.Transport;
import java.io.IOException;
import java.net.InetAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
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
  private static final long RELAY_NAP_NANOS = 500_000;

  @Mixin GameOptions options = new GameOptions();

  @Option(names = "--mode", paramLabel = "MODE", description = NetworkMode.HELP)
  String mode = "server";

  @Mixin ListenOptions listen = new ListenOptions();

  @Option(
      names = "--token",
      description =
          "What guests must show. Default: "
              + TOKEN_VARIABLE
              + ", or a random one for each match's number.")
  @Nullable String token = System.getenv(TOKEN_VARIABLE);

  @Option(names = "--seconds", description = "Stop after this long, as if told to.")
  long seconds = Long.MAX_VALUE;

  @Mixin ServerOptions service = new ServerOptions();

  @Option(names = "--relay", description = "Run no game, and forward between the peers of rooms.")
  boolean relay;

  @Option(
      names = "--via",
      paramLabel = "HOST:PORT",
      description = "Listen nowhere, and open a room on this relay.")
  @Nullable String via;

  @Mixin DialOptions dial = new DialOptions();
  @Mixin FileOptions files = new FileOptions();

  @Override
  protected Map<String, String> optionHelp() {
    return Map.of(
        "--ticks",
        "End each match at this state. Default: never.",
        "--threads",
        "Threads for each world. Default: one per core, up to 4, or 1 with several matches.");
  }

  /**
   * Where the matches listen: on a port of their own, or in a relay's room.
   *
   * @param words for each match, those of {@code join} that lead to it
   * @param pin the server's own, unless it is behind a relay
   */
  private record Listening(
      IntFunction<Transport> transports,
      IntFunction<String> words,
      @Nullable String pin,
      LongSupplier refused) {}

  @Override
  public Integer call() throws IOException {
    checkUsage();
    try (StopSignal stop = new StopSignal(seconds, service.grace());
        Log log = new Log(spec.commandLine().getErr())) {
      return stop.exitWith(relay ? runRelay(stop, log) : listenAndHost(stop, log));
    }
  }

  private void checkUsage() throws IOException {
    Usage.refuseIf(
        relay && via != null, "--relay runs a relay, and --via uses one. Give one of them.");
    Usage.refuseIf(
        via == null && (dial.room != null || !dial.trustWords().isEmpty()),
        "--room, --pin and --authority describe a relay. Name it with --via.");
    Usage.refuseIf(
        via != null && !service.isOneMatch(),
        "A relay's room holds one match. With --via, leave out --matches and --repeat.");
    for (OptionSpec option : CommandSpec.forAnnotatedObject(new ServerOptions()).options()) {
      String name = option.longestName();
      Usage.refuseIf(relay && isGiven(name), "A relay hosts no match, so it takes no %s.", name);
    }
    Usage.refuseIf(
        "".equals(token) && !isGiven("--token"),
        "%s is empty. Set it, unset it for random tokens, or let anybody in with --token ''.",
        TOKEN_VARIABLE);
    service.prepare(spec, files);
    if (service.matches > 1 && !isGiven("--threads")) {
      options.threads = 1;
    }
  }

  private int runRelay(StopSignal stop, Log log) {
    Identity identity = listen.identity();
    QuicServer server = QuicServer.listen(identity, listen.address());
    try (Relay rooms = new Relay(server, System::nanoTime)) {
      String address = ListenOptions.words(listen.bind, server.address().getPort());
      log.say(
          "Host with: " + LAUNCHER + " serve GAME --via " + address + " --pin " + identity.pin());
      output.beginPlay();
      RealTime.runUntil(stop::hasCome, RELAY_NAP_NANOS, _ -> rooms.poll());
      Report report =
          new Report().put("forwarded", rooms.forwarded()).put("refused", rooms.refused());
      return output.print(report.line("Forwarded {forwarded} packets, and refused {refused}."));
    }
  }

  private int listenAndHost(StopSignal stop, Log log) throws IOException {
    String relayAddress = via;
    if (relayAddress != null) {
      String room = dial.room == null ? randomWord() : dial.room;
      return host(
          new Listening(
              _ -> RelayTransport.open(dial.dial(relayAddress), room),
              _ -> relayAddress + dial.trustWords() + " --room " + quoted(room),
              null,
              () -> 0),
          stop,
          log);
    }
    Identity identity = listen.identity();
    try (QuicPort port = QuicPort.listen(identity, listen.address())) {
      String address = ListenOptions.words(listen.bind, port.address().getPort());
      return host(
          new Listening(
              port::open,
              number ->
                  address + (service.matches == 1 ? "" : "/" + number) + " --pin " + identity.pin(),
              identity.pin(),
              port::refused),
          stop,
          log);
    }
  }

  private int host(Listening listening, StopSignal stop, Log log) throws IOException {
    OptionalInt sidecar = Agones.port(System.getenv(Agones.PORT_VARIABLE));
    Duration idle = service.idle(sidecar.isPresent());
    ServeReport report = new ServeReport(log, service.isOneMatch());
    if (sidecar.isPresent() && !isGiven("--seed")) {
      // Every pod of a Fleet has the same arguments.
      options.seed = new SecureRandom().nextLong();
    }
    service.overbooking(options.players).ifPresent(report::say);
    List<String> tokens =
        Stream.generate(() -> token == null ? randomWord() : token).limit(service.matches).toList();
    Server server = open(listening, tokens, idle, report);
    // Closed in reverse: Agones hears of the shutdown only when the replays are complete.
    try (Monitor _ = monitor(server, listening, report);
        Agones agones =
            sidecar.isEmpty()
                ? null
                : new Agones(
                    server,
                    sidecar.getAsInt(),
                    annotations(listening, tokens),
                    Agones.Timing.usual(idle),
                    report::say);
        server) {
      // A pod's log is read by many, and its own address is of no use to them.
      for (int number = 0; number < service.matches && agones == null; number++) {
        report.say(
            number, "Join with: " + LAUNCHER + " join " + joinWords(listening, tokens, number));
      }
      RealTime.await(
          () -> server.isOver() || stop.hasCome() || (agones != null && agones.wantsStop()),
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

  private Server open(Listening listening, List<String> tokens, Duration idle, ServeReport report) {
    NetworkMode kind = NetworkMode.of(mode);
    service.check(kind, options.players);
    long lastTick = isGiven("--ticks") ? options.ticks : Long.MAX_VALUE;
    String serverWord = randomWord().substring(0, 6);
    try {
      return new Server(
          new ServerConfig(
              service.matches,
              service.repeat,
              idle,
              listening.transports(),
              id -> {
                ServeConfig match = service.match(kind, options, id);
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

  private @Nullable Monitor monitor(Server server, Listening listening, ServeReport report)
      throws IOException {
    if (service.monitorPort == null) {
      return null;
    }
    InetAddress address =
        Objects.requireNonNullElse(service.monitorBind, InetAddress.getLoopbackAddress());
    Monitor monitor = new Monitor(server, listening.refused(), address, service.monitorPort);
    report.say("Metrics at: http://" + ListenOptions.words(address, monitor.port()) + "/metrics");
    return monitor;
  }

  /** What a matchmaker must pass on. A token that was given is not repeated there. */
  private Map<String, String> annotations(Listening listening, List<String> tokens) {
    Map<String, String> annotations = new HashMap<>();
    annotations.put("matches", Integer.toString(service.matches));
    if (listening.pin() != null) {
      annotations.put("pin", listening.pin());
    }
    if (token == null) {
      annotations.put("tokens", String.join(",", tokens));
    }
    return annotations;
  }

  private String joinWords(Listening listening, List<String> tokens, int number) {
    String secret = tokens.get(number);
    // One from the environment was put there to keep it out of logs.
    String shown =
        token != null && !isGiven("--token") ? "\"$" + TOKEN_VARIABLE + "\"" : quoted(secret);
    return listening.words().apply(number)
        + (secret.isEmpty() ? "" : " --token " + shown)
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

  private static String randomWord() {
    return HexFormat.of().toHexDigits(new SecureRandom().nextLong());
  }
}
