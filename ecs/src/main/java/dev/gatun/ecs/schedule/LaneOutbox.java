package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Blueprint;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.StaleHandleException;
import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.items.BufferedList;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.schema.Values;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.LongList;
import dev.gatun.ecs.storage.NanCheck;
import dev.gatun.ecs.storage.Schema;
import java.util.ArrayList;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Buffers what one lane issues.
 *
 * <pre>
 * operation    | source row | kind, argument | entity | bits |
 * provisional  | 1 | attempt: 17 bits | outbox: 21 | spawn: 25 |
 * </pre>
 */
public final class LaneOutbox implements Outbox {
  enum Kind {
    SPAWN,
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
    EMIT
  }

  static final int STRIDE = 4;

  private static final int SPAWN_BITS = 25;
  private static final int OUTBOX_BITS = 21;
  private static final int KEPT_OBJECTS = 1 << 16;

  final SystemDeclaration system;
  final SourceOrderedList operations;

  /** The blueprints, queries and initializers that operations refer to. */
  final ArrayList<Object> objects = new ArrayList<>();

  /** The lists and text that replace others. */
  final LongList items;

  /** A ring, so that a replacement that was kept throws rather than filling a later one. */
  private final BufferedList[] replacements;

  private int replaced;

  /** The events that operations refer to. */
  final EventList events;

  private final LatestEvent latestEvent = new LatestEvent();

  /** The handle of each single spawn, once the barrier has made it. */
  final LongList spawned;

  private final TickState tick;
  private final Schema schema;
  private final Permit permit;
  private final int id;
  private final SourceSort sort;
  final Draft[] drafts;
  @Nullable RunJournal journal;
  private int row;
  private boolean wasUsed;

  LaneOutbox(TickState tick, SystemDeclaration system, Permit permit) {
    this.tick = tick;
    this.schema = tick.storage.schema;
    this.system = system;
    this.permit = permit;
    items = tick.storage.buffers.newList();
    spawned = tick.storage.buffers.newList();

    sort = new SourceSort(tick.storage.buffers);
    operations =
        new SourceOrderedList(
            tick.storage.buffers, sort, STRIDE, MAX_OPERATIONS * STRIDE, "operations");
    events = new EventList(tick.storage.buffers);
    replacements = Stream.generate(this::newReplacement).limit(16).toArray(BufferedList[]::new);
    id = tick.outboxes.size();
    drafts = system.sends().stream().distinct().map(Draft::new).toArray(Draft[]::new);
  }

  /**
   * Whether the system's lanes take its rows in another order than the one in which they take
   * effect.
   */
  boolean isInterleaved() {
    return system.body() instanceof SystemDeclaration.OverMembers;
  }

  LaneOutbox from(int row) {
    this.row = row;
    return this;
  }

  /** The provisional reference that the next single spawn gets. */
  long nextReference() {
    return (stamp(tick) << OUTBOX_BITS | id) << SPAWN_BITS | spawned.size();
  }

  void endRun() {
    if (!wasUsed) {
      return;
    }
    wasUsed = false;
    operations.endRun();
    replacements[replaced].end();
    latestEvent.number = -1;
    for (Draft draft : drafts) {
      draft.messages.endRun();
      draft.latest = -1;
    }
  }

  void clear() {
    operations.clear();
    boolean wasLarge = objects.size() > KEPT_OBJECTS;
    objects.clear();
    if (wasLarge) {
      objects.trimToSize();
    }
    items.clear();
    spawned.clear();
    events.clear();
    for (Draft draft : drafts) {
      draft.messages.clear();
      draft.latest = -1;
    }
  }

  /** Appends this lane's messages of the mailbox's type. */
  void post(Mailbox mailbox) {
    for (Draft draft : drafts) {
      if (draft.type == mailbox.type) {
        draft.messages.requireRoom((long) mailbox.values.size() + draft.messages.values.size());
        mailbox.values.addRange(draft.messages.values, 0, draft.messages.values.size());
      }
    }
  }

