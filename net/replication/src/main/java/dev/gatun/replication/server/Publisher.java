package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.memory.buffer.LongList;
import java.util.Objects;

/** Takes pushed entities, a batch at a time, through visibility and encoding into their cells. */
final class Publisher {
  /** For each player, whether an observer has come, gone, changed team or moved far enough. */
  final boolean[] observersChanged;

  /** The rows whose motion segments need looking at after the next tick. */
  final RowSet movers = new RowSet();

  /** The latest batch, and those of its entities that have an owner. */
  final EntityBatch shared;

  final EntityBatch owned;

  long encodedEntities;

  private final StateReader world;
  private final ChunkKinds chunkKinds;
  private final EncodedRows rows;
  private final InterestCells cells;
  private final Encoder encoder;
  private final Visibility visibility;
  private final CellTracker cellTracker;
  private final Followers followers = new Followers();
  private final LongList waitingFollowers = new LongList(2048);

  /** Where each of the owned entities is in the shared batch. */
  private final int[] ownedPlaces = new int[EntityBatch.CAPACITY];

  private long tick;

  Publisher(
      StateReader world,
      ChunkKinds chunkKinds,
      EncodedRows rows,
      InterestCells cells,
      Encoder encoder,
      Visibility visibility,
      CellTracker cellTracker,
      int players) {
    this.world = world;
    this.chunkKinds = chunkKinds;
    this.rows = rows;
    this.cells = cells;
    this.encoder = encoder;
    this.visibility = visibility;
    this.cellTracker = cellTracker;
    observersChanged = new boolean[players];
    shared = new EntityBatch(world);
    owned = new EntityBatch(world);
  }

  /** Begins a state, with its singletons. */
  void begin(long tick, int singletons) {
    this.tick = tick;
    shared.size = 0;
    shared.add(Entity.NONE, 0, singletons);
    encoder.encode(shared, rows.shape(singletons), tick);
    cellTracker.place(shared, 0, InterestCells.EVERYWHERE, -1, 0, tick);
  }

  /** Lets rows follow their entities, at the locations that the barrier gave to other entities. */
  void followMoves(LongList locations) {
    for (int i = 0; i < locations.size(); i++) {
      int location = (int) locations.get(i);
      RowShape shape = Objects.requireNonNull(chunkKinds.kind(location)).shared;
      if (!rows.isVacant(rows.home(location, shape))) {
        cells.relocate(rows.home(location, shape), rows.takeLoose(shape));
      }
      movers.remove(location);
    }
    for (int i = 0; i < locations.size(); i++) {
      int location = (int) locations.get(i);
      RowShape shape = Objects.requireNonNull(chunkKinds.kind(location)).shared;
      int row = rows.of(world.entityAt(location));
      if (row != EncodedRows.NONE && rows.shape(row).equals(shape)) {
        if (rows.isMoving(row)) {
          movers.add(location);
        }
        cells.relocate(row, rows.home(location, shape));
        rows.releaseLoose(row, shape);
      }
    }
  }

  /**
   * Publishes pushed rows of one chunk, or keeps followers until their leaders have their places.
   */
  void push(int[] locations, int count) {
    BoundKind kind = Objects.requireNonNull(chunkKinds.kind(locations[0]));
    shared.size = 0;
    for (int i = 0; i < count; i++) {
      shared.add(world.entityAt(locations[i]), locations[i], rows.home(locations[i], kind.shared));
    }
    if (kind.leader == null) {
      publish(kind);
      return;
    }
    for (int i = 0; i < count; i++) {
      waitingFollowers.accept(Entity.index(shared.entities[i]));
    }
  }

  /** Has the followers of an entity placed again. */
  void pushFollowersOf(long entity) {
    followers.list(Entity.index(entity), waitingFollowers);
  }

  void publishFollowers() {
    for (int i = 0; i < waitingFollowers.size(); i++) {
      publishOnce(world.entityWithIndex((int) waitingFollowers.get(i)));
    }
    waitingFollowers.clear();
  }

  /** Publishes an entity as a batch of its own unless this tick has, and returns whether it did. */
  boolean publishOnce(long entity) {
    int location = world.locate(entity);
    BoundKind kind = chunkKinds.kind(location);
    int row = rows.of(entity);
    if (kind == null || (row != EncodedRows.NONE && rows.tick(row, EncodedRows.ENCODED) == tick)) {
      return false;
    }
    shared.size = 0;
    shared.add(entity, location, rows.home(location, kind.shared));
    publish(kind);
    return true;
  }

