package dev.gatun.match;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.match.wire.Allowance;
import dev.gatun.match.wire.CommandLog;
import dev.gatun.rollback.App;
import dev.gatun.rollback.wire.Packet;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The host's authority over one match: it decides what goes into the agreed logs. */
final class Seats {
  /** A server still acts on a command that is this late, in its next tick. */
  private static final long GRACE_NANOS = 500_000_000;

  /** So little that a log always reaches back some seconds, for guests that are behind. */
  static final int ORDER_BYTES_PER_SECOND = 64 << 10;

  private static final class Seat {
    /** The seat's and not the connection's, so that dialling again does not refill it. */
    final Allowance orderBytes;

    /** Gathers a remote player's commands for a server's tick. */
    final PendingInput arrived;

    @Nullable LocalPlayer local;
    boolean remote;
    boolean owesLeave;

    /** On a server, the first proposed tick not yet gathered. */
    long gathered;

    Seat(App app, long nowNanos) {
      orderBytes = new Allowance(ORDER_BYTES_PER_SECOND, nowNanos);
      arrived = new PendingInput(app.commandType(), app.view().numbers());
    }
  }

  private final Match match;
  private final Ledger ledger;
  private final Post post;
  private final boolean isServer;
  private final Seat[] seats;
  private final Command command;

  Seats(Match match, Post post) {
    this.match = match;
    this.post = post;
    ledger = match.ledger;
    isServer = match.matchSettings().mode() == Mode.SERVER;
    command = new Command(match.app.commandType());
    seats = new Seat[match.app.players()];
    Arrays.setAll(seats, _ -> new Seat(match.app, post.now));
    for (LocalPlayer local : match.locals) {
      seats[local.player].local = local;
      local.sitDown();
    }
  }

  /**
   * Gives players to a guest, and returns its first tick: {@code earliest} or later, or none if a
   * log is full.
   */
  long give(List<Integer> players, long earliest) {
    long first = earliest;
    for (int player : players) {
      first = Math.max(first, ledger.agreed(player).next() + (seats[player].owesLeave ? 1 : 0));
    }
    for (int player : players) {
      if (isServer) {
        ledger.proposed(player).restartAt(first);
        seats[player].gathered = first;
      } else {
        fill(player, first);
      }
      if (inbox(player).next() != first) {
        return Packet.NO_TICK;
      }
    }
    players.forEach(player -> seats[player].remote = true);
    return first;
  }

  /** Each player leaves on the first tick for which the host has no command of theirs. */
  void vacate(List<Integer> players) {
    for (int player : players) {
      seats[player].owesLeave |= seats[player].remote;
      seats[player].remote = false;
      command.clear();
      seats[player].arrived.add(command);
      seats[player].arrived.takeInto(command);
    }
  }

  /** The log that a guest's commands go into. */
  CommandLog inbox(int player) {
    return isServer ? ledger.proposed(player) : ledger.agreed(player);
  }

  /** Takes a guest's run, or returns false if it is beyond the player's allowance. */
  boolean take(int player, long tick, int ticks, byte[] bytes, int offset, int length) {
    long cost = ledger.orderBytes(inbox(player), tick, ticks, bytes, offset, length);
    if (!seats[player].orderBytes.take(cost, post.now)) {
      return false;
    }
    long keepFrom = isServer ? seats[player].gathered : ledger.needed();
    ledger.extend(inbox(player), tick, ticks, bytes, offset, length, keepFrom);
    return true;
  }

  /** Agrees all that is the host's to say for its next tick, and for its input delay beyond. */
  void supply() {
    long end = match.tick() + 1 + (isServer ? 0 : match.inputDelay);
    CommandLog orders = ledger.agreed(Tick.HOST);
    while (orders.next() < Math.min(end, match.stopTick) && hasRoom()) {
      for (int player = 0; player < seats.length; player++) {
        LocalPlayer local = seats[player].local;
        if (isServer) {
          decide(player);
        } else if (local != null) {
          ledger.append(ledger.agreed(player), local.take());
        }
      }
      ledger.append(orders, Objects.requireNonNull(match.hostOrders).take());
      match.inputsTaken++;
    }
    for (int player = 0; player < seats.length; player++) {
      if (!seats[player].remote) {
        fill(player, orders.next());
      }
    }
  }

  private boolean hasRoom() {
    for (int i = 0; i < match.locals.size(); i++) {
      if (!ledger.hasRoom(ledger.agreed(match.locals.get(i).player), ledger.needed())) {
        return false;
      }
    }
    return ledger.hasRoom(ledger.agreed(Tick.HOST), ledger.needed());
  }

  private void fill(int player, long end) {
    CommandLog log = ledger.agreed(player);
    while (log.next() < end && ledger.hasRoom(log, ledger.needed())) {
      ledger.append(log, vacancy(seats[player]));
    }
  }

  private Command vacancy(Seat seat) {
    command.clear();
    if (seat.owesLeave) {
      command.leave();
      seat.owesLeave = false;
    }
    return command;
  }

  private void decide(int player) {
    Seat seat = seats[player];
    CommandLog log = ledger.agreed(player);
    if (seat.local != null) {
      command.copyFrom(seat.local.take());
    } else if (seat.remote && !seat.owesLeave) {
      gather(seat, ledger.proposed(player));
    } else {
      ledger.append(log, vacancy(seat));
      return;
    }
    try {
      ledger.append(log, match.app.corrector().correct(player, command, match.view()));
    } catch (RuntimeException failure) {
      post.tell(
          new SessionEvent.CommandsSkipped(
              match.tick(), new TickAbortedException(match.tick(), "the corrector", failure)));
      ledger.append(log, vacancy(seat));
    }
  }

  /** Merges what has come for this tick or before. If nothing has, the held values stay. */
  private void gather(Seat seat, CommandLog proposed) {
    for (; seat.gathered <= match.tick() && seat.gathered < proposed.next(); seat.gathered++) {
      Command late = ledger.read(proposed, seat.gathered);
      boolean tooOld = match.tick() - seat.gathered > match.ticksIn(GRACE_NANOS);
      if ((tooOld && !late.joins() && !late.leaves()) || !merge(seat, late)) {
        post.refuse(Refusal.OLD_INPUT);
      }
    }
    seat.arrived.takeInto(command);
  }

  private static boolean merge(Seat seat, Command late) {
    try {
      seat.arrived.add(late);
      return true;
    } catch (IllegalArgumentException | IllegalStateException | ArithmeticException overflow) {
      return false;
    }
  }
}
