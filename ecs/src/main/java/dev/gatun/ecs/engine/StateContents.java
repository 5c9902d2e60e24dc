package dev.gatun.ecs.engine;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.storage.ChangeWatch;
import dev.gatun.ecs.storage.ComponentSlot;
import dev.gatun.ecs.storage.EntityFields;
import dev.gatun.ecs.storage.FieldSlot;
import dev.gatun.ecs.storage.IndexedColumn;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.storage.Table;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that a state holds, in an order that does not depend on where anything lies in memory. */
public final class StateContents {
  /** Rows of entities, cells or a singleton, and the columns of some components for them. */
  public final class Section {
    private final int size;
    private final List<Component<?>> components;

    /** From a column, or null for the handles, to the address of each row. */
    private final Function<@Nullable FieldSlot, IntToLongFunction> addresses;

    /** Whether each column begins a page and fills it before the next. */
    private final boolean isDense;

    private Section(
        int size,
        List<Component<?>> components,
        boolean isDense,
        Function<@Nullable FieldSlot, IntToLongFunction> addresses) {
      this.size = size;
      this.components = components;
      this.isDense = isDense;
      this.addresses = addresses;
    }

    public int size() {
      return size;
    }

    public List<Component<?>> components() {
      return components;
    }

    /**
     * Copies a column, packed. Only a table has that of the handles. {@code progress} is told from
     * time to time up to which offset the target is final.
     */
    public void copy(
        @Nullable Field field, MemorySegment target, long offset, LongConsumer progress) {
      IntToLongFunction address =
          addresses.apply(field == null ? null : storage.schema.slot(field));
      int bytes = StateReader.bytes(field);
      for (int row = 0; !isDense && row < size; row++) {
        Pages.write(
            target,
            offset + (long) bytes * row,
            bytes,
            pages.read(address.applyAsLong(row), bytes));
      }
      for (int row = 0; isDense && row < size; row += Pages.BYTES / bytes) {
        long at = offset + (long) bytes * row;
        progress.accept(at);
        state.copy(
            address.applyAsLong(row),
            Math.min(Pages.BYTES, (long) bytes * (size - row)),
            target,
            at);
      }
    }

    /** Each row's list or text, for {@link StateReader#item}. */
    public long[] lists(GrowingField field) {
      IntToLongFunction address = addresses.apply(storage.schema.slot(field).place());
      return IntStream.range(0, size)
          .mapToLong(row -> pages.read(address.applyAsLong(row), Long.BYTES))
          .toArray();
    }
  }

  /** The answers to a component's change queries. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Changed(long[] added, long[] changed, long[] removed, Section lastValues) {}

  private final StateReader state;
  private final Storage storage;
  private final PageReader pages;

  public StateContents(StateReader state) {
    this.state = state;
    storage = state.storage;
    pages = state.pages;
  }

  /**
   * A row for each entity index that was ever used. In place of handles it has network ids, or 0.
   */
  public Section networkIds() {
    return new Section(
        storage.directory.slots(pages),
        List.of(),
        true,
        _ -> storage.directory.networkIds()::address);
  }

  /** The next handle of each free index, the last to be reused first. */
  public long[] freeHandles() {
    return storage.directory.freeHandles(pages);
  }

  /**
   * What an edit has spawned under the next tick's number: the world's count, then each player's.
   */
  public long[] spawnCounts() {
    return storage.directory.spawnCounts(pages);
  }

  /** The tables that have rows, in the order in which queries visit them. */
  public List<Section> tables() {
    return storage.tables.occupied(pages).stream().map(this::section).toList();
  }

  private Section section(Table table) {
    return new Section(
        table.size(pages),
        storage.schema.types.stream()
            .filter(type -> table.has(storage.schema.slot(type).id))
            .toList(),
        true,
        field ->
            field == null
                ? table::handleAddress
                : row -> EntityFields.address(field, table.location(row), field.bytes));
  }

  /** The entities that have a cold component, by ascending index. */
  public long[] holders(Component<?> cold) {
    IndexedColumn present = storage.schema.slot(cold).side;
    return IntStream.range(0, storage.directory.slots(pages))
        .filter(index -> present.read(pages, index) != 0)
        .mapToLong(state::entityWithIndex)
        .toArray();
  }

  public Section cold(Component<?> cold, long[] holders) {
    return section(
        cold,
        holders.length,
        false,
        field -> row -> field.byIndex.address(Entity.index(holders[row])));
  }

  /** A singleton's one row, or a grid's cells. */
  public Section singleton(Component<?> component) {
    ComponentSlot slot = storage.schema.slot(component);
    return component.isGrid()
        ? section(component, slot.width * slot.height, true, field -> field.byIndex::address)
        : section(component, 1, false, field -> _ -> storage.cells.singletonAddress(field));
  }

  /** Null if no system watches the component. */
  public @Nullable Changed changes(Component<?> component) {
    ChangeWatch watch = storage.schema.slot(component).watch();
    return watch == null
        ? null
        : new Changed(
            handles(watch.added),
            handles(watch.changed),
            handles(watch.removed),
            section(
                component,
                watch.removed.size(pages),
                true,
                field -> row -> watch.lastValue(field, row)));
  }

  private long[] handles(ChangeWatch.Handles handles) {
    return IntStream.range(0, handles.size(pages))
        .mapToLong(row -> handles.get(pages, row))
        .toArray();
  }

  private Section section(
      Component<?> component,
      int size,
      boolean isDense,
      Function<FieldSlot, IntToLongFunction> addresses) {
    return new Section(
        size, List.of(component), isDense, field -> addresses.apply(Objects.requireNonNull(field)));
  }
}
