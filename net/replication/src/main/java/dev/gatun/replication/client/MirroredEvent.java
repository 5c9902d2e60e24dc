package dev.gatun.replication.client;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.replication.plan.Plan;

/** One event of a mirror's latest snapshot. It is reused by the next. */
public final class MirroredEvent {
  /** The tick above the event's number within it, which is the order in which events happened. */
  long order;

  private Plan.EventLayout layout;
  private long source;
  private long target;
  private long[] values = new long[8];

  MirroredEvent(Plan.EventLayout layout) {
    this.layout = layout;
  }

  void read(SnapshotReader in, Plan.EventLayout layout, long snapshotTick) {
    this.layout = layout;
    order = in.upTo(snapshotTick - 1) << 31 | in.upTo(Integer.MAX_VALUE);
    source = readHandle(in);
    target = readHandle(in);
    if (values.length < layout.fields.length) {
      values = new long[layout.fields.length];
    }
    for (int i = 0; i < layout.fields.length; i++) {
      values[i] = layout.fields[i].decode(in.code(layout.fields[i].width));
    }
    in.endCodes();
  }

  private static long readHandle(SnapshotReader in) {
    return in.upTo(Entity.MAX_ALIVE) | in.upTo(Integer.MAX_VALUE) << 32;
  }

  /** Turns the server's handles into network ids, while the entities that just left are known. */
  void resolve(Mirror mirror) {
    source = mirror.networkIdOfHeldOrGone(source);
    target = mirror.networkIdOfHeldOrGone(target);
    for (int i = 0; i < layout.fields.length; i++) {
      if (layout.fields[i].field instanceof EntityField) {
        values[i] = mirror.networkIdOfHeldOrGone(values[i]);
      }
    }
  }

  public EventType<?> type() {
    return layout.declared.type();
  }

  /** The tick that emitted it, which is before the snapshot's state. */
  public long tick() {
    return order >>> 31;
  }

  /** The source's network id, or 0 if there is none or the client does not see it. */
  public long sourceId() {
    return source;
  }

  public long targetId() {
    return target;
  }

  /** The value, the tag or a field of the type. A handle is given as a network id. */
  public long bits(Field field) {
    return values[
        field.owner() == type() ? 2 + field.index() : field.equals(EventType.VALUE) ? 0 : 1];
  }
}
