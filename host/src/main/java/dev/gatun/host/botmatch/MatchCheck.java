package dev.gatun.host.botmatch;

import dev.gatun.host.cli.GameOptions;
import dev.gatun.host.cli.Report;
import dev.gatun.host.network.PeerEvent;
import dev.gatun.match.LinkFigures;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Plays a {@link BotMatch} to its end, and judges it. */
abstract sealed class MatchCheck implements AutoCloseable permits HashCheck, ReplicationCheck {
  /** The heading of {@link #linkColumns}. */
  static final String LINK_HEADING = "  round trip  loss  KB/s in, out";

  /** A guest may need this many clients to come in, and as many after each outage. */
  static final int CLIENTS_PER_ENTRY = 16;

  /** The most events of each type that a report lists. */
  private static final int MAX_LISTED_EVENTS = 32;

  final GameOptions game;
  final BotMatch match;
  final Report report = new Report();

  /** Later desyncs nearly always repeat the first, so only that is listed. */
  @Nullable String firstDesync;

  private final Map<PeerEvent.Type, Long> counts = new EnumMap<>(PeerEvent.Type.class);
  private long unlistedEvents;

  MatchCheck(BotMatch.Plan plan) {
    game = plan.host().game;
    plan.host().lastTick = game.ticks;
    plan.host().onEvent = plan.host().onEvent.andThen(this::note);
    match = new BotMatch(plan);
  }

  /** Plays to the end. */
  abstract Report play(LongConsumer progress);

  private void note(PeerEvent event) {
    long count = counts.merge(event.type(), 1L, Long::sum);
    if (event.type() == PeerEvent.Type.DESYNC) {
      firstDesync = count == 1 ? event.text() : firstDesync;
    } else if (count > MAX_LISTED_EVENTS) {
      unlistedEvents++;
    } else if (event.type() != PeerEvent.Type.STARTED) {
      report.text(event.text());
    }
  }

  final long count(PeerEvent.Type type) {
    return counts.getOrDefault(type, 0L);
  }

  /** Fails the match. The first reason is its {@code fault}. */
  final void fail(String reason) {
    report.require(false).text(reason).fields().putIfAbsent("fault", reason);
  }

  /** Ends the list of events, with which the report begins. */
  final void endEvents() {
    if (unlistedEvents > 0) {
      report.line("There were %d more such events.", unlistedEvents);
    }
    report
        .put("joins", count(PeerEvent.Type.JOINED))
        .put("drops", count(PeerEvent.Type.DROPPED))
        .put("fault", null);
  }

  /** The last columns of a player's row. */
  static String linkColumns(LinkFigures link) {
    return Report.format(
        "  %7d ms  %3.0f%%  %.1f, %.1f",
        link.roundTrip().toMillis(),
        100 * link.loss(),
        link.bytesReceivedPerSecond() / 1e3,
        link.bytesSentPerSecond() / 1e3);
  }

  @Override
  public void close() {
    match.close();
  }
}
