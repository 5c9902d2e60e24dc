package dev.gatun.host;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.gatun.ecs.World;
import dev.gatun.memory.MemoryUse;
import dev.gatun.rollback.App;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.gatun");

  @Test
  void arrowsBetweenModulesPointOneWay() {
    Map<String, String> uses =
        Map.ofEntries(
            Map.entry("memory", ""),
            Map.entry("ecs", "memory"),
            Map.entry("rollback", "ecs"),
            Map.entry("replay", "rollback"),
            Map.entry("verify", "replay"),
            Map.entry("frame", "rollback"),
            Map.entry("vulkan", "frame"),
            Map.entry("jolt", "rollback"),
            Map.entry("examples", "frame jolt replication"),
            Map.entry("match", "replay"),
            Map.entry("replication", "match"),
            Map.entry("quic", "match"),
            Map.entry("host", "verify vulkan quic replication"));
    for (String module : uses.keySet()) {
      noClasses()
          .that()
          .resideInAPackage("dev.gatun." + module + "..")
          .should()
          .dependOnClassesThat(
              resideInAPackage("dev.gatun..")
                  .and(resideOutsideOfPackages(reach(module, uses).toArray(String[]::new))))
          .allowEmptyShould(true)
          .check(CLASSES);
    }
    assertThat(CLASSES.stream().map(type -> type.getPackageName().split("\\.", -1)[2]))
        .isSubsetOf(uses.keySet());
  }

  private static Stream<String> reach(String module, Map<String, String> uses) {
    return module.isEmpty()
        ? Stream.empty()
        : Stream.concat(
            Stream.of("dev.gatun." + module + ".."),
            Stream.of(uses.get(module).split(" ", -1)).flatMap(used -> reach(used, uses)));
  }

  @Test
  void theCoreNeedsNoLibraryButHash4jAndHppc() {
    Path[] core =
        Stream.of(App.class, World.class, MemoryUse.class)
            .map(Java::pathOf)
            .map(Path::of)
            .toArray(Path[]::new);
    assertThat(
            ModuleFinder.of(core).findAll().stream()
                .flatMap(module -> module.descriptor().requires().stream())
                .filter(
                    required ->
                        !required.modifiers().contains(ModuleDescriptor.Requires.Modifier.STATIC))
                .map(ModuleDescriptor.Requires::name)
                .filter(name -> !name.startsWith("dev.gatun")))
        .containsOnly("java.base", "jdk.jfr", "com.carrotsearch.hppc", "com.dynatrace.hash4j");
  }

  @Test
  void noStaticFieldCanBeReassigned() {
    fields().that().areStatic().should().beFinal().check(CLASSES);
  }

  @Test
  void onlyAHostReadsAClock() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.gatun.host..")
        .should()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(java.time.Instant.class, java.time.Clock.class)
        .check(CLASSES);
  }
}
