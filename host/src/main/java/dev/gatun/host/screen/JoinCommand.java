package dev.gatun.host.screen;

import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.scene.Scene;
import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.StopSignal;
import dev.gatun.host.file.Destination;
import dev.gatun.host.file.Recording;
import dev.gatun.host.network.BotClient;
import dev.gatun.host.network.DialOptions;
import dev.gatun.host.network.MatchOptions;
import dev.gatun.host.network.Participant;
import dev.gatun.match.Match;
import dev.gatun.match.Session;
import dev.gatun.match.SessionBuilder;
import dev.gatun.match.SessionEvent;
import dev.gatun.match.relay.RelayTransport;
import dev.gatun.replication.ClientBuilder;
import dev.gatun.replication.ReplicationClient;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Transport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "join",
    sortOptions = false,
    description =
        "Play or watch the match that a server hosts. The server prints this command in full.",
    footer = {"", "Example: ./gatun join 127.0.0.1:7460 --pin PIN --token TOKEN"})
public final class JoinCommand implements Callable<Integer> {
  /** Part of the reason with which a replicating server turns a match's guest away. */
  private static final String REPLICATING = "join as a replicated client";

  @Spec CommandSpec spec = CommandSpec.create();

  @Parameters(
      paramLabel = "HOST:PORT",
      description =
          "The server, or with --room the relay. With /N after it, match N of a server that hosts several.")
  String address = "";

