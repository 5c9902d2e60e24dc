package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The artifacts work as users get them. */
class PackagingTest {
  private static final String TEST_LIBRARIES =
      ".*[/\\\\](test-classes|(junit|assertj|archunit|byte-buddy|opentest4j|apiguardian|surefire)[^/\\\\]*\\.jar)";

  @Test
  void theBomListsEveryLibrary() {
    List<String> libraries =
        matches("pom.xml", "<module>(.*)</module>").stream()
            .filter(folder -> !folder.matches("bench|\\.mvn/bom|examples/.*"))
            .map(folder -> matches(folder + "/pom.xml", "(?m)^  <artifactId>(.*)<").getFirst())
            .toList();
    assertThat(
            matches(
                ".mvn/bom/pom.xml", "(?m)^ {8}<artifactId>(gatun-.*)<.*\\n.*\\n(?!.*<classifier>)"))
        .containsExactlyInAnyOrderElementsOf(libraries);
  }

  @Test
  void theBomAndTheStarterHaveGatunsVersion() {
    List<String> version = matches("pom.xml", "(?m)^  <version>(.*)<");
    assertThat(version).hasSize(1);
    assertThat(matches(".mvn/bom/pom.xml", "(?m)^  <version>(.*)<")).isEqualTo(version);
    assertThat(matches("examples/starter/pom.xml", "<gatun.version>(.*)<")).isEqualTo(version);
    assertThat(matches("examples/starter/for-gradle/build.gradle", "gatunVersion = '(.*)'"))
        .isEqualTo(version);
  }

  @Test
  void theBomHasTheRenderersVersionOfLwjgl() {
    assertThat(matches(".mvn/bom/pom.xml", "lwjgl-bom</artifactId>\\s*<version>(.*)<"))
        .isNotEmpty()
        .isEqualTo(matches("render/vulkan/pom.xml", "<lwjgl.version>(.*)<"));
  }

  @Test
  void aCommandOfTheCheckoutSaysSoElsewhere() {
    for (String command : List.of("new x --json", "dist", "bench --help")) {
      StringWriter err = new StringWriter();
      int status =
          Main.commandLine().setErr(new PrintWriter(err, true)).execute(command.split(" ", -1));
      assertThat(status).isEqualTo(2);
      assertThat(err.toString()).contains("needs Gatun's checkout");
    }
  }

  @Test
  void rollbackBringsNoLibraryButHash4jHppcAndJSpecify() {
    String artifact =
        "(?s)\\n {4}<dependency>(?:(?!<scope>test|</dependency>).)*?<artifactId>([^<]*)<(?:(?!<scope>test).)*?</dependency>";
    assertThat(
            Stream.of(".", "memory", "ecs", "rollback/core")
                .flatMap(module -> matches(module + "/pom.xml", artifact).stream()))
        .containsExactlyInAnyOrder("jspecify", "gatun-memory", "hppc", "gatun-ecs", "hash4j");
  }

  @ParameterizedTest
  @ValueSource(strings = {"C", "xx_XX.UTF-8"})
  @DisabledOnOs(OS.WINDOWS)
  void theArchivesScriptRunsTheDemoFromAPathWithSpacesAndAccentsInAnyLocale(
      String locale, @TempDir Path folder) throws Exception {
    Path lib = Files.createDirectories(folder.resolve("my games/lib"));
    Path script = Files.createDirectory(lib.resolveSibling("bin")).resolve("gatun");
    Files.copy(Path.of("src/dist/bin/gatun"), script);
    Files.copy(Snippet.ROOT.resolve(".mvn/launcher/java.sh"), lib.resolve("java.sh"));
    Manifest libraries = new Manifest();
    libraries.getMainAttributes().putValue("Manifest-Version", "1.0");
    libraries
        .getMainAttributes()
        .putValue(
            "Class-Path",
            runtimePath()
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(Collectors.joining(" ")));
    new JarOutputStream(Files.newOutputStream(lib.resolve("libraries.jar")), libraries).close();

    // The shell spells the name, since this JVM's own locale may have no accents.
    String commands =
        """
        games="$PWD/caf$(printf '\\303\\251') games"
        mv "my games" "$games"
        trap 'mv "$games" "my games"' EXIT
        sh "$games/bin/gatun" demo --entities=100 --ticks=10 --json --class-path "$games/bin"
        """;
    ProcessBuilder demo =
        new ProcessBuilder("sh", "-c", commands)
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("out.txt").toFile())
            .redirectError(folder.resolve("err.txt").toFile());
    demo.environment().put("LC_ALL", locale);
    demo.environment().put("JAVA_HOME", System.getProperty("java.home"));
    demo.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    Java run = Graphics.finish(demo.start(), folder);

    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out()).contains("\"ticks\":10", "\"kernels\":\"vector\"");
  }

  @Test
  void aJavaWithoutFlightRecorderRollsBackAndSaysWhatProfileNeeds(@TempDir Path folder)
      throws Exception {
    Java demo = withoutFlightRecorder(folder, "demo");
    assertThat(demo.status()).as(demo.err()).isZero();
    assertThat(demo.out()).containsPattern("\"rollbacks\":[1-9]");
    Java profile = withoutFlightRecorder(folder, "profile");
    assertThat(profile.status()).isEqualTo(2);
    assertThat(profile.err()).contains("--add-modules jdk.jfr");
  }

  private static Java withoutFlightRecorder(Path folder, String command) throws Exception {
    return Java.run(
        folder,
        Java.NO_C2,
        "--limit-modules=java.logging,java.net.http,jdk.httpserver,jdk.management,jdk.unsupported",
        "--class-path=" + SnippetCompiler.CLASS_PATH,
        Main.class.getName(),
        command,
        "--entities=100",
        "--ticks=60",
        "--json");
  }

  private static Stream<String> runtimePath() {
    return Stream.of(SnippetCompiler.CLASS_PATH.split(File.pathSeparator, -1))
        .filter(entry -> !entry.isEmpty() && !entry.matches(TEST_LIBRARIES));
  }

  private static List<String> matches(String file, String pattern) {
    return Pattern.compile(pattern)
        .matcher(Snippet.read(Snippet.ROOT.resolve(file)))
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  @Test
  void aMatchOverQuicRunsOnTheModulePath(@TempDir Path folder) throws Exception {
    Java run = onModulePath(folder, "match pong --players 2 --transport quic --ticks 20");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out()).contains("\"confirmedTick\":20");
  }

  @Test
  void thePlayerDrawsOnTheModulePath(@TempDir Path folder) throws Exception {
    Graphics.requireVulkan();
    Java run = onModulePath(folder, "play outpost --offscreen --frames 1 --size 64x64");
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.out()).contains("\"frames\":1");
  }

  private static Java onModulePath(Path folder, String command) throws Exception {
    String modules = runtimePath().collect(Collectors.joining(File.pathSeparator));
    String words =
        "-XX:TieredStopAtLevel=1 --add-modules ALL-MODULE-PATH -m dev.gatun.host/dev.gatun.host.Main "
            + command
            + " --json";
    return Java.run(
        folder,
        Stream.concat(Stream.of("-p", modules), Stream.of(words.split(" ", -1)))
            .toArray(String[]::new));
  }
}
