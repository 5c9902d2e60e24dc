package dev.gatun.ecs.access;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.cursor.HeldViews;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.FieldTable;
import dev.gatun.ecs.storage.ListDrafts;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Schema;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.buffer.LongList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the holder of a view may read and write, and whether it may do so now. */
public final class Permit {
  /** Who holds a permit, which decides how a refusal is worded. */
  public enum Holder {
    SYSTEM,
    LOOKUP,
    EDITOR,
    HOST,
    /** Code between ticks that must be as deterministic as a system. */
    RULE,
    HISTORY
  }

  /** The fields that may be read, and those that may be written. */
  record Rights(FieldTable reads, FieldTable writes) {
    Rights(Schema schema, List<Component<?>> reads, List<Component<?>> writes) {
      this(
          table(schema, Stream.concat(reads.stream(), writes.stream())),
          table(schema, writes.stream()));
    }

    private static FieldTable table(Schema schema, Stream<Component<?>> components) {
      return new FieldTable(
          components.flatMap(type -> Stream.of(schema.slot(type).fields)).toList());
    }
  }

  /** The generated views of the holder. */
  public final HeldViews views;

  private final Holder holder;
  private final String name;
  private final Rights granted;
  private final Map<@Nullable QueryMatch, Rights> columnsByQuery = new HashMap<>();

  // Closing swaps in empty tables, so one probe finds a field's slot and checks every right to it.
  private FieldTable reads = FieldTable.EMPTY;
  private FieldTable writes = FieldTable.EMPTY;

  /** The reads and writes by handle since this was last opened, for a profile. */
  int lookups;

  private String whyClosed;
  private @Nullable RuntimeException failure;

  private final Storage storage;
  private final List<Object> uses;
  private @Nullable ListViews lists;
  @Nullable Tracer tracer;

  private Permit(Holder holder, String name, Storage storage, Rights granted, List<Object> uses) {
    this.uses = uses;
    this.storage = storage;
    this.holder = holder;
    this.name = name;
    this.granted = granted;
    views =
        switch (holder) {
          case SYSTEM, LOOKUP, EDITOR -> new HeldViews(storage.views);
          case HOST, RULE, HISTORY -> storage.views.betweenTicks;
        };
    whyClosed =
        holder == Holder.EDITOR
            ? "An editor, chunk or column was kept past its edit. Use it only in the call that received it."
            : "A view was kept past its system \""
                + name
                + "\". Use chunks, columns, ticks and outboxes only in the call that received them.";
  }

  /** A closed permit for what a system declares. */
  public static Permit of(
      Holder holder,
      String system,
      Storage storage,
      List<Component<?>> reads,
      List<Component<?>> writes,
      List<Object> uses) {
    return new Permit(holder, system, storage, new Rights(storage.schema, reads, writes), uses);
  }

  /**
   * A closed permit for every component. Only the editor writes, and only the host sees volatile
   * ones.
   */
  public static Permit of(Holder holder, Storage storage) {
    List<Component<?>> seen =
        storage.schema.types.stream()
            .filter(type -> type.tier() != Tier.VOLATILE || holder == Holder.HOST)
            .toList();
    return of(holder, "", storage, seen, holder == Holder.EDITOR ? seen : List.of(), List.of());
  }

  /** An open permit to read everything, which sees this one's drafts. */
  Permit readingAll() {
    Permit all = of(Holder.HISTORY, storage);
    all.lists = new ListViews(storage, lists().drafts, false);
    all.open();
    return all;
  }

  /**
   * A list for one of the holder's views. Views of history come and go, so the world cannot count
   * theirs.
   */
  LongList newList() {
    return holder == Holder.HISTORY ? new LongList() : storage.buffers.newList();
  }

  /** Reports the holder's reads and writes from now on. */
  public void trace(@Nullable Tracer tracer) {
    this.tracer = tracer;
  }

  public @Nullable Tracer tracer() {
    return tracer;
  }

  /** Precedes a question about one entity. */
  void beforeEntity(long entity) {
    requireOpen();
    if (tracer != null) {
      tracer.entity(entity);
    }
  }

  /** Precedes access to any part of the state. */
  void beforeEverything() {
    requireOpen();
    if (tracer != null) {
      tracer.everything();
    }
  }

  /** Precedes what a trace does not follow in detail. */
  void beforeUntraced() {
    requireOpen();
    if (tracer != null) {
      tracer.untraced();
    }
  }

  public void open() {
    reads = granted.reads;
    writes = granted.writes;
    lookups = 0;
    failure = null;
  }

  /**
   * Notes a failure that has left the state half changed or wrong. The tick or edit must then be
   * undone, even if its code catches the exception.
   */
  RuntimeException fail(RuntimeException cause) {
    if (failure == null) {
      failure = cause;
    }
    return cause;
  }

  /** Throws the first failure since this was opened that must not be caught. */
  public void requireNoFailure() {
    if (failure != null) {
      throw failure;
    }
  }

