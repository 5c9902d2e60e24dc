package dev.gatun.replay.state;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.WorldBuilder;
import dev.gatun.ecs.baked.BakedField;
import dev.gatun.ecs.baked.BakedSchema;
import dev.gatun.ecs.baked.BakedType;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.replay.file.Payload;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** An encoded state, read with no game's code, and checked to be one that a world could be in. */
@SuppressWarnings("ArrayRecordComponent")
public final class SavedWorld {
  /** The entities of one archetype, whose name is the list of its components' names. */
  record SavedTable(String name, long[] entities, List<SavedRows> components) {}

  record SavedGrid(int width, int height, SavedRows cells) {}

  record SavedChanges(long[] added, long[] changed, SavedRows removed) {}

  public final long tick;
  public final long hash;

  final BakedSchema schema;
  final Numbers.Mode numbers;
  final long[] networkIds;
  final long[] free;
  final long[] spawnCounts;
  final List<SavedTable> tables = new ArrayList<>();
  final List<SavedRows> cold = new ArrayList<>();
  final List<SavedRows> singletons = new ArrayList<>();
  final List<SavedGrid> grids = new ArrayList<>();
  final List<SavedChanges> changes = new ArrayList<>();
  final Map<BakedType, ByteBuffer> outside = new LinkedHashMap<>();

  // By entity index.
  final long[] handles;
  private final int[] tableOf;
  private final int[] rowOf;

  private final Payload in;

  public SavedWorld(BakedSchema schema, Numbers.Mode numbers, long tick, Payload in) {
    this.schema = schema;
    this.numbers = numbers;
    this.tick = tick;
    this.in = in;
    hash = in.readLong();
    networkIds = in.readLongs();
    free = in.readLongs();
    spawnCounts = in.readLongs();
    in.require(networkIds.length <= Entity.MAX_ALIVE, "it has too many entities");
    in.require(
        spawnCounts.length <= NetworkId.MAX_PLAYERS + 1
            && LongStream.of(spawnCounts)
                .allMatch(count -> count >= 0 && count <= Integer.MAX_VALUE),
        "its spawn counts are out of range");
    handles = new long[networkIds.length];
    tableOf = new int[handles.length];
    rowOf = new int[handles.length];

    List<BakedType> components = schema.ofKind(BakedType.COMPONENT);
    Set<String> archetypes = new HashSet<>();
    for (int count = in.readCount(2 * Integer.BYTES); count > 0; count--) {
      readTable(components);
      in.require(archetypes.add(tables.getLast().name), "it has one archetype twice");
    }
    checkSlots();
    components.forEach(this::readComponent);
    schema.ofKind(BakedType.OUTSIDE).forEach(state -> outside.put(state, in.readBytes()));
    in.requireEnd();
  }

  private void readTable(List<BakedType> components) {
    List<BakedType> held = new ArrayList<>();
    for (int count = in.readCount(Integer.BYTES), previous = -1; count > 0; count--) {
      int number = in.readInt();
      in.require(
          number > previous && number < components.size() && components.get(number).isInTables(),
          "an archetype has an impossible component");
      held.add(components.get(number));
      previous = number;
    }
    long[] entities = in.readLongs();
    in.require(entities.length > 0, "an archetype is empty");
    for (int row = 0; row < entities.length; row++) {
      int index = slot(entities[row]);
      in.require(handles[index] == Entity.NONE, "two entities share a slot");
      handles[index] = entities[row];
      tableOf[index] = tables.size();
      rowOf[index] = row;
    }
    List<SavedRows> values = new ArrayList<>();
    held.forEach(type -> values.add(SavedRows.read(type, entities, entities.length, in)));
    tables.add(
        new SavedTable(held.stream().map(BakedType::name).toList().toString(), entities, values));
  }

  private void checkSlots() {
    BitSet freed = new BitSet();
    for (long handle : free) {
      int index = slot(handle);
      in.require(
          handles[index] == Entity.NONE && !freed.get(index),
          "a slot is free twice, or both free and in use");
      freed.set(index);
    }
    for (int index = 0; index < handles.length; index++) {
      in.require(
          (handles[index] == Entity.NONE) == (networkIds[index] == 0),
          "a network id does not match its slot");
    }
  }

  private void readComponent(BakedType type) {
    switch (type.tier()) {
      case "cold" -> {
        long[] entities = readLiveEntities();
        cold.add(SavedRows.read(type, entities, entities.length, in));
      }
      case "singleton" -> singletons.add(SavedRows.read(type, new long[] {Entity.NONE}, 1, in));
      case "grid" -> {
        int width = in.readInt();
        int height = in.readInt();
        in.require(
            width > 0 && height > 0 && height <= WorldBuilder.MAX_GRID_CELLS / width,
            "a grid has an impossible size");
        in.require(type.fields().stream().noneMatch(BakedField::grows), "a grid has a list");
        grids.add(
            new SavedGrid(width, height, SavedRows.read(type, new long[0], width * height, in)));
      }
      default -> {}
    }
    if (type.traits().contains(BakedType.WATCHED)) {
      long[] added = readLiveEntities();
      long[] changed = readLiveEntities();
      long[] removed = in.readLongs();
      in.require(
          type.belongsToEntities()
              && LongStream.concat(LongStream.of(added), LongStream.of(changed))
                  .allMatch(entity -> has(entity, type)),
          "a component was added or changed that its entity lacks");
      LongStream.of(removed).forEach(this::slot);
      changes.add(
          new SavedChanges(added, changed, SavedRows.read(type, removed, removed.length, in)));
    }
  }

  private long[] readLiveEntities() {
    long[] entities = in.readLongs();
    for (int i = 0; i < entities.length; i++) {
      in.require(
          handles[slot(entities[i])] == entities[i]
              && (i == 0 || Entity.index(entities[i - 1]) < Entity.index(entities[i])),
          "a list of entities is out of order, or names one that is not alive");
    }
    return entities;
  }

  private int slot(long handle) {
    int index = Entity.index(handle);
    in.require(
        Entity.generation(handle) > 0 && index >= 0 && index < handles.length,
        "a handle is impossible");
    return index;
  }

  private boolean has(long entity, BakedType type) {
    return Stream.concat(tableOf(entity).components.stream(), cold.stream())
        .anyMatch(rows -> rows.type().name().equals(type.name()) && row(rows, entity) >= 0);
  }

  SavedTable tableOf(long entity) {
    return tables.get(tableOf[Entity.index(entity)]);
  }

  /** A live entity's row among its table's values or a cold component's, or -1. */
  int row(SavedRows rows, long entity) {
    if (rows.type().isInTables()) {
      return rowOf[Entity.index(entity)];
    }
    for (int low = 0, high = rows.entities().length - 1; low <= high; ) {
      int row = (low + high) >>> 1;
      if (rows.entities()[row] == entity) {
        return row;
      } else if (Entity.index(rows.entities()[row]) < Entity.index(entity)) {
        low = row + 1;
      } else {
        high = row - 1;
      }
    }
    return -1;
  }

  /** The number of entities of each archetype, under its components' names. */
  public Map<String, Integer> archetypes() {
    Map<String, Integer> counts = new LinkedHashMap<>();
    tables.forEach(table -> counts.put(table.name, table.entities.length));
    return counts;
  }
}
