package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class MatchCommandTest {
  private static final String ROUGH =
      " --players 4 --latency 150 --jitter 30 --loss 10 --threads 1 --json";

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int run(String words) {
    return InProcess.gatun(out, err, words.split(" ", -1));
  }

  private JsonNode converge(String words, int ticks) {
    assertThat(run("match " + words + " --ticks " + ticks)).as("%s%s", out, err).isZero();
    JsonNode report = JsonMapper.shared().readTree(out.toString());
    assertThat(report.get("confirmedTick").asInt()).isEqualTo(ticks);
    assertThat(report.get("hashes").values()).hasSize(4).containsOnly(report.get("baselineHash"));
    return report;
  }

  @ParameterizedTest
  @CsvSource({
    "swarm --entities 500, lockstep, 400",
    "swarm --entities 500, rollback, 400",
    "swarm --entities 500 --numbers fixed, server, 400",
    "outpost, lockstep, 300",
    "pong, rollback, 400"
  })
  void aGameConvergesThroughAnOutageAndALateJoin(String game, String mode, int ticks) {
    JsonNode report =
        converge(game + " --mode " + mode + " --outage 1:40-150 --late-join 3:100" + ROUGH, ticks);
    assertThat(report.get("drops").asInt()).isEqualTo(1);
    assertThat(report.get("joins").asInt()).isEqualTo(mode.equals("server") ? 5 : 4);
    assertThat(report.get("rollbacks").asInt() > 0).isEqualTo(!mode.equals("lockstep"));
  }

  @Test
  void physicsConvergesWithPeerRollbackAndALateJoin() {
    run("demo pyramid --ticks 0");
    assumeTrue(
        System.getenv("CI") != null || !err.toString().contains("native library"), err::toString);
    out.getBuffer().setLength(0);
    assertThat(
            converge("pyramid --mode rollback --late-join 0:300" + ROUGH, 600)
                .get("rollbacks")
                .asInt())
        .isPositive();
  }

  @Test
  void aMatchConvergesOverQuicOnALossyLink() {
    converge(
        "pong --mode rollback --transport quic --latency 40 --loss 3 --late-join 2:60 --json", 180);
  }

  @Test
  void aRecordedMatchReplaysToTheSameHash(@TempDir Path folder) {
    Path file = folder.resolve("match.replay");
    JsonNode match = converge("pong --mode rollback --record " + file + ROUGH, 200);
    out.getBuffer().setLength(0);
    assertThat(run("replay --json " + file)).isZero();
    assertThat(JsonMapper.shared().readTree(out.toString()).get("hash"))
        .isEqualTo(match.get("baselineHash"));
  }

  @ParameterizedTest
  @CsvSource({
    "match pong --mode peer, --mode must be",
    "match pong --outage 4:1-2, a player from 0 to 3",
    "match pong --outage 1:9-2, ends before",
    "match pong --late-join 1:601, after the last tick",
    "match pong --loss 100, --loss must be",
    "match pong --transport tcp, simulated or quic",
    "match pong --mode rollback --players 9, 1 to 8 players",
    "serve pong --authority abc, --via",
    "serve pong --latency 5000, --latency must be",
    "join, GATUN_INVITE",
    "serve pong --bots 5, --bots must be",
    "join nowhere, That is no invite",
    "join 127.0.0.1:1 --pin 12, 64 hex digits"
  })
  void badUsageIsNamed(String words, String message) {
    assertThat(run(words)).isEqualTo(2);
    assertThat(err.toString()).contains(message).doesNotContain("\tat ");
  }
}
