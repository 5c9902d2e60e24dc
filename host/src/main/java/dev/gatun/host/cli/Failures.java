package dev.gatun.host.cli;

import dev.gatun.ecs.TickAbortedException;
import dev.gatun.memory.MemoryBudgetException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells bad usage, a fault in the game and a fault in the engine apart, and words each. */
public final class Failures {
  private static final String JDK = "(java|jdk|sun|com\\.sun)\\..*";

  /** The classes of the engine and its libraries. Any other is the game's. */
  private static final Pattern ENGINE =
      Pattern.compile(
          JDK
              + "|dev\\.gatun\\.(?!examples\\.).*"
              + "|(io\\.netty|io\\.prometheus|org\\.lwjgl|org\\.joml|org\\.HdrHistogram|org\\.bouncycastle|net\\.openhft"
              + "|com\\.carrotsearch|com\\.dynatrace|tools\\.jackson|me\\.tongfei)\\..*");

  private Failures() {}

  /**
   * What to say of bad usage or unreadable input, or null for a fault in code.
   *
   * @param playing whether the game was set up, after which no argument comes from the user
   */
  static @Nullable String forUser(Throwable failure, boolean playing) {
    return switch (failure) {
      case UncheckedIOException wrapped ->
          forUser(Objects.requireNonNull(wrapped.getCause()), playing);
      case NoSuchFileException missing ->
          "there is no file or folder " + missing.getFile() + ". Check the name.";
      case AccessDeniedException denied ->
          "access to " + denied.getFile() + " was denied. Check its permissions.";
      case UsageException _, IOException _, InvalidPathException _, MemoryBudgetException _ ->
          failure.getMessage();
      case IllegalArgumentException _, UnsupportedOperationException _ ->
          playing || isFromJdk(failure) ? null : failure.getMessage();
      default -> null;
    };
  }

  /** Only a check of the engine's or the game's own is worded for the user. */
  private static boolean isFromJdk(Throwable failure) {
    return classesOf(failure).findFirst().orElse("").matches(JDK);
  }

  private static Stream<String> classesOf(Throwable failure) {
    return Stream.of(failure.getStackTrace())
        .map(StackTraceElement::getClassName)
        .takeWhile(name -> !name.startsWith("picocli."));
  }

  /** One line that says whose fault a failure is. */
  public static String blame(Throwable failure) {
    if (failure instanceof TickAbortedException) {
      return String.valueOf(failure.getMessage());
    } else if (failure instanceof OutOfMemoryError) {
      return "the JVM is out of memory: "
          + failure.getMessage()
          + ". Give it more, as with JAVA_OPTS=-Xmx4g.";
    }
    boolean inGame =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
            .limit(32)
            .flatMap(Failures::classesOf)
            .anyMatch(name -> !ENGINE.matcher(name).matches());
    return inGame
        ? "the game's code threw " + failure
        : "engine fault: "
            + failure.toString().replaceFirst("\\.$", "")
            + ". This is a bug in Gatun, not in your command. Please report it.";
  }

  /** A failure with its stack. That of an aborted tick ends at the system that threw. */
  public static String trace(Throwable failure) {
    if (failure instanceof TickAbortedException) {
      return Stream.of(Objects.requireNonNullElse(failure.getCause(), failure).getStackTrace())
          .takeWhile(frame -> !frame.getClassName().endsWith(".schedule.Schedule"))
          .map(frame -> "\n\tat " + frame)
          .collect(Collectors.joining("", "gatun: " + blame(failure), ""));
    }
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    return "gatun: " + blame(failure) + "\n" + trace.toString().stripTrailing();
  }
}
