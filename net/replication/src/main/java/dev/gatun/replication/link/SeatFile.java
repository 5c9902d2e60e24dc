package dev.gatun.replication.link;

import dev.gatun.match.connection.SeatTable;
import dev.gatun.replay.file.AtomicFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Who last joined in each seat, in a file beside the journal, so that a server that resumes knows
 * its players again. It holds digests of their keys, and no key.
 *
 * <pre>
 * line | player | the digest | the tick of its first join | its claim's first state | "in", or "out" once it has left for good |
 *      | the network id of each entity that is withheld from it |
 * </pre>
 */
public final class SeatFile {
  private static final Pattern LINE =
      Pattern.compile("(\\d{1,9}) (\\p{XDigit}{64}) (\\d{1,18}) (\\d{1,18}) (in|out)([-\\d ]*)");

  private record Entry(
      String id, long joinTick, long firstState, boolean isIn, Set<Long> withheld) {}

  /** For a seat that may have had a player, whose secrets are then nobody else's. */
  private static final Entry STRANGER = new Entry("0".repeat(64), 0, 0, false, Set.of());

  private final Path file;
  private final Map<Integer, Entry> entries = new TreeMap<>();
  private final SeatClaims claims;

  /** Even an empty file is written, so that a missing one means that the players are unknown. */
  private boolean changed = true;

  /** Gives the table the seats of a server that goes on from state {@code tick}. */
  public SeatFile(Path journal, long tick, int players, SeatTable seats, SeatClaims claims) {
    this.claims = claims;
    file = journal.resolveSibling(journal.getFileName() + ".seats");
    boolean exists = Files.exists(file);
    for (int player = 0; !exists && tick > 0 && player < players; player++) {
      entries.put(player, STRANGER);
    }
    try {
      for (String line : exists && tick > 0 ? Files.readAllLines(file) : List.<String>of()) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches() || Integer.parseInt(parts.group(1)) >= players) {
          throw new IOException("a line is no seat of this game");
        }
        Entry entry =
            new Entry(
                parts.group(2),
                Long.parseLong(parts.group(3)),
                Long.parseLong(parts.group(4)),
                parts.group(5).equals("in"),
                Pattern.compile(" ")
                    .splitAsStream(parts.group(6))
                    .filter(id -> !id.isEmpty())
                    .map(Long::valueOf)
                    .collect(Collectors.toCollection(TreeSet::new)));
        // A join that the journal lacks has not happened, but its line may have replaced another.
        if (entry.joinTick < tick || entry.firstState > 0) {
          entries.put(Integer.parseInt(parts.group(1)), entry.joinTick < tick ? entry : STRANGER);
        }
      }
    } catch (IOException | NumberFormatException failure) {
      throw new UncheckedIOException(
          "Cannot read "
              + file
              + " ("
              + failure
              + "). Mend that cause, or delete the file to treat every player as new.",
          new IOException(failure));
    }
    entries.forEach(
        (player, entry) -> {
          seats.restore(player, entry.id, entry.isIn);
          claims.restore(player, entry.id, entry.firstState, entry.withheld);
        });
  }

  public void joined(int player, String id, long tick) {
    Entry earlier = entries.get(player);
    Entry entry =
        new Entry(
            id,
            earlier != null && earlier.id.equals(id) ? earlier.joinTick : tick,
            claims.firstState(player),
            true,
            claims.withheld(player));
    changed |= !entry.equals(entries.put(player, entry));
  }

  public void leftForGood(int player) {
    Entry earlier = entries.get(player);
    if (earlier != null && earlier.isIn) {
      entries.put(
          player,
          new Entry(earlier.id, earlier.joinTick, earlier.firstState, false, earlier.withheld));
      changed = true;
    }
  }

  /** Call it before a tick runs, so that the journal never holds a join that the file lacks. */
  public void saveIfChanged() {
    if (changed) {
      StringBuilder text = new StringBuilder();
      entries.forEach(
          (player, entry) -> {
            text.append(player + " " + entry.id + " " + entry.joinTick + " " + entry.firstState)
                .append(entry.isIn ? " in" : " out");
            entry.withheld.forEach(id -> text.append(' ').append(id));
            text.append('\n');
          });
      byte[] bytes = text.toString().getBytes(StandardCharsets.US_ASCII);
      try {
        AtomicFile.replace(file, channel -> AtomicFile.writeFully(channel, bytes, bytes.length));
      } catch (IOException failure) {
        throw new UncheckedIOException(failure.getMessage(), failure);
      }
      changed = false;
    }
  }
}
