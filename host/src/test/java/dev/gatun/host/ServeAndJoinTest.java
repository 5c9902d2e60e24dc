package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.examples.arena.Arena;
import dev.gatun.host.server.Agones;
import dev.gatun.host.server.StandInSidecar;
import dev.gatun.replay.Playback;
import dev.gatun.replay.Replay;
import dev.gatun.rollback.App;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Separate JVMs over QUIC on loopback, started with the very words that each server prints. */
class ServeAndJoinTest {
  private static final int PATIENCE_SECONDS = 180;

  @TempDir Path folder;
  private final List<Process> processes = new ArrayList<>();

  private record Jvm(Process process, Path out, Path err) {
    /** Waits for a line of standard error, and returns the rest of it. */
    String await(String start) throws Exception {
      for (int waited = 0; waited < PATIENCE_SECONDS * 20; waited++) {
        boolean alive = process.isAlive();
        Matcher line =
            Pattern.compile(Pattern.quote(start) + "(.*)\\R").matcher(Files.readString(err));
        if (line.find()) {
          return line.group(1);
        }
        if (!alive) {
          break;
        }
        Thread.sleep(50);
      }
      throw new AssertionError("No \"" + start + "\" in:\n" + Files.readString(err));
    }

    JsonNode result(int status) throws Exception {
      assertThat(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS))
          .as(Files.readString(err))
          .isTrue();
      assertThat(process.exitValue()).as(Files.readString(err)).isEqualTo(status);
      return JsonMapper.shared().readTree(Files.readString(out));
    }
  }

  private Jvm start(String words) throws IOException {
    return start(words, Map.of());
  }

  private Jvm start(String words, Map<String, String> variables) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(List.of((words + " --json").split(" ", -1)));
    Path out = folder.resolve(processes.size() + ".out");
    Path err = folder.resolve(processes.size() + ".err");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder
        .environment()
        .keySet()
        .removeAll(List.of(Agones.PORT_VARIABLE, "GATUN_TOKEN", "GATUN_VIA"));
    builder.environment().put("XDG_STATE_HOME", folder.toString());
    builder.environment().putAll(variables);
    processes.add(builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start());
    return new Jvm(processes.getLast(), out, err);
  }

  @AfterEach
  void endWhatIsLeft() {
    processes.forEach(process -> process.destroyForcibly().onExit().join());
  }

  /** Returns what the guest that stayed has said. */
  private String killAndRejoin(String serve) throws Exception {
    Jvm server =
        start(serve + " --players 2 --start-with 2 --entities 300 --threads 1 --seconds 600");
    String join = server.await("Join with: ./gatun ") + " --headless --threads 1";
    Jvm intruder = start(join.replaceFirst("\\.", ".x"));
    assertThat(intruder.result(1).get("ended").asBoolean()).isFalse();
    assertThat(intruder.await("gatun: ")).contains("token is wrong");
    String invite = join.split(" ", -1)[1];
    Jvm steady =
        start(
            join.replace(" " + invite, "") + " --player 0 --latency 40 --jitter 5 --loss 2",
            Map.of("GATUN_INVITE", invite));
    Jvm victim = start(join + " --player 1");
    victim.await("playing swarm");
    Thread.sleep(1000);
    victim.process().destroyForcibly().waitFor();
    server.await("(player 1) is silent");
    Jvm again = start(join);
    long rejoined = Long.parseLong(again.await("playing swarm from state "));
    Thread.sleep(3000);
    server.process().destroy();
    JsonNode expected = server.result(0);
    assertThat(expected.get("ended").asBoolean()).isTrue();
    assertThat(rejoined).isPositive().isLessThan(expected.get("confirmedTick").asLong());
    for (Jvm guest : List.of(steady, again)) {
      JsonNode result = guest.result(0);
      assertThat(result.get("confirmedTick")).isEqualTo(expected.get("confirmedTick"));
      assertThat(result.get("hash")).isEqualTo(expected.get("hash"));
    }
    assertThat(again.result(0).get("players").toString()).isEqualTo("[1]");
    assertThat(Files.readString(server.err()))
        .contains("(player 1) is gone", "(player 1) has its seats back")
        .doesNotContain("diverged");
    return Files.readString(steady.err());
  }

  @Test
  void aKilledClientRejoinsItsServer() throws Exception {
    killAndRejoin("serve swarm --port 0");
  }

  @Test
  void arenaPlaysBetweenProcessesAndJoinFindsOutThatItIsReplicated() throws Exception {
    Jvm server =
        start(
            "serve arena --mode replicated --port 0 --players 2 --start-with 2 --ticks 768"
                + " --threads 1 --seconds 600 --record arena.replay");
    String join = server.await("Join with: ./gatun ") + " --headless";
    for (Jvm guest : List.of(start(join), start(join.replace(" --mode replicated", "")))) {
      JsonNode result = guest.result(0);
      assertThat(result.get("ended").asBoolean()).isTrue();
      assertThat(result.get("confirmedTick").asInt()).isEqualTo(768);
      assertThat(result.get("entities").asInt()).isGreaterThanOrEqualTo(2);
    }
    assertThat(server.result(0).get("confirmedTick").asInt()).isEqualTo(768);

    // Each bot's shots reached the server, and were judged there.
    int[] judged = new int[2];
    try (Replay replay = Replay.open(folder.resolve("arena.replay"));
        Playback playback = replay.play(App.builder(new Arena()))) {
      BooleanField field = playback.simulation().settings().commandType().booleanField("judged");
      while (playback.step()) {
        for (int player = 0; player < 2; player++) {
          judged[player] +=
              playback.simulation().command(player, playback.tick() - 1).get(field) ? 1 : 0;
        }
      }
    }
    assertThat(judged).doesNotContain(0);
  }

  @Test
  void underAgonesSigtermDrainsAndTheReplaysAreCompleteBeforeTheShutdown() throws Exception {
    try (StandInSidecar sidecar = new StandInSidecar()) {
      List<Long> replayEnds = new CopyOnWriteArrayList<>();
      sidecar.onShutdown = () -> replayEnds.addAll(completeReplayEnds(folder.resolve("replays")));
      int port = freePort();
      Jvm server =
          start(
              "serve swarm --port "
                  + port
                  + " --entities 100 --matches 2 --replays replays --drain 1"
                  + " --monitor-port 0 --class-path . --seconds 600",
              Map.of(Agones.PORT_VARIABLE, Integer.toString(sidecar.port())));
      assertThat(server.await("Metrics at: ")).startsWith("http://127.0.0.1:");
      server.await("Agones: ready");
      // As a matchmaker would put it together.
      String token = sidecar.annotations.get("agones.dev/sdk-tokens").split(",", -1)[1];
      String join =
          "join 127.0.0.1:%d/1 --pin %s --token %s"
              .formatted(port, sidecar.annotations.get("agones.dev/sdk-pin"), token);
      assertThat(Files.readString(server.err())).doesNotContain(token);
      Jvm guest = start(join + " --headless --threads 1");
      guest.await("playing swarm");
      server.await("Agones: allocated");
      server.process().destroy();
      JsonNode report = server.result(0);
      JsonNode played = report.get("matches").get(1);
      assertThat(report.get("matchesEnded").asInt()).isOne();
      assertThat(guest.result(0).get("hash")).isEqualTo(played.get("hash"));
      assertThat(replayEnds).containsExactly(played.get("confirmedTick").asLong());
      assertThat(sidecar.state).isEqualTo("Shutdown");
      assertThat(sidecar.violations).isEmpty();
    }
  }

  private static int freePort() throws IOException {
    try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  private static List<Long> completeReplayEnds(Path replays) {
    List<Long> ends = new ArrayList<>();
    try (Stream<Path> files = Files.list(replays)) {
      for (Path file : files.toList()) {
        try (Replay replay = Replay.open(file)) {
          ends.add(replay.isComplete() ? replay.lastTick() : -1);
        }
      }
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
    return ends;
  }

  @Test
  void aKilledPeerRejoinsARoomOnARelay() throws Exception {
    Jvm relay = start("serve --relay --port 0 --seconds 600");
    String via = relay.await("Host with: ./gatun serve GAME ");
    assertThat(killAndRejoin("serve swarm --mode rollback " + via)).contains("connected directly");
    relay.process().destroy();
    assertThat(relay.result(0).get("forwarded").asInt()).isPositive();
  }
}
