package dev.gatun.host.botmatch;

import dev.gatun.host.cli.Failures;
import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Report;
import dev.gatun.host.cli.Subcommand;
import dev.gatun.host.cli.Usage;
import dev.gatun.host.network.NetworkMode;
import dev.gatun.rollback.App;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "fuzz",
    description = {
      "Play many small matches of bots, each with network faults that follow from its seed.",
      "It prints the seed of every desync, stall or exception."
    },
    footer = {"", "Example: ./gatun fuzz arena --matches 1000"})
public final class FuzzCommand extends Subcommand {
  /** A run ends at this many failures, since more would be of the same few causes. */
  private static final int MAX_FAILURES = 100;

  /** A match that takes this much real time is in an endless loop, and ends the run. */
  private static final Duration HANG = Duration.ofMinutes(10);

  /** A match that failed, in JSON. {@code report} is what {@code match} would print. */
  record Failure(long seed, String mode, String report) {}

  @Mixin GameOptions options = new GameOptions();

  @Option(names = "--matches", description = "How many to play. With 1, it is shown in full.")
  int matches = 300;

  @Option(
      names = "--modes",
      paramLabel = "MODE",
      split = ",",
      description =
          "lockstep, rollback, server or replicated, taken in turn. Default: all that the game has.")
  List<String> modes = new ArrayList<>();

  /** Small worlds make quick matches. */
  public FuzzCommand() {
    options.entities = 16;
  }

  @Override
  protected Map<String, String> optionHelp() {
    return Map.of(
        "--seed", "The first match's seed. The others count up.",
        "--players", "The most seats of a match.",
        "--ticks",
            "Faults begin within so many ticks. A match lasts until all are over. Default: two seconds.",
        "--entities", "The size of each world.",
        "--threads", "How many matches run at once. Default: one per core, up to 4.");
  }

  @Override
  public Integer call() {
    Usage.require("--matches", matches, 1, Integer.MAX_VALUE);
    Usage.require("--ticks", options.ticks, 1, Integer.MAX_VALUE);

    List<NetworkMode> chosen = modes();
    options.bots(output);
    int ticksPerSecond;
    try (App app = options.builder().build()) {
      ticksPerSecond = app.ticksPerSecond();
    }
    options.ticks = isGiven("--ticks") ? options.ticks : 2L * ticksPerSecond;
    LongFunction<Scenario> draw =
        seed ->
            Scenario.draw(
                seed, chosen.get(Math.floorMod(seed, chosen.size())), options, ticksPerSecond);
    ExecutorService threads =
        Executors.newFixedThreadPool(
            options.threads, Thread.ofPlatform().daemon().name("gatun-fuzz-", 0).factory());
    try {
      return output.print(
          output.withProgress(options.name, matches, progress -> playAll(draw, threads, progress)));
    } finally {
      threads.shutdownNow();
    }
  }

  private List<NetworkMode> modes() {
    if (modes.isEmpty()) {
      boolean replicates = options.catalog().replicates(options.name);
      return Stream.of(NetworkMode.values())
          .filter(mode -> replicates || mode != NetworkMode.REPLICATED)
          .toList();
    }
    List<NetworkMode> chosen = modes.stream().map(NetworkMode::of).toList();
    if (chosen.contains(NetworkMode.REPLICATED)) {
      // Refuses a game that declares none.
      var _ = options.catalog().replication(options.name);
    }
    return chosen;
  }

  private Report playAll(
      LongFunction<Scenario> draw, ExecutorService threads, LongConsumer progress) {
    record Running(Scenario scenario, Future<Report> outcome) {}
    Queue<Running> running = new ArrayDeque<>();
    List<Failure> failures = new ArrayList<>();
    Map<String, Long> byMode = new TreeMap<>();
    Map<String, Long> totals = new LinkedHashMap<>();
    Report report = new Report();
    int played = 0;
    for (boolean hangs = false; played < matches && failures.size() < MAX_FAILURES && !hangs; ) {
      while (running.size() < 4 * options.threads && played + running.size() < matches) {
        Scenario scenario = draw.apply(options.seed + played + running.size());
        running.add(new Running(scenario, threads.submit(scenario::play)));
      }
      Running next = running.remove();
      Report outcome = await(next.outcome);
      hangs = !next.outcome.isDone();
      String mode = next.scenario.mode().toString();
      byMode.merge(mode, 1L, Long::sum);
      for (String key :
          List.of(
              "confirmedTick",
              "rollbacks",
              "corrections",
              "joins",
              "drops",
              "seatChanges",
              "areaChanges",
              "snapshotsCompared",
              "secretsForged")) {
        totals.merge(
            key.replace("confirmedTick", "ticks"),
            outcome.fields().get(key) instanceof Long count ? count : 0L,
            Long::sum);
      }
      if (matches == 1) {
        report.text(next.scenario.describe()).line("%n%s%n", outcome.text());
      }
      if (!outcome.passed()) {
        failures.add(new Failure(next.scenario.game().seed, mode, outcome.text()));
        output.say(
            Report.format(
                "FAILED: seed %d, %s: %s",
                failures.getLast().seed, mode, outcome.fields().get("fault")));
      }
      progress.accept(++played);
    }
    report
        .put("ok", failures.isEmpty())
        .put("matches", played)
        .put("modes", byMode)
        .putAll(totals)
        .put("failures", failures);
    report.line(
        "{matches} matches {modes}: {ticks} ticks, {rollbacks} rollbacks, {corrections} corrections, {joins} joins, {drops} drops, {seatChanges} seat changes, {areaChanges} changes of prediction areas.");
    if (failures.isEmpty()) {
      return report.text("All passed.");
    }
    Failure first = failures.getFirst();
    report.line(
        "%d FAILED, with the seeds %s.",
        failures.size(), failures.stream().map(Failure::seed).toList());
    return report
        .require(false)
        .line(
            "To see one alone, keep the game's options and give: --matches 1 --seed %d --modes %s",
            first.seed, first.mode);
  }

  /** A match's report, or one that says what it threw. */
  private static Report await(Future<Report> outcome) {
    Report failed = new Report().require(false);
    try {
      // It counts its own waits and not the clock, so that a suspended process has no hang.
      for (long waited = 0; waited < HANG.toSeconds(); waited++) {
        try {
          return outcome.get(1, TimeUnit.SECONDS);
        } catch (TimeoutException stillRunning) {
          // Wait on.
        }
      }
      return failed
          .put("fault", "it hangs")
          .line("It had not ended after %d minutes.", HANG.toMinutes());
    } catch (ExecutionException thrown) {
      Throwable cause = Objects.requireNonNull(thrown.getCause());
      return failed.put("fault", Failures.blame(cause)).text(Failures.trace(cause));
    } catch (InterruptedException impatient) {
      Thread.currentThread().interrupt();
      return failed.put("fault", "it was interrupted");
    }
  }
}
