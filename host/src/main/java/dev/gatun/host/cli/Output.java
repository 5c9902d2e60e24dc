package dev.gatun.host.cli;

import dev.gatun.ecs.TickAbortedException;
import dev.gatun.memory.MemoryBudgetException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
        .setExecutionExceptionHandler(
            (failure, line, parsed) -> {
              String message = forUser(failure);
              printError(
                  line, parsed.originalArgs(), message == null ? failure.toString() : message);
              if (message != null) {
                line.getErr().println("gatun: " + message);
                return BAD_USAGE;
              }
              // A fault in a game's own code: its author needs the line.
              line.getErr().println(trace(failure));
              line.getErr().flush();
              return CHECK_FAILED;
            });
  }

  public static boolean asksForJson(List<String> args) {
    return args.contains("--json") || args.contains("--json=true");
  }

  /** A command that fails before its report still owes a script one object. */
  private static void printError(CommandLine line, List<String> args, @Nullable String message) {
    if (asksForJson(args)
        && line.getMixins().values().stream()
            .noneMatch(mixin -> mixin instanceof Output output && output.printed)) {
      line.getOut()
          .println(
              JsonMapper.shared().writeValueAsString(Map.of("error", String.valueOf(message))));
      line.getOut().flush();
    }
  }

  /** What to say of bad usage or unreadable input, or null for a fault in code. */
  private static @Nullable String forUser(Exception failure) {
    return switch (failure) {
      case UncheckedIOException wrapped -> forUser(Objects.requireNonNull(wrapped.getCause()));
      case NoSuchFileException missing ->
          "there is no file or folder " + missing.getFile() + ". Check the name.";
      case AccessDeniedException denied ->
          "access to " + denied.getFile() + " was denied. Check its permissions.";
      case IOException _,
          IllegalArgumentException _,
          MemoryBudgetException _,
          UnsupportedOperationException _ ->
          failure.getMessage();
      default -> null;
    };
  }

  /** A failure with its stack. That of an aborted tick ends at the system that threw. */
  public static String trace(Throwable failure) {
    if (failure instanceof TickAbortedException) {
      return Stream.of(Objects.requireNonNullElse(failure.getCause(), failure).getStackTrace())
          .takeWhile(frame -> !frame.getClassName().endsWith(".schedule.Schedule"))
          .map(frame -> "\n\tat " + frame)
          .collect(Collectors.joining("", "gatun: " + failure.getMessage(), ""));
    }
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return trace.toString().stripTrailing();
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

  /** Runs {@code work}, which reports how far it has come, with a bar if a person is watching. */
  public <T> T withProgress(String task, long total, Function<LongConsumer, T> work) {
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
