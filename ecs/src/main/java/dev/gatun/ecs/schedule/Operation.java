package dev.gatun.ecs.schedule;

import dev.gatun.memory.buffer.LongList;

/**
 * What an outbox asks of the barrier, and how that lies in its buffer.
 *
 * <pre>
 * operation  | source row | argument, kind | entity | bits |
 * </pre>
 *
 * The argument is the place of one of the outbox's objects, a field's ordinal or a component's id.
 * The bits are a value, or the start of an event, item or replacement in the outbox. Those of a
 * spawn or an event have the outbox's issuer in their high half.
 */
@SuppressWarnings("EnumOrdinal")
enum Operation {
  SPAWN,
  SPAWNED_EARLY,
  SPAWN_MANY,
  DESTROY,
  DESTROY_ALL,
  ADD,
  ADD_ALL,
  REMOVE,
  REMOVE_ALL,
  SET,
  SET_SINGLETON,
  REPLACE,
  ADD_ITEM,
  REMOVE_ITEM,
  EMIT;

  static final int ENTITY = 2;
  static final int BITS = 3;
  static final int STRIDE = 4;

  private static final Operation[] KINDS = values();

  static Operation at(LongList operations, int at) {
    return KINDS[(int) operations.get(at + 1)];
  }

  static int argument(LongList operations, int at) {
    return (int) (operations.get(at + 1) >> 32);
  }

  void write(LongList operations, int at, int argument) {
    operations.set(at + 1, (long) argument << 32 | ordinal());
  }

  boolean makesEvents() {
    return this == SPAWN || this == SPAWN_MANY || this == EMIT;
  }

  boolean argumentIsObject() {
    return switch (this) {
      case SPAWN, SPAWN_MANY, DESTROY_ALL, ADD_ALL, REMOVE_ALL, EMIT -> true;
      default -> false;
    };
  }
}