  private void publish(BoundKind kind) {
    encodedEntities += shared.size;
    addNewRows(kind);
    visibility.find(shared, kind);
    encoder.encode(shared, kind.shared, tick);
    noteMovers();
    for (int i = 0; i < shared.size; i++) {
      if (cellTracker.place(
          shared, i, visibility.cells[i], visibility.teams[i], visibility.hiddenFrom[i], tick)) {
        pushFollowersOf(shared.entities[i]);
      }
    }
    owned.size = 0;
    if (kind.spec.mayBeOwned()) {
      findOwned(kind);
      publishOwned(kind);
    }
    // A follower's new leader can change a whole chain, even if this link of it stays in its cell.
    for (int i = 0; kind.leader != null && i < shared.size; i++) {
      followers.follow(Entity.index(shared.entities[i]), visibility.leaders[i]);
      pushFollowersOf(shared.entities[i]);
    }
  }

  private void addNewRows(BoundKind kind) {
    for (int i = 0; i < shared.size; i++) {
      if (rows.isVacant(shared.rows[i])) {
        long entity = shared.entities[i];
        // It may have been of another kind.
        remove(entity);
        rows.add(shared.rows[i], kind.shared, entity, world.networkId(entity));
      }
    }
  }

  private void noteMovers() {
    for (int i = 0; i < shared.size; i++) {
      rows.setMoving(shared.rows[i], shared.moving[i]);
      if (shared.moving[i]) {
        movers.add(shared.locations[i]);
      }
    }
  }

  private void findOwned(BoundKind kind) {
    for (int i = 0; i < shared.size; i++) {
      long entity = shared.entities[i];
      int row = rows.get(shared.rows[i], EncodedRows.OWN_ROW);
      if (visibility.owners[i]
          != (row == EncodedRows.NONE
              ? -1
              : rows.get(row, EncodedRows.CELL) - InterestCells.own(0))) {
        removeOwn(shared.rows[i]);
        pushFollowersOf(entity);
        row =
            visibility.owners[i] < 0
                ? EncodedRows.NONE
                : rows.add(rows.takeLoose(kind.own), kind.own, entity, world.networkId(entity));
        rows.set(shared.rows[i], EncodedRows.OWN_ROW, row);
      }
      if (row != EncodedRows.NONE) {
        ownedPlaces[owned.size] = i;
        owned.add(entity, shared.locations[i], row);
      }
    }
  }

  private void publishOwned(BoundKind kind) {
    if (owned.size > 0) {
      encoder.encode(owned, kind.own, tick);
    }
    for (int own = 0; own < owned.size; own++) {
      int i = ownedPlaces[own];
      boolean anew =
          cellTracker.place(
              owned, own, InterestCells.own(visibility.owners[i]), visibility.teams[i], 0, tick);
      if (kind.spec.observes()) {
        long anchor = EncodedRows.offset(owned.rows[own]) + kind.own.anchor;
        double dx = visibility.xs[i] - rows.bytes.getDouble(anchor);
        double dy = visibility.ys[i] - rows.bytes.getDouble(anchor + Double.BYTES);
        if (anew || dx * dx + dy * dy > cells.area.slack() * cells.area.slack()) {
          rows.bytes.setDouble(anchor, visibility.xs[i]);
          rows.bytes.setDouble(anchor + Double.BYTES, visibility.ys[i]);
          observersChanged[visibility.owners[i]] = true;
        }
      }
    }
  }

  /** Takes an entity that has left its home from every client, if it was replicated. */
  void remove(long entity) {
    int row = rows.of(entity);
    if (row != EncodedRows.NONE) {
      followers.follow(Entity.index(entity), Entity.NONE);
      removeOwn(row);
      cellTracker.free(row);
    }
  }

  private void removeOwn(int sharedRow) {
    int row = rows.get(sharedRow, EncodedRows.OWN_ROW);
    if (row != EncodedRows.NONE) {
      observersChanged[rows.get(row, EncodedRows.CELL) - InterestCells.own(0)] |=
          rows.shape(row).encoding.kind.observes();
      cellTracker.free(row);
    }
  }
}
