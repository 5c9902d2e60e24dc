package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.memory.buffer.LongList;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Encodes pushed entities a batch at a time, files their changes under their cells, and finds the
 * few that need {@link EntityPlacer}. Each thread has one, and writes only its batch's rows.
 */
final class BatchPublisher implements AutoCloseable {
  /** The entities whose audience or view may have changed. */
  final LongList displaced = new LongList(2048);

  // Entries for the two indices of the cells' updates.
  final LongList shared = new LongList(1 << 12);
  final LongList notes = new LongList(1 << 12);

  long encodedEntities;

  private final StateReader world;
  private final Encoder encoder;
  private final ChunkKinds chunkKinds;
  private final EncodedRows rows;
  private final InterestCells cells;

  private final RowSet pushed;
  private final EntityBatch batch;
  private final Runnable publish = this::publishBatch;
  private final double[] xs = new double[EntityBatch.CAPACITY];
  private long tick;

  BatchPublisher(
      StateReader world,
      ChunkKinds chunkKinds,
      EncodedRows rows,
      InterestCells cells,
      RowSet pushed,
      Warnings warnings) {
    this.world = world;
    this.chunkKinds = chunkKinds;
    this.rows = rows;
    this.cells = cells;

    this.pushed = pushed;
    encoder = new Encoder(world, rows, warnings);
    batch = new EntityBatch(world);
  }

  /** Empties the pushed set but for movers, whose segments need looking at after the next tick. */
  void publishPushed(int share, long tick) {
    this.tick = tick;
    pushed.drain(share, batch, publish);
  }

  /** Encodes one row. The singletons' has the entity {@link Entity#NONE}, at location 0. */
  void encode(long entity, int location, int row, long tick) {
    this.tick = tick;
    batch.size = 0;
    batch.add(entity, location, row);
    encode(rows.shape(row));
  }

  private void publishBatch() {
    BoundKind kind = Objects.requireNonNull(chunkKinds.kind(batch.locations[0]));
    encodedEntities += batch.size;
    findRows(kind.shared);
    encode(kind.shared);
    pushMovers();
    findDisplaced(kind);
    if (kind.spec.mayBeOwned()) {
      encodeOwnCopies(kind);
    }
  }

  private void findRows(RowShape shape) {
    for (int i = 0; i < batch.size; i++) {
      batch.rows[i] = rows.home(batch.locations[i], shape);
      batch.entities[i] = rows.entity(batch.rows[i]);
    }
  }

  private void pushMovers() {
    for (int i = 0; i < batch.size; i++) {
      rows.set(batch.rows[i], EncodedRows.STATE, batch.moving[i] ? EncodedRows.MOVING : 0);
      if (batch.moving[i]) {
        pushed.add(batch.locations[i]);
      }
    }
  }

  private void encodeOwnCopies(BoundKind kind) {
    int count = batch.size;
    batch.size = 0;
    for (int i = 0; i < count; i++) {
      int own = rows.ownCopy(batch.rows[i]);
      // One of another kind is about to be replaced.
      if (own != EncodedRows.NONE && rows.shape(own).equals(kind.own)) {
        batch.add(batch.entities[i], batch.locations[i], own);
      }
    }
    if (batch.size > 0) {
      encode(kind.own);
    }
  }

  private void encode(RowShape shape) {
    encoder.encode(batch, shape, tick);
    int watched = 0;
    for (int next = 0; next < batch.changedCount; next++) {
      int i = batch.changed[next];
      if (((batch.present[i] ^ batch.presentBefore[i]) & ~shape.encoding.teamGroups) != 0) {
        rows.set(batch.rows[i], EncodedRows.UNSHARED, (int) tick);
      }
      // No branch waits for a count of watchers, so their cache misses overlap.
      batch.changed[watched] = i;
      watched += Integer.signum(cells.watcherCount(rows.get(batch.rows[i], EncodedRows.CELL)));
    }
    for (int next = 0; next < watched; next++) {
      int i = batch.changed[next];
      int row = batch.rows[i];
      int cameOrWent = batch.present[i] ^ batch.presentBefore[i];
      int cell = rows.get(row, EncodedRows.CELL);
      if ((batch.changes[i] & shape.sharedGroups) != 0) {
        shared.accept(CellIndex.entry(cell, rows.get(row, EncodedRows.ID)));
      }
      if (((batch.changes[i] & ~shape.sharedGroups) | cameOrWent) != 0) {
        notes.accept(CellIndex.entry(cell, rows.get(row, EncodedRows.ID)));
      }
    }
  }

  private void findDisplaced(BoundKind kind) {
    for (int i = 0; (kind.leader != null || kind.mayFollowParent) && i < batch.size; i++) {
      if (kind.leader != null || world.has(batch.entities[i], batch.locations[i], Parent.TYPE)) {
        displaced.accept(batch.entities[i]);
      }
    }
    findChanged(kind.spec.owner(), EncodedRows.OWNER);
    findChanged(kind.spec.team(), EncodedRows.TEAM);
    findChanged(kind.spec.hiddenFrom(), EncodedRows.HIDDEN_FROM);
    if (kind.x == null || kind.y == null) {
      return;
    }
    long[] bits = batch.read(kind.x.field);
    for (int i = 0; i < batch.size; i++) {
      xs[i] = kind.x.toDouble(bits[i]);
    }
    bits = batch.read(kind.y.field);
    for (int i = 0; i < batch.size; i++) {
      int row = batch.rows[i];
      int cell = rows.get(row, EncodedRows.CELL);
      double y = kind.y.toDouble(bits[i]);

      if (cells.cellAt(kind.firstCell, xs[i], y, cell) != cell
          || ((kind.spec.observes() || cells.isOutside(cell))
              && rows.hasStrayed(row, xs[i], y, cells.area.slack()))) {
        displaced.accept(batch.entities[i]);
      }
    }
  }

  private void findChanged(@Nullable Field field, int place) {
    if (field != null) {
      long[] bits = batch.read(field);
      for (int i = 0; i < batch.size; i++) {
        if ((int) bits[i] != rows.get(batch.rows[i], place)) {
          displaced.accept(batch.entities[i]);
        }
      }
    }
  }

  @Override
  public void close() {
    encoder.close();
  }
}
