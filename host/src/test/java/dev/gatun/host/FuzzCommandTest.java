package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.SystemSpec;
import dev.gatun.host.DemoCommandTest.Leaky;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class FuzzCommandTest {
  /** Its tick 60 does what {@code --entities} chooses: 1 throws, 2 diverges where it is rerun. */
  public static final class Faulty implements Game, Bot.Provider {
    @Override
    public void define(Rules rules) {
      int fault = rules.entities(0);
      int[] runs = {0};
      rules
          .commands(Leaky.KEYS)
          .systems(
              SystemSpec.named("fault")
                  .writes(Leaky.COUNT)
                  .exclusive(
                      (world, tick) -> {
                        if (tick.number() == 60 && fault == 1 && rules.seed() == 3) {
                          throw new IllegalStateException("only with this seed");
                        } else if (tick.number() == 60 && fault == 2) {
                          world.set(Leaky.COUNT.intField("ticks"), runs[0]++);
                        }
                      }));
    }

    @Override
    public String game() {
      return name();
    }

    @Override
    public Bot create(int player, long seed) {
      return new Leaky().create(player, seed);
    }
  }

  @TempDir private Path folder;
  private StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int run(String words) {
    out = new StringWriter();
    return InProcess.gatun(out, err, words.split(" ", -1));
  }

  private JsonNode fuzz(String words, int status) {
    assertThat(run("fuzz " + words + " --json")).as("%s%s", err, out).isEqualTo(status);
    return JsonMapper.shared().readTree(out.toString());
  }

  private String faulty(int fault) throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(Game.class.getName()), Faulty.class.getName());
    Files.writeString(services.resolve(Bot.Provider.class.getName()), Faulty.class.getName());
    return "faulty --entities " + fault + " --class-path " + folder;
  }

  @Test
  void hundredsOfMatchesAgreeThroughEveryKindOfFault() {
    JsonNode report = fuzz("pong --matches 300", 0);
    assertThat(report.get("modes").values()).hasSize(3).allMatch(count -> count.asInt() == 100);
    assertThat(Stream.of("rollbacks", "drops", "seatChanges"))
        .allMatch(key -> report.get(key).asInt() > 50);
  }

  @Test
  void aGameThatReplicatesIsPlayedInAllFourModes() {
    JsonNode report = fuzz("arena --matches 16", 0);
    assertThat(report.get("modes").get("replicated").asInt()).isEqualTo(4);
    assertThat(report.get("snapshotsCompared").asInt()).isPositive();
  }

  @Test
  void aSeedPlaysTheSameMatchAloneAsAmongOthers() {
    long together = fuzz("pong --matches 6 --seed 40", 0).get("rollbacks").asLong();
    long apart =
        IntStream.range(40, 46)
            .mapToLong(seed -> fuzz("pong --matches 1 --seed " + seed, 0).get("rollbacks").asLong())
            .sum();
    assertThat(apart).isPositive().isEqualTo(together);
  }

  @Test
  void anExceptionIsReportedWithItsSeedAndTheOtherMatchesGoOn() throws IOException {
    JsonNode report = fuzz(faulty(1) + " --matches 5", 1);
    assertThat(report.get("matches").asInt()).isEqualTo(5);
    assertThat(report.get("failures").values())
        .map(failure -> failure.get("seed").asInt())
        .containsExactly(3);
    assertThat(err.toString()).contains("FAILED: seed 3, lockstep", "only with this seed");
  }

  @Test
  void aDesyncIsReportedOnlyWhereTicksAreRerun() throws IOException {
    JsonNode report = fuzz(faulty(2) + " --matches 12", 1);
    assertThat(report.get("failures").values())
        .map(failure -> failure.get("mode").asString())
        .containsOnly("rollback", "server");
  }

  @Test
  void oneMatchIsShownInFull() {
    assertThat(run("fuzz pong --matches 1 --seed 7")).isZero();
    assertThat(out.toString()).contains("Seed 7: rollback", "peer 0, the host", "All agree.");
  }
}
