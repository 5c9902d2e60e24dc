package dev.gatun.replication;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.schema.EventType;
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
   * Something could not be sent as it was, and the game or its declaration should change. A server
   * with no listener logs these. Immutable.
   */
  sealed interface Warning extends ServerEvent {
    /** What happened, and the cure. */
    String message();
  }

  /**
   * A value lay outside its quantised range. Each field is named at most once a minute. Immutable.
   *
   * @param tick the state that had it
   * @param entity one entity that had such a value, or none for a singleton
   */
  record Clamped(long tick, long entity, Field field) implements Warning {
    @Override
    public String message() {
      return "%s%s lay outside its quantised range in state %d, so clients read the nearest value inside. Widen the range."
          .formatted(
              field, entity == Entity.NONE ? "" : " of entity " + Entity.toString(entity), tick);
    }
  }

  /**
   * An event was sent to nobody, since neither its source nor its target says who may have it. Each
   * type is named at most once a minute. Immutable.
   */
  record Unaddressed(long tick, EventType<?> type) implements Warning {
    @Override
    public String message() {
      return "A %s of tick %d has no audience, and was sent to nobody. Emit it from or to a replicated entity that is alive."
          .formatted(type, tick);
    }
  }

  /** A newcomer's seat still owns entities with the secrets of its last player. Immutable. */
  record Withheld(RemoteClient client, int entities) implements Warning {
    @Override
    public String message() {
      return "%s is not given %d of its seat's entities, which have an earlier player's secrets. Destroy or disown them when a player leaves, or call passesWithSeat on their kind."
          .formatted(client, entities);
    }
  }

  /**
   * The validator found a change that nobody pushed, and sent it. Immutable.
   *
   * @param tick the state in which it was found
   * @param kind the name of the entity's kind
   * @param fields the group that had changed
   */
  record Unpushed(long tick, long entity, String kind, List<Field> fields) implements ServerEvent {}
}
