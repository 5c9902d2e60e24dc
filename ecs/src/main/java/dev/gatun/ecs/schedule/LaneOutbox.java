package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Blueprint;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.StaleHandleException;
import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.cursor.HeldViews;
import dev.gatun.ecs.cursor.ViewSource;
import dev.gatun.ecs.items.BufferedList;
import dev.gatun.ecs.items.ItemList;
import dev.gatun.ecs.items.ItemWriter;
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
import dev.gatun.ecs.storage.ListMemory;
import dev.gatun.ecs.storage.NanCheck;
import dev.gatun.ecs.storage.Schema;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.buffer.RunPool;
import java.util.ArrayList;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Buffers what one lane issues. */
public final class LaneOutbox implements Outbox, ViewSource {
  private static final int KEPT_OBJECTS = 1 << 16;
  private static final int RECENT_OBJECTS = 16;

  /** In place of the start of a message or item for an entity that has died: it is not kept. */
  private static final int DISCARDED = -1;

  final SystemDeclaration system;

  /** This outbox's place among all of the world's. */
  final int id;

  final SourceOrderedList operations;

  /** The messages of each type in {@link #sends}. */
  final SourceOrderedList[] messages;

  final MessageType<?>[] sends;

  /** The blueprints, queries, initializers and event types that operations refer to. */
  final ArrayList<Object> objects = new ArrayList<>(RECENT_OBJECTS);

  /** The events and single items that operations refer to. */
  final LongList payloads;

  /** The lists and text that replace others, each after a {@link Replacements} header. */
  final LongList replacements;

  /** The handle of each single spawn, once the barrier has made it. */
  final LongList spawned;

  private final TickState tick;
  private final Schema schema;
  private final Permit permit;
  private final RunPool<Writer> writers;
  private final RunPool<Replacement> lists;
  private final RunPool<ItemWriter> itemWriters = new RunPool<>(ItemWriter::new);
  @Nullable RunJournal journal;

  /** In a tick that notes issuers, one more than the index of the source row's entity. */
  int issuer;

  /** Only this one lies at the end of its buffer, where it can grow. */
  private @Nullable Replacement latestList;

  private int firstReplacementOfRun;
  private long run;
  private int row;
  private boolean wasUsed;

  LaneOutbox(TickState tick, SystemDeclaration system, Permit permit) {
    this.tick = tick;
    this.schema = tick.storage.schema;
    this.system = system;
    this.permit = permit;
    id = tick.outboxes.size();
    ListMemory buffers = tick.storage.buffers;
    payloads = buffers.newList();
    replacements = buffers.newList();
    spawned = buffers.newList();
    writers = new RunPool<>(Writer::new);
    lists = new RunPool<>(Replacement::new);
    SourceSort sort = new SourceSort(buffers);
    operations =
        new SourceOrderedList(
            buffers, sort, Operation.STRIDE, MAX_OPERATIONS * Operation.STRIDE, "operations");
    sends = system.sends().stream().distinct().toArray(MessageType<?>[]::new);
    messages =
        Stream.of(sends)
            .map(
                type ->
                    new SourceOrderedList(
                        buffers,
                        sort,
                        Mailbox.stride(type),
                        MAX_MESSAGE_VALUES,
                        type + " messages"))
            .toArray(SourceOrderedList[]::new);
  }

  /**
   * Whether the system's lanes take its rows in another order than the one in which they take
   * effect.
   */
  boolean isInterleaved() {
    return system.body() instanceof SystemDeclaration.OverMembers;
  }

  /** Grows this outbox's buffers to what those of another lane of its system have needed. */
  void reserveLike(LaneOutbox other) {
    operations.values.reserveLike(other.operations.values);
    payloads.reserveLike(other.payloads);
    spawned.reserveLike(other.spawned);
    for (int i = 0; i < messages.length; i++) {
      messages[i].values.reserveLike(other.messages[i].values);
    }
  }

  LaneOutbox from(int row) {
    this.row = row;
    return this;
  }

  /** The provisional reference that the next single spawn gets. */
  long nextReference() {
    return Provisional.of(tick.attempt, id, spawned.size());
  }

  void endRun() {
    if (wasUsed) {
      endUsedRun();
    }
  }

  void endUsedRun() {
    wasUsed = false;
    run++;
    writers.endRun();
    lists.endRun();
    itemWriters.endRun();
    endReplacement();
    firstReplacementOfRun = replacements.size();
    operations.endRun();
    for (SourceOrderedList list : messages) {
      list.endRun();
    }
  }

