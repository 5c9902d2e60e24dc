package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.input.Order;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class DemoCommandTest {
  /** Keeps a counter outside the world, which no rollback undoes. */
  public static final class Leaky implements Game, Bot.Provider {
    record Count(int ticks) {}

    record Keys(int stick) {}

    static final Component<Count> COUNT = Component.singleton(Count.class);
    static final CommandType<Keys> KEYS = CommandType.of(Keys.class);

    @Override
    public void define(Rules rules) {
      int[] runs = {0};
      rules
          .commands(KEYS)
          .systems(
              SystemSpec.named("count")
                  .writes(COUNT)
                  .exclusive((world, _) -> world.set(COUNT.intField("ticks"), runs[0]++)));
    }

    @Override
    public String game() {
      return name();
    }

    @Override
    public Bot create(int player, long seed) {
      return (_, tick, input) -> input.set(KEYS.intField("stick"), (int) tick);
    }
  }

  /** Throws on a command of its own bots. */
  public static final class Touchy implements Game, Bot.Provider {
    @Override
    public void define(Rules rules) {
      rules
          .commands(Leaky.KEYS)
          .systems(
              SystemSpec.named("touchy")
                  .exclusive(
                      (_, tick) -> {
                        if (tick.command(1).get(Leaky.KEYS.intField("stick")) >= 20) {
                          throw new IllegalStateException("not that far");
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

  /** Player 1's bot gives such large orders that a server's log holds only a few seconds. */
  public static final class Wordy implements Game, Bot.Provider {
    @SuppressWarnings("ArrayRecordComponent")
    record Speech(long[] words) {}

    private static final OrderType<Speech> SPEECH = OrderType.of(Speech.class);
    private static final CommandType<Leaky.Keys> KEYS =
        CommandType.of(Leaky.Keys.class, 1, 200, SPEECH);

    @Override
    public void define(Rules rules) {
      rules.commands(KEYS);
    }

    @Override
    public String game() {
      return name();
    }

    @Override
    public Bot create(int player, long seed) {
      return (_, tick, input) -> {
        if (player == 1) {
          Order order = input.addOrder(SPEECH);
          for (int word = 0; word < 200; word++) {
            order.addItem().set(SPEECH.longField("words"), tick);
          }
        }
      };
    }
  }

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void swarmConvergesOverHundredsOfRollbacksAndAWarmTickAllocatesNothing(@TempDir Path folder)
      throws Exception {
    Java java =
        Java.run(
            folder,
            Java.NO_C2,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "demo",
            "--entities",
            "5000",
            "--threads",
            "2",
            "--ticks",
            "600",
            "--json");
    JsonNode report = JsonMapper.shared().readTree(java.out());
    assertThat(java.status()).isZero();
    assertThat(report.get("clientHash").asString())
        .matches("[0-9a-f]{16}")
        .isEqualTo(report.get("serverHash").asString())
        .isEqualTo(report.get("baselineHash").asString());
    assertThat(Stream.of("rollbacks", "spawned", "destroyed").map(key -> report.get(key).asInt()))
        .allMatch(count -> count > 300);
    assertThat(
            Stream.of("entities", "ticks", "allocatedBytesPerTick")
                .map(key -> report.get(key).asInt()))
        .containsExactly(5000, 600, 0);
    assertThat(report.get("allocatingTicks").asInt()).as("while buffers grow").isLessThan(10);
    assertThat(report.get("kernels").asString()).isEqualTo("scalar");
  }

  @Test
  void outpostConvergesUnderMispredictionAndAWarmTickAllocatesNothing(@TempDir Path folder)
      throws Exception {
    Java java =
        Java.run(
            folder,
            Java.NO_C2,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "demo",
            "outpost",
            "--threads",
            "2",
            "--ticks",
            "600",
            "--json");
    JsonNode report = JsonMapper.shared().readTree(java.out());

    assertThat(java.status()).isZero();
    assertThat(report.get("clientHash").asString())
        .matches("[0-9a-f]{16}")
        .isEqualTo(report.get("serverHash").asString())
        .isEqualTo(report.get("baselineHash").asString());
    assertThat(Stream.of("rollbacks", "spawned", "destroyed").map(key -> report.get(key).asInt()))
        .allMatch(count -> count > 100);
    assertThat(report.get("allocatedBytesPerTick").asInt()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--latency 0",
        "--latency 5000",
        "--latency 20000",
        "--ticks 0",
        "--ticks 1",
        "--entities 0",
        "--players 1",
        "--players 8"
      })
  void unusualMatchesConvergeToo(String options) {
    assertThat(run("demo --entities 500 --ticks 150 " + options)).isZero();
    assertThat(out.toString()).contains("All three hashes agree", "vector kernels");
  }

  @Test
  void aGameFromTheClassPathThatDesyncsExitsWithOne(@TempDir Path folder) throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(Game.class.getName()), Leaky.class.getName());
    assertThat(run("demo leaky --ticks 0 --class-path " + folder)).isZero();
    assertThat(err.toString()).contains("no Bot.Provider has game() \"leaky\"");

    Files.writeString(services.resolve(Bot.Provider.class.getName()), Leaky.class.getName());
    assertThat(run("demo leaky --ticks 50 --class-path " + folder)).isEqualTo(1);
    assertThat(out.toString()).contains("DESYNC");
  }

  @Test
  void theLongestLatencyLastsAndADroppedClientIsAStallAndNoDesync(@TempDir Path folder)
      throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(Game.class.getName()), Wordy.class.getName());
    Files.writeString(services.resolve(Bot.Provider.class.getName()), Wordy.class.getName());
    String demo = "demo wordy --threads 1 --latency 20000 --class-path " + folder;
    assertThat(run(demo + " --ticks 3000 --players 1")).as("%s%s", out, err).isZero();
    assertThat(run(demo + " --ticks 600 --players 2")).as("%s%s", out, err).isEqualTo(1);
    assertThat(out.toString()).contains("STALLED").doesNotContain("DESYNC");
  }

  @Test
  void aCommandThatMakesASystemThrowFailsTheDemoThoughAServerWouldSkipIt(@TempDir Path folder)
      throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(Game.class.getName()), Touchy.class.getName());
    Files.writeString(services.resolve(Bot.Provider.class.getName()), Touchy.class.getName());

    assertThat(run("demo touchy --ticks 50 --class-path " + folder)).isEqualTo(1);
    assertThat(err.toString()).contains("not that far", "\tat ");

    assertThat(run("match touchy --ticks 300 --class-path " + folder)).isZero();
    assertThat(out.toString().lines().filter(line -> line.contains("were skipped"))).hasSize(32);
    assertThat(out.toString()).contains("more such events");
  }

  @ParameterizedTest
  @CsvSource({
    "demo chess, Choose from [arena",
    "demo --threads 0, threads must be 1 to 256",
    "demo --ticks -1, --ticks must be",
    "demo --entities many, is not an int",
    "demo --players 9, 1 to 8 players",
    "demo --latency -5, --latency must be",
    "demo --latency 20001, --latency must be",
    "demo --class-path missing.jar, does not exist",
    "dance, Unmatched argument"
  })
  void badUsageExitsWithTwoAndAMessageButNoStackTrace(String arguments, String message) {
    assertThat(run(arguments)).isEqualTo(2);
    assertThat(err.toString()).contains(message).doesNotContain("\tat ");
    assertThat(out.toString()).isEmpty();
  }

  private int run(String arguments) {
    return Main.commandLine()
        .setOverwrittenOptionsAllowed(true)
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(arguments.split(" "));
  }
}
