package dev.gatun.ecs.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The mode is read once, so it needs a JVM of its own. */
class UncheckedModeTest {
  @TempDir Path folder;

  @Test
  void withTheCheckOffResultsWrapAsOldReplaysExpect() throws Exception {
    assertThat(
            run(
                Unchecked.class,
                "-Dgatun.checkOverflow=false",
                "--add-modules=jdk.incubator.vector"))
        .endsWith("checked false");
  }

  @SuppressWarnings("JUnitMethodInvoked") // This JVM has no test runner.
  static final class Unchecked {
    public static void main(String[] arguments) {
      FixedArithmeticTest arithmetic = new FixedArithmeticTest();
      arithmetic.q16ArithmeticIsTheExactResultRoundedAsDocumented();
      arithmetic.q32ArithmeticIsTheExactResultRoundedAsDocumented();
      arithmetic.theEndsOfTheRangeOverflowOnlyWhenPassed();
      FixedKernelsTest kernels = new FixedKernelsTest();
      kernels.aKernelRefusesExactlyWhatOverflowsAndThenChangesNoRow(false);
      kernels.negativeValuesBetweenTwoStepsRoundAsDocumentedInScalarAndVectorCode(false);
      System.out.print("checked " + Numbers.checksOverflow());
    }
  }

  private String run(Class<?> main, String... flags) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(flags));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    Path output = folder.resolve("output.txt");
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    if (!process.waitFor(3, TimeUnit.MINUTES)) {
      process.destroyForcibly().waitFor();
    }
    return Files.readString(output);
  }
}
