package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.gatun.frame.CameraView;
import dev.gatun.frame.EditorState;
import dev.gatun.frame.FrameBody;
import dev.gatun.frame.HostState;
import dev.gatun.frame.PlayerState;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.scene.Scene;
import dev.gatun.host.screen.Editor;
import dev.gatun.host.screen.Frontend;
import dev.gatun.host.screen.Player;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Simulation;
import dev.gatun.vulkan.Renderer;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Every host goes through the frame body and the scene loader, and none around them. */
class HostSeamTest {
  private static final JavaClasses HOSTS =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.gatun.host");

  /** The public methods and constructors that the rules name, written as by {@link #calls}. */
  private static final Set<String> CALLABLE =
      Stream.of(
              App.class,
              Drawing.class,
              Drawing.Provider.class,
              Editor.class,
              EditorState.class,
              FrameBody.class,
              HostState.class,
              Player.class,
              PlayerState.class,
              Renderer.class,
              Scene.class,
              Simulation.class)
          .flatMap(HostSeamTest::members)
          .collect(Collectors.toSet());

  private static Stream<String> members(Class<?> type) {
    return Stream.concat(
            Stream.of(type.getMethods()).map(Method::getName),
            Stream.of(type.getConstructors()).map(_ -> "<init>"))
        .map(member -> type.getSimpleName() + "." + member);
  }

  private static Set<String> calls(JavaClass type) {
    return type.getCodeUnitAccessesFromSelf().stream()
        .map(call -> call.getTargetOwner().getSimpleName() + "." + call.getName())
        .collect(Collectors.toSet());
  }

  private static List<String> callersOf(String pattern, Predicate<JavaClass> among) {
    for (String alternative : pattern.split("\\|(?![^(]*\\))", -1)) {
      assertThat(CALLABLE)
          .withFailMessage("Nothing can call %s, so a rule against it cannot fail.", alternative)
          .anyMatch(member -> member.matches(alternative));
    }
    return HOSTS.stream()
        .filter(among)
        .filter(type -> calls(type).stream().anyMatch(call -> call.matches(pattern)))
        .map(JavaClass::getSimpleName)
        .sorted()
        .toList();
  }

  @Test
  void everyHostIsComposedInOnePlaceFromAFill() {
    assertThat(
            callersOf(
                "FrameBody\\.(compose|advance|<init>)|(Host|Player|Editor)State\\.fill", _ -> true))
        .containsExactly("Frontend");
    assertThat(calls(HOSTS.get(Frontend.class)))
        .contains("FrameBody.compose", "HostState.fill")
        .noneMatch(call -> call.matches("FrameInput\\.[a-z].*"));
    assertThat(callersOf("Renderer\\.draw", _ -> true)).containsExactly("Screen");
  }

  @Test
  void everyCommandThatShowsAHostLoadsItsGameAndDrawingThroughTheSceneLoader() {
    List<String> commands = callersOf("(Player|Editor)\\.<init>", _ -> true);
    assertThat(commands).contains("PlayCommand", "EditCommand");
    assertThat(callersOf("Scene\\.drawing", _ -> true)).containsAll(commands);
    assertThat(callersOf("Scene\\.game", _ -> true)).contains("PlayCommand", "EditCommand");
    assertThat(callersOf("Scene\\.load", _ -> true)).containsExactly("ScreenOptions");
    assertThat(callersOf("Drawing\\.forPlayer", _ -> true)).isEmpty();
    assertThat(callersOf("Provider\\.describe", _ -> true)).containsExactly("ScreenOptions");
  }

  @Test
  void noHostTicksItsSimulationMakesACameraViewOrReachesTheFrameBodysParts() {
    assertThat(
            callersOf(
                "(Simulation|App)\\.(step|advance.*|amend)",
                type -> type.getPackageName().matches(".*\\.screen")))
        .isEmpty();
    assertThat(CameraView.class.getConstructors()).isEmpty();
    assertThat(
            HOSTS.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .map(used -> used.getTargetClass().getPackageName()))
        .doesNotContain("dev.gatun.frame.extract", "dev.gatun.frame.astronomy");
  }
}
