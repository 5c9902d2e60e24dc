package dev.gatun.replication.prediction;

import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import java.util.function.LongUnaryOperator;

/** One event, pooled, with network ids for handles. To a listener it is a list of just itself. */
final class PortableEvent implements TickLog.Emitted {
  private static final int COMMON_FIELDS = 2;

  EventType<?> type = EventType.SPAWNED;
  long tick;

  long sourceId;
  long targetId;

  LongUnaryOperator handles = LongUnaryOperator.identity();
  private long[] values = new long[COMMON_FIELDS + 16];

  void begin(EventType<?> type, long tick, long sourceId, long targetId) {
    this.type = type;
    this.tick = tick;

    this.sourceId = sourceId;
    this.targetId = targetId;
    handles = LongUnaryOperator.identity();
    if (values.length < fieldCount()) {
      values = new long[fieldCount()];
    }
  }

  int fieldCount() {
    return COMMON_FIELDS + type.fields().size();
  }

  Field field(int index) {
    return switch (index) {
      case 0 -> EventType.VALUE;
      case 1 -> EventType.TAG;
      default -> type.fields().get(index - COMMON_FIELDS);
    };
  }

  void set(int index, long bits) {
    values[index] = bits;
  }

  @Override
  public int size() {
    return 1;
  }

  @Override
  public EventType<?> type(int event) {
    return type;
  }

  @Override
  public long source(int event) {
    return handles.applyAsLong(sourceId);
  }

  @Override
  public long target(int event) {
    return handles.applyAsLong(targetId);
  }

  @Override
  public long sourceOrigin(int event) {
    return sourceId;
  }

  @Override
  public long targetOrigin(int event) {
    return targetId;
  }

  @Override
  public long bits(int event, Field field) {
    int common = field.equals(EventType.VALUE) ? 0 : 1;
    long bits = values[field.owner() == type ? COMMON_FIELDS + field.index() : common];
    return field instanceof EntityField ? handles.applyAsLong(bits) : bits;
  }
}
