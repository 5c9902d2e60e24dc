package dev.gatun.host;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.gatun.ecs.World;
import dev.gatun.memory.MemoryUse;
import dev.gatun.rollback.App;
import java.lang.invoke.MethodHandles;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
            Map.entry("processor", "ecs"),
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

  /** A new entry here is a new hole in a wall. Prefer adding to {@code ecs.engine}. */
  @Test
  void siblingsSeeOnlyTheseInternalPackages() {
    assertThat(
            declarations("exports dev.gatun.(\\S+) to([^;]*);")
                .map(
                    export ->
                        export.group(1)
                            + " to "
                            + Stream.of(export.group(2).split(",", -1))
                                .map(module -> module.strip().replace("dev.gatun.", ""))
                                .sorted()
                                .collect(Collectors.joining(" "))))
        .containsExactlyInAnyOrder(
            "ecs.area to rollback",
            "ecs.baked to replay rollback",
            "ecs.engine to frame host jolt match quic replay replication rollback verify",
            "ecs.schedule to rollback",
            "ecs.storage to rollback",
            "ecs.trace to rollback",
            "match.connection to host quic replication",
            "memory.buffer to ecs frame replay replication rollback",
            "memory.kernel to ecs frame replay rollback",
            "memory.page to ecs rollback",
            "replay.file to host replication",
            "replication.client to host",
            "replication.plan to host",
            "replication.prediction to host",
            "replication.server to host",
            "replication.wire to host",
            "rollback.engine to frame host match replay replication verify",
            "rollback.inprocess to match",
            "rollback.reconcile to frame replication",
            "rollback.wire to host match replication",
            "vulkan.panel to host");
  }

  /** The API is left out: its sealed types name the internal classes that implement them. */
  @Test
  void noInternalPackagesFormACycle() {
    Set<String> api = apiPackages();
    slices()
        .matching("dev.gatun.(**)")
        .should()
        .beFreeOfCycles()
        .check(
            CLASSES.that(describe("are internal", type -> !api.contains(type.getPackageName()))));
  }

  @Test
  void onlyHistoryAndTheHashSeePagesAmongSiblings() {
    noClasses()
        .that()
        .resideOutsideOfPackages(
            "dev.gatun.memory..",
            "dev.gatun.ecs..",
            "dev.gatun.rollback.history",
            "dev.gatun.rollback.timeline")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.gatun.memory.page")
        .check(CLASSES);
  }

  @Test
  void nothingBreaksIntoAClassByAPrivateLookup() {
    noClasses()
        .should()
        .callMethod(MethodHandles.class, "privateLookupIn", Class.class, MethodHandles.Lookup.class)
        .check(CLASSES);
  }

  /** The examples are games of their own, and their components' names are in their hashes. */
  @Test
  void noTwoClassesShareAName() {
    assertThat(
            CLASSES.stream()
                .filter(type -> type.isTopLevelClass() && !type.getName().endsWith("-info"))
                .filter(type -> !type.getPackageName().startsWith("dev.gatun.examples"))
                .map(JavaClass::getSimpleName))
        .doesNotHaveDuplicates();
  }

  private static Set<String> apiPackages() {
    return declarations("exports (\\S+);")
        .map(export -> export.group(1))
        .collect(Collectors.toSet());
  }

  /** The matches of a pattern in every module's declaration. */
  private static Stream<MatchResult> declarations(String pattern) {
    return Pattern.compile("<module>(.*)</module>")
        .matcher(Snippet.read(Snippet.ROOT.resolve("pom.xml")))
        .results()
        .map(
            module ->
                Snippet.ROOT.resolve(module.group(1)).resolve("src/main/java/module-info.java"))
        .filter(Files::exists)
        .flatMap(file -> Pattern.compile(pattern).matcher(Snippet.read(file)).results());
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
        .containsOnly("java.base", "com.carrotsearch.hppc", "com.dynatrace.hash4j");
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