  @Mixin DialOptions dial = new DialOptions();

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      description = "replicated, if the server is. Default: find out, by a second handshake.")
  String mode = "";

  @Option(names = "--token", paramLabel = "TEXT", description = "The server's join token.")
  String token = "";

  @Option(names = "--name", paramLabel = "TEXT", description = "What the others see you as.")
  String name = "";

  @Option(
      names = "--player",
      paramLabel = "N",
      description = "The seat to take. Default: any free one.")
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

  @Option(names = "--record", paramLabel = "FILE", description = "Write the match as a replay.")
  @Nullable Path record;

  @Option(
      names = "--dumps",
      paramLabel = "DIR",
      description = "Where both states of a desync are saved. Default: desyncs.")
  Path dumps = Path.of("desyncs");

  @Option(
      names = "--class-path",
      paramLabel = "PATH",
      description = "Jars and folders with games of your own.")
  String classPath = "";

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads for the world. Default: one per core, up to 4.")
  int threads = new GameOptions().threads;

  @Mixin ScreenOptions screen = new ScreenOptions();
  @Mixin Output output = new Output();

  private @Nullable Scene scene;
  private String latestNews = "";

  @Override
  public Integer call() throws IOException {
    GameCatalog catalog = new GameCatalog(classPath);
    SessionBuilder session = session(catalog);
    Screen.Plan plan = screen.plan(spec, address, Long.MAX_VALUE);
    if (!List.of("", "lockstep", "rollback", "server", "replicated").contains(mode)) {
      throw new IllegalArgumentException(
          "--mode must be lockstep, rollback, server or replicated, not " + mode + ".");
    }
    Destination replay = screen.files.output(spec, "--record");
    OptionalInt status =
        mode.equals("replicated") ? OptionalInt.empty() : joinMatch(catalog, session, plan, replay);
    return status.isPresent() ? status.getAsInt() : joinReplicated(catalog, plan);
  }

  private Transport connect() {
    Transport link = dial.dial(address);
    return dial.room == null ? link : RelayTransport.enter(link, dial.room);
  }

  private int joinReplicated(GameCatalog catalog, Screen.Plan plan) {
    if (record != null || inputDelayMillis != null) {
      throw new IllegalArgumentException(
          "A replicated game's client holds only part of the world, and its input acts at once."
              + " Leave out --input-delay, and give --record to the server.");
    }
    ClientBuilder builder =
        ReplicationClient.builderFor(game -> game(catalog, game), catalog::replication)
            .token(token)
            .name(name);
    if (spectate) {
      builder.spectate();
    } else if (player != null) {
      builder.playAs(player);
    }
    try (StopSignal interruption = new StopSignal(Long.MAX_VALUE);
        BotClient guest = new BotClient(builder.join(connect(), System::nanoTime), catalog::bots)) {
      ReplicationClient client = guest.client();
      guest.runUntil(() -> interruption.hasCome() || client.hasPicture());
      if (client.hasPicture()) {
        say("playing " + client.settings().game() + " from state " + client.tick());
      }
      if (scene != null && client.hasPicture()) {
        ShownGame online = new ReplicaSitting(guest, screen.bot || screen.offscreen, interruption);
        return Math.max(show(online, scene, plan), complain(client.failure()));
      }
      guest.runUntil(interruption::hasCome);
      output.print(spec.commandLine().getOut(), guest.facts(), guest.summary());
      return complain(client.failure());
    }
  }

  private int show(ShownGame online, Scene shown, Screen.Plan plan) {
    Drawing drawing = shown.drawing(Math.max(0, online.player()));
    return ScreenOptions.show(
        spec, output, plan, edit ? new Editor(online, drawing) : new Player(online, drawing));
  }

  /** Returns the exit status, or nothing if the server turns out to be a replicating one. */
  private OptionalInt joinMatch(
      GameCatalog catalog, SessionBuilder session, Screen.Plan plan, @Nullable Destination replay)
      throws IOException {
    Recording recording = new Recording(replay);
    Transport transport = connect();
    try (StopSignal interruption = new StopSignal(Long.MAX_VALUE);
        Participant guest =
            new Participant(
                session,
                catalog::bots,
                event -> hear(event, recording),
                opened -> opened.join(transport, System::nanoTime));
        recording) {
      guest.runUntil(
          () -> interruption.hasCome() || (!headless && guest.session().match() != null));
      if (guest.failure().filter(reason -> reason.contains(REPLICATING)).isPresent()) {
        return OptionalInt.empty();
      }
      if (scene == null || guest.session().match() == null) {
        completeUnlessFailed(recording, guest);
        return OptionalInt.of(report(guest));
      }
      ShownGame online =
          new OnlineSession(guest, screen.bot || screen.offscreen, () -> latestNews, interruption);
      int status = show(online, scene, plan);
      completeUnlessFailed(recording, guest);
      return OptionalInt.of(Math.max(status, complain(guest.failure())));
    }
  }

  private void completeUnlessFailed(Recording recording, Participant guest) throws IOException {
    if (guest.failure().isEmpty()) {
      recording.complete();
    } else if (recording.path() != null) {
      say("the replay so far is in " + recording.path());
    }
  }

  private SessionBuilder session(GameCatalog catalog) {
    if (spectate && player != null) {
      throw new IllegalArgumentException("A spectator has no seat. Give --spectate or --player.");
    }
    SessionBuilder session =
        Session.builderFor(settings -> game(catalog, settings.game()))
            .token(token)
            .name(name)
            .dumpDesyncsTo(dumps);
    if (inputDelayMillis != null) {
      session.inputDelay(MatchOptions.millis("--input-delay", inputDelayMillis, 1000));
    }
    return player == null ? session.localPlayers(spectate ? 0 : 1) : session.playAs(player);
  }

  private AppBuilder game(GameCatalog catalog, String game) {
    scene = headless ? null : screen.load(catalog, game);
    return App.builder(scene == null ? catalog.game(game) : scene.game())
        .threads(threads)
        .stopwatch(System::nanoTime);
  }

  private void hear(SessionEvent event, Recording recording) {
    if (event instanceof SessionEvent.Started(Match started)) {
      recording.start(started);
    }
    Participant.describe(event).ifPresent(this::say);
  }

  private void say(String line) {
    latestNews = line;
    spec.commandLine().getErr().println(line);
    spec.commandLine().getErr().flush();
  }

  /** Prints where a peer got to, and returns its exit status. */
  private int report(Participant peer) {
    Map<String, Object> facts = peer.facts();
    output.print(
        spec.commandLine().getOut(),
        facts,
        facts.containsKey("hash")
            ? "Confirmed state "
                + facts.get("confirmedTick")
                + ", with hash "
                + facts.get("hash")
                + "."
            : "No match began.");
    return complain(peer.failure());
  }

  private int complain(Optional<String> failure) {
    failure.ifPresent(reason -> say("gatun: the session closed: " + reason));
    return failure.isPresent() ? Output.CHECK_FAILED : 0;
  }
}
