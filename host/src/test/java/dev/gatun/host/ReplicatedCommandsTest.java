package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gatun.examples.arena.Arena;
import dev.gatun.examples.arena.ArenaReplication;
import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.network.JoinedGame;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.host.network.PeerConfig;
import dev.gatun.host.network.ReplicationGuest;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.replication.Replication;
import dev.gatun.replication.ReplicationServer;
import dev.gatun.rollback.App;
import dev.gatun.rollback.event.Events;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ReplicatedCommandsTest {
  @TempDir Path folder;
  private StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int run(String words) {
    out = new StringWriter();
    return InProcess.gatun(out, err, words.split(" ", -1));
  }

  private JsonNode report(String words) {
    assertThat(run(words + " --threads 1 --json")).as("%s%s", out, err).isZero();
    return JsonMapper.shared().readTree(out.toString());
  }

  @Test
  void botsAgreeWithTheServerThroughLossAnOutageAndALateJoinAndTheReplayPlays() {
    Path file = folder.resolve("arena.replay");
    JsonNode report =
        report(
            "match arena --mode replicated --players 3 --ticks 1100 --latency 100 --loss 5"
                + " --outage 1:100-900 --late-join 2:300 --record "
                + file);
    assertThat(report.get("confirmedTick").asInt()).isEqualTo(1100);
    assertThat(report.get("mismatches").asInt()).isZero();
    assertThat(report.get("corrections").asInt()).isPositive();
    assertThat(report.get("snapshotsCompared").asInt()).isGreaterThan(50);
    assertThat(report.get("joins").asInt()).isEqualTo(4);
    assertThat(report("replay " + file).get("tick").asInt()).isEqualTo(1100);
  }

  @Test
  void aGameWithNoReplicationIsRefusedWithAdvice() {
    assertThat(run("match pong --mode replicated")).isEqualTo(2);
    assertThat(err.toString()).contains("Nothing says what \"pong\" replicates");
  }

  @Test
  void aPredictingClientAllocatesNothingOnceWarm() throws Exception {
    Java result =
        Java.run(
            folder, Java.NO_C2, "-cp", System.getProperty("java.class.path"), Duel.class.getName());
    assertThat(result.out()).as(result.err()).isEqualTo("0 bytes, corrected true");
  }

  /** Two clients with bots and events, and their server, on a lossy link. */
  static final class Duel {
    public static void main(String[] arguments) {
      Replication replication = new ArenaReplication().replication();
      SimulatedNetwork network =
          new SimulatedNetwork(
              1,
              Conditions.PERFECT.withLatency(Duration.ofMillis(60), Duration.ZERO).withLoss(0.05));
      ReplicationServer server =
          ReplicationServer.builder(App.builder(new Arena()).players(2), replication)
              .host(network.host(), network::nanoTime);
      PeerConfig config =
          new PeerConfig(
              NetworkMode.REPLICATED, new GameCatalog(""), _ -> App.builder(new Arena()));
      config.nanoTime = network::nanoTime;
      ReplicationGuest[] guests = new ReplicationGuest[2];
      for (int i = 0; i < guests.length; i++) {
        config.seatKey = UUID.randomUUID().toString();
        guests[i] = (ReplicationGuest) config.join(network.addGuest());
      }
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      long least = Long.MAX_VALUE;
      for (int round = 0; round < 10 && least > 0; round++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int frame = 0; frame < 300; frame++) {
          network.advanceNanos(16_666_667);
          server.advanceNanos(16_666_667);
          for (JoinedGame guest : guests) {
            guest.frame(16_666_667);
          }
        }
        least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        if (round == 0) {
          Events.of(guests[0].client).addListener(_ -> {});
        }
      }
      IO.print(least + " bytes, corrected " + (guests[0].client.figures().corrections() > 0));
    }
  }
}
