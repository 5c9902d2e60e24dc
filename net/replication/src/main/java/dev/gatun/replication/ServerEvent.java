package dev.gatun.replication;

import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.schema.Field;
import java.util.List;

/** What happens on a {@link ReplicationServer}, outside the simulation. Immutable. */
public sealed interface ServerEvent {
  /** A client was let in. What the listener sets on it holds from its first snapshot. Immutable. */
  record Joined(RemoteClient client) implements ServerEvent {}

  /** A client has left or was removed. Its player leaves the game on the next tick. Immutable. */
  record Dropped(RemoteClient client, String reason) implements ServerEvent {}

  /** A peer was turned away, or gave up, before it was let in. Immutable. */
  record Refused(int peer, String reason) implements ServerEvent {}

  /**
   * A system or the corrector threw on players' commands, so the tick ran without some. The fault
   * is the game's. Immutable.
   */
  record CommandsSkipped(long tick, TickAbortedException cause) implements ServerEvent {}

  /**
   * The validator found a change that nobody pushed, and sent it. Immutable.
   *
   * @param tick the state in which it was found
   * @param kind the name of the entity's kind
   * @param fields the group that had changed
   */
  record Unpushed(long tick, long entity, String kind, List<Field> fields) implements ServerEvent {}
}
