package dev.gatun.match.commands;

import dev.gatun.match.connection.Link;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.InputSpans;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import java.util.ArrayList;
import java.util.List;

/**
 * Sends logs of commands to one peer. Every datagram repeats all that is unacknowledged. A log
 * whose backlog does not fit goes by message instead, once.
 */
public final class CommandSender {
  /** The most that a session puts in a datagram. */
  public static final int DATAGRAM_BYTES = Transport.MAX_DATAGRAM_BYTES - Transport.HEADROOM_BYTES;

  private static final int MESSAGE_BYTES = Transport.MAX_MESSAGE_BYTES - Transport.HEADROOM_BYTES;

  /** A peer whose log was full drops even what came by message, so that too is sent again. */
  private static final long RESEND_NANOS = 2_000_000_000;

  private static final class LogCursor {
    final int player;
    final CommandLog log;
    long acknowledged;

    /** The first tick that is neither acknowledged nor in a message. */
    long covered;

    long staged;
    long movedNanos;

    LogCursor(int player, CommandLog log, long from) {
      this.player = player;
      this.log = log;
      acknowledged = from;
      covered = from;
    }

    long write(Packet packet, int mostBytes, long first) {
      return InputSpans.write(packet, mostBytes, player, log, first, log.next());
    }
  }

  private final List<LogCursor> cursors = new ArrayList<>();

  /** Sends nothing until a log is added. */
  public CommandSender() {}

  /** Sends a player's commands from {@code tick} on. */
  public void add(int player, CommandLog log, long tick) {
    cursors.add(new LogCursor(player, log, tick));
  }

  /** Stops sending a player's commands. */
  public void remove(int player) {
    cursors.removeIf(cursor -> cursor.player == player);
  }

  /** Stops sending anything. */
  public void clear() {
    cursors.clear();
  }

  /**
   * Reads, for each log in the order of adding, the first tick that the peer lacks. Unless the peer
   * had the {@code sameLogs} in mind, they are passed over.
   */
  public void readAcknowledgements(Packet packet, boolean sameLogs, long nowNanos) {
    int count = packet.upTo(Short.MAX_VALUE);
    for (int i = 0; i < count; i++) {
      long next = packet.tick();
      if (sameLogs && i < cursors.size() && next > cursors.get(i).acknowledged) {
        LogCursor cursor = cursors.get(i);
        if (next > cursor.log.next()) {
          throw new Malformed("an acknowledgement of commands that were never sent");
        }
        cursor.acknowledged = next;
        cursor.covered = Math.max(cursor.covered, next);
        cursor.movedNanos = nowNanos;
      }
    }
  }

  /** The earliest tick that the peer may still lack. */
  public long acknowledged() {
    long least = Packet.NO_TICK;
    for (int i = 0; i < cursors.size(); i++) {
      least = Math.min(least, cursors.get(i).acknowledged);
    }
    return least;
  }

  /** Whether a log has forgotten commands that the peer lacks. */
  public boolean isOutrun() {
    for (int i = 0; i < cursors.size(); i++) {
      if (cursors.get(i).acknowledged < cursors.get(i).log.oldest()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Fills the rest of a datagram, and sends what is too much in {@code message}, which has been
   * begun.
   */
  public void write(Packet datagram, Packet message, Link link, long nowNanos) {
    int empty = message.size();
    for (int i = 0; i < cursors.size(); i++) {
      LogCursor cursor = cursors.get(i);
      if (cursor.covered == cursor.acknowledged || nowNanos - cursor.movedNanos > RESEND_NANOS) {
        cursor.covered = cursor.acknowledged;
        cursor.movedNanos = nowNanos;
      }
      int before = datagram.size();
      cursor.staged = cursor.covered;
      if (cursor.write(datagram, DATAGRAM_BYTES, cursor.covered) < cursor.log.next()) {
        datagram.truncate(before);
        cursor.staged = cursor.write(message, MESSAGE_BYTES, cursor.covered);
      }
    }
    boolean sentAsMessage = message.size() > empty && link.offer(message);
    for (int i = 0; i < cursors.size(); i++) {
      LogCursor cursor = cursors.get(i);
      if (sentAsMessage) {
        cursor.covered = cursor.staged;
      } else if (cursor.staged > cursor.covered) {
        cursor.write(datagram, DATAGRAM_BYTES, cursor.covered);
      }
    }
  }

  /** Writes as much of what is unacknowledged as fits, for a peer that acknowledges nothing. */
  public void writeUnacknowledged(Packet datagram) {
    for (int i = 0; i < cursors.size(); i++) {
      LogCursor cursor = cursors.get(i);
      cursor.write(datagram, DATAGRAM_BYTES, cursor.acknowledged);
    }
  }
}
