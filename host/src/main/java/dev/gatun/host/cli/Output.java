package dev.gatun.host.cli;

import java.io.PrintWriter;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.json.JsonMapper;

/** What all commands share: the choice of text or JSON, a progress bar, and exit statuses. */
public final class Output {
  private static final int CHECK_FAILED = 1;
  private static final int BAD_USAGE = 2;

  @Spec(Spec.Target.MIXEE)
  CommandSpec command = CommandSpec.create();

  @Option(names = "--json", order = 2, description = "Print one JSON object, and nothing else.")
  boolean json;

  @Option(
      names = {"-h", "--help"},
      order = 2,
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private boolean printed;
  private boolean playing;

  /** A command line on which bad usage gives a message and status 2, with no stack trace. */
  public static CommandLine commandLine(Object command) {
    CommandLine root = new CommandLine(command);
    CommandLine.IParameterExceptionHandler usual = root.getParameterExceptionHandler();
    return root.setExpandAtFiles(false)
        .setParameterExceptionHandler(
            (misuse, args) -> {
              printError(misuse.getCommandLine(), List.of(args), misuse.getMessage());
              return usual.handleParseException(misuse, args);
            })
        .setExecutionExceptionHandler(Output::fail)
        .setExecutionStrategy(
            parsed -> {
              try {
                return new CommandLine.RunLast().execute(parsed);
              } catch (Error failure) {
                return fail(failure, parsed.asCommandLineList().getLast(), parsed);
              }
            });
  }

  private static int fail(Throwable failure, CommandLine line, CommandLine.ParseResult parsed) {
    String misuse = Failures.forUser(failure, of(line).playing);
    printError(line, parsed.originalArgs(), misuse != null ? misuse : Failures.blame(failure));
    line.getErr().println(misuse != null ? "gatun: " + misuse : Failures.trace(failure));
    line.getErr().flush();
    return misuse != null ? BAD_USAGE : CHECK_FAILED;
  }

  private static Output of(CommandLine line) {
    return (Output) line.getMixins().getOrDefault("output", new Output());
  }

  /** Marks the end of the set-up. What the engine refuses from now on is a fault, not bad usage. */
  public void beginPlay() {
    playing = true;
  }

  public static boolean asksForJson(List<String> args) {
    return args.contains("--json") || args.contains("--json=true");
  }

  /** A command that fails before its report still owes a script one object. */
  private static void printError(CommandLine line, List<String> args, @Nullable String message) {
    if (asksForJson(args) && !of(line).printed) {
      line.getOut()
          .println(
              JsonMapper.shared().writeValueAsString(Map.of("error", String.valueOf(message))));
      line.getOut().flush();
    }
  }

  /** A hash as every command prints it. */
  public static String hex(long hash) {
    return HexFormat.of().toHexDigits(hash);
  }

  /** Prints a report as JSON or as text, and returns the exit status. */
  public int print(Report report) {
    printed = true;
    PrintWriter out = command.commandLine().getOut();
    out.println(json ? JsonMapper.shared().writeValueAsString(report.fields()) : report.text());
    out.flush();
    return report.passed() ? 0 : CHECK_FAILED;
  }

  /** Tells the user something beside the report, on standard error. */
  public void say(String line) {
    command.commandLine().getErr().println(line);
    command.commandLine().getErr().flush();
  }

  /** {@link #beginPlay Begins play}, and runs {@code work} with a bar if a person is watching. */
  public <T> T withProgress(String task, long total, Function<LongConsumer, T> work) {
    beginPlay();
    if (json || !isTerminal()) {
      return work.apply(_ -> {});
    }
    try (ProgressBar bar =
        new ProgressBarBuilder()
            .setTaskName(task)
            .setInitialMax(total)
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(200)
            .clearDisplayOnFinish()
            .build()) {
      return work.apply(bar::stepTo);
    }
  }

  @SuppressWarnings("SystemConsoleNull") // JDK 25 returns null again when there is no terminal.
  private static boolean isTerminal() {
    return System.console() != null && System.console().isTerminal();
  }
}
