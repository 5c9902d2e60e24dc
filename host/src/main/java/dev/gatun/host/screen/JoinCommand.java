package dev.gatun.host.screen;

import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.scene.Scene;
import dev.gatun.host.cli.CatalogOptions;
import dev.gatun.host.cli.RealTime;
import dev.gatun.host.cli.StopSignal;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.file.Recording;
import dev.gatun.host.network.DialOptions;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.LinkOptions;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.PeerConfig;
import dev.gatun.host.network.PredictionRadius;
import dev.gatun.host.network.StoredSeatKey;
import dev.gatun.match.Match;
import dev.gatun.match.Mode;
import dev.gatun.quic.Invite;
import dev.gatun.quic.QuicClient;
import dev.gatun.quic.Trust;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.Transport;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "join",
    description =
        "Play or watch the match that a server hosts. The server prints this command in full.",
    footer = {"", "Example: ./gatun join PIN.TOKEN@127.0.0.1:7460"})
public final class JoinCommand extends Subcommand {
  private static final String INVITE_VARIABLE = "GATUN_INVITE";
  private static final long NAP_NANOS = 2_000_000;

  @Parameters(
      paramLabel = "INVITE",
      arity = "0..1",
      description =
          "The word that the server prints, or just its HOST:PORT. Default: "
              + INVITE_VARIABLE
              + ", which keeps the token out of the process list.")
  @Nullable String invite;

