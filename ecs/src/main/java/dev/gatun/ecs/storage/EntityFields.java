package dev.gatun.ecs.storage;

import dev.gatun.ecs.Entity;
import dev.gatun.memory.page.PageMap;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;
import dev.gatun.memory.page.Pages;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;

/** Finds one field of one live entity, in whichever tier holds it. */
public final class EntityFields {
  private final PageStore store;
  private final PageMap live;
  private final Directory directory;

  /** While a state is loaded, every entity is new, whichever handles the base has. */
  boolean loading;

  EntityFields(PageStore store, Directory directory) {
    this.store = store;
    this.live = store.live();
    this.directory = directory;
  }

  public static long address(FieldSlot field, int location, int bytes) {
    return field.column(Directory.chunk(location)) + (long) bytes * Directory.row(location);
  }

  /** Reads a field that has a column in the row's chunk. */
  public static long readLive(int location, FieldSlot field, int bytes) {
    return field.live.read(Directory.chunk(location), bytes * Directory.row(location), bytes);
  }

  /** Callers pass the width, because from a game's constant field it folds to a constant. */
  public long read(PageReader state, long entity, int location, FieldSlot field, int bytes) {
    if (state == live && field.live.has(Directory.chunk(location))) {
      return readLive(location, field, bytes);
    }
    long column = field.column(Directory.chunk(location));
    return column != 0
        ? state.read(column + (long) bytes * Directory.row(location), bytes)
        : readByIndex(state, entity, field);
  }

  private long readByIndex(PageReader state, long entity, FieldSlot field) {
    if (field.component.home == ComponentSlot.Home.VOLATILE) {
      return ownsVolatile(entity, field.component)
          ? field.byIndex.read(state, Entity.index(entity))
          : 0;
    }
    requireCold(state, entity, field);
    return field.byIndex.read(state, Entity.index(entity));
  }

  public void write(long entity, int location, FieldSlot field, int bytes, long bits) {
    requireChangeable(entity, field.component);
    if (field.live.has(Directory.chunk(location))) {
      writeLive(location, field, bytes, bits);
    } else {
      requireCold(live, entity, field);
      field.byIndex.writeShared(Entity.index(entity), bits);
    }
  }

  /** Writes a field that has a column in the row's chunk, and may be changed. */
  public void writeLive(int location, FieldSlot field, int bytes, long bits) {
    MemorySegment slab = field.live.slab(Directory.chunk(location));
    long offset =
        field.live.offset(Directory.chunk(location)) + (long) bytes * Directory.row(location);
    store.base().beforeWrite(address(field, location, bytes), bytes, slab, offset);
    Pages.write(slab, offset, bytes, bits);
  }

  /** Refuses to change a static component, except in the tick or edit that spawned its entity. */
  public void requireChangeable(long entity, ComponentSlot component) {
    if (component.isStatic && !loading && directory.find(store.base(), entity) != 0) {
      throw new IllegalStateException(
          component
              + " is static, so it cannot change after entity "
              + Entity.toString(entity)
              + " has spawned. Set it at the spawn, or make it temporal.");
    }
  }

  /** Makes changes that may write the static components of any entity, as a load or a copy must. */
  public <T> void withStaticsOpen(Consumer<? super T> changes, T argument) {
    loading = true;
    try {
      changes.accept(argument);
    } finally {
      loading = false;
    }
  }

  /** Whether the changes under way are a load's or a copy's. */
  public boolean isCopying() {
    return loading;
  }

  public void writeVolatile(long entity, FieldSlot field, long bits) {
    int index = Entity.index(entity);
    if (!ownsVolatile(entity, field.component)) {
      for (FieldSlot each : field.component.fields) {
        each.byIndex.writeUnmarked(index, 0);
      }
      field.component.side.writeUnmarked(index, directory.networkId(live, entity));
    }
    field.byIndex.writeUnmarked(index, bits);
  }

  // By network id, because a rerun can give the very same handle to another entity.
  private boolean ownsVolatile(long entity, ComponentSlot component) {
    return component.side.read(live, Entity.index(entity)) == directory.networkId(live, entity);
  }

  public long readSingleton(PageReader state, FieldSlot field) {
    long address = singletonAddress(field);
    return state == live ? live.read(address, Long.BYTES) : state.read(address, Long.BYTES);
  }

  public long singletonAddress(FieldSlot field) {
    if (field.singletonAddress == 0) {
      throw notSingleton(field);
    }
    return field.singletonAddress;
  }

  public void writeSingleton(FieldSlot field, long bits) {
    store.write(singletonAddress(field), Long.BYTES, bits);
  }

  public void requireSingleton(FieldSlot field) {
    singletonAddress(field);
  }

  private static IllegalArgumentException notSingleton(FieldSlot field) {
    return new IllegalArgumentException(
        field.component.home == ComponentSlot.Home.GRID
            ? field.component
                + " is a grid, so "
                + field.field
                + " has a value in each cell. Give the grid's type to read(...) or write(...)."
            : field.component
                + " is not a singleton. Say which entity's "
                + field.field
                + " you mean.");
  }

  private static void requireCold(PageReader state, long entity, FieldSlot field) {
    ComponentSlot component = field.component;
    if (component.component.isSingleton()) {
      throw new IllegalArgumentException(
          component
              + " is a singleton, so no entity has it. Name only the field; in a chunk system, use tick.singletons().");
    }
    if (component.home != ComponentSlot.Home.COLD
        || component.side.read(state, Entity.index(entity)) == 0) {
      throw new IllegalArgumentException(
          "Entity "
              + Entity.toString(entity)
              + " has no "
              + component
              + ". Test has(...) first, or add the component.");
    }
  }
}
