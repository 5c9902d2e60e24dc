package dev.gatun.examples.brawl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JVM with this test's class path, whose output goes to a file. */
final class Program implements AutoCloseable {
  /** It only ends a hang, so it is far longer than a busy machine needs. */
  private static final Duration PATIENCE = Duration.ofMinutes(10);

  private final Path log;
  private final Process process;

  Program(Path folder, String display, String mainClass, String... arguments) throws IOException {
    log = Files.createDirectories(folder).resolve("log.txt");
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
                mainClass));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().removeAll(List.of("WAYLAND_DISPLAY", "XDG_SESSION_TYPE"));
    builder.environment().put("DISPLAY", display);
    builder.environment().put("ALSOFT_DRIVERS", "null"); // Sounds are mixed, and go nowhere.
    process = builder.redirectOutput(log.toFile()).start();
  }

  /** Skips a test that this machine cannot run, unless it is CI's. */
  static void require(boolean isThere, String debianPackage) {
    String advice = "On Debian or Ubuntu: apt-get install " + debianPackage;
    assertThat(isThere || !"true".equals(System.getenv("CI"))).as(advice).isTrue();
    assumeTrue(isThere, advice);
  }

  String output() throws IOException {
    return Files.readString(log);
  }

  /** Waits until the output matches, and returns the last group of the match. */
  String await(String regex) throws Exception {
    return repeatUntil(regex, () -> Thread.sleep(50));
  }

  interface Step {
    void run() throws Exception;
  }

  String repeatUntil(String regex, Step step) throws Exception {
    for (long start = System.nanoTime(); ; step.run()) {
      Matcher found = Pattern.compile(regex).matcher(output());
      if (found.find()) {
        return found.group(found.groupCount());
      }
      assertThat(process.isAlive() && System.nanoTime() - start < PATIENCE.toNanos())
          .as("Waiting for %s in:%n%s", regex, output())
          .isTrue();
    }
  }

  int exitStatus() throws InterruptedException {
    assertThat(process.waitFor(PATIENCE)).isTrue();
    return process.exitValue();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