  @Mixin LinkOptions link = new LinkOptions(0);
  @Mixin DialOptions dial = new DialOptions();
  @Mixin PredictionRadius radius = new PredictionRadius();

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "replicated, if the server is. Default: find out, by a second handshake.")
  String mode = "";

  @Option(names = "--token", description = "The server's join token. Default: the invite's.")
  String token = "";

  @Option(names = "--name", description = "What the others see you as.")
  String name = "";

  @Option(names = "--player", description = "The seat to take. Default: any free one.")
  @Nullable Integer player;

  @Option(names = "--spectate", description = "Take no seat.")
  boolean spectate;

  @Option(
      names = "--input-delay",
      paramLabel = "MS",
      description = "How long input waits before it acts. Default: the mode's own.")
  @Nullable Integer inputDelayMillis;

  @Option(names = "--headless", description = "Draw nothing, and let a bot play.")
  boolean headless;

  @Option(names = "--edit", description = "Open the editor in place of the player.")
  boolean edit;

  @Option(names = "--record", description = "Write the match as a replay.")
  @Nullable Path record;

  @Option(
      names = "--dumps",
      paramLabel = "DIR",
      description = "Where both states of a desync are saved. Default: desyncs.")
  Path dumps = Path.of("desyncs");

  @Mixin CatalogOptions games = new CatalogOptions();
  @Mixin ScreenOptions screen = new ScreenOptions();

  private @Nullable Scene scene;

  /** The end that dials a room, and what was last said of its path. */
  private @Nullable QuicClient inRoom;

  private boolean direct;

  @Override
  public Integer call() {
    PeerConfig config = config();
    String word =
        Objects.requireNonNullElse(invite, System.getenv().getOrDefault(INVITE_VARIABLE, ""));
    Usage.refuseIf(word.isBlank(), "Give the server's invite, or set %s.", INVITE_VARIABLE);
    Invite server = Invite.parse(word);
    // The window's title has only the address, since players stream their screens.
    screen.prepare(this, server.toString().replaceFirst(".*@", ""), Long.MAX_VALUE);
    Recording recording = new Recording(screen.files.output(spec, "--record"));
    config.onStart = recording::start;
    config.onStart = config.onStart.andThen(this::warnOfUnusedRadius);
    Trust trust = dial.trust(server);
    try (StopSignal stop = new StopSignal();
        var _ = useStoredKey(server, config);
        JoinedGame peer = enter(() -> dial(server, trust), config, stop);
        recording) {
      output.beginPlay();
      Integer shown = null;
      if (scene != null && peer.simulation() != null) {
        ShownGame game = new NetworkGame(peer, null, () -> watch(stop));
        // A client that comes back loads the scene again.
        IntFunction<Drawing> drawings = seat -> Objects.requireNonNull(scene).drawing(seat);
        shown = screen.show(output, edit ? new Editor(game, drawings) : new Player(game, drawings));
      } else {
        runUntil(peer, () -> watch(stop));
        ScreenOptions.sayFailure(output, peer.failure());
      }
      if (peer.failure().isEmpty()) {
        recording.complete();
      } else if (recording.path() != null) {
        output.say("the replay so far is in " + recording.path());
      }
      return shown != null ? shown : output.print(peer.report());
    }
  }

  private PeerConfig config() {
    Usage.refuseIf(
        spectate && player != null, "A spectator has no seat. Give --spectate or --player.");
    // A guest of a match is told its mode, so any of the three will do.
    NetworkMode kind = mode.isEmpty() ? NetworkMode.SERVER : NetworkMode.of(mode);
    PeerConfig config = new PeerConfig(kind, games.catalog(), this::game);
    config.token = token;
    config.name = name;
    config.seats = spectate ? new int[0] : player == null ? null : new int[] {player};
    config.botPlays = headless || screen.botPlays();
    config.onEvent = event -> output.say(event.text());
    config.matchOptions = session -> session.dumpDesyncsTo(dumps);
    if (inputDelayMillis != null) {
      Duration delay = Usage.millis("--input-delay", inputDelayMillis, 1000);
      config.matchOptions = config.matchOptions.andThen(session -> session.inputDelay(delay));
    }
    radius.requireMode(kind);
    radius.applyTo(config);
    return config;
  }

  /** The server chooses the mode, and a player need not leave over that. */
  private void warnOfUnusedRadius(Simulation simulation) {
    if (radius.value().isPresent()
        && simulation instanceof Match match
        && match.matchSettings().mode() == Mode.LOCKSTEP) {
      output.say("gatun: this match is in lockstep, so --prediction-radius has no effect.");
    }
  }

  private AppBuilder game(String game) {
    scene = headless ? null : screen.load(games.catalog(), game);
    return App.builder(scene == null ? games.catalog().game(game) : scene.game())
        .threads(games.threads)
        .stopwatch(System::nanoTime);
  }

  /**
   * Dials until the game starts here or fails to, and again if the server turns out to replicate.
   */
  private JoinedGame enter(Supplier<Transport> dialling, PeerConfig config, StopSignal stop) {
    boolean replicated = config.mode == NetworkMode.REPLICATED;
    Usage.refuseIf(
        replicated && (record != null || inputDelayMillis != null),
        "A replicated game's client holds only part of the world, and its input acts at once."
            + " Leave out --input-delay, and give --record to the server.");
    radius.refuseIf(replicated, "a server that replicates");
    config.redial = dialling;
    JoinedGame peer = config.join(dialling.get());
    try {
      runUntil(peer, () -> stop.hasCome() || peer.simulation() != null);
    } catch (RuntimeException failure) {
      peer.close();
      throw failure;
    }
    if (!peer.foundReplicatingServer()) {
      return peer;
    }
    peer.close();
    config.mode = NetworkMode.REPLICATED;
    return enter(dialling, config, stop);
  }

  private Transport dial(Invite server, Trust trust) {
    UnaryOperator<Transport> impairment = link.impairment();
    QuicClient client = QuicClient.to(server, trust);
    inRoom = server.room().isEmpty() ? null : client;
    return impairment.apply(client);
  }

  /** Gives this process the key that its command had before, so that it gets its kept seat. */
  private @Nullable StoredSeatKey useStoredKey(Invite server, PeerConfig config) {
    Path file = StoredSeatKey.usualFile();
    // Not the pin, which a server that resumes from its journal may have changed.
    String identity =
        List.of(server.host(), server.port(), server.match(), server.room(), name).toString();
    try {
      StoredSeatKey stored = new StoredSeatKey(file, identity);
      config.seatKey = stored.key;
      return stored;
    } catch (IOException failure) {
      output.say(
          "gatun: cannot use "
              + file
              + " ("
              + failure
              + "), so a restart will not get this seat back. Set XDG_STATE_HOME to a folder that you can write to.");
      return null;
    }
  }

  /**
   * On each frame: says when the path to a room's host has changed, and returns whether to stop.
   */
  private boolean watch(StopSignal stop) {
    if (inRoom != null && inRoom.isDirect(Transport.HOST) != direct) {
      direct = !direct;
      output.say(direct ? "connected directly" : "no direct path: using the relay");
    }
    return stop.hasCome();
  }

  /** Runs frames on real time until the game is over, or {@code done} says so. */
  private static void runUntil(JoinedGame peer, BooleanSupplier done) {
    RealTime.runUntil(() -> peer.isOver() || done.getAsBoolean(), NAP_NANOS, peer::frame);
  }
}
