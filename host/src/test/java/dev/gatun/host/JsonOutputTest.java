package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** With {@code --json}, standard output is one JSON object. */
class JsonOutputTest {
  private static final String PONG = " pong --players 2 --threads 1 --ticks 16";
  private static final String DRAW = " outpost --offscreen --frames 1 --size 64x64 --quality low";

  /**
   * ServeAndJoinTest parses what {@code join} prints of a match, and .ci/release reads {@code
   * package}'s report.
   */
  private static final List<String> COMMANDS =
      List.of(
          "demo" + PONG,
          "verify outpost --ticks 10",
          "profile" + PONG,
          "bake" + PONG,
          "record" + PONG + " --out @other",
          "replay @match",
          "inspect @match",
          "diff @match @match",
          "play" + DRAW,
          "edit" + DRAW,
          "match" + PONG,
          "fuzz" + PONG + " --matches 2",
          "crowd --clients 2 --entities 2000 --ticks 16",
          "serve" + PONG + " --port 0 --seconds 0",
          "serve --relay --port 0 --seconds 0",
          "soak" + PONG + " --seconds 0 --modes server");

  /** Prints, as a game that is being debugged does. */
  public static final class Chatty implements Game {
    @Override
    public void define(Rules rules) {
      IO.println("defining the rules");
    }
  }

  @TempDir private Path folder;

  @Test
  void everyCommandIsTried() {
    assertThat(
            Stream.concat(
                COMMANDS.stream().map(words -> words.split(" ", -1)[0]),
                Stream.of("join", "package", "new", "dist", "api", "bench", "test", "format")))
        .containsAll(Main.commandLine().getSubcommands().keySet());
  }

  @ParameterizedTest
  @FieldSource("COMMANDS")
  void aCommandPrintsItsReport(String command) {
    if (command.endsWith(DRAW)) {
      Graphics.requireVulkan();
    }
    run("record" + PONG + " --out @match");

    assertThat(run(command).propertyNames()).isNotEmpty().doesNotContain("error");
  }

  @Test
  void aCommandThatFailsPrintsItsError() {
    for (String command : Main.commandLine().getSubcommands().keySet()) {
      assertThat(run(command + " --no-such-option").propertyNames()).containsExactly("error");
    }
    assertThat(run("replay @missing").get("error").asString()).contains("there is no file");
  }

  @Test
  void whatAGamePrintsGoesToStandardError() throws Exception {
    Files.writeString(
        Files.createDirectories(folder.resolve("META-INF/services")).resolve(Game.class.getName()),
        Chatty.class.getName());

    Java run =
        Graphics.finish(
            Graphics.gatun(folder, "bake chatty --class-path . --json").start(), folder);

    assertThat(parse(run.out()).has("schema")).as(run.err()).isTrue();
    assertThat(run.err()).contains("defining the rules");
  }

  /** The real scripts, in a checkout whose tools do next to nothing but print. */
  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @CsvSource({
    "dist, archive, 0",
    "test, ok, 0",
    "format, ok, 0",
    "new my\"\\game, directory, 0",
    "new --gradle game, directory, 0",
    "api HEAD, ok, 0",
    "bench, java, 0",
    "demo pyramid, java, 0",
    "new ., error, 2",
    "dist now, error, 2"
  })
  void theLauncherKeepsItsToolsOffStandardOutput(String command, String key, int status)
      throws Exception {
    Path root = Files.createDirectory(folder.resolve("check\tout"));
    for (String file : List.of("gatun", "pom.xml", ".mvn/launcher", "examples/starter")) {
      copy(file, root);
    }
    Files.createDirectories(root.resolve("target/api/commit"));
    Files.writeString(root.resolve("target/api/commit/exports"), "");
    Files.writeString(root.resolve("target/api/japicmp"), "");
    Files.writeString(
        Files.createDirectory(root.resolve("jdk")).resolve("release"), "JAVA_VERSION=\"25\"");
    for (String tool : List.of("cmake", "make", "g++", "tar", "javac", "jar")) {
      script(root.resolve("jdk/bin/" + tool), "echo noise");
    }
    script(root.resolve("jdk/bin/java"), "echo '{\"java\":1}'");
    script(root.resolve("jdk/bin/git"), "echo commit");
    script(root.resolve("jdk/bin/mvn"), "echo noise; mkdir -p host/target/lib");
    script(root.resolve("bench/build-peers"), "echo noise");
    script(root.resolve("render/vulkan/src/test/prepare.sh"), "echo noise");
    script(root.resolve("native/build-shim"), "echo noise");
    List<String> words = new ArrayList<>(List.of("bash", "gatun"));
    words.addAll(List.of((command + " --json").split(" ", -1)));
    ProcessBuilder launcher = Graphics.gatun(folder, "").command(words).directory(root.toFile());
    launcher.environment().remove("JOLT_PREFIX");
    launcher.environment().put("JAVA_HOME", root.resolve("jdk").toString());
    launcher.environment().put("PATH", root.resolve("jdk/bin") + ":" + System.getenv("PATH"));

    Java run = Graphics.finish(launcher.start(), folder);

    assertThat(run.status()).as(run.err()).isEqualTo(status);
    JsonNode report = parse(run.out());
    assertThat(report.propertyNames()).containsExactly(key);
    if (key.equals("directory")) {
      boolean gradle = command.contains("--gradle");
      Path project = Path.of(report.get(key).asString());
      assertThat(project.resolve(gradle ? "build.gradle" : "pom.xml")).exists();
      assertThat(project.resolve(gradle ? "pom.xml" : "build.gradle")).doesNotExist();
    }
  }

  private static void copy(String name, Path root) throws IOException {
    try (Stream<Path> files = Files.walk(Snippet.ROOT.resolve(name))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = root.resolve(Snippet.ROOT.relativize(file));
        Files.createDirectories(copy.getParent());
        Files.copy(file, copy);
      }
    }
  }

  private static void script(Path file, String body) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + body + "\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private JsonNode run(String words) {
    StringWriter out = new StringWriter();
    Main.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(new StringWriter()))
        .execute(
            Stream.of((words + " --json").split(" ", -1))
                .map(word -> word.replace("@", folder + "/"))
                .toArray(String[]::new));
    return parse(out.toString());
  }

  private static JsonNode parse(String out) {
    JsonNode report =
        JsonMapper.shared()
            .reader()
            .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .readTree(out);
    assertThat(report.isObject()).as(out).isTrue();
    return report;
  }
}
