package dev.gatun.host.server;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How one match went. Its world is freed, and its replay is on disk.
 *
 * @param facts as in {@link HostedMatch#facts}
 * @param failure why the match did not reach an end, or its replay is incomplete
 * @param cause what it threw
 */
public record MatchOutcome(
    int number,
    Map<String, Object> facts,
    long desyncs,
    @Nullable Path replay,
    @Nullable String failure,
    @Nullable Throwable cause) {
  static MatchOutcome thrown(int number, Throwable cause) {
    return new MatchOutcome(number, Map.of("ended", false), 0, null, describe(cause), cause);
  }

  /** Stands for a match whose thread never came back. */
  public static MatchOutcome stuck(int number) {
    String failure = "it is stuck in one frame, and any replay of it is cut short.";
    return new MatchOutcome(number, Map.of("ended", false), 0, null, failure, null);
  }

  static String describe(Throwable cause) {
    return cause instanceof Error || cause.getMessage() == null
        ? cause.toString()
        : cause.getMessage();
  }

  /** Whether any tick could have run. */
  public boolean started() {
    return facts.containsKey("hash");
  }

  /** A sentence for people. */
  public String text() {
    String state =
        started()
            ? "Confirmed state "
                + facts.get("confirmedTick")
                + ", with hash "
                + facts.get("hash")
                + "."
            : "No match began.";
    return (failure == null || started() ? state : "")
        + (replay == null ? "" : " The replay is " + replay + ".")
        + (failure == null ? "" : (started() ? " " : "") + "It failed: " + failure);
  }
}
