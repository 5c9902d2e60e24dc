package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.gatun.vulkan.GraphicsUnavailableException;
import dev.gatun.vulkan.Renderer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the hosts in processes of their own, where this machine can draw. */
final class Graphics {
  private Graphics() {}

  static void requireVulkan() {
    try {
      Renderer.offscreen(true).close();
    } catch (GraphicsUnavailableException missing) {
      skip(missing.getMessage());
    }
  }

  static void requireProgram(String name, String debianPackage) {
    if (Pattern.compile(java.io.File.pathSeparator)
        .splitAsStream(System.getenv("PATH"))
        .noneMatch(folder -> Files.isExecutable(Path.of(folder, name)))) {
      skip("Found no " + name + ". On Debian or Ubuntu: apt-get install " + debianPackage);
    }
  }

  private static void skip(String reason) {
    assertThat(System.getenv("CI"))
        .as("With CI=true nothing may be skipped. " + reason)
        .isNotEqualTo("true");
    abort(reason);
  }

  /**
   * The command line, with no display but what the caller then gives it. Its output goes to files
   * in the folder.
   */
  static ProcessBuilder gatun(Path folder, String arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(List.of(arguments.split(" ", -1)));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("out.txt").toFile())
            .redirectError(folder.resolve("err.txt").toFile());
    builder
        .environment()
        .keySet()
        .removeAll(
            List.of(
                "DISPLAY",
                "WAYLAND_DISPLAY",
                "XDG_SESSION_TYPE",
                "JAVA_TOOL_OPTIONS",
                "JDK_JAVA_OPTIONS",
                "_JAVA_OPTIONS"));
    builder.environment().put("XDG_RUNTIME_DIR", folder.toString());
    return builder;
  }

  static Java finish(Process process, Path folder) throws IOException, InterruptedException {
    if (!process.waitFor(3, TimeUnit.MINUTES)) {
      process.destroyForcibly().waitFor();
    }
    return new Java(
        process.exitValue(),
        Files.readString(folder.resolve("out.txt")),
        Files.readString(folder.resolve("err.txt")));
  }

  /** The report of a run that went well. */
  static JsonNode report(Java run) {
    assertThat(run.status()).as(run.err()).isZero();
    assertThat(run.err()).doesNotContain("WARNING", "gatun:");
    JsonNode report = JsonMapper.shared().readTree(run.out());
    assertThat(report.get("validationErrors").asInt()).isZero();
    return report;
  }
}
