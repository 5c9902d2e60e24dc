package dev.gatun.host.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.rollback.App;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class FailuresTest {
  @CommandLine.Command(name = "fail")
  static final class Failing extends Subcommand {
    Consumer<Output> work = _ -> {};

    @Override
    public Integer call() {
      work.accept(output);
      return 0;
    }
  }

  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int run(Consumer<Output> work) {
    Failing command = new Failing();
    command.work = work;
    return Output.commandLine(command)
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute("--json");
  }

  private void expectEngineFault(Consumer<Output> work) {
    assertThat(run(work)).isEqualTo(1);
    assertThat(err.toString()).startsWith("gatun: engine fault: ").contains("\tat ");
    assertThat(out.toString()).startsWith("{\"error\":\"engine fault: ");
  }

  private static void askTooMuch() {
    App.builder(_ -> {}).threads(0).build().close();
  }

  @Test
  void whatTheEngineRefusesDuringTheSetUpIsBadUsage() {
    assertThat(run(_ -> askTooMuch())).isEqualTo(2);
    assertThat(err.toString()).contains("threads must be").doesNotContain("fault", "\tat ");
  }

  @Test
  void whatItRefusesInPlayIsItsOwnFault() {
    expectEngineFault(
        output -> {
          output.beginPlay();
          askTooMuch();
        });
  }

  @Test
  void soIsWhatTheJdkRefusesAtAnyTime() {
    expectEngineFault(_ -> IO.println(Math.clamp(0L, 457L, 417L)));
  }

  @Test
  void soIsAnError() {
    expectEngineFault(
        _ -> {
          throw new StackOverflowError();
        });
  }

  @Test
  void aRefusalOfTheCommandsOwnIsBadUsageEvenInPlay() {
    assertThat(
            run(
                output -> {
                  output.beginPlay();
                  Usage.require("--size", 9, 1, 2);
                }))
        .isEqualTo(2);
  }

  @Test
  void aFailureThatPassedThroughAGameIsTheGames() {
    RuntimeException failure = new IllegalArgumentException("no such field");
    failure.setStackTrace(
        Stream.of("dev.gatun.ecs.World", "com.example.TagBots", "dev.gatun.host.Main")
            .map(type -> new StackTraceElement(type, "run", null, 1))
            .toArray(StackTraceElement[]::new));
    assertThat(Failures.blame(failure)).startsWith("the game's code threw");
  }
}
