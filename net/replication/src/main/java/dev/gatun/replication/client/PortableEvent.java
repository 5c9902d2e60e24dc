package dev.gatun.replication.client;

import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.rollback.event.VisualEvent;
import java.util.function.LongUnaryOperator;

/**
 * One pooled event on its way between worlds, with network ids in its handle fields. To a reader it
 * is a list of just itself.
 */
public final class PortableEvent implements TickLog.Emitted {
  /** The value and the tag, which come before the type's own fields. */
  private static final int COMMON_FIELDS = 2;

  public EventType<?> type = EventType.SPAWNED;
  public long tick;
  public long sourceId;
  public long targetId;

  long[] values = new long[COMMON_FIELDS + 16];

  private long source;
  private long target;

  void begin(EventType<?> type, long tick, long sourceId, long targetId) {
    this.type = type;
    this.tick = tick;
    this.sourceId = sourceId;
    this.targetId = targetId;
    if (values.length < fieldCount()) {
      values = new long[fieldCount()];
    }
  }

  public void copy(long tick, TickLog.Emitted events, int index) {
    begin(events.type(index), tick, events.sourceOrigin(index), events.targetOrigin(index));
    for (int i = 0; i < fieldCount(); i++) {
      values[i] = events.bits(index, field(i));
    }
  }

  public void copy(VisualEvent event) {
    begin(event.type(), event.tick(), event.sourceOrigin(), event.targetOrigin());
    for (int i = 0; i < fieldCount(); i++) {
      values[i] = event.bits(field(i));
    }
  }

  /** Replaces what the handle fields hold. */
  public void mapFields(LongUnaryOperator mapping) {
    for (int i = COMMON_FIELDS; i < fieldCount(); i++) {
      values[i] = field(i) instanceof EntityField ? mapping.applyAsLong(values[i]) : values[i];
    }
  }

  /** Gives it the handles of the world that it has reached. */
  public void resolve(LongUnaryOperator handles) {
    resolve(handles.applyAsLong(sourceId), handles.applyAsLong(targetId), handles);
  }

  /** The same, for a world that finds its source and target by other means than network ids. */
  public void resolve(long source, long target, LongUnaryOperator handles) {
    this.source = source;
    this.target = target;
    mapFields(handles);
  }

  private int fieldCount() {
    return COMMON_FIELDS + type.fields().size();
  }

  private Field field(int index) {
    return switch (index) {
      case 0 -> EventType.VALUE;
      case 1 -> EventType.TAG;
      default -> type.fields().get(index - COMMON_FIELDS);
    };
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
    return source;
  }

  @Override
  public long target(int event) {
    return target;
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
    return values[field.owner() == type ? COMMON_FIELDS + field.index() : common];
  }
}
