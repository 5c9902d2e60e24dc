package dev.gatun.jolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.World;
import dev.gatun.jolt.Body.Motion;
import dev.gatun.jolt.Body.Shape;
import dev.gatun.rollback.history.History;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What can be seen only in a process of its own. */
class ProcessTest extends NeedsJolt {
  @TempDir Path folder;

  static final class Load {
    public static void main(String[] args) {
      try (Physics physics = Physics.builder().build()) {
        System.out.println("loaded " + physics.name());
      } catch (PhysicsUnavailableException expected) {
        System.out.println(expected.getMessage());
      }
    }
  }

  private String loadFrom(Path library) throws Exception {
    return Jvm.java(
        folder, Map.of(), "-D" + JoltLibrary.PROPERTY + "=" + library, Load.class.getName());
  }

  private Path compile(String source) throws Exception {
    Path library = folder.resolve("libother.so");
    Path file = Files.writeString(folder.resolve("other.cpp"), source);
    String compiler = System.getenv().getOrDefault("CXX", "c++");
    Jvm.run(
        folder,
        Map.of(),
        List.of(compiler, "-shared", "-fPIC", "-o", library.toString(), file.toString()));
    return library;
  }

  @Test
  void aMissingBrokenOrOutdatedShimSaysWhatToDo() throws Exception {
    assertThat(loadFrom(JoltLibrary.file().orElseThrow())).isEqualTo("loaded gatun.jolt");
    assertThat(loadFrom(folder.resolve("none.so")))
        .contains("none.so", "classifier natives-linux", "install CMake", "native/build-shim");
    assertThat(loadFrom(Files.writeString(folder.resolve("text.so"), "text")))
        .contains("cannot load", "native/build-shim");
    assertThat(loadFrom(compile("extern \"C\" long gj_header_hash() { return 1; }")))
        .contains("not the shim of this version");
  }

  /** A class path on which the loader lies in the temporary folder, and so sees no built shim. */
  private String classPathElsewhere() throws Exception {
    String library = JoltLibrary.class.getName().replace('.', '/') + ".class";
    Path classes = folder.resolve("native/target/classes");
    Files.createDirectories(classes.resolve(library).getParent());
    try (var bytes = JoltLibrary.class.getResourceAsStream("/" + library)) {
      Files.copy(bytes, classes.resolve(library));
    }
    return "--class-path=" + classes + ":" + System.getProperty("java.class.path");
  }

  @Test
  void theNativesJarLoadsWithNoPathAndLeavesNoFile() throws Exception {
    Path natives = Path.of("build/natives/natives-linux").toAbsolutePath();
    assumeTrue(
        Files.exists(natives) || "true".equals(System.getenv("CI")),
        "There is no " + natives + ". Run native/build-shim.");
    assertThat(natives.resolve("META-INF/LICENSE-Jolt.txt")).content().contains("Jorrit Rouwe");
    Path temporary = Files.createDirectory(folder.resolve("temporary"));
    Path abandoned = Files.createDirectory(temporary.resolve("gatun-jolt-natives-1"));
    Files.createFile(abandoned.resolve("libJolt.so"));
    Files.setLastModifiedTime(abandoned, FileTime.fromMillis(0));
    Path inUse = Files.createDirectory(temporary.resolve("gatun-jolt-natives-2"));

    String path = classPathElsewhere() + ":" + natives;
    String load = Load.class.getName();
    assertThat(Jvm.java(folder, Map.of(), path, "-Djava.io.tmpdir=" + temporary, load))
        .isEqualTo("loaded gatun.jolt");
    assertThat(temporary.toFile().listFiles()).containsExactly(inUse.toFile());
    assertThat(Jvm.java(folder, Map.of(), path, "-Djava.io.tmpdir=" + folder.resolve("no"), load))
        .contains("cannot unpack", "-Djava.io.tmpdir must be writable");
  }

