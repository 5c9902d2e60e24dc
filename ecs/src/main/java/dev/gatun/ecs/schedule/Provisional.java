package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.memory.buffer.LongList;
import java.util.List;
import java.util.function.LongUnaryOperator;

/**
 * The references that stand for an outbox's spawns until the barrier.
 *
 * <pre>
 * reference  | 1 | attempt: 17 bits | outbox: 21 | spawn: 25 |
 * </pre>
 */
final class Provisional {
  private static final int SPAWN_BITS = 25;
  private static final int ATTEMPT_SHIFT = SPAWN_BITS + 21;
  private static final long ATTEMPT_MASK = Long.MAX_VALUE & (-1L << ATTEMPT_SHIFT);

  private Provisional() {}

  static long of(int attempt, int outbox, int spawn) {
    return Long.MIN_VALUE | (long) attempt << ATTEMPT_SHIFT | (long) outbox << SPAWN_BITS | spawn;
  }

  static boolean isOf(int attempt, long reference) {
    return (reference ^ of(attempt, 0, 0)) >>> ATTEMPT_SHIFT == 0;
  }

  static int outbox(long reference) {
    return (int) ((reference & ~(-1L << ATTEMPT_SHIFT)) >>> SPAWN_BITS);
  }

  static int spawn(long reference) {
    return (int) reference & ~(-1 << SPAWN_BITS);
  }

  static long withoutAttempt(long reference) {
    return reference & ~ATTEMPT_MASK;
  }

  /** Replaces the entity at {@code at}, if it is a provisional reference. */
  static void map(LongList values, int at, LongUnaryOperator mapping) {
    if (Entity.isProvisional(values.get(at))) {
      values.set(at, mapping.applyAsLong(values.get(at)));
    }
  }

  /** The same for the handles among some fields, whose values begin at {@code at}. */
  static void map(LongList values, int at, List<Field> fields, LongUnaryOperator mapping) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i) instanceof EntityField) {
        map(values, at + i, mapping);
      }
    }
  }
}
