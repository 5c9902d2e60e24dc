package dev.gatun.replication.server;

import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.engine.TickChanges;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Says which kind each of the world's chunks holds. It grows with the world. */
final class ChunkKinds {
  /** A table of a watched kind, and how many of its chunks are known. */
  private static final class Watched {
    final int table;
    final BoundKind kind;
    int chunks;

    Watched(int table, BoundKind kind) {
      this.table = table;
      this.kind = kind;
    }
  }

  private final StateReader world;
  private final TickChanges changes;
  private final List<BoundKind> kinds;
  private final ObjIntConsumer<BoundKind> onChunk;
  private final BitSet knownTables = new BitSet();
  private final List<Watched> watched = new ArrayList<>();
  private int matchedTables;
  private @Nullable BoundKind[] kindByChunk = new BoundKind[0];

  ChunkKinds(
      StateReader world,
      TickChanges changes,
      List<BoundKind> kinds,
      ObjIntConsumer<BoundKind> onChunk) {
    this.world = world;
    this.changes = changes;
    this.kinds = kinds;
    this.onChunk = onChunk;
  }

  /** Takes in the tables and chunks that are new. */
  void update() {
    findTables();
    for (int i = 0; i < watched.size(); i++) {
      Watched each = watched.get(i);
      for (int filled = filledChunks(each.table); each.chunks < filled; each.chunks++) {
        int chunk = chunk(each.table, each.chunks);
        if (chunk >= kindByChunk.length) {
          kindByChunk = Arrays.copyOf(kindByChunk, 2 * chunk);
        }
        kindByChunk[chunk] = each.kind;
        onChunk.accept(each.kind, chunk);
      }
    }
  }

  /** A table belongs to the first kind that matches it. */
  private void findTables() {
    int matched = 0;
    for (int i = 0; i < kinds.size(); i++) {
      matched += kinds.get(i).members.count();
    }
    for (int i = 0; matched != matchedTables && i < kinds.size(); i++) {
      BoundKind kind = kinds.get(i);
      for (int member = 0; member < kind.members.count(); member++) {
        int table = kind.members.table(member);
        if (!knownTables.get(table) && kind.isWatched) {
          watched.add(new Watched(table, kind));
          changes.watch(table, kind.pushing);
        }
        knownTables.set(table);
      }
    }
    matchedTables = matched;
  }

  private int filledChunks(int table) {
    return Math.ceilDiv(world.rows(table), StateReader.CHUNK_ROWS);
  }

  /** The number of watched chunks that hold rows. */
  int filledChunks() {
    int chunks = 0;
    for (int i = 0; i < watched.size(); i++) {
      chunks += filledChunks(watched.get(i).table);
    }
    return chunks;
  }

  private int chunk(int table, int ordinal) {
    return StateReader.chunk(world.location(table, ordinal * StateReader.CHUNK_ROWS));
  }

  /** The watched kind of a location, which may be 0. */
  @Nullable BoundKind kind(int location) {
    int chunk = StateReader.chunk(location);
    return chunk < kindByChunk.length ? kindByChunk[chunk] : null;
  }

  /** Adds the rows of those chunks whose numbers are from {@code first} up to {@code end}. */
  void addChunks(int first, int end, RowSet rows) {
    for (int i = 0, before = 0; i < watched.size(); i++) {
      int table = watched.get(i).table;
      int size = world.rows(table);
      int chunks = filledChunks(table);
      for (int ordinal = Math.max(0, first - before);
          ordinal < Math.min(chunks, end - before);
          ordinal++) {
        rows.addFirst(
            chunk(table, ordinal),
            Math.min(StateReader.CHUNK_ROWS, size - ordinal * StateReader.CHUNK_ROWS));
      }
      before += chunks;
    }
  }

  /** The bytes that the homes of all watched entities take. */
  long rowBytes() {
    findTables();
    return watched.stream()
        .mapToLong(
            each ->
                (world.rows(each.table) + (long) StateReader.CHUNK_ROWS)
                    * each.kind.shared.rowBytes)
        .sum();
  }
}