  void clear() {
    operations.clear();
    boolean wasLarge = objects.size() > KEPT_OBJECTS;
    objects.clear();
    if (wasLarge) {
      objects.trimToSize();
    }
    payloads.clear();
    replacements.clear();
    firstReplacementOfRun = 0;
    spawned.clear();
    for (SourceOrderedList list : messages) {
      list.clear();
    }
  }

  /** Appends this lane's messages of the mailbox's type. */
  void post(Mailbox mailbox) {
    for (int i = 0; i < sends.length; i++) {
      if (sends[i] == mailbox.type) {
        messages[i].requireRoom((long) mailbox.values.size() + messages[i].values.size());
        mailbox.values.addRange(messages[i].values, 0, messages[i].values.size());
      }
    }
  }

  /** Replaces the provisional references in this lane's messages. */
  void mapMessages(LongUnaryOperator mapping) {
    for (int i = 0; i < sends.length; i++) {
      Mailbox.mapProvisional(messages[i].values, 0, sends[i], mapping);
    }
  }

  @Override
  public HeldViews views() {
    return permit.views;
  }

  @Override
  public long spawnFor(int player, Blueprint blueprint) {
    tick.storage.assets.requireKnown(blueprint);
    NetworkId.of(player, 0, 0);
    long reference = nextReference();
    issue(Operation.SPAWN, keep(blueprint), reference, withIssuer(player));
    spawned.accept(Entity.NONE);
    return reference;
  }

  @Override
  public void spawn(Blueprint blueprint, int count, Initializer initializer) {
    tick.storage.assets.requireKnown(blueprint);
    // An initializer is code, which may not do the same if it is called again later.
    untraced();
    issue(Operation.SPAWN_MANY, keep(blueprint), keep(initializer), withIssuer(count));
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
    endReplacement();
    Replacements.addHeader(replacements, firstReplacementOfRun, entity);
    latestList = lists.take();
    latestList.start = latestList.begin(field);
    if (lives) {
      issue(Operation.REPLACE, ordinal, entity, latestList.start);
    }
    return latestList;
  }

  private void endReplacement() {
    if (latestList != null) {
      latestList.end();
      latestList = null;
    }
  }

  @Override
  public Values.Writer add(long entity, ListField list) {
    return beginItem(Operation.ADD_ITEM, entity, list, lives(entity));
  }

  @Override
  public Values.Writer add(ListField list) {
    return beginItem(Operation.ADD_ITEM, singleton(list), list, true);
  }

  @Override
  public Values.Writer remove(long entity, ListField list) {
    return beginItem(Operation.REMOVE_ITEM, entity, list, lives(entity));
  }

  @Override
  public Values.Writer remove(ListField list) {
    return beginItem(Operation.REMOVE_ITEM, singleton(list), list, true);
  }

  private long singleton(ListField list) {
    permit.requireOpen();
    tick.storage.cells.requireSingleton(schema.slot(list));
    return Entity.NONE;
  }

  private Values.Writer beginItem(Operation kind, long entity, ListField list, boolean lives) {
    int ordinal = schema.slot(list).ordinal;
    int start = lives ? ItemChanges.add(payloads, list) : DISCARDED;
    if (lives) {
      issue(kind, ordinal, entity, start);
    }
    return writer(list, payloads, start);
  }

  private void untraced() {
    if (journal != null) {
      journal.reads.untraced();
    }
  }

  @Override
  public void destroy(long entity) {
    issueFor(Operation.DESTROY, 0, entity, 0);
  }

  @Override
  public void destroyAll(Query query) {
    issue(Operation.DESTROY_ALL, keep(query), 0, 0);
  }

  @Override
  public void add(long entity, Component<?> component) {
    issueFor(Operation.ADD, schema.removable(component).id, entity, 0);
  }

  @Override
  public void addAll(Query query, Component<?> component) {
    issue(Operation.ADD_ALL, keep(query), 0, schema.removable(component).id);
  }

  @Override
  public void remove(long entity, Component<?> component) {
    issueFor(Operation.REMOVE, schema.removable(component).id, entity, 0);
  }

  @Override
  public void removeAll(Query query, Component<?> component) {
    issue(Operation.REMOVE_ALL, keep(query), 0, schema.removable(component).id);
  }

  @Override
  public void setBits(long entity, Field field, long bits) {
    issueFor(Operation.SET, schema.slot(field).ordinal, entity, checked(field, bits));
  }

  @Override
  public void setBits(Field field, long bits) {
    FieldSlot slot = schema.slot(field);
    tick.storage.cells.requireSingleton(slot);
    issue(Operation.SET_SINGLETON, slot.ordinal, 0, checked(field, bits));
  }