  @Override
  public long spawnFor(int player, Blueprint blueprint) {
    tick.storage.assets.requireKnown(blueprint);
    NetworkId.of(player, 0, 0);
    long reference = nextReference();
    issue(Kind.SPAWN, keep(blueprint), reference, player);
    spawned.accept(Entity.NONE);
    return reference;
  }

  @Override
  public void spawn(Blueprint blueprint, int count, Initializer initializer) {
    tick.storage.assets.requireKnown(blueprint);
    // An initializer is code, which may not do the same if it is called again later.
    untraced();
    issue(Kind.SPAWN_MANY, keep(blueprint), keep(initializer), count);
  }

  @Override
  public ListView.Writable replace(long entity, ListField field) {
    return beginReplacement(entity, field);
  }

  @Override
  public Text.Writable replace(long entity, TextField field) {
    return beginReplacement(entity, field).text();
  }

  private BufferedList beginReplacement(long entity, GrowingField field) {
    int ordinal = schema.slot(field).ordinal;
    alive(entity);
    untraced();
    wasUsed = true;
    replacements[replaced].end();
    replaced = (replaced + 1) % replacements.length;
    issue(Kind.REPLACE, ordinal, entity, replacements[replaced].begin(field));
    return replacements[replaced];
  }

  private void untraced() {
    if (journal != null) {
      journal.reads.untraced();
    }
  }

  private BufferedList newReplacement() {
    return new BufferedList(items) {
      @Override
      protected long check(Field item, long bits) {
        return checked(item, bits);
      }
    };
  }

  @Override
  public void destroy(long entity) {
    issue(Kind.DESTROY, 0, alive(entity), 0);
  }

  @Override
  public void destroyAll(Query query) {
    issue(Kind.DESTROY_ALL, 0, keep(query), 0);
  }

  @Override
  public void add(long entity, Component<?> component) {
    issue(Kind.ADD, schema.removable(component).id, alive(entity), 0);
  }

  @Override
  public void addAll(Query query, Component<?> component) {
    issue(Kind.ADD_ALL, schema.removable(component).id, keep(query), 0);
  }

  @Override
  public void remove(long entity, Component<?> component) {
    issue(Kind.REMOVE, schema.removable(component).id, alive(entity), 0);
  }

  @Override
  public void removeAll(Query query, Component<?> component) {
    issue(Kind.REMOVE_ALL, schema.removable(component).id, keep(query), 0);
  }

  @Override
  public void setBits(long entity, Field field, long bits) {
    issue(Kind.SET, schema.slot(field).ordinal, alive(entity), checked(field, bits));
  }

  @Override
  public void setBits(Field field, long bits) {
    FieldSlot slot = schema.slot(field);
    tick.storage.cells.requireSingleton(slot);
    issue(Kind.SET_SINGLETON, slot.ordinal, 0, checked(field, bits));
  }

  @Override
  public Values.Writer send(MessageType<?> type, long target) {
    permit.requireOpen();
    for (Draft draft : drafts) {
      if (draft.type == type) {
        return draft.begin(aliveOrNone(target));
      }
    }
    throw system.undeclared("sent " + type, "sends(" + type + ".TYPE)");
  }

  @Override
  public Values.Writer emit(EventType<?> type, long source, long target) {
    permit.requireOpen();
    if (type == EventType.SPAWNED || type == EventType.DESTROYED) {
      throw new IllegalArgumentException(
          "Only the engine emits " + type + ". Declare an event type of your own.");
    }
    long from = aliveOrNone(source);
    long to = aliveOrNone(target);
    int event = events.add(type);
    events.set(event, EventList.SOURCE, from);
    events.set(event, EventList.TARGET, to);
    issue(Kind.EMIT, event, 0, 0);
    latestEvent.number = event;
    return latestEvent;
  }

  /** Appends a message of zeros, and returns where it is. */
  int addMessage(Draft draft) {
    wasUsed = true;
    return draft.messages.add(row);
  }

