package dev.gatun.examples.brawl;

import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import dev.gatun.examples.brawl.rules.Brawl;
import dev.gatun.examples.brawl.rules.Stage;
import dev.gatun.match.MatchSettings;
import dev.gatun.match.Mode;
import dev.gatun.match.Session;
import dev.gatun.match.SessionBuilder;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.ImpairedTransport;
import dev.gatun.quic.Identity;
import dev.gatun.quic.Invite;
import dev.gatun.quic.QuicClient;
import dev.gatun.quic.QuicServer;
import dev.gatun.rollback.Transport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Reads the options, opens the window, and makes sessions as the options say. */
@Command(name = "brawl", description = "A platform fighter for two to four.", sortOptions = false)
public final class Main implements Runnable {
  @Option(names = "--local", description = "Play at this machine, with no title screen.")
  boolean local;

  @Option(names = "--host", description = "Host online, and print the invite.")
  boolean host;

  @Option(names = "--join", paramLabel = "INVITE", description = "Join a friend.")
  @Nullable String join;

  @Option(names = "--replay", paramLabel = "FILE", description = "Watch a recorded round.")
  @Nullable Path replay;

  @Option(names = "--name", description = "What the others see you as.")
  @Nullable String name;

  @Option(names = "--bind", description = "Where a host listens. 0.0.0.0 lets other machines in.")
  InetAddress bind = InetAddress.getLoopbackAddress();

  @Option(names = "--port", description = "A host's UDP port: ${DEFAULT-VALUE}. 0 takes any.")
  int port = 7460;

  @Option(names = "--via", paramLabel = "INVITE", description = "Host through this relay.")
  @Nullable String via;

  @Option(names = "--stocks", description = "Each fighter's lives: ${DEFAULT-VALUE}.")
  int stocks = 3;

  @Option(names = "--seconds", description = "A round's time limit: ${DEFAULT-VALUE}.")
  int seconds = 240;

  @Option(names = "--latency", paramLabel = "MS", description = "Add this to the round trip.")
  int latency;

  @Option(names = "--folder", description = "Where replays and pictures go: ${DEFAULT-VALUE}.")
  Path folder = Path.of(System.getProperty("user.home"), ".brawl");

  @Option(names = "--height", description = "The window's height: ${DEFAULT-VALUE}.")
  int height = 720;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this.")
  boolean help;

  public static void main(String[] arguments) {
    int status = new CommandLine(new Main()).execute(arguments);
    if (status != 0) {
      System.exit(status);
    }
  }

  @Override
  public void run() {
    if (System.getProperty("os.name").startsWith("Mac")) {
      Lwjgl3ApplicationConfiguration.useGlfwAsync();
    }
    var window = new Lwjgl3ApplicationConfiguration();
    window.setTitle("Brawl");
    window.setWindowedMode(height * 16 / 9, height);
    // A hidden window may wait for vertical sync for ever, and the others would then drop us.
    window.useVsync(false);
    window.setForegroundFPS(
        Math.max(60, Lwjgl3ApplicationConfiguration.getDisplayMode().refreshRate));
    new Lwjgl3Application(new BrawlWindow(this), window);
  }

  Session hostLocally(SessionBuilder builder) {
    return builder.hostLocally(System::nanoTime, settings());
  }

  Session host(SessionBuilder builder, QuicServer server) {
    builder.name(Objects.requireNonNullElse(name, "host"));
    return builder.host(delayed(server), System::nanoTime, settings());
  }

  Session join(SessionBuilder builder, String invite) {
    builder.name(Objects.requireNonNullElse(name, "guest"));
    return builder.join(delayed(QuicClient.to(Invite.parse(invite))), System::nanoTime);
  }

  private MatchSettings settings() {
    return MatchSettings.of(Brawl.NAME, Mode.ROLLBACK, Brawl.MAX_PLAYERS)
        .withSeed(ThreadLocalRandom.current().nextLong())
        .withOption("stage", Stage.NAMES.getFirst())
        .withOption("stocks", Integer.toString(stocks))
        .withOption("seconds", Integer.toString(seconds));
  }

  QuicServer listen() {
    return via == null
        ? QuicServer.listen(Identity.generate(), new InetSocketAddress(bind, port))
        : QuicServer.via(Identity.generate(), Invite.parse(via));
  }

  private Transport delayed(Transport transport) {
    Conditions slow = Conditions.PERFECT.withLatency(Duration.ofMillis(latency), Duration.ZERO);
    return latency == 0 ? transport : new ImpairedTransport(transport, slow, 1, System::nanoTime);
  }
}
