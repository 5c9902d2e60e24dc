package dev.gatun.ecs.storage;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.memory.page.PageReader;
import dev.gatun.memory.page.PageStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** All tables of a world, and the queries over them. */
public final class Tables {
  public static final int MAX_TABLES = 1 << 16;

  private static final int MAX_CHUNKS = 1 << 19;

  /** An archetype as its table, and its cold components. */
  public record Shape(Table table, List<ComponentSlot> cold) {}

  /**
   * Row counts by table. Not hashed: table numbers depend on the past, and handles say the same.
   */
  final IndexedColumn sizes;

  /** The handle column of each chunk. */
  public final LiveColumn liveHandles = new LiveColumn();

  private final Schema schema;
  private final PageStore store;
  private final List<Table> tables = new ArrayList<>();
  private final Map<BitSet, Table> byComponents = new HashMap<>();
  private final Map<Archetype, Shape> shapes = new HashMap<>();

  // Systems that run in parallel may each be the first to use a query.
  private final Map<Query, QueryMatch> matches = new ConcurrentHashMap<>();

  // Chunk 0 does not exist, so that location 0 can mean "not alive".
  private int chunkCount = 1;
  private Table[] tableByChunk = new Table[64];
  private int[] ordinalByChunk = new int[64];

  Tables(Schema schema, PageStore store) {
    this.schema = schema;
    this.store = store;
    sizes = new IndexedColumn(store, Integer.BYTES, PageStore.UNHASHED);
    sizes.describe(IndexedColumn.Role.TABLE_SIZES, null);
  }

  /** A location past every row that has memory. */
  public long locationLimit() {
    return (long) chunkCount * Table.ROWS;
  }

  /** The handle in a row that is in use. */
  public long liveHandle(int location) {
    return liveHandles.readPart(
        Directory.chunk(location), Long.BYTES * Directory.row(location), Long.BYTES);
  }

  public int count() {
    return tables.size();
  }

  public Table table(int id) {
    return tables.get(id);
  }

  public Table at(int location) {
    return tableByChunk[Directory.chunk(location)];
  }

  /** The tables that have rows, in the order in which queries visit them. */
  public List<Table> occupied(PageReader state) {
    return tables.stream().filter(table -> table.size(state) > 0).sorted(QueryMatch.ORDER).toList();
  }

  /** Compares two locations in the order in which queries visit them. */
  public int compareRows(int a, int b) {
    return at(a).equals(at(b))
        ? Integer.compare(tableRow(a), tableRow(b))
        : QueryMatch.ORDER.compare(at(a), at(b));
  }

  /** The row's number within its table. */
  public int tableRow(int location) {
    return ordinalByChunk[Directory.chunk(location)] * Table.ROWS + Directory.row(location);
  }

  public Shape shape(Archetype archetype) {
    Shape shape = shapes.get(archetype);
    if (shape == null) {
      List<ComponentSlot> slots = archetype.components().stream().map(schema::slot).toList();
      BitSet ids = new BitSet();
      slots.stream()
          .filter(slot -> slot.home == ComponentSlot.Home.TABLE)
          .forEach(slot -> ids.set(slot.id));
      shape =
          new Shape(
              of(ids),
              slots.stream().filter(slot -> slot.home == ComponentSlot.Home.COLD).toList());
      shapes.put(archetype, shape);
    }
    return shape;
  }

  public QueryMatch match(Query query) {
    QueryMatch match = matches.get(query);
    return match != null ? match : addMatch(query);
  }

  private synchronized QueryMatch addMatch(Query query) {
    if (matches.size() >= Query.MAX_PER_WORLD) {
      throw new IllegalStateException(
          "A world caches at most "
              + Query.MAX_PER_WORLD
              + " different queries. Reuse a fixed set of them.");
    }
    return matches.computeIfAbsent(
        query,
        _ -> {
          QueryMatch match = new QueryMatch(query, schema, store.live());
          tables.forEach(match::offer);
          return match;
        });
  }

  Table of(BitSet componentIds) {
    Table table = byComponents.get(componentIds);
    if (table == null) {
      if (tables.size() == MAX_TABLES) {
        throw new IllegalStateException(
            "A world has at most "
                + MAX_TABLES
                + " archetypes. Make the components that come and go cold.");
      }
      table = new Table(tables.size(), componentIds.stream().toArray(), schema, this, store);
      tables.add(table);
      byComponents.put(componentIds, table);
      for (QueryMatch match : matches.values()) {
        match.offer(table);
      }
    }
    return table;
  }

  void requireRoomForChunks(int count) {
    if (chunkCount + count > MAX_CHUNKS) {
      throw new IllegalStateException(
          "A world has at most " + MAX_CHUNKS + " chunks. Move entities through fewer archetypes.");
    }
  }

  int addChunk(Table table, int ordinal) {
    if (chunkCount == tableByChunk.length) {
      tableByChunk = Arrays.copyOf(tableByChunk, chunkCount * 2);
      ordinalByChunk = Arrays.copyOf(ordinalByChunk, chunkCount * 2);
    }
    store.rowFlags().reserve(chunkCount + 1);
    tableByChunk[chunkCount] = table;
    ordinalByChunk[chunkCount] = ordinal;
    return chunkCount++;
  }

  /** Frees the empty chunks that have not changed after {@code revision}. */
  public void trim(long revision) {
    for (int i = 0; i < tables.size(); i++) {
      tables.get(i).trim(revision);
    }
  }
}