  @Test
  void underTheLauncherTheShimIsBuiltWhenItIsFirstLoaded() throws Exception {
    String path = classPathElsewhere();
    Path script = folder.resolve("native/build-shim");
    Files.writeString(script, "#!/bin/sh\nexit 2\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    String[] plain = {path, "-Djava.library.path=", Load.class.getName()};
    String[] launched = {
      path, "-Djava.library.path=", "-Dgatun.buildNative=true", Load.class.getName()
    };
    assertThat(Jvm.java(folder, Map.of(), launched)).contains("could not be built");

    Files.writeString(
        script,
        "#!/bin/sh\necho noise\nmkdir -p '%1$s'\ncp '%2$s' '%1$s'\n"
            .formatted(folder.resolve("native/build/cmake"), JoltLibrary.file().orElseThrow()));
    assertThat(Jvm.java(folder, Map.of(), plain)).contains("none is at");
    assertThat(Jvm.java(folder, Map.of(), launched)).isEqualTo("loaded gatun.jolt");
  }

  @Test
  void aJoltThatIsNotTheDeterministicBuildIsRefused() throws Exception {
    // It answers as 5.5.0 with the same features but determinism, which is the second bit.
    Path other =
        compile(
            "namespace JPH { bool VerifyJoltVersionIDInternal(unsigned long id) { return !(id >> 24 & 2); } }");
    assertThat(Jvm.java(folder, Map.of("LD_PRELOAD", other.toString()), Load.class.getName()))
        .contains("not the cross-platform deterministic build of 5.5.0");
  }

  @Test
  void theProgramsInTheManualPrintWhatThePageSays() throws Exception {
    Matcher program =
        Pattern.compile("```java\n(import [^`]*)```[^`]*```text\n([^`]*)```")
            .matcher(Files.readString(Path.of("../docs/physics.md")));
    for (int i = 0; i < 2; i++) {
      assertThat(program.find()).isTrue();
      Path source = Files.writeString(folder.resolve("Program.java"), program.group(1));
      assertThat(Jvm.java(folder, Map.of(), source.toString())).isEqualTo(program.group(2).strip());
    }
  }

  static final class Allocate {
    public static void main(String[] args) {
      try (Physics physics = Physics.builder().everyTicks(2).build();
          World world =
              World.builder()
                  .systems(
                      physics.system(),
                      SystemSpec.named("look")
                          .uses(physics)
                          .receives(Contact.TYPE)
                          .exclusive(
                              (live, _) ->
                                  physics.cast(0, 9, 0).sphere(1).along(live, 0, -20, 0).entity(0)))
                  .build()) {
        world.edit(
            editor -> {
              Stage.describe(editor, editor.spawn(Stage.BODY), Motion.STATIC, Shape.BOX, 0, 0, 0);
              long ball =
                  Stage.describe(
                      editor, editor.spawn(Stage.BODY), Motion.DYNAMIC, Shape.SPHERE, 0, 2, 0);
              editor.set(ball, Body.RESTITUTION, 1f);
              editor.set(ball, Body.REPORTS_CONTACTS, true);
              editor.add(ball, Joint.TYPE);
              editor.set(ball, Joint.KIND, Joint.Kind.DISTANCE);
              editor.set(ball, Joint.FIRST, ball);
              editor.set(ball, Joint.SECOND, Entity.NONE);
              editor.set(ball, Joint.MAX, 4f);
              editor.set(ball, BodyPush.FORCE.y(), -0.1f);
            });
        History history = History.of(world, 16, physics);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 40 && least > 0; round++) {
          long before = threads.getCurrentThreadAllocatedBytes();
          for (int tick = 1; tick <= 500; tick++) {
            world.step();
            history.capture();
            history.hash(world.tick());
            if (tick % 10 == 0) {
              history.restore(world.tick() - 3);
            }
          }
          least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        System.out.println(least);
      }
    }
  }

  @Test
  void warmStepsCastsContactsAndRestoresAllocateNothing() throws Exception {
    assertThat(Jvm.java(folder, Map.of(), "-XX:TieredStopAtLevel=1", Allocate.class.getName()))
        .isEqualTo("0");
  }
}
