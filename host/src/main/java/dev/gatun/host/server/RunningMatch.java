package dev.gatun.host.server;

import dev.gatun.host.file.Recording;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One match from its opening to its outcome, with its replay and its share of the metrics. */
final class RunningMatch {
  private static final long REPORT_NANOS = 250_000_000;

  /** Anybody can get refused, so the log tells of it only this often. The metrics count all. */
  private static final long REFUSAL_NANOS = 1_000_000_000;

  final HostedMatch match;

  private final ServerConfig config;
  private final Metrics.OfMatch metrics;
  private final HostedMatch.Opening opening;
  private @Nullable Simulation simulation;
  private Recording recording = new Recording(null);
  private @Nullable String failure;
  private @Nullable Throwable cause;
  private HostedMatch.Totals reported = HostedMatch.Totals.NONE;
  private long sinceReportNanos;
  private long sinceRefusalNanos = REFUSAL_NANOS;

  RunningMatch(ServerConfig config, Metrics.OfMatch metrics, int number, long round) {
    this.config = config;
    this.metrics = metrics;
    Transport transport = new MeteredTransport(config.transports().apply(number), metrics);
    opening =
        new HostedMatch.Opening(
            number,
            round,
            transport,
            this::start,
            line -> config.log().accept(number, line),
            this::refuse);
    try {
      match = config.opener().apply(opening);
    } catch (RuntimeException | Error unopened) {
      transport.close();
      throw unopened;
    }
  }

  private void start(Simulation started) {
    simulation = started;
    recording = new Recording(config.replays().apply(opening).orElse(null));
    try {
      recording.start(started);
    } catch (UncheckedIOException unwritable) {
      loseReplay(Objects.requireNonNull(unwritable.getCause()));
    }
  }

  /** A full disk is no reason to send the players home. */
  private void loseReplay(IOException unwritable) {
    if (failure == null) {
      failure = "its replay could not be written (" + unwritable + ").";
      opening.log().accept("playing on, though " + failure);
    }
  }

  private void refuse(int peer, String reason) {
    if (sinceRefusalNanos >= REFUSAL_NANOS) {
      sinceRefusalNanos = 0;
      opening.log().accept("peer " + peer + " was refused: " + reason);
    }
  }

  boolean hasStarted() {
    return simulation != null;
  }

  void frame(long elapsedNanos) {
    long tickBefore = tick();
    long beforeNanos = System.nanoTime();
    match.frame(elapsedNanos);
    metrics.ran(tick() - tickBefore, System.nanoTime() - beforeNanos);
    sinceReportNanos += elapsedNanos;
    sinceRefusalNanos += elapsedNanos;
    if (sinceReportNanos >= REPORT_NANOS) {
      report();
    }
  }

  private long tick() {
    return simulation == null ? 0 : simulation.tick();
  }

  private HostedMatch.Totals report() {
    HostedMatch.Totals totals = match.totals();
    metrics.add(reported, totals);
    reported = totals;
    sinceReportNanos = 0;
    recording.failure().ifPresent(this::loseReplay);
    return totals;
  }

  /** Keeps the first thing that the match threw. */
  void fail(Throwable thrown) {
    if (cause == null) {
      cause = thrown;
      failure = MatchOutcome.describe(thrown);
    }
  }

  /** Completes the replay and frees the match. Each step is tried, whatever the others throw. */
  MatchOutcome close() {
    attempt(
        () ->
            match
                .failure()
                .ifPresent(reason -> failure = failure == null ? reason + "." : failure));
    Map<String, Object> facts = attempt(match::facts, Map.of("ended", false));
    long desyncs = attempt(this::report, reported).desyncs();
    attempt(this::completeReplay);
    attempt(match::close);
    attempt(opening.transport()::close);
    return new MatchOutcome(opening.number(), facts, desyncs, recording.path(), failure, cause);
  }

  private void completeReplay() {
    try {
      if (cause == null) {
        recording.complete();
      } else {
        recording.close();
      }
    } catch (IOException incomplete) {
      failure = failure == null ? MatchOutcome.describe(incomplete) : failure;
    }
  }

  private void attempt(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | Error thrown) {
      fail(thrown);
    }
  }

  private <T> T attempt(Supplier<T> step, T otherwise) {
    try {
      return step.get();
    } catch (RuntimeException | Error thrown) {
      fail(thrown);
      return otherwise;
    }
  }
}