  public int lookups() {
    return lookups;
  }

  public void close() {
    reads = FieldTable.EMPTY;
    writes = FieldTable.EMPTY;
    endViews();
  }

  ListViews lists() {
    if (lists == null) {
      lists = new ListViews(storage, new ListDrafts(storage), holder == Holder.EDITOR);
    }
    return lists;
  }

  /** Ends the validity of every list view and reused generated view that the holder has. */
  public void endViews() {
    views.endCall();
    if (lists != null) {
      lists.turn++;
      lists.itemWriters.endRun();
    }
  }

  /**
   * Writes the holder's changes to lists. No system may be running. Every view then finds its list
   * anew, because an editor goes on to destroy or remove some.
   */
  public void flushLists() {
    storage.lists.reverted();
    if (lists != null) {
      lists.drafts.flush();
    }
  }

  /** Forgets the changes to lists that a failed tick or edit left. */
  public void discardLists() {
    if (lists != null) {
      lists.drafts.clear();
    }
  }

  /**
   * Whether the holder may ask any view for changes. A system asks its tick, which knows what it
   * watches.
   */
  boolean seesAllChanges() {
    return holder != Holder.SYSTEM && holder != Holder.LOOKUP;
  }

  public void close(String reason) {
    whyClosed = reason;
    close();
  }

  @SuppressWarnings("ReferenceEquality")
  public void requireOpen() {
    if (reads == FieldTable.EMPTY) {
      throw new IllegalStateException(whyClosed);
    }
  }

  /**
   * Throws unless the holder of a view may touch outside state now. That exists only in the
   * present, and only a declaration keeps systems from racing on it.
   *
   * @param called what a refusal calls the state
   */
  public static void requireUse(WorldView view, Object state, String called) {
    Permit permit = ((StateView) view).permit;
    permit.requireOpen();
    if (permit.holder == Holder.LOOKUP || permit.holder == Holder.HISTORY) {
      throw new IllegalStateException(
          "This view is not of the present, and "
              + called
              + " has no past. Pass the world of an exclusive system or an edit, or view() between ticks.");
    }
    if (permit.holder == Holder.SYSTEM && !permit.declaresUse(state)) {
      throw new IllegalStateException(
          "System \""
              + permit.name
              + "\" used "
              + called
              + " without declaring that. Make it exclusive, and add uses("
              + called
              + ").");
    }
  }

  // By identity, as the schedule compares them.
  @SuppressWarnings("ReferenceEquality")
  private boolean declaresUse(Object state) {
    for (int i = 0; i < uses.size(); i++) {
      if (uses.get(i) == state) {
        return true;
      }
    }
    return false;
  }

  /** The columns whose rows need no further check, in a query's chunks or with null in any. */
  Rights columnsOf(@Nullable QueryMatch match) {
    Rights columns = columnsByQuery.get(match);
    return columns != null ? columns : addColumns(match);
  }

  private Rights addColumns(@Nullable QueryMatch match) {
    Predicate<FieldSlot> named =
        slot ->
            slot.component.home == ComponentSlot.Home.TABLE
                && (match == null || match.offers(slot.component));
    Rights columns =
        new Rights(
            granted.reads.filter(named),
            granted.writes.filter(named.and(slot -> !slot.component.isStatic)));
    columnsByQuery.put(match, columns);
    return columns;
  }

  /** The slot of a field that the holder may read now. */
  FieldSlot readable(Field field) {
    FieldSlot slot = reads.find(field);
    if (slot == null) {
      throw refuse(storage.schema.slot(field), false);
    }
    return slot;
  }

  /** The slot of a field that the holder may write now. */
  FieldSlot writable(Field field) {
    FieldSlot slot = writes.find(field);
    if (slot == null) {
      throw refuse(storage.schema.slot(field), true);
    }
    return slot;
  }

  private IllegalStateException refuse(FieldSlot field, boolean write) {
    requireOpen();
    ComponentSlot component = field.component;
    if (component.home == ComponentSlot.Home.VOLATILE) {
      return new IllegalStateException(
          field.field
              + " is volatile, so it is no part of the simulation or its history."
              + " Read it from view(), and write it through presentation().");
    }
    String system = "System \"" + name + "\" ";
    String declared =
        granted.reads.find(field.field) != null
            ? "declares only reads(" + component + ")"
            : "does not declare " + component;
    return new IllegalStateException(
        switch (holder) {
          case SYSTEM ->
              system
                  + (write ? "wrote " : "read ")
                  + field.field
                  + " but "
                  + declared
                  + ". Add "
                  + component
                  + (write ? " to writes(...)." : " to reads(...).");
          case LOOKUP ->
              system
                  + "read "
                  + field.field
                  + " from tick.start() without declaring that. Add "
                  + component
                  + " to looksUp(...).";
          case EDITOR, HOST, RULE, HISTORY ->
              "This view only reads, so it cannot write "
                  + field.field
                  + ". Change the world by a command.";
        });
  }
}
