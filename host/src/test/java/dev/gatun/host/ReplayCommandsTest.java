package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.host.cli.GameCatalog;
import dev.gatun.host.cli.Output;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.BotPlayers;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ReplayCommandsTest {
  @TempDir private Path folder;
  private StringWriter out;
  private StringWriter err;

  /**
   * Each launch differs from the one that found the hashes, in its compilers, vectors or threads.
   */
  @ParameterizedTest
  @CsvSource({
    "-Xint, 1",
    "-XX:TieredStopAtLevel=1, 4",
    "-XX:UseAVX=0, 1",
    "-XX:-TieredCompilation, 4"
  })
  void thePinnedHashesHoldAcrossLaunches(String flag, int threads) throws Exception {
    Java java =
        Java.run(
            folder,
            "-XX:+IgnoreUnrecognizedVMOptions",
            flag,
            "--add-modules",
            "jdk.incubator.vector",
            "-cp",
            System.getProperty("java.class.path"),
            Pinned.class.getName(),
            String.valueOf(threads));

    assertThat(java.out().lines())
        .as(java.err())
        .containsExactly(
            "swarm float 580e0c4b95138754",
            "swarm fixed 77b9b6004aa55504",
            "outpost float 9978195d97bb357f");
  }

  /** Prints the hash of a short match of each game. */
  public static final class Pinned {
    private Pinned() {}

    public static void main(String[] args) {
      GameCatalog catalog = new GameCatalog("");
      for (String match : List.of("swarm float", "swarm fixed", "outpost float")) {
        boolean swarm = match.startsWith("swarm");
        String name = swarm ? "swarm" : "outpost";
        AppBuilder builder =
            App.builder(catalog.game(name))
                .players(4)
                .seed(1)
                .entities(swarm ? 1100 : 24)
                .numbers(match.endsWith("fixed") ? Numbers.fixed() : Numbers.floats())
                .threads(Integer.parseInt(args[0]));
        try (App app = builder.build()) {
          BotPlayers players = new BotPlayers(catalog.bots(name).orElseThrow(), app);
          while (app.tick() < 60) {
            players.play();
            app.step();
          }
          IO.println(match + " " + Output.hex(app.hash()));
        }
      }
    }
  }

  @Test
  void aReplayFromAnotherProcessPlaysToTheSameHashAndSeekingEqualsPlayingThrough()
      throws Exception {
    Java recorder =
        Java.run(
            folder,
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "record",
            "outpost",
            "--ticks",
            "400",
            "--checkpoints",
            "150",
            "--out",
            folder.resolve("long").toString(),
            "--json");
    String hash = JsonMapper.shared().readTree(recorder.out()).get("hash").asString();

    JsonNode played = json(0, "replay @long");
    assertThat(
            List.of(
                played.get("tick").asInt(),
                played.get("hash").asString(),
                played.get("complete").asBoolean()))
        .containsExactly(400, hash, true);
    assertThat(json(0, "replay @long --seek 333 --save @sought").get("hash"))
        .isEqualTo(json(0, "record outpost --ticks 333 --out @short --save @straight").get("hash"));
    assertThat(json(0, "diff @sought @straight").get("same").asBoolean()).isTrue();
    assertThat(json(0, "inspect @long").get("checkpoints")).hasToString("[0,150,300,400]");
    assertThat(json(0, "inspect @sought").get("tick").asInt()).isEqualTo(333);
  }

  @Test
  void aCutReplaySaysSoAndTwoSeedsDifferToTheField() throws IOException {
    json(0, "record swarm --entities 300 --ticks 200 --out @one --save @one.save");
    json(0, "record swarm --entities 300 --ticks 200 --seed 2 --out @two");
    byte[] whole = Files.readAllBytes(folder.resolve("one"));
    Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length * 2 / 3));

    assertThat(run("replay @cut")).isZero();
    assertThat(out.toString()).contains("cut short");
    assertThat(json(1, "diff @one @two").get("difference").get("subject").asString())
        .isEqualTo("Position");

    whole[whole.length / 2] ^= 1;
    Files.write(folder.resolve("flipped"), whole);
    Files.writeString(folder.resolve("text"), "hello, this is no replay");
    Map.of(
            "replay @flipped", "is corrupt",
            "inspect @text", "no save or replay",
            "replay @one.save", "it is a save",
            "replay @missing", "there is no file",
            "replay @one --seek 201", "Choose from 0 to 200",
            "diff @one @one.save", "One is a save",
            "record swarm --entities 1 --out @no/folder", "a folder that you can write to",
            "verify swarm --distance 0", "must be a range")
        .forEach(
            (command, message) -> {
              assertThat(run(command)).as(command).isEqualTo(2);
              assertThat(err.toString()).contains(message).doesNotContain("\tat ");
            });
  }

  @Test
  void verifyPassesOutpostFixedOnlyAndNamesALeakyGamesField() throws IOException {
    JsonNode outpost = json(0, "verify outpost --ticks 50");
    assertThat(
            Stream.of("ok", "ticks", "bots", "profile", "schema")
                .map(key -> outpost.get(key).asString()))
        .containsExactly("true", "50", "true", "fixed-only", "matches");
    assertThat(outpost.get("rollbacks").asInt()).isGreaterThan(50);

    Files.writeString(
        Files.createDirectories(folder.resolve("META-INF/services")).resolve(Game.class.getName()),
        DemoCommandTest.Leaky.class.getName());
    assertThat(run("verify leaky --class-path @")).isEqualTo(1);
    assertThat(out.toString()).contains("after system \"count\", Count.ticks is");
  }

  /** Its orders are as large as its option says. */
  @SuppressWarnings("ArrayRecordComponent")
  public static final class Army implements Game {
    record Keys() {}

    record Move(long[] units) {}

    static final CommandType<Keys> SMALL =
        CommandType.of(Keys.class, 1, 10, OrderType.of(Move.class));
    static final CommandType<Keys> LARGE =
        CommandType.of(Keys.class, 1, 8000, OrderType.of(Move.class));

    @Override
    public void define(Rules rules) {
      rules.commands(rules.option("size", "small").equals("small") ? SMALL : LARGE);
    }
  }

  @Test
  void verifyReportsAGameThatNoMatchAcceptsAndAReplayKeepsItsOption() throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("META-INF/services")).resolve(Game.class.getName()),
        Army.class.getName());
    String large = " army --class-path @ --ticks 3 --players 1 --option size=large";
    assertThat(json(0, "verify army --class-path @ --ticks 3").get("matchRefusal").isNull())
        .isTrue();
    assertThat(json(1, "verify" + large).get("matchRefusal").asString()).contains("64012 bytes");
    json(0, "verify --no-match" + large);
    assertThat(json(2, "match" + large.replace("size", "szie")).get("error").asString())
        .isEqualTo("army reads no option \"szie\". Name one of [size].");

    json(0, "record" + large + " --out @army.replay");
    assertThat(json(0, "inspect @army.replay").at("/options/size").asString()).isEqualTo("large");
    assertThat(json(0, "replay @army.replay --class-path @").get("tick").asInt()).isEqualTo(3);
  }

  private JsonNode json(int status, String arguments) {
    assertThat(run(arguments + " --json")).as("%s: %s", arguments, err).isEqualTo(status);
    return JsonMapper.shared().readTree(out.toString());
  }

  private int run(String arguments) {
    out = new StringWriter();
    err = new StringWriter();
    return InProcess.gatun(
        out,
        err,
        Stream.of(arguments.split(" "))
            .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
            .toArray(String[]::new));
  }
}
