package dev.gatun.ecs.schema;

/**
 * What a system tells the host to show or play. Every event has a source, a target, a {@link
 * #VALUE} and a {@link #TAG}, and then the record's own fields. No system can read an event.
 * Immutable.
 */
public final class EventType<R extends Record> extends RecordType<R> {
  private record Event(@Real int value, int tag) {}

  private record Spawned() {}

  private record Destroyed() {}

  private static final EventType<Event> COMMON = of(Event.class);

  /**
   * How much, as a real. For a plain number, give the record its own field named {@code value}, as
   * in {@code record Hit(int value)}: a listener hears either as the event's value.
   */
  public static final RealField VALUE = COMMON.realField("value");

  /** Which kind. Unlike the value, it tells one event from another across a rollback. */
  public static final IntField TAG = COMMON.intField("tag");

  /** The barrier spawned the event's source. */
  public static final EventType<?> SPAWNED = of(Spawned.class);

  /** The barrier destroyed the event's source. */
  public static final EventType<?> DESTROYED = of(Destroyed.class);

  private EventType(Class<R> record, String name) {
    super(record, name);
  }

  /** Events with the record's fields. */
  public static <R extends Record> EventType<R> of(Class<R> record) {
    return new EventType<>(record, record.getSimpleName());
  }

  /** A separate type like this one, under another name. See {@link Component#named}. */
  public EventType<R> named(String name) {
    return new EventType<>(record, checkName(name));
  }
}
