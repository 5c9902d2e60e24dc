package dev.gatun.host.server;

import dev.gatun.host.cli.Report;
import dev.gatun.host.file.Recording;
import dev.gatun.host.network.PeerEvent;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.host.network.ServedGame;
import dev.gatun.host.server.ServerConfig.MatchId;
import dev.gatun.match.Refusal;
import dev.gatun.rollback.AppBackedSimulation;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One match from its opening to its outcome, with its replay and its share of the metrics. */
final class RunningMatch {
  private static final long REPORT_NANOS = 250_000_000;

  /** Anybody can get refused, so the log tells of it only this often. The metrics count all. */
  private static final long REFUSAL_NANOS = 1_000_000_000;

  final ServedGame match;

  /** The guests that were let in and have not left. */
  int guests;

  private final ServerConfig config;
  private final Metrics.OfMatch metrics;
  private final MatchId id;
  private final Transport transport;
  private long desyncs;
  private Recording recording = new Recording(null);
  private Report end = new Report().put("ended", false);
  private @Nullable String failure;
  private @Nullable Throwable cause;
  private long reportedRollbacks;
  private long reportedRefusals;
  private long sinceReportNanos;
  private long sinceRefusalNanos = REFUSAL_NANOS;

  RunningMatch(ServerConfig config, Metrics.OfMatch metrics, int number, long round) {
    this.config = config;
    this.metrics = metrics;
    id = new MatchId(number, round);
    transport = new MeteredTransport(config.transports().apply(number), metrics);
    try {
      ServeConfig game = config.games().apply(id);
      game.onStart = game.onStart.andThen(this::start);
      game.onEvent = this::hear;
      match = game.serve(transport);
    } catch (RuntimeException | Error unopened) {
      transport.close();
      throw unopened;
    }
  }

  private void start(Simulation started) {
    recording = new Recording(config.replays().apply(id).orElse(null));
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
      config.log().accept(id.number(), "playing on, though " + failure);
    }
  }

  private void hear(PeerEvent event) {
    switch (event.type()) {
      case JOINED -> guests++;
      case DROPPED -> guests--;
      case DESYNC -> {
        desyncs++;
        metrics.desyncs.inc();
      }
      case REFUSED -> {
        if (sinceRefusalNanos < REFUSAL_NANOS) {
          return;
        }
        sinceRefusalNanos = 0;
      }
      default -> {}
    }
    config.log().accept(id.number(), event.text());
  }

  boolean hasStarted() {
    return match.simulation() != null;
  }

  void frame(long elapsedNanos) {
    long tickBefore = tick();
    long beforeNanos = System.nanoTime();
    match.frame(elapsedNanos);
    double seconds = (System.nanoTime() - beforeNanos) / 1e9;
    long ticks = tickBefore < 0 ? 0 : tick() - tickBefore;
    for (long tick = 0; tick < ticks; tick++) {
      metrics.tickSeconds.observe(seconds / ticks);
    }
    sinceReportNanos += elapsedNanos;
    sinceRefusalNanos += elapsedNanos;
    if (sinceReportNanos >= REPORT_NANOS) {
      report();
    }
  }

  private long tick() {
    Simulation simulation = match.simulation();
    return simulation == null ? -1 : simulation.tick();
  }

  private void report() {
    long refusals = Stream.of(Refusal.values()).mapToLong(match::refused).sum();
    metrics.refusals.inc(refusals - reportedRefusals);
    reportedRefusals = refusals;
    metrics.rollbacks.inc(match.rollbacks() - reportedRollbacks);
    reportedRollbacks = match.rollbacks();
    if (match.simulation() instanceof AppBackedSimulation world) {
      metrics.worldBytes.set((double) world.memoryUse().reservedBytes());
    }
    sinceReportNanos = 0;
    recording.failure().ifPresent(this::loseReplay);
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
    failure = failure != null ? failure : match.failure().map(reason -> reason + ".").orElse(null);
    attempt(() -> end = match.report());
    attempt(this::report);
    attempt(this::completeReplay);
    attempt(match::close);
    attempt(transport::close);
    return new MatchOutcome(id.number(), end, desyncs, recording.path(), failure, cause);
  }

  private void completeReplay() {
    try {
      if (cause == null) {
        recording.complete();
      } else {
        recording.close();
      }
    } catch (UncheckedIOException incomplete) {
      failure =
          failure == null
              ? MatchOutcome.describe(Objects.requireNonNull(incomplete.getCause()))
              : failure;
    }
  }

  private void attempt(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | Error thrown) {
      fail(thrown);
    }
  }
}
