package dev.gatun.host.server;

import dev.gatun.host.cli.Failures;
import dev.gatun.host.cli.Report;
import dev.gatun.memory.MemoryBudgetException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** What {@code serve} says while its matches run, and when it ends. Any thread may call it. */
final class ServeReport {
  static final String MEMORY_ADVICE = "For serve, raise --memory or lower --matches.";

  private final Log log;
  private final boolean oneMatch;

  /** For each number, its latest match that began or failed. */
  private final Map<Integer, MatchOutcome> latest = new TreeMap<>();

  private long ended;
  private long failed;

  ServeReport(Log log, boolean oneMatch) {
    this.log = log;
    this.oneMatch = oneMatch;
  }

  void say(String line) {
    log.say(line);
  }

  void say(int match, String line) {
    say(oneMatch ? line : "match " + match + ": " + line);
  }

  synchronized void add(MatchOutcome outcome) {
    if (outcome.failure() == null && !outcome.started()) {
      latest.putIfAbsent(outcome.number(), outcome);
      return;
    }
    latest.put(outcome.number(), outcome);
    if (outcome.failure() == null) {
      ended++;
    } else {
      failed++;
    }
    if (!oneMatch) {
      say(outcome.number(), outcome.text());
    }
    Throwable cause = outcome.cause();
    if (cause instanceof MemoryBudgetException
        || (cause != null && cause.getCause() instanceof MemoryBudgetException)) {
      say(outcome.number(), MEMORY_ADVICE);
    } else if (cause != null) {
      say(Failures.trace(cause));
    }
  }

  /** The end of a closed server. This closes the log, so that nothing follows the report. */
  synchronized Report finish(Server server) {
    List<Server.State> states = server.states();
    for (int number = 0; number < states.size(); number++) {
      if (states.get(number) != Server.State.CLOSED) {
        add(
            MatchOutcome.failed(
                number, "it is stuck in one frame, and any replay of it is cut short.", null));
      }
    }
    log.close();
    if (oneMatch && !latest.isEmpty()) {
      return describe(latest.values().iterator().next()).require(failed == 0);
    }
    return new Report()
        .put("matchesEnded", ended)
        .put("matchesFailed", failed)
        .put(
            "matches", latest.values().stream().map(outcome -> describe(outcome).fields()).toList())
        .line("Matches that ended: {matchesEnded}. That failed: {matchesFailed}.")
        .require(failed == 0);
  }

  private static Report describe(MatchOutcome outcome) {
    return new Report()
        .put("match", outcome.number())
        .putAll(outcome.end().fields())
        .put("desyncs", outcome.desyncs())
        .put("replay", Objects.toString(outcome.replay(), null))
        .put("failure", outcome.failure())
        .text(outcome.text());
  }
}
