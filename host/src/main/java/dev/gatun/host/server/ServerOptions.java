package dev.gatun.host.server;

import com.sun.management.OperatingSystemMXBean;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.file.Destination;
import dev.gatun.host.file.FileOptions;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.quic.QuicPort;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/**
 * How {@code serve} runs as a service: its seats, its limits, its replays, its endpoints and its
 * end.
 */
final class ServerOptions {
  static final int MAX_PORT = 0xffff;

  private static final int MAX_SECONDS = 24 * 3600;
  private static final int IDLE_SECONDS = 60;
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);

  @Option(names = "--bots", description = "Give the last N seats to bots.")
  int bots;

  @Option(names = "--start-with", description = "Start once this many players have joined.")
  int startWith = 1;

  @Option(names = "--matches", description = "Host this many matches at once, all on the one port.")
  int matches = 1;

  @Option(names = "--repeat", description = "Open a new match in place of each that ends or fails.")
  boolean repeat;

  @Option(names = "--spectators", description = "The most guests without a seat, in each match.")
  int spectators = 8;

  @Option(
      names = "--keep-seats",
      paramLabel = "SECONDS",
      description = "Keep the seat of a player who dropped for this long.")
  int keepSeatsSeconds = ServeConfig.KEEP_SEATS_SECONDS;

  @Option(
      names = "--memory",
      paramLabel = "MIB",
      description =
          "Memory for all worlds, in equal shares. A match that needs more than its share"
              + " fails. Default: half of the machine's, or the container's.")
  @Nullable Integer memoryMebibytes;

  @Option(
      names = "--idle",
      paramLabel = "SECONDS",
      description =
          "End a match that has had no guest for this long."
              + " Default: 60 with --repeat or under Agones, and otherwise never.")
  @Nullable Integer idleSeconds;

  @Option(
      names = "--drain",
      paramLabel = "SECONDS",
      description = "When told to stop, let running matches go on for this long.")
  int drainSeconds;

  @Option(names = "--record", description = "Write the one match as a replay.")
  @Nullable Path record;

  @Option(
      names = "--replays",
      paramLabel = "DIR",
      description = "Write every match as a replay in this folder.")
  @Nullable Path replays;

  @Option(
      names = "--journal",
      description =
          "With --mode replicated, put each tick on disk before it is sent, and resume from that file if it exists.")
  @Nullable Path journal;

  @Option(
      names = "--monitor-port",
      description = "Serve /health, /ready and /metrics over HTTP on this port. Default: off.")
  @Nullable Integer monitorPort;

  @Option(
      names = "--monitor-bind",
      paramLabel = "ADDRESS",
      description = "Where to serve those. Default: loopback, whatever --bind says.")
  @Nullable InetAddress monitorBind;

  private @Nullable Destination recording;

  /** Refuses what cannot work, and makes the folder for replays. */
  void prepare(CommandSpec command, FileOptions files) throws IOException {
    Usage.require("--matches", matches, 1, Server.MAX_MATCHES);
    Usage.require("--start-with", startWith, 0, Integer.MAX_VALUE);
    Usage.require("--spectators", spectators, 0, 63);
    Usage.require("--keep-seats", keepSeatsSeconds, 0, MAX_SECONDS);
    Usage.require("--drain", drainSeconds, 0, MAX_SECONDS);
    Usage.require("--idle", idleSeconds, 1, MAX_SECONDS);
    Usage.require("--memory", memoryMebibytes, 1, Integer.MAX_VALUE);
    Usage.require("--monitor-port", monitorPort, 0, MAX_PORT);
    Usage.refuseIf(
        monitorBind != null && monitorPort == null,
        "--monitor-bind needs a port. Add --monitor-port.");
    Usage.refuseIf(
        journal != null && !isOneMatch(),
        "A --journal holds one world. Leave out --matches and --repeat.");
    Usage.refuseIf(
        record != null && (!isOneMatch() || replays != null),
        "--record names the file of a single match. For several, give only --replays DIR.");
    recording = files.output(command, "--record");
    if (replays != null) {
      Path folder = Files.exists(replays) ? replays : Files.createDirectories(replays);
      Usage.refuseIf(
          !Files.isDirectory(folder) || !Files.isWritable(folder),
          "--replays names %s, which is not a folder that you can write to.",
          replays);
    }
  }

  /** Refuses the options that do not go with the mode or the seats. */
  void check(NetworkMode mode, int players) {
    Usage.require("--bots", bots, 0, Math.max(0, players));
    Usage.refuseIf(
        mode == NetworkMode.REPLICATED && bots > 0,
        "A replicated server has no players of its own. In place of --bots, run join --headless, or give --mode server.");
    Usage.refuseIf(
        mode != NetworkMode.REPLICATED && journal != null,
        "Only --mode replicated resumes from a --journal. For a replay, give --record.");
  }

  /** One match of the game. Each gets the next seed. Any thread may call this. */
  ServeConfig match(NetworkMode mode, GameOptions game, ServerConfig.MatchId id) {
    ServeConfig match = new ServeConfig(mode, game);
    match.games = _ -> game.builder().memoryBudgetBytes(memoryBytesPerMatch());
    match.seed += id.round() * matches + id.number();
    match.seats = IntStream.range(game.players - bots, game.players).toArray();
    match.startWith = (int) Math.min(game.players, (long) bots + startWith);
    match.maxSpectators = spectators;
    match.keepSeats = Duration.ofSeconds(keepSeatsSeconds);
    match.journal = journal;
    return match;
  }

  /** The longest that the server needs between a signal and its exit. */
  Duration grace() {
    return Server.CLOSING.plus(Agones.CLOSING).plus(Log.CLOSING).plusSeconds(drainSeconds + 2L);
  }

  /** A warning, if the matches have room for more guests than the port has. */
  Optional<String> overbooking(int players) {
    long guests = (long) matches * (players - bots + spectators);
    String warning =
        "warning: the matches have room for %d guests, but one port takes %d. Lower --matches, --players or --spectators.";
    return Optional.of(Report.format(warning, guests, QuicPort.MAX_CONNECTIONS))
        .filter(_ -> guests > QuicPort.MAX_CONNECTIONS);
  }

  boolean isOneMatch() {
    return matches == 1 && !repeat;
  }

  private long memoryBytesPerMatch() {
    long total =
        memoryMebibytes == null
            ? ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize()
                / 2
            : (long) memoryMebibytes << 20;
    return total / matches;
  }

  Duration idle(boolean underAgones) {
    if (idleSeconds != null) {
      return Duration.ofSeconds(idleSeconds);
    }
    return repeat || underAgones ? Duration.ofSeconds(IDLE_SECONDS) : ServerConfig.FOREVER;
  }

  /** Servers may share the folder, so each puts a random word of its own in the names. */
  Optional<Destination> replay(String game, String serverWord, ServerConfig.MatchId match) {
    if (replays == null) {
      return Optional.ofNullable(recording);
    }
    String stem = game.replaceAll("[^\\w.]", "_") + "-" + STAMP.format(Instant.now());
    String name = stem + "-" + serverWord + "-" + match.number() + "-" + match.round() + ".replay";
    return Optional.of(new Destination(replays.resolve(name), false));
  }
}
