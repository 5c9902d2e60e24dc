package dev.gatun.match.host;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.match.Mode;
import dev.gatun.match.Refusal;
import dev.gatun.match.commands.CommandLog;
import dev.gatun.match.commands.CommandLogs;
import dev.gatun.match.commands.LocalPlayer;
import dev.gatun.match.connection.HostConnections;
import dev.gatun.match.connection.LateCommands;
import dev.gatun.match.connection.RateLimit;
import dev.gatun.match.session.MatchRound;
import dev.gatun.rollback.App;
import dev.gatun.rollback.wire.InputSpans;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The host's authority over one match: it decides what goes into the agreed logs. */
final class CommandAuthority {
  /** A server still acts on a command that is this late, in its next tick. */
  private static final long GRACE_NANOS = 500_000_000;

  /** Low enough that a log always holds the last few seconds, for guests that are behind. */
  static final int ORDER_BYTES_PER_SECOND = 64 << 10;

  private static final class Seat {
    /** The seat's and not the connection's, so that dialling again does not refill it. */
    final RateLimit orderBytes;

    /** Gathers a remote player's commands for a server's tick. */
    final PendingInput arrived;

    @Nullable LocalPlayer local;
    boolean remote;
    boolean owesLeave;

    /** The session's count of seat changes when a guest was given this seat. */
    int givenAtSeating;

    /** On a server, the first proposed tick not yet gathered. */
    long gathered;

    Seat(App app, long nowNanos) {
      orderBytes = new RateLimit(ORDER_BYTES_PER_SECOND, nowNanos);
      arrived = new PendingInput(app.commandType(), app.view().numbers());
    }
  }

  private final MatchRound match;
  private final CommandLogs logs;
  private final HostConnections<?> network;
  private final boolean isServer;
  private final Seat[] seats;
  private final Command command;

  CommandAuthority(MatchRound match, HostConnections<?> network) {
    this.match = match;
    this.network = network;
    logs = match.logs;
    isServer = match.settings.mode() == Mode.SERVER;
    command = new Command(match.app.commandType());
    seats = new Seat[match.app.players()];
    Arrays.setAll(seats, _ -> new Seat(match.app, network.now));
    seatLocals();
  }

  /** Seats those of the host's own players that are new. */
  void seatLocals() {
    for (LocalPlayer local : match.locals) {
      if (seats[local.player].local == null) {
        seats[local.player].local = local;
        local.sitDown(network.seats.isReturn(local.player));
      }
    }
  }

  /**
   * Gives players to a guest, and returns its first tick: {@code earliest} or later, or none if a
   * log is full.
   */
  long give(List<Integer> players, long earliest, int seating) {
    long first = earliest;
    for (int player : players) {
      first = Math.max(first, logs.agreed(player).next() + (seats[player].owesLeave ? 1 : 0));
    }
    for (int player : players) {
      if (isServer) {
        logs.proposed(player).restartAt(first);
        seats[player].gathered = first;
      } else {
        fill(player, first);
      }
      if (inbox(player).next() != first) {
        return Packet.NO_TICK;
      }
    }
    for (int player : players) {
      seats[player].remote = true;
      seats[player].givenAtSeating = seating;
    }
    return first;
  }

  /** Whether a guest had been given the seat when it knew of that many seat changes. */
  boolean wasGivenBy(int seating, int player) {
    return seats[player].remote && seats[player].givenAtSeating <= seating;
  }

  /** Each player leaves on the first tick for which the host has no command of theirs. */
  void vacate(List<Integer> players) {
    for (int player : players) {
      seats[player].owesLeave |=
          seats[player].remote || (seats[player].local != null && match.seated);
      seats[player].local = null;
      seats[player].remote = false;
      command.clear();
      seats[player].arrived.add(command);
      seats[player].arrived.takeInto(command);
    }
  }

  /** The log that a guest's commands go into. */
  CommandLog inbox(int player) {
    return isServer ? logs.proposed(player) : logs.agreed(player);
  }

  /** Takes a guest's span, or returns false if it is beyond the player's allowance. */
  boolean take(InputSpans.Reader span) {
    if (CommandLogs.isVacancy(span)) {
      throw new Malformed("a command is too short");
    }
    int player = span.player;
    long cost = logs.orderBytes(inbox(player), span);
    if (!seats[player].orderBytes.take(cost, network.now)) {
      return false;
    }
    long keepFrom = isServer ? seats[player].gathered : logs.needed();
    if (isServer || cost == 0 || !logs.read(span).joins()) {
      logs.extend(inbox(player), span, keepFrom);
    } else {
      // Only the host can say whether a join is a return, so the guest's bytes are not taken as
      // they are.
      while (span.covers(inbox(player).next()) && logs.hasRoom(inbox(player), keepFrom)) {
        logs.append(inbox(player), markReturn(player, logs.read(span)));
      }
    }
    return true;
  }

  private Command markReturn(int player, Command command) {
    network.seats.markReturn(player, command);
    return command;
  }

  /** Appends the commands that the host decides, up to its next tick and its input delay. */
  void supply() {
    long end = match.tick() + 1 + match.inputDelay();
    CommandLog orders = logs.agreed(Tick.HOST);
    while (orders.next() < Math.min(end, match.stopTick)
        && match.hasRoom(logs.needed())
        && logs.hasRoom(orders, logs.needed())) {
      for (int player = 0; player < seats.length; player++) {
        LocalPlayer local = seats[player].local;
        boolean gives =
            local != null
                && !seats[player].owesLeave
                && logs.agreed(player).next() == orders.next();
        if (local != null && !gives) {
          local.skip();
        }
        if (isServer) {
          decide(player);
        } else if (local != null && gives) {
          logs.append(logs.agreed(player), markReturn(player, local.take()));
        }
      }
      logs.append(orders, Objects.requireNonNull(match.hostOrders).take());
      match.inputsTaken++;
    }
    for (int player = 0; player < seats.length; player++) {
      if (!seats[player].remote) {
        fill(player, orders.next());
      }
    }
  }

  private void fill(int player, long end) {
    CommandLog log = logs.agreed(player);
    while (log.next() < end && logs.hasRoom(log, logs.needed())) {
      appendVacancy(player);
    }
  }

  private void appendVacancy(int player) {
    logs.appendVacancy(logs.agreed(player), seats[player].owesLeave);
    seats[player].owesLeave = false;
  }

  private void decide(int player) {
    Seat seat = seats[player];
    CommandLog log = logs.agreed(player);
    if (seat.local != null && !seat.owesLeave) {
      command.copyFrom(seat.local.take());
    } else if (seat.remote && !seat.owesLeave) {
      gather(seat, logs.proposed(player));
    } else {
      appendVacancy(player);
      return;
    }
    logs.append(log, match.runner.guard.correct(player, markReturn(player, command)));
  }

  /** Merges what has come for this tick or before. If nothing has, the held values stay. */
  private void gather(Seat seat, CommandLog proposed) {
    for (; seat.gathered <= match.tick() && seat.gathered < proposed.next(); seat.gathered++) {
      Command late = logs.read(proposed, seat.gathered);
      boolean tooOld = match.tick() - seat.gathered > match.ticksIn(GRACE_NANOS);
      if ((tooOld && !late.joins() && !late.leaves()) || !LateCommands.merge(late, seat.arrived)) {
        network.refuse(Refusal.OLD_INPUT);
      }
    }
    seat.arrived.takeInto(command);
  }
}
