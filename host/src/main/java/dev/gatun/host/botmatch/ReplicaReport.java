package dev.gatun.host.botmatch;

import dev.gatun.match.LinkFigures;
import dev.gatun.replication.ReplicationClient;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** How a {@link ReplicaMatch} went. */
public final class ReplicaReport {
  private static final int MISMATCHES_SHOWN = 10;

  private final Map<String, Object> fields = new LinkedHashMap<>();
  private final StringBuilder text = new StringBuilder();
  private final boolean agrees;

  ReplicaReport(String game, long ticks, List<Attendee> attendees, List<String> news) {
    long confirmed =
        Math.min(ticks, attendees.stream().mapToLong(Attendee::snapshotTick).min().orElse(ticks));
    List<String> mismatches = new ArrayList<>();
    news.forEach(line -> text.append(line).append('\n'));
    text.append("\nEvery client of " + game + " got as far as state " + confirmed + ".\n\n")
        .append("player  corrections  late inputs  ticks ahead  round trip  loss  KB/s in, out\n");
    for (Attendee attendee : attendees) {
      Stream.concat(attendee.mismatches.stream(), attendee.unsettled.stream())
          .forEach(line -> mismatches.add("player " + attendee.player + ": " + line));
      text.append(
          String.format(
              Locale.ROOT,
              "%-6d  %11d  %11d%s%n",
              attendee.player,
              attendee.corrections(),
              attendee.lateInputs(),
              attendee.playing().map(ReplicaReport::link).orElse("  did not finish")));
    }
    long audits = attendees.stream().mapToLong(attendee -> attendee.audits).sum();
    agrees = mismatches.isEmpty() && confirmed == ticks;
    mismatches.stream().limit(MISMATCHES_SHOWN).forEach(line -> text.append('\n').append(line));
    text.append(
        agrees
            ? "\nAll " + audits + " snapshots compared were right, and every prediction settled."
            : "\n\nThere were " + mismatches.size() + " mismatches.");
    fields.put("confirmedTick", confirmed);
    fields.put("corrections", attendees.stream().mapToLong(Attendee::corrections).sum());
    fields.put("mismatches", mismatches.size());
    fields.put("snapshotsCompared", audits);
    fields.put("lateInputs", attendees.stream().mapToLong(Attendee::lateInputs).sum());
    fields.put("joins", attendees.stream().mapToLong(attendee -> attendee.connections).sum());
  }

  private static String link(ReplicationClient client) {
    LinkFigures link = client.figures().link();
    return String.format(
        Locale.ROOT,
        "  %11d  %7d ms  %3.0f%%  %.1f, %.1f",
        client.tick() - client.snapshotTick(),
        link.roundTrip().toMillis(),
        100 * link.loss(),
        link.bytesReceivedPerSecond() / 1e3,
        link.bytesSentPerSecond() / 1e3);
  }

  /** Whether every client reached the last state, was sent the truth, and settled on it. */
  public boolean agrees() {
    return agrees;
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
