package dev.gatun.host.botmatch;

import dev.gatun.host.network.Participant;
import dev.gatun.match.Match;
import dev.gatun.match.MatchFigures;
import dev.gatun.match.SessionEvent;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Transport;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a {@link BotMatch} went. */
public final class MatchReport {
  private final Map<String, Object> fields = new LinkedHashMap<>();
  private final StringBuilder text = new StringBuilder();
  private final boolean converged;

  MatchReport(
      BotMatch.Plan plan,
      App baseline,
      List<@Nullable Participant> byPlayer,
      List<Participant> peers,
      List<SessionEvent> events,
      double seconds) {
    List<Match> matches =
        peers.stream().flatMap(peer -> Stream.ofNullable(peer.session().match())).toList();
    String expected = HexFormat.of().toHexDigits(baseline.hash());
    List<String> hashes = new ArrayList<>();
    List<SessionEvent> desyncs =
        events.stream().filter(SessionEvent.Desynced.class::isInstance).toList();
    // Later desyncs nearly always repeat the first.
    events.stream()
        .filter(event -> !(event instanceof SessionEvent.Started))
        .filter(
            event -> !(event instanceof SessionEvent.Desynced) || event.equals(desyncs.getFirst()))
        .flatMap(event -> Participant.describe(event).stream())
        .forEach(line -> text.append(line).append('\n'));
    if (desyncs.size() > 1) {
      text.append("There were ").append(desyncs.size()).append(" desyncs in all.\n");
    }
    text.append(
        String.format(
            Locale.ROOT,
            "%n%s confirmed state %d after %.1f s of play.%n%n",
            plan.settings().game(),
            baseline.tick(),
            seconds));
    text.append(
        "player    hash              rollbacks  deepest  waited  round trip  loss  KB/s in, out\n");
    for (Participant player : byPlayer) {
      Match match = player == null ? null : player.session().match();
      boolean arrived = match != null && match.confirmedTick() == baseline.tick();
      hashes.add(
          match != null && arrived
              ? HexFormat.of().toHexDigits(match.history().hash(baseline.tick()))
              : "");
      text.append(
          String.format(
              Locale.ROOT,
              "%-9d %-16s",
              hashes.size() - 1,
              arrived ? hashes.getLast() : "did not finish"));
      if (player != null && match != null) {
        appendFigures(player, match.figures());
      }
      text.append('\n');
    }
    converged =
        baseline.tick() == plan.ticks()
            && desyncs.isEmpty()
            && hashes.stream().allMatch(expected::equals);
    text.append("baseline  ")
        .append(expected)
        .append(converged ? "\n\nAll agree." : "\n\nThe match did NOT converge.");
    fields.put("confirmedTick", baseline.tick());
    fields.put("rollbacks", matches.stream().mapToLong(match -> match.figures().rollbacks()).sum());
    fields.put("hashes", hashes);
    fields.put("baselineHash", expected);
    fields.put(
        "deepestRollback",
        matches.stream().mapToLong(match -> match.figures().deepestRollback()).max().orElse(0));
    fields.put("joins", events.stream().filter(SessionEvent.Joined.class::isInstance).count());
    fields.put("drops", events.stream().filter(SessionEvent.Dropped.class::isInstance).count());
    fields.put("desyncs", desyncs.size());
    fields.put("seconds", seconds);
  }

  private void appendFigures(Participant player, MatchFigures figures) {
    text.append(
        String.format(
            Locale.ROOT,
            "  %9d  %7d  %6d",
            figures.rollbacks(),
            figures.deepestRollback(),
            figures.waitedSteps()));
    player
        .session()
        .figures(Transport.HOST)
        .ifPresent(
            link ->
                text.append(
                    String.format(
                        Locale.ROOT,
                        "  %7d ms  %3.0f%%  %.1f, %.1f",
                        link.roundTrip().toMillis(),
                        100 * link.loss(),
                        link.bytesReceivedPerSecond() / 1e3,
                        link.bytesSentPerSecond() / 1e3)));
    player.failure().ifPresent(reason -> text.append("  ").append(reason));
  }

  /** Whether every player reached the last state, with the baseline's hash and no desync. */
  public boolean converged() {
    return converged;
  }

  /** For JSON. */
  public Map<String, Object> fields() {
    return fields;
  }

  /** For people. */
  public String text() {
    return text.toString();
  }
}