  @Override
  public Values.Writer send(MessageType<?> type, long target) {
    permit.requireOpen();
    for (int i = 0; i < sends.length; i++) {
      if (sends[i] == type) {
        int start = DISCARDED;
        if (target == Entity.NONE || lives(target)) {
          start = messages[i].add(row);
          messages[i].values.set(start + Mailbox.TARGET, target);
        }
        return writer(type, messages[i].values, start);
      }
    }
    throw system.undeclared("sent " + type, type + " to sends(...)");
  }

  @Override
  public Values.Writer emit(EventType<?> type, long source, long target) {
    permit.requireOpen();
    if (type == EventType.SPAWNED || type == EventType.DESTROYED) {
      throw new IllegalArgumentException(
          "Only the engine emits " + type + ". Declare an event type of your own.");
    }
    int start = EventLayout.add(payloads, type, named(source), named(target));
    issue(Operation.EMIT, keep(type), 0, withIssuer(start));
    return writer(type, payloads, start);
  }

  @SuppressWarnings("ReferenceEquality")
  private Writer writer(Object type, LongList values, int start) {
    wasUsed = true;
    Writer writer = writers.take();
    // Storing a reference costs the collector's write barrier, and the type seldom changes.
    if (writer.type != type) {
      writer.type = type;
      writer.values = values;
    }
    writer.start = start;
    writer.ownRun = run;
    return writer;
  }

  /** An event may name nobody, or an entity that has died. */
  private long named(long entity) {
    if (entity != Entity.NONE) {
      lives(entity);
    }
    return entity;
  }

  private long withIssuer(int bits) {
    return (long) issuer << 32 | Integer.toUnsignedLong(bits);
  }

  private void issueFor(Operation kind, int argument, long entity, long bits) {
    if (lives(entity)) {
      issue(kind, argument, entity, bits);
    }
  }

  private void issue(Operation kind, int argument, long entity, long bits) {
    permit.requireOpen();
    wasUsed = true;
    int at = operations.add(row);
    kind.write(operations.values, at, argument);
    operations.values.set(at + Operation.ENTITY, entity);
    operations.values.set(at + Operation.BITS, bits);
  }

  /** Returns the object's place. A system mostly uses a few, again and again. */
  @SuppressWarnings("ReferenceEquality")
  int keep(Object object) {
    permit.requireOpen();
    for (int i = objects.size() - 1; i >= Math.max(0, objects.size() - RECENT_OBJECTS); i--) {
      if (objects.get(i) == object) {
        return i;
      }
    }
    objects.add(Objects.requireNonNull(object));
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
    if (!Provisional.isOf(tick.attempt, entity)) {
      throw new StaleHandleException(entity);
    }
    return true;
  }

  private long checked(Field field, long bits) {
    // The barrier checks a component's field, where it can tell what that held before.
    if (tick.storage.nans.refuses(field, bits) && !(field.owner() instanceof Component)) {
      throw NanCheck.refusal(field, Entity.NONE);
    }
    return field instanceof EntityField && Entity.isProvisional(bits)
        ? named(bits)
        : field.checkBits(bits);
  }

  /** Fills one message, event or item, until its run ends. */
  private final class Writer implements Values.Writer {
    /** A message type, an event type or a list field. */
    @Nullable Object type;

    LongList values = payloads;
    int start;
    long ownRun;

    @Override
    public void setBits(Field field, long bits) {
      permit.requireOpen();
      if (ownRun != run) {
        throw new IllegalStateException(
            "The writer of a message, event or item was kept past its chunk. Fill it in the call that asked for it.");
      }
      if (type instanceof MessageType<?> message) {
        put(Mailbox.place(message, field), checked(field, bits));
      } else if (type instanceof EventType<?> event) {
        put(EventLayout.place(event, field), checked(field, bits));
      } else if (type instanceof ListField list) {
        int part = ItemList.part(list, field);
        put(part, checked(field, bits));
        put(list.itemFields().size() + part, 1);
      }
    }

    private void put(int place, long bits) {
      if (start != DISCARDED) {
        values.set(start + place, bits);
      }
    }
  }

  private final class Replacement extends BufferedList {
    int start;

    Replacement() {
      super(replacements, itemWriters);
    }

    @Override
    protected long check(Field item, long bits) {
      return checked(item, bits);
    }

    @Override
    protected void copiedFrom(long owner) {
      Replacements.noteCopy(replacements, start, owner);
    }
  }
}
