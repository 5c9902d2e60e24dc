package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.access.EditorView;
import dev.gatun.ecs.area.Issuers;
import dev.gatun.ecs.cursor.HeldViews;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.storage.Schema;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.buffer.LongList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One tick's messages, structural changes and events. History keeps it with the changed values. */
public final class TickRecord implements EditorView.Listener {
  private static final TickLog.Change[] CHANGES = TickLog.Change.values();

  private static final int KIND = 0;
  private static final int ENTITY = 1;
  private static final int NETWORK_ID = 2;
  private static final int STRIDE = 3;

  private final Schema schema;
  private final HeldViews hostViews;
  private final List<MessageType<?>> types;
  private final Mailbox[] mailboxes;

  /** For each change: its kind and its component's id, the entity, and the entity's network id. */
  private final LongList changes;

  /**
   * For each event: the number of its type in the high half and its start in {@link #emitted} in
   * the low, or else the complement of its change's number.
   */
  private final LongList events;

  private final LongList emitted;

  /** For each event of a tick that notes them: its system, and its issuer's network id. */
  private final LongList issuers;

  /** The types that occur, of which there are few. */
  private final List<EventType<?>> eventTypes = new ArrayList<>(16);

  private int spawned;
  private int destroyed;

  TickRecord(Storage storage, List<MessageType<?>> types) {
    this.schema = storage.schema;
    hostViews = storage.views.betweenTicks;
    emitted = storage.buffers.newList();
    issuers = storage.buffers.newList();
    this.types = types;
    changes = storage.buffers.newList();
    events = storage.buffers.newList();

    mailboxes =
        types.stream()
            .map(type -> new Mailbox(type, storage.buffers.newList()))
            .toArray(Mailbox[]::new);
  }

  Mailbox mailbox(int typeId) {
    return mailboxes[typeId];
  }

  /** Appends an event whose values are zeros, and returns its number. */
  public int emit(EventType<?> type, long source, long sourceId, long target, long targetId) {
    int start = EventLayout.add(emitted, type, source, target);
    emitted.set(start + EventLayout.SOURCE_ID, sourceId);
    emitted.set(start + EventLayout.TARGET_ID, targetId);
    if (!eventTypes.contains(type)) {
      eventTypes.add(type);
    }
    events.accept((long) eventTypes.indexOf(type) << 32 | start);
    return events.size() - 1;
  }

  /** Sets the value, the tag or a field of such an event. */
  public void setEventBits(int event, Field field, long bits) {
    emitted.set((int) events.get(event) + EventLayout.place(emittedType(event), field), bits);
  }

  /** Sets them all, from an outbox's event. */
  void copyEventValues(int event, LongList source, int start) {
    int length = EventLayout.length(emittedType(event));
    for (int place = EventLayout.VALUE; place < length; place++) {
      emitted.set((int) events.get(event) + place, source.get(start + place));
    }
  }

  private EventType<?> emittedType(int event) {
    return eventTypes.get((int) (events.get(event) >>> 32));
  }

  /** Says who issued all events since the last call. */
  void noteIssuer(long system, long networkId) {
    while (issuers.size() < 2 * events.size()) {
      issuers.accept(system);
      issuers.accept(networkId);
    }
  }

  int changeCount() {
    return changes.size() / STRIDE;
  }

  long changedEntity(int change) {
    return changes.get(change * STRIDE + ENTITY);
  }

  boolean isSpawnFor(int change, int player) {
    return CHANGES[(int) changes.get(change * STRIDE + KIND)] == TickLog.Change.SPAWNED
        && NetworkId.player(changes.get(change * STRIDE + NETWORK_ID)) == player;
  }

  /** The id of the component that a change removed, or -1. */
  int removedComponent(int change) {
    long kind = changes.get(change * STRIDE + KIND);
    return CHANGES[(int) kind] == TickLog.Change.REMOVED ? (int) (kind >> 32) : -1;
  }

  public int spawned() {
    return spawned;
  }

  public int destroyed() {
    return destroyed;
  }

