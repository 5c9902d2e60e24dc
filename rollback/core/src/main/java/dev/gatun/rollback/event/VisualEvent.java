package dev.gatun.rollback.event;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Values;
import dev.gatun.rollback.reconcile.OpenEvent;

/**
 * One event, as a listener is told of it. The object is reused after the call, so keep its {@link
 * #id} instead. A confirmed event has the tick, handles and values of the run that stood. Use it
 * only on the thread of the call that gave it.
 */
public sealed interface VisualEvent extends Values permits OpenEvent {
  /** How far an event has come. Each is predicted once, and then confirmed or cancelled once. */
  enum Phase {
    /** It has happened, though a rollback may yet take it back. Show it now. */
    PREDICTED,
    /** It stands. */
    CONFIRMED,
    /** A rollback took it back, and none can bring it again. */
    CANCELLED
  }

  /** What happened. */
  EventType<?> type();

  /** What this call says of the event. */
  Phase phase();

  /** A number that is the same in each phase of one event, and rises from event to event. */
  long id();

  /** The tick in which it last happened. */
  long tick();

  /**
   * The handle of its source, which may have died since. It is {@link Entity#NONE} if there is
   * none, and in a cancelled event, whose handles may have gone to other entities.
   */
  long source();

  /** The handle of its target, in the same way. */
  long target();

  /** The {@link NetworkId} of its source, or 0. */
  long sourceOrigin();

  /** The {@link NetworkId} of its target, or 0. */
  long targetOrigin();

  /**
   * How much: its {@link EventType#VALUE}, in either number mode, or where that is not set, its
   * record's own number named {@code value}, as in {@code record Hit(int value)}.
   */
  float value();

  /** Its {@link EventType#TAG}. */
  int tag();

  /** A number of any kind, for drawing. */
  float toFloat(Field field);
}
