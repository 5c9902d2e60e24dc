package dev.gatun.host.server;

import dev.gatun.host.cli.Report;
import dev.gatun.host.network.Peer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How one match went. Its world is freed, and its replay is on disk.
 *
 * @param end where its host got to, as in {@link Peer#report}
 * @param failure why the match did not reach an end, or its replay is incomplete
 * @param cause what it threw
 */
public record MatchOutcome(
    int number,
    Report end,
    long desyncs,
    @Nullable Path replay,
    @Nullable String failure,
    @Nullable Throwable cause) {
  /** A match of which nothing is known: it never opened, or its thread never came back. */
  static MatchOutcome failed(int number, String failure, @Nullable Throwable cause) {
    return new MatchOutcome(number, new Report().put("ended", false), 0, null, failure, cause);
  }

  static String describe(Throwable cause) {
    return cause instanceof Error || cause.getMessage() == null
        ? cause.toString()
        : cause.getMessage();
  }

  /** Whether any tick could have run. */
  public boolean started() {
    return end.fields().containsKey("hash");
  }

  /** A sentence for people. */
  public String text() {
    return (failure == null || started() ? end.text() : "")
        + (replay == null ? "" : " The replay is " + replay + ".")
        + (failure == null ? "" : (started() ? " " : "") + "It failed: " + failure);
  }
}
