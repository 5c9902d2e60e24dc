package dev.gatun.replication.server;

import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.engine.TickChanges;
import dev.gatun.replication.plan.ReplicationSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** Says which kind each of the world's chunks holds. It grows with the world. */
final class ChunkKinds {
  private record Watched(int table, BoundKind kind) {}

  private final StateReader world;
  private final TickChanges changes;
  private final ReplicationSpec declared;

  private final List<BoundKind> kinds;
  private final BitSet knownTables = new BitSet();
  private final List<Watched> watched = new ArrayList<>();
  private @Nullable BoundKind[] kindByChunk = new BoundKind[0];

  ChunkKinds(
      StateReader world, TickChanges changes, ReplicationSpec declared, List<BoundKind> kinds) {

    this.world = world;
    this.changes = changes;
    this.declared = declared;

    this.kinds = kinds;
  }

  /** Takes in the tables that are new. Each belongs to the first kind that matches it. */
  void findTables() {
    for (int i = 0; i < kinds.size(); i++) {
      BoundKind kind = kinds.get(i);
      for (int member = 0; member < kind.members.count(); member++) {
        int table = kind.members.table(member);
        if (!knownTables.get(table) && declared.isWatched(kind.spec)) {
          watched.add(new Watched(table, kind));
          changes.watch(table, kind.pushing);
        }
        knownTables.set(table);
      }
    }
  }

  /** Takes in the chunks that are new, and tells {@code onChunk} of each. */
  void findChunks(ObjIntConsumer<BoundKind> onChunk) {
    for (int i = 0; i < watched.size(); i++) {
      Watched each = watched.get(i);
      // Tables grow at their ends.
      for (int row = world.rows(each.table) - 1;
          row >= 0 && kind(world.location(each.table, row)) == null;
          row -= StateReader.CHUNK_ROWS) {
        int chunk = StateReader.chunk(world.location(each.table, row));
        if (chunk >= kindByChunk.length) {
          kindByChunk = Arrays.copyOf(kindByChunk, 2 * chunk);
        }
        kindByChunk[chunk] = each.kind;
        onChunk.accept(each.kind, chunk);
      }
    }
  }

  /** The watched kind of a location, which may be 0. */
  @Nullable BoundKind kind(int location) {
    int chunk = StateReader.chunk(location);
    return chunk < kindByChunk.length ? kindByChunk[chunk] : null;
  }

  /** Whether an entity that was alive as the latest tick began or ended matches no kind. */
  boolean isOfNoKind(long entity) {
    int location = world.locate(entity);
    location = location != 0 ? location : changes.before().locate(entity);
    return location != 0 && !knownTables.get(world.tableAt(location));
  }

  /**
   * Numbers the watched chunks that hold rows, and gives the locations in those from {@code first}
   * up to {@code end}. Returns how many such chunks there are in all.
   */
  int forEachRow(int first, int end, IntConsumer action) {
    int number = 0;
    for (int i = 0; i < watched.size(); i++) {
      int table = watched.get(i).table;
      int size = world.rows(table);
      for (int start = 0; start < size; start += StateReader.CHUNK_ROWS, number++) {
        int stop = Math.min(size, start + StateReader.CHUNK_ROWS);
        for (int row = start; number >= first && number < end && row < stop; row++) {
          action.accept(world.location(table, row));
        }
      }
    }
    return number;
  }

  /** The bytes that the homes of all watched entities take. */
  long rowBytes() {
    long bytes = 0;
    for (Watched each : watched) {
      bytes += (world.rows(each.table) + (long) StateReader.CHUNK_ROWS) * each.kind.shared.rowBytes;
    }
    return bytes;
  }
}
