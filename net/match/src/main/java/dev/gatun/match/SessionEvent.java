package dev.gatun.match;

import dev.gatun.ecs.TickAbortedException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;

/**
 * What happens in a session, outside the simulation. Events are told on the session's thread. A
 * later release may add kinds, so give a switch a default.
 */
public sealed interface SessionEvent {
  /** A member was let in, or was there when this peer came. */
  record Joined(Member member) implements SessionEvent {}

  /** The member that has just joined had dropped, and got its seats back. */
  record Returned(Member member) implements SessionEvent {}

  /**
   * A member has taken a seat or given one up, or a rematch has renumbered its seats.
   *
   * @param member as it is now
   * @param before its players until now
   */
  record SeatsChanged(Member member, List<Integer> before) implements SessionEvent {}

  /** The host did not grant this peer's {@link Session#takeSeat} or {@link Session#giveUpSeat}. */
  record SeatRefused(String reason) implements SessionEvent {}

  /** Nothing has come from a member for a while. */
  record Interrupted(Member member) implements SessionEvent {}

  /** An interrupted member is heard again. */
  record Recovered(Member member) implements SessionEvent {}

  /** A member has left or was removed. Its players leave the game on one agreed tick. */
  record Dropped(Member member, String reason) implements SessionEvent {}

  /** The host turned away a peer that was not yet a member. */
  record Refused(int peer, String reason) implements SessionEvent {}

  /** This guest has lost the host, and is dialling again. */
  record Reconnecting(String reason) implements SessionEvent {}

  /** The host proposes these settings for the next match. */
  record Offered(MatchSettings settings) implements SessionEvent {}

  /** A match is ready to be driven. It comes before any of its ticks has run here. */
  record Started(Match match) implements SessionEvent {}

  /** The match stops at state {@code tick} for everyone. */
  record Paused(long tick) implements SessionEvent {}

  /** The pause is over. */
  record Resumed() implements SessionEvent {}

  /**
   * A guest's confirmed state was not the host's. That guest and the host both get this.
   *
   * @param member the guest
   * @param tick the first state found to differ
   * @param difference the entity and field that differ, with both values
   * @param dumps on the guest, if it has a folder for them: its own save, and the host's
   */
  record Desynced(Member member, long tick, String difference, List<Path> dumps)
      implements SessionEvent {}

  /**
   * A system threw on players' commands, so the tick ran without them. Such a fault is the game's.
   */
  record CommandsSkipped(long tick, TickAbortedException cause) implements SessionEvent {}

  /** A member said something with {@link Session#say}. The buffer is read-only. */
  record Said(Member member, ByteBuffer bytes) implements SessionEvent {}

  /** Every member has confirmed the last state, and has this hash of it. */
  record Ended(long tick, long hash) implements SessionEvent {}

  /** The session is over, and not by this peer's own {@code close}. */
  record Closed(String reason) implements SessionEvent {}
}
