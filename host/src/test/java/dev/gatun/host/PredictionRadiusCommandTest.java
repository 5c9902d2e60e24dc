package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class PredictionRadiusCommandTest {
  private static final String SWARM = " swarm --entities 400 --threads 1 --json ";
  private static final String DRAW = "--offscreen --size 64x64 --quality low --frames 12 ";

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int run(String words) {
    out.getBuffer().setLength(0);
    return InProcess.gatun(out, err, words.strip().split(" +", -1));
  }

  private JsonNode report(String words) {
    assertThat(run(words)).as("%s%s", out, err).isZero();
    return JsonMapper.shared().readTree(out.toString());
  }

  @ParameterizedTest
  @CsvSource({"server, 0", "rollback, 10"})
  void aMatchConvergesOnABadNetwork(String mode, int radius) {
    JsonNode match =
        report(
            "match"
                + SWARM
                + "--ticks 60 --latency 150 --jitter 30 --loss 10 --late-join 3:30 --mode "
                + mode
                + " --prediction-radius "
                + radius);
    assertThat(match.get("hashes").values()).hasSize(4).containsOnly(match.get("baselineHash"));
    assertThat(match.get("desyncs").asInt()).isZero();
  }

  @Test
  void theClientOfADemoCapturesLessInAnArea() {
    String demo = "demo swarm --entities 5000 --threads 1 --ticks 20 --json --prediction-radius ";
    assertThat(report(demo + "0").get("capturedBytesPerTick").asLong())
        .isLessThan(report(demo + "off").get("capturedBytesPerTick").asLong());
  }

  @Test
  void swarmIsPlayedInAnAreaUnlessThatIsOff() {
    Graphics.requireVulkan();
    JsonNode usual = report("play" + SWARM + DRAW);
    assertThat(usual.get("hashedTick").asLong()).isLessThan(usual.get("tick").asLong());
    for (String whole : List.of("--prediction-radius off", "--latency 0")) {
      JsonNode play = report("play" + SWARM + DRAW + whole);
      assertThat(play.get("hashedTick")).isEqualTo(play.get("tick"));
    }
  }

  @Test
  void aProfileTimesTheFrameInTheAreaToo() {
    JsonNode profile =
        report("profile swarm --entities 50 --threads 1 --ticks 16 --prediction-radius 5 --json");
    assertThat(profile.at("/warmInArea/frames").asInt()).isEqualTo(8);
    assertThat(profile.at("/warmInArea/p50Nanos").asLong()).isPositive();
  }

  @Test
  void fuzzTriesAreasInAGameThatAllowsThem() {
    String few = " --matches 2 --modes rollback,server --ticks 40 --threads 1 --json";
    assertThat(report("fuzz swarm --entities 40" + few).get("areaChanges").asInt()).isPositive();
    assertThat(report("fuzz pong" + few).get("areaChanges").asInt()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "match pong, 10, Call predictNearby",
    "demo pong, 10, Call predictNearby",
    "profile pong, 10, Call predictNearby",
    "play outpost --offscreen, 10, Call predictNearby",
    "match --mode lockstep, 10, no meaning with --mode lockstep",
    "match arena --mode replicated, 10, no meaning with --mode replicated",
    "join --mode replicated, 10, no meaning with --mode replicated",
    "play --offscreen --latency 0, 10, no meaning with --latency 0",
    "match, -1, must be like 100",
    "demo, NaN, must be like 100"
  })
  void aRadiusThatCannotWorkIsRefused(String command, String radius, String words) {
    assertThat(run(command + " --prediction-radius=" + radius)).isEqualTo(2);
    assertThat(err.toString()).contains(words);
  }
}
