package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import com.carrotsearch.hppc.LongLongHashMap;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.gatun.ecs.World;
import dev.gatun.frame.FrameBody;
import dev.gatun.frame.scene.Scene;
import dev.gatun.frame.scene.SceneText;
import dev.gatun.host.cli.GameCatalog;
import dev.gatun.memory.MemoryUse;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.core.JsonParser;

/**
 * Every Java block of the manual compiles, and every program prints the text that follows it.
 * {@code -Dgatun.page=NAME} checks one page.
 */
class ManualTest {
  private static final String PAGE = System.getProperty("gatun.page", "");
  private static final List<Snippet> SNIPPETS =
      Snippet.ofManual().stream().filter(snippet -> snippet.page().contains(PAGE)).toList();
  private static final String CORE =
      Java.pathOf(App.class, World.class, MemoryUse.class, Hashing.class, LongLongHashMap.class);
  private static final String FRAME =
      path(CORE, Java.pathOf(FrameBody.class, Vector3d.class, JsonParser.class));

  @TempDir static Path classes;
  @TempDir Path folder;

  @BeforeAll
  static void everySnippetCompiles() {
    assertThat(SNIPPETS).isNotEmpty();
    assertThat(String.join("\n", SnippetCompiler.compile(SNIPPETS, classes))).isEmpty();
  }

  /** The physics module's tests run its programs, where its library is built. */
  static Stream<Snippet> programs() {
    return SNIPPETS.stream()
        .filter(snippet -> snippet.isProgram() && snippet.prints() != null)
        .filter(snippet -> !snippet.code().contains("import dev.gatun.jolt"));
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("programs")
  void theProgramPrintsWhatThePageSays(Snippet program) throws Exception {
    if (importsOnly(program, "ecs|rollback")) {
      needsNoFlagAndGivesNoWarning(program, "dev.gatun.rollback", CORE);
    } else if (importsOnly(program, "ecs|rollback|frame")) {
      needsNoFlagAndGivesNoWarning(program, "dev.gatun.frame", FRAME);
    } else {
      Java run =
          Java.run(
              folder,
              "-XX:TieredStopAtLevel=1",
              "-Djava.io.tmpdir=" + folder,
              "-cp",
              path(classes.toString(), SnippetCompiler.CLASS_PATH),
              program.className());
      assertThat(run.out()).as(run.err()).isEqualTo(program.prints());
      assertThat(run.status()).as(run.err()).isZero();
    }
  }

  private static boolean importsOnly(Snippet program, String modules) {
    return !Pattern.compile("dev\\.gatun\\.(?!" + modules + ")").matcher(program.code()).find();
  }

  /** On the class path and on the module path, with nothing there but {@code libraries}. */
  private void needsNoFlagAndGivesNoWarning(Snippet program, String module, String libraries)
      throws Exception {
    Java expected = new Java(0, program.prints(), "");
    String own = classes.toString();
    String main = program.className();
    String modules = path(libraries, Java.pathOf(Nullable.class));
    assertThat(Java.run(folder, "-cp", path(own, libraries), main)).isEqualTo(expected);
    assertThat(Java.run(folder, "-p", modules, "--add-modules", module, "-cp", own, main))
        .isEqualTo(expected);
    String withVectors = module + ",jdk.incubator.vector";
    assertThat(
            Java.run(folder, "-p", modules, "--add-modules", withVectors, "-cp", own, main).out())
        .isEqualTo(expected.out());
  }

  private static String path(String... entries) {
    return String.join(File.pathSeparator, entries);
  }

  @Test
  void theReadmesGameRunsFromItsSourceOnRollbackAlone() throws Exception {
    Snippet game =
        Snippet.of("README.md", Snippet.read(Snippet.ROOT.resolve("README.md"))).getFirst();
    Path source = Files.writeString(folder.resolve("Walk.java"), game.code());
    assertThat(Java.run(folder, "-cp", CORE, source.toString()))
        .isEqualTo(new Java(0, game.prints(), ""));
  }

  @Test
  void aBrokenSnippetIsReportedAtItsLine() {
    String page =
        """
        <!-- given long boss; -->
        ```java
        static final int LIMIT = 3;
        world.isAlive(boss);
        world.isDead(boss);
        ```

        ```java
        import dev.gatun.ecs.storage.*;
        void main() {}
        ```
        """;
    assertThat(SnippetCompiler.compile(Snippet.of("page.md", page), folder))
        .satisfiesExactly(
            error ->
                assertThat(error).isEqualTo("page.md:9: dev.gatun.ecs.storage is not exported"),
            error -> assertThat(error).startsWith("page.md:5: ").contains("isDead"));
  }

  @Test
  void theManualsSceneAddsItsRowOfSoldiers() {
    Matcher json =
        Pattern.compile("```jsonc\n([^`]*)```")
            .matcher(Snippet.read(Snippet.ROOT.resolve("docs/scenes.md")));
    assertThat(json.find()).isTrue();
    Game outpost = new GameCatalog("").game("outpost");
    try (App app =
        App.builder(Scene.load(SceneText.of("camp.json", json.group(1)), outpost, _ -> {}).game())
            .build()) {
      assertThat(app.view().dump()).contains("Place x=12 y=5", "Place x=17 y=5", "owner=1");
    }
  }
}