  private long aliveOrNone(long entity) {
    return entity == Entity.NONE ? entity : alive(entity);
  }

  @SuppressWarnings("EnumOrdinal")
  void issue(Kind kind, int argument, long entity, long bits) {
    permit.requireOpen();
    wasUsed = true;
    int at = operations.add(row);
    operations.values.set(at + 1, (long) argument << 32 | kind.ordinal());
    operations.values.set(at + 2, entity);
    operations.values.set(at + 3, bits);
  }

  @SuppressWarnings("ReferenceEquality")
  int keep(Object object) {
    permit.requireOpen();
    if (objects.isEmpty() || objects.getLast() != object) {
      objects.add(Objects.requireNonNull(object));
    }
    return objects.size() - 1;
  }

  /** Checked now and not at the barrier, so that the stack trace shows the line at fault. */
  private long alive(long entity) {
    permit.requireOpen();
    if (journal != null) {
      journal.addressed(entity);
    }
    if (!Entity.isProvisional(entity)) {
      tick.storage.directory.locate(tick.storage.store.live(), entity);
    } else if (entity >>> (OUTBOX_BITS + SPAWN_BITS) != stamp(tick)) {
      throw new StaleHandleException(entity);
    }
    return entity;
  }

  private long checked(Field field, long bits) {
    // The barrier checks a component's field, where it can tell what that held before.
    if (tick.storage.nans.refuses(field, bits) && !(field.owner() instanceof Component)) {
      throw NanCheck.refusal(field, Entity.NONE);
    }
    return field instanceof EntityField && Entity.isProvisional(bits)
        ? alive(bits)
        : field.checkBits(bits);
  }

  private static long stamp(TickState tick) {
    return 1L << 17 | (tick.attempt & ((1 << 17) - 1));
  }

  void assign(long reference, long entity) {
    spawned.set((int) reference & ((1 << SPAWN_BITS) - 1), entity);
  }

  /** The handle that a provisional reference was given. A handle is returned as it is. */
  static long resolve(TickState tick, long entity) {
    if (!Entity.isProvisional(entity)) {
      return entity;
    }
    int outbox = (int) (entity >>> SPAWN_BITS) & ((1 << OUTBOX_BITS) - 1);
    int spawn = (int) entity & ((1 << SPAWN_BITS) - 1);
    if (outbox >= tick.outboxes.size() || spawn >= tick.outboxes.get(outbox).spawned.size()) {
      throw new StaleHandleException(entity);
    }
    long handle = tick.outboxes.get(outbox).spawned.get(spawn);
    if (handle == Entity.NONE) {
      throw new IllegalStateException(
          "An operation refers to a spawn from a later row. Issue both from the same row.");
    }
    return handle;
  }

  private final class LatestEvent implements Values.Writer {
    int number = -1;

    @Override
    public void setBits(Field field, long bits) {
      permit.requireOpen();
      if (number < 0) {
        throw new IllegalStateException(
            "An event was kept past its chunk. Fill it when it is emitted.");
      }
      events.set(number, EventList.place(events.type(number), field), checked(field, bits));
    }
  }

  /** The lane's messages of one type, and the writer of the latest. */
  final class Draft implements Values.Writer {
    final MessageType<?> type;

    final SourceOrderedList messages;
    int latest = -1;

    Draft(MessageType<?> type) {
      this.type = type;

      messages =
          new SourceOrderedList(
              tick.storage.buffers,
              sort,
              Mailbox.stride(type),
              MAX_MESSAGE_VALUES,
              type + " messages");
    }

    Draft begin(long target) {
      latest = addMessage(this);
      messages.values.set(latest + Mailbox.TARGET, target);
      return this;
    }

    @Override
    public void setBits(Field field, long bits) {
      permit.requireOpen();
      if (latest < 0) {
        throw new IllegalStateException(
            "A " + type + " message was kept past its chunk. Fill it when it is sent.");
      }
      messages.values.set(latest + Mailbox.place(type, field), checked(field, bits));
    }
  }
}
