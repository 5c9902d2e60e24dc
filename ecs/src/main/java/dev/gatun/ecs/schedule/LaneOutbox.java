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
import dev.gatun.ecs.storage.NanCheck;
import dev.gatun.ecs.storage.Schema;
import dev.gatun.memory.buffer.LongList;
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
    EMIT
  }

  static final int STRIDE = 4;

  private static final int SPAWN_BITS = 25;
  private static final int OUTBOX_BITS = 21;
  private static final int KEPT_OBJECTS = 1 << 16;

  /** In place of a message's position: its target has died, so it is not kept. */
  private static final int UNSENT = -2;

  final SystemDeclaration system;

  /** This outbox's place among all of the world's. */
  final int id;

  final SourceOrderedList operations;

  /** The blueprints, queries and initializers that operations refer to. */
  final ArrayList<Object> objects = new ArrayList<>();

  /**
   * The lists and text that replace others. Each follows its entity, or {@link Entity#NONE} once it
   * has copied that entity's old items.
   */
  final LongList items;

  /** A ring, so that a replacement that was kept throws rather than filling a later one. */
  private final BufferedList[] replacements;

  private int replaced;
  private int replacedEntityAt;

  final ItemChanges itemChanges;

  /** The events that operations refer to. */
  final EventList events;

  private final LatestEvent latestEvent = new LatestEvent();

  /** The handle of each single spawn, once the barrier has made it. */
  final LongList spawned;

  private final TickState tick;
  private final Schema schema;
  private final Permit permit;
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
    itemChanges = new ItemChanges(tick.storage.buffers, this);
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
    itemChanges.endWriter();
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
    itemChanges.values.clear();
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
    boolean lives = lives(entity);
    untraced();
    wasUsed = true;
    replacements[replaced].end();
    replaced = (replaced + 1) % replacements.length;
    replacedEntityAt = items.size();
    items.accept(entity);
    int start = replacements[replaced].begin(field);
    if (lives) {
      issue(Kind.REPLACE, ordinal, entity, start);
    }
    return replacements[replaced];
  }

  @Override
  public Values.Writer add(long entity, ListField list) {
    return beginItem(Kind.ADD_ITEM, entity, list, lives(entity));
  }

  @Override
  public Values.Writer add(ListField list) {
    return beginItem(Kind.ADD_ITEM, singleton(list), list, true);
  }

  @Override
  public Values.Writer remove(long entity, ListField list) {
    return beginItem(Kind.REMOVE_ITEM, entity, list, lives(entity));
  }

  @Override
  public Values.Writer remove(ListField list) {
    return beginItem(Kind.REMOVE_ITEM, singleton(list), list, true);
  }

  private long singleton(ListField list) {
    permit.requireOpen();
    tick.storage.cells.requireSingleton(schema.slot(list));
    return Entity.NONE;
  }

  private Values.Writer beginItem(Kind kind, long entity, ListField list, boolean lives) {
    int ordinal = schema.slot(list).ordinal;
    int start = itemChanges.add(list);
    wasUsed = true;
    if (lives) {
      issue(kind, ordinal, entity, start);
    }
    return itemChanges.writer(list, start);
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

      @Override
      protected void copiedFrom(long owner) {
        if (items.get(replacedEntityAt) == owner) {
          items.set(replacedEntityAt, Entity.NONE);
        }
      }
    };
  }

  @Override
  public void destroy(long entity) {
    issueFor(Kind.DESTROY, 0, entity, 0);
  }

  @Override
  public void destroyAll(Query query) {
    issue(Kind.DESTROY_ALL, 0, keep(query), 0);
  }

  @Override
  public void add(long entity, Component<?> component) {
    issueFor(Kind.ADD, schema.removable(component).id, entity, 0);
  }

  @Override
  public void addAll(Query query, Component<?> component) {
    issue(Kind.ADD_ALL, schema.removable(component).id, keep(query), 0);
  }

  @Override
  public void remove(long entity, Component<?> component) {
    issueFor(Kind.REMOVE, schema.removable(component).id, entity, 0);
  }

  @Override
  public void removeAll(Query query, Component<?> component) {
    issue(Kind.REMOVE_ALL, schema.removable(component).id, keep(query), 0);
  }

  @Override
  public void setBits(long entity, Field field, long bits) {
    issueFor(Kind.SET, schema.slot(field).ordinal, entity, checked(field, bits));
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
        return target == Entity.NONE || lives(target) ? draft.begin(target) : draft.beginUnsent();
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
    long from = named(source);
    long to = named(target);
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

  /** An event may name nobody, or an entity that has died. */
  private long named(long entity) {
    if (entity != Entity.NONE) {
      lives(entity);
    }
    return entity;
  }

  private void issueFor(Kind kind, int argument, long entity, long bits) {
    if (lives(entity)) {
      issue(kind, argument, entity, bits);
    }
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

  /**
   * Whether an entity is alive, or being spawned. What is no handle at all is refused now and not
   * at the barrier, so that the stack trace shows the line at fault.
   */
  private boolean lives(long entity) {
    permit.requireOpen();
    if (journal != null) {
      journal.addressed(entity);
    }
    if (Entity.generation(entity) > 0) {
      return tick.storage.directory.findLive(entity) != 0;
    }
    if (entity >>> (OUTBOX_BITS + SPAWN_BITS) != stamp(tick)) {
      throw new StaleHandleException(entity);
    }
    return true;
  }

  long checked(Field field, long bits) {
    // The barrier checks a component's field, where it can tell what that held before.
    if (tick.storage.nans.refuses(field, bits) && !(field.owner() instanceof Component)) {
      throw NanCheck.refusal(field, Entity.NONE);
    }
    return field instanceof EntityField && Entity.isProvisional(bits)
        ? named(bits)
        : field.checkBits(bits);
  }

  private static long stamp(TickState tick) {
    return 1L << 17 | (tick.attempt & ((1 << 17) - 1));
  }

  void assign(long reference, long entity) {
    spawned.set((int) reference & ((1 << SPAWN_BITS) - 1), entity);
  }

  long assigned(long reference) {
    return spawned.get((int) reference & ((1 << SPAWN_BITS) - 1));
  }

  /** The outbox that gave a provisional reference. */
  static LaneOutbox issuerOf(TickState tick, long entity) {
    int outbox = (int) (entity >>> SPAWN_BITS) & ((1 << OUTBOX_BITS) - 1);
    int spawn = (int) entity & ((1 << SPAWN_BITS) - 1);
    if (outbox >= tick.outboxes.size() || spawn >= tick.outboxes.get(outbox).spawned.size()) {
      throw new StaleHandleException(entity);
    }
    return tick.outboxes.get(outbox);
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

    Draft beginUnsent() {
      wasUsed = true;
      latest = UNSENT;
      return this;
    }

    @Override
    public void setBits(Field field, long bits) {
      permit.requireOpen();
      if (latest >= 0) {
        messages.values.set(latest + Mailbox.place(type, field), checked(field, bits));
      } else if (latest != UNSENT) {
        throw new IllegalStateException(
            "A " + type + " message was kept past its chunk. Fill it when it is sent.");
      }
    }
  }
}
