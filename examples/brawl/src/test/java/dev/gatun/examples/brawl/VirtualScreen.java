package dev.gatun.examples.brawl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** An X server of its own, with a hand on its keyboard. */
final class VirtualScreen implements AutoCloseable {
  final String display;

  private final Process server;

  VirtualScreen() throws IOException {
    Program.require(isOnPath("Xvfb") && isOnPath("xdotool"), "xvfb xdotool");
    server =
        new ProcessBuilder(
                "Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 480x270x24".split(" ", -1))
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (BufferedReader number = server.inputReader()) {
      display = ":" + Objects.requireNonNull(number.readLine(), "Xvfb did not start");
    }
  }

  private static boolean isOnPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
  }

  /** Runs xdotool's commands, such as {@code key f}. */
  void type(String commands) throws Exception {
    ProcessBuilder xdotool = new ProcessBuilder(("xdotool " + commands).split(" ", -1));
    xdotool.environment().put("DISPLAY", display);
    assertThat(xdotool.start().waitFor()).as(commands).isZero();
  }

  @Override
  public void close() {
    server.destroy();
    server.onExit().join();
  }
}
