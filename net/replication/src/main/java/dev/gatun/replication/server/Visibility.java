package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.replication.EntityKind;
import dev.gatun.replication.plan.Area;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Works out who may see each entity of a batch: its cell, owner and team, and whom it is hidden
 * from.
 */
final class Visibility {
  /**
   * The most leaders between a follower and an entity with a place of its own, that one included.
   */
  static final int MAX_CHAIN = 8;

  final int[] cells = new int[EntityBatch.CAPACITY];
  final int[] owners = new int[EntityBatch.CAPACITY];
  final int[] teams = new int[EntityBatch.CAPACITY];
  final int[] hiddenFrom = new int[EntityBatch.CAPACITY];

  /** Positions, from the area's corner. */
  final double[] xs = new double[EntityBatch.CAPACITY];

  final double[] ys = new double[EntityBatch.CAPACITY];

  /** Each follower's leader, if that is alive. */
  final long[] leaders = new long[EntityBatch.CAPACITY];

  long coordinatesOutside;

  private final StateReader world;
  private final ChunkKinds chunkKinds;
  private final EncodedRows rows;
  private final InterestCells interestCells;
  private final int players;

  Visibility(
      StateReader world,
      ChunkKinds chunkKinds,
      EncodedRows rows,
      InterestCells interestCells,
      int players) {
    this.world = world;
    this.chunkKinds = chunkKinds;
    this.rows = rows;
    this.interestCells = interestCells;
    this.players = players;
  }

  /** Followers must wait until every entity that follows none has been placed. */
  void find(EntityBatch batch, BoundKind kind) {
    read(batch, kind.owner, -1, owners);
    read(batch, kind.team, -1, teams);
    read(batch, kind.hiddenFrom, 0, hiddenFrom);
    Arrays.fill(cells, 0, batch.size, kind.firstCell);
    if (kind.x != null && kind.y != null) {
      Area area = interestCells.area;
      locate(batch, kind.x, area.minX(), area.columns() * area.cellSize(), xs);
      locate(batch, kind.y, area.minY(), area.rows() * area.cellSize(), ys);
      for (int i = 0; kind.firstCell != InterestCells.NONE && i < batch.size; i++) {
        cells[i] =
            interestCells.cellAt(
                kind.firstCell, xs[i], ys[i], rows.get(batch.rows[i], EncodedRows.CELL));
      }
    }
    for (int i = 0; kind.leader != null && i < batch.size; i++) {
      follow(i, batch.entities[i], batch.locations[i], kind);
    }
    for (int i = 0; i < batch.size; i++) {
      owners[i] = owners[i] >= 0 && owners[i] < players ? owners[i] : -1;
      teams[i] = teams[i] >= 0 && teams[i] < EntityKind.MAX_TEAMS ? teams[i] : -1;
    }
  }

  private static void read(EntityBatch batch, @Nullable Field field, int otherwise, int[] values) {
    if (field == null) {
      Arrays.fill(values, 0, batch.size, otherwise);
      return;
    }
    long[] bits = batch.read(field);
    for (int i = 0; i < batch.size; i++) {
      values[i] = (int) bits[i];
    }
  }

  private void locate(
      EntityBatch batch,
      BoundKind.Coordinate coordinate,
      double edge,
      double span,
      double[] values) {
    long[] bits = batch.read(coordinate.field());
    for (int i = 0; i < batch.size; i++) {
      double value = coordinate.codec().toDouble(bits[i]) - edge;
      if (!(value >= 0 && value <= span)) {
        coordinatesOutside++;
        value = value > span ? span : 0;
      }
      values[i] = value;
    }
  }

  private void follow(int i, long entity, int location, BoundKind kind) {
    boolean inheritsOwner = kind.owner == null;
    boolean inheritsTeam = kind.team == null;
    for (int step = 0; step < MAX_CHAIN && kind.leader != null; step++) {
      entity = read(entity, location, kind.leader, 0);
      location = world.locate(entity);
      if (step == 0) {
        leaders[i] = location != 0 ? entity : Entity.NONE;
      }
      BoundKind next = chunkKinds.kind(location);
      if (next == null) {
        return;
      }
      kind = next;
      owners[i] = inheritsOwner ? (int) read(entity, location, kind.owner, -1) : owners[i];
      teams[i] = inheritsTeam ? (int) read(entity, location, kind.team, -1) : teams[i];
      inheritsOwner &= kind.owner == null;
      inheritsTeam &= kind.team == null;
      hiddenFrom[i] |= (int) read(entity, location, kind.hiddenFrom, 0);
    }
    if (kind.leader == null) {
      cells[i] = rows.get(rows.of(entity), EncodedRows.CELL);
    }
  }

  private long read(long entity, int location, @Nullable Field field, long otherwise) {
    return field == null ? otherwise : world.bits(entity, location, field);
  }
}
