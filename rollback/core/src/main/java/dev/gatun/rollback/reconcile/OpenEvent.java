package dev.gatun.rollback.reconcile;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.engine.ToldInTurn;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.rollback.engine.StableIds;
import dev.gatun.rollback.event.VisualEvent;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A pooled event that is neither confirmed nor cancelled yet. */
public final class OpenEvent extends ToldInTurn implements VisualEvent {
  /** The id of an event that listeners have yet to hear of. */
  public static final long UNTOLD = -1;

  /** The id of an event from before the attachment, which they never will. */
  public static final long SILENT = -2;

  long id;
  Phase phase = Phase.PREDICTED;
  boolean judged;

  /** Whether it was moved to a later tick, because its input reached a server late. */
  boolean postponed;

  /** The tick in which it was shown, for a simulation that shows ticks apart from running them. */
  public long shownTick;

  // The stable ids that stand for its source and its target.
  public long sourceKey;
  public long targetKey;

  // The lists that it is in while no run of its tick has it.
  @Nullable OpenEvent nextOfKey;
  @Nullable OpenEvent nextOfTick;
  @Nullable OpenEvent previousOfTick;

  private final Numbers numbers;
  private EventType<?> type = EventType.SPAWNED;
  private long[] fields;
  private long tick;
  private long source;
  private long target;
  private long sourceId;
  private long targetId;
  private int value;
  private int tag;

  OpenEvent(Numbers numbers, int fieldCount, @Nullable OpenEvent sibling) {
    super(sibling);
    this.numbers = numbers;
    fields = new long[fieldCount];
  }

  void reserve(int fieldCount) {
    fields = Arrays.copyOf(fields, fieldCount);
  }

  void readKey(TickLog.Emitted events, int event, StableIds ids) {
    type = events.type(event);
    sourceKey = ids.ofSource(events, event);
    targetKey = ids.of(events.targetOrigin(event));
    tag = (int) events.bits(event, EventType.TAG);
  }

  void readValues(long tick, TickLog.Emitted events, int event) {
    this.tick = tick;
    postponed = false;
    source = events.source(event);
    target = events.target(event);
    sourceId = events.sourceOrigin(event);
    targetId = events.targetOrigin(event);
    value = (int) events.bits(event, EventType.VALUE);
    for (int i = 0; i < type.fields().size(); i++) {
      fields[i] = events.bits(event, type.fields().get(i));
    }
  }

  void postponeTo(long tick) {
    this.tick = tick;
    postponed = true;
  }

  void copyKey(OpenEvent other) {
    type = other.type;
    sourceKey = other.sourceKey;
    targetKey = other.targetKey;
    tag = other.tag;
  }

  /** A copy of what a listener can read: in {@code spare}, if that is of the same number mode. */
  OpenEvent copyInto(@Nullable OpenEvent spare) {
    OpenEvent copy =
        spare != null && spare.numbers.equals(numbers) ? spare : new OpenEvent(numbers, 0, null);
    if (copy.fields.length < fields.length) {
      copy.reserve(fields.length);
    }
    System.arraycopy(fields, 0, copy.fields, 0, fields.length);
    copy.type = type;
    copy.sourceId = sourceId;
    copy.targetId = targetId;
    copy.tag = tag;
    copy.id = id;
    copy.phase = phase;
    copy.tick = tick;
    copy.source = source;
    copy.target = target;
    copy.value = value;
    return copy;
  }

  boolean hasKeyOf(OpenEvent other) {
    return type == other.type
        && sourceKey == other.sourceKey
        && targetKey == other.targetKey
        && tag == other.tag;
  }

  /** Adding a tick to it gives the hash of this key at that tick. */
  long keyHash() {
    long hash = SplitMix.mix((long) type.name().hashCode() << 32 ^ tag);
    return SplitMix.mix(SplitMix.mix(hash + sourceKey) + targetKey);
  }

  @Override
  public EventType<?> type() {
    return type;
  }

  @Override
  public Phase phase() {
    return phase;
  }

  @Override
  public long id() {
    return id;
  }

  @Override
  public long tick() {
    return tick;
  }

  @Override
  public long source() {
    return handle(source);
  }

  @Override
  public long target() {
    return handle(target);
  }

  private long handle(long entity) {
    return phase == Phase.CANCELLED ? Entity.NONE : entity;
  }

  @Override
  public long sourceOrigin() {
    return sourceId;
  }

  @Override
  public long targetOrigin() {
    return targetId;
  }

  @Override
  public float value() {
    for (int i = 0; value == 0 && i < type.fields().size(); i++) {
      Field field = type.fields().get(i);
      if (field.name().equals("value") && isNumber(field)) {
        return toFloat(field);
      }
    }
    return (float) numbers.toDouble(value);
  }

  @Override
  public int tag() {
    return tag;
  }

  @Override
  public float toFloat(Field field) {
    return (float) numbers.valueOf(field, bits(field));
  }

  private static boolean isNumber(Field field) {
    return !(field instanceof BooleanField
        || field instanceof EnumField
        || field instanceof EntityField);
  }

  @Override
  public long bits(Field field) {
    if (field.owner() == type) {
      return field instanceof EntityField ? handle(fields[field.index()]) : fields[field.index()];
    }
    if (field.owner() != EventType.VALUE.owner()) {
      throw new IllegalArgumentException(
          field + " is not a field of the event " + type + ". Test type() first.");
    }
    return field.equals(EventType.VALUE) ? value : tag;
  }

  @Override
  public String toString() {
    return type + " " + id + " of tick " + tick + ", " + phase;
  }
}
