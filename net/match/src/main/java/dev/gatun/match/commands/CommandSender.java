package dev.gatun.match.commands;

import dev.gatun.match.connection.Link;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.InputRuns;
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

  private static final class Lane {
    final int player;
    final CommandLog log;
    long acknowledged;

    /** The first tick that is neither acknowledged nor in a message. */
    long covered;

    long staged;
    long movedNanos;

    Lane(int player, CommandLog log, long from) {
      this.player = player;
      this.log = log;
      acknowledged = from;
      covered = from;
    }

    long write(Packet packet, int mostBytes, long first) {
      return InputRuns.write(packet, mostBytes, player, log, first, log.next());
    }
  }

  private final List<Lane> lanes = new ArrayList<>();

  /** A feed of nothing. */
  public CommandSender() {}

  /** Sends a player's commands from {@code tick} on. */
  public void add(int player, CommandLog log, long tick) {
    lanes.add(new Lane(player, log, tick));
  }

  /** Stops sending anything. */
  public void clear() {
    lanes.clear();
  }

  /** Reads, for each log in the order of adding, the first tick that the peer lacks. */
  public void readAcknowledgements(Packet packet, long nowNanos) {
    int count = packet.upTo(Short.MAX_VALUE);
    for (int i = 0; i < count; i++) {
      long next = packet.tick();
      if (i < lanes.size() && next > lanes.get(i).acknowledged) {
        Lane lane = lanes.get(i);
        if (next > lane.log.next()) {
          throw new Malformed("an acknowledgement of commands that were never sent");
        }
        lane.acknowledged = next;
        lane.covered = Math.max(lane.covered, next);
        lane.movedNanos = nowNanos;
      }
    }
  }

  /** The earliest tick that the peer may still lack. */
  public long acknowledged() {
    long least = Packet.NO_TICK;
    for (int i = 0; i < lanes.size(); i++) {
      least = Math.min(least, lanes.get(i).acknowledged);
    }
    return least;
  }

  /** Whether a log has forgotten commands that the peer lacks. */
  public boolean isOutrun() {
    for (int i = 0; i < lanes.size(); i++) {
      if (lanes.get(i).acknowledged < lanes.get(i).log.oldest()) {
        return true;
      }
    }
    return false;
  }

  /** Fills the rest of a datagram, and sends what is too much in {@code spill}, a begun message. */
  public void write(Packet datagram, Packet spill, Link link, long nowNanos) {
    int empty = spill.size();
    for (int i = 0; i < lanes.size(); i++) {
      Lane lane = lanes.get(i);
      if (lane.covered == lane.acknowledged || nowNanos - lane.movedNanos > RESEND_NANOS) {
        lane.covered = lane.acknowledged;
        lane.movedNanos = nowNanos;
      }
      int before = datagram.size();
      lane.staged = lane.covered;
      if (lane.write(datagram, DATAGRAM_BYTES, lane.covered) < lane.log.next()) {
        datagram.truncate(before);
        lane.staged = lane.write(spill, MESSAGE_BYTES, lane.covered);
      }
    }
    boolean spilled = spill.size() > empty && link.offer(spill);
    for (int i = 0; i < lanes.size(); i++) {
      Lane lane = lanes.get(i);
      if (spilled) {
        lane.covered = lane.staged;
      } else if (lane.staged > lane.covered) {
        lane.write(datagram, DATAGRAM_BYTES, lane.covered);
      }
    }
  }

  /** Writes as much of what is unacknowledged as fits, for a peer that acknowledges nothing. */
  public void writeUnacknowledged(Packet datagram) {
    for (int i = 0; i < lanes.size(); i++) {
      Lane lane = lanes.get(i);
      lane.write(datagram, DATAGRAM_BYTES, lane.acknowledged);
    }
  }
}
