package dev.gatun.examples.brawl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** This project has what a starter with libGDX has: Gatun's BOM, its command line, and libGDX. */
class ProjectTest {
  private static final List<Path> CLASS_PATH =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
          .map(Path::of)
          .toList();

  @TempDir Path folder;

  private String gatun(String arguments) throws Exception {
    try (Program gatun = new Program(folder, "", "dev.gatun.host.Main", arguments.split(" ", -1))) {
      int status = gatun.exitStatus();
      Program.require(
          status == 0 || !gatun.output().contains("mesa-vulkan-drivers"), "mesa-vulkan-drivers");
      assertThat(status).as(gatun.output()).isZero();
      return gatun.output();
    }
  }

  @Test
  void theRulesPassGatunVerify() throws Exception {
    assertThat(gatun("verify brawl --ticks 700 --distance 1-6")).contains("fixed-only");
  }

  @Test
  void gatunsPlayerDrawsBesideLibGdx() throws Exception {
    assertThat(gatun("play outpost --offscreen --frames 1 --size 64x64 --json"))
        .contains("\"frames\":1");
  }

  @Test
  void allOfLwjglHasOneVersion() {
    assertThat(
            CLASS_PATH.stream()
                .filter(jar -> jar.toString().matches(".*lwjgl[-a-z]*-3\\.[^/\\\\]*\\.jar"))
                .map(jar -> jar.getParent().getFileName())
                .distinct())
        .hasSize(1);
  }

  @Test
  void theGameUsesOnlyExportedPackages() throws IOException {
    Set<String> exported =
        CLASS_PATH.stream()
            .filter(
                entry ->
                    Files.exists(entry.resolve("module-info.class"))
                        || entry.getFileName().toString().startsWith("gatun-"))
            .flatMap(entry -> ModuleFinder.of(entry).findAll().stream())
            .flatMap(module -> module.descriptor().exports().stream())
            .filter(export -> !export.isQualified())
            .map(ModuleDescriptor.Exports::source)
            .collect(Collectors.toSet());
    Pattern engine = Pattern.compile("(dev\\.gatun\\.(?!examples\\.brawl)[a-z.]+)\\.[A-Z]");
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        assertThat(engine.matcher(Files.readString(file)).results().map(found -> found.group(1)))
            .as(file.toString())
            .isSubsetOf(exported);
      }
    }
  }
}