  /** Grows this record's buffers to what another's have needed. */
  public void reserveLike(TickRecord other) {
    changes.reserveLike(other.changes);
    events.reserveLike(other.events);
    emitted.reserveLike(other.emitted);
    issuers.reserveLike(other.issuers);
    for (int i = 0; i < mailboxes.length; i++) {
      mailboxes[i].values.reserveLike(other.mailboxes[i].values);
    }
  }

  public void clear() {
    for (Mailbox mailbox : mailboxes) {
      mailbox.values.clear();
    }
    changes.clear();
    events.clear();
    emitted.clear();
    issuers.clear();
    eventTypes.clear();
    spawned = 0;
    destroyed = 0;
  }

  @Override
  @SuppressWarnings("EnumOrdinal")
  public void changed(TickLog.Change change, long entity, long networkId, int componentId) {
    if (componentId < 0) {
      events.accept(~changeCount());
    }
    changes.accept((long) componentId << 32 | change.ordinal());
    changes.accept(entity);
    changes.accept(networkId);
    spawned += change == TickLog.Change.SPAWNED ? 1 : 0;
    destroyed += change == TickLog.Change.DESTROYED ? 1 : 0;
  }

  /** Reads the record that {@code source} gives, which throws once history has let go of it. */
  public static final class Reader implements TickLog {
    private final Supplier<TickRecord> source;

    private final Emitted events = new EventReader();

    public Reader(Supplier<TickRecord> source) {
      this.source = source;
    }

    @Override
    public Emitted events() {
      return events;
    }

    @Override
    public Inbox messages(MessageType<?> type) {
      int typeId = source.get().types.indexOf(type);
      if (typeId < 0) {
        throw new IllegalArgumentException(
            "No system of this world sends or receives " + type + ".");
      }
      return new Mailbox.Reader(() -> source.get().mailbox(typeId), source.get().hostViews);
    }

    @Override
    public int size() {
      return source.get().changeCount();
    }

    @Override
    public Change change(int index) {
      return CHANGES[(int) value(index, KIND)];
    }

    @Override
    public long entity(int index) {
      return value(index, ENTITY);
    }

    @Override
    public long origin(int index) {
      return value(index, NETWORK_ID);
    }

    @Override
    public @Nullable Component<?> component(int index) {
      int id = (int) (value(index, KIND) >> 32);
      return id < 0 ? null : source.get().schema.component(id).component;
    }

    private long value(int index, int part) {
      LongList changes = source.get().changes;
      return changes.get(STRIDE * Objects.checkIndex(index, changes.size() / STRIDE) + part);
    }

    private final class EventReader implements Emitted, Issuers {
      @Override
      public long issuingSystem(int event) {
        return issuer(2 * event);
      }

      @Override
      public long issuingEntity(int event) {
        return issuer(2 * event + 1);
      }

      private long issuer(int place) {
        LongList issuers = source.get().issuers;
        return place < issuers.size() ? issuers.get(place) : 0;
      }

      @Override
      public int size() {
        return source.get().events.size();
      }

      @Override
      public EventType<?> type(int event) {
        int number = number(event);
        if (number >= 0) {
          return source.get().emittedType(event);
        }
        return change(~number) == Change.SPAWNED ? EventType.SPAWNED : EventType.DESTROYED;
      }

      @Override
      public long source(int event) {
        return number(event) < 0 ? entity(~number(event)) : read(event, EventLayout.SOURCE);
      }

      @Override
      public long sourceOrigin(int event) {
        return number(event) < 0 ? origin(~number(event)) : read(event, EventLayout.SOURCE_ID);
      }

      @Override
      public long target(int event) {
        return read(event, EventLayout.TARGET);
      }

      @Override
      public long targetOrigin(int event) {
        return read(event, EventLayout.TARGET_ID);
      }

      @Override
      public long bits(int event, Field field) {
        return read(event, EventLayout.place(type(event), field));
      }

      private long read(int event, int place) {
        int number = number(event);
        return number < 0 ? 0 : source.get().emitted.get(number + place);
      }

      /** The start of an emitted event, or the complement of a change's number. */
      private int number(int event) {
        LongList order = source.get().events;
        return (int) order.get(Objects.checkIndex(event, order.size()));
      }
    }
  }
}
