package dev.gatun.host.cli;

import dev.gatun.ecs.TickAbortedException;
import dev.gatun.memory.MemoryBudgetException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import tools.jackson.databind.json.JsonMapper;

/** What all commands share: the choice of text or JSON, a progress bar, and exit statuses. */
public final class Output {
  /** The status when a check failed, such as a desync or a missed bound. */
  public static final int CHECK_FAILED = 1;

  private static final int BAD_USAGE = 2;

  @Option(names = "--json", description = "Print one JSON object, and nothing else.")
  boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private boolean printed;

  /** For picocli to fill. */
  public Output() {}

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
              if (failure instanceof TickAbortedException aborted) {
                printAbort(aborted, line.getErr());
              } else {
                failure.printStackTrace(line.getErr());
              }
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

  /** Shows the calls down from the system, without those that ran it. */
  public static void printAbort(TickAbortedException aborted, PrintWriter err) {
    err.println("gatun: " + aborted.getMessage());
    Stream.of(Objects.requireNonNullElse(aborted.getCause(), aborted).getStackTrace())
        .takeWhile(frame -> !frame.getClassName().endsWith(".schedule.Schedule"))
        .forEach(frame -> err.println("\tat " + frame));
    err.flush();
  }

  public static String hex(long hash) {
    return HexFormat.of().toHexDigits(hash);
  }

  /** Prints {@code fields} with {@code --json}, and {@code text} otherwise. */
  public void print(PrintWriter out, Map<String, ?> fields, String text) {
    printed = true;
    out.println(json ? JsonMapper.shared().writeValueAsString(fields) : text.stripTrailing());
    out.flush();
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
