package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.plan.KindEncoding;
import dev.gatun.replication.plan.KindSpec;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives entities their rows, and works out who may see each: its cell, owner and team, and whom it
 * is hidden from.
 */
final class EntityPlacer {
  /** The most leaders above a follower, including the one that has a place of its own. */
  private static final int MAX_CHAIN = 64;

  private final StateReader world;
  private final ChunkKinds chunkKinds;
  private final @Nullable Ancestors ancestors;
  private final EncodedRows rows;
  private final InterestCells cells;
  private final CellUpdates updates;
  private final BatchPublisher publisher;

  /** By entity index: for each leader, one more than each follower's. */
  private final IntLists followers = new IntLists();

  /** The ids of rows that nobody may hold any more. The tick's events still need them. */
  private final LongList departed = new LongList(2048);

  private final int players;
  private final long firstTick;
  private long tick;

  EntityPlacer(
      StateReader world,
      ChunkKinds chunkKinds,
      @Nullable Ancestors ancestors,
      EncodedRows rows,
      InterestCells cells,
      CellUpdates updates,
      BatchPublisher publisher,
      int players,
      long firstTick) {
    this.firstTick = firstTick;
    tick = firstTick;
    this.players = players;
    this.world = world;
    this.chunkKinds = chunkKinds;
    this.ancestors = ancestors;
    this.rows = rows;
    this.cells = cells;
    this.updates = updates;
    this.publisher = publisher;
  }

  /** Begins a tick, in which the barrier emptied these locations or gave them to other entities. */
  void begin(long tick, LongList replaced) {
    this.tick = tick;
    for (int i = 0; i < departed.size(); i++) {
      rows.remove(rows.withId((int) departed.get(i)));
    }
    departed.clear();
    for (int i = 0; i < replaced.size(); i++) {
      int location = (int) replaced.get(i);
      rows.vacate(location, kindAt(location).shared);
    }
    for (int i = 0; i < replaced.size(); i++) {
      int location = (int) replaced.get(i);
      rows.bringHome(rows.of(world.entityAt(location)), location, kindAt(location).shared);
    }
  }

  private BoundKind kindAt(int location) {
    return Objects.requireNonNull(chunkKinds.kind(location));
  }

  /** Gives the entity at a watched location a row, unless it has one there. */
  void admit(int location) {
    RowShape shape = kindAt(location).shared;
    int home = rows.home(location, shape);
    if (rows.isVacant(home)) {
      long entity = world.entityAt(location);
      // It may have been of another kind.
      remove(rows.of(entity));
      rows.add(home, shape, entity, world.networkId(entity), tick);
      publisher.displaced.accept(entity);
    } else if (kindAt(location).mayFollowParent
        && followers.isListed(Entity.index(rows.entity(home)) + 1)) {
      // It may have moved here by losing its parent component.
      publisher.displaced.accept(rows.entity(home));
    }
  }

  private void remove(int row) {
    if (row != EncodedRows.NONE) {
      leaveCell(row);
      rows.remove(row);
    }
  }

  /** Takes an entity that is dead, or of no watched kind, from every client. */
  void dismiss(long entity) {
    int row = rows.of(entity);
    if (row != EncodedRows.NONE) {
      followers.move(Entity.index(entity) + 1, -1);
      depart(rows.ownCopy(row));
      depart(row);
    }
    queueFollowers(entity);
  }

  private void depart(int row) {
    if (row != EncodedRows.NONE && !rows.hasDeparted(row)) {
      leaveCell(row);
      rows.set(row, EncodedRows.STATE, EncodedRows.DEPARTED);
      rows.set(row, EncodedRows.UNSHARED, (int) tick);
      departed.accept(rows.get(row, EncodedRows.ID));
    }
  }

  private void leaveCell(int row) {
    note(row);
    cells.members.move(rows.get(row, EncodedRows.ID), InterestCells.NONE);
  }

  /** Has the clients that watch a row's cell look at the row again. */
  private void note(int row) {
    int cell = rows.get(row, EncodedRows.CELL);
    if (cells.watcherCount(cell) > 0) {
      updates.notes.add(cell, rows.get(row, EncodedRows.ID));
    }
    noteObserver(row);
  }

  private void noteObserver(int row) {
    int cell = rows.get(row, EncodedRows.CELL);
    KindEncoding encoding = rows.shape(row).encoding;
    if (encoding.isOwn && encoding.kind.observes() && cell != InterestCells.NONE) {
      updates.observersChanged.set(cell - InterestCells.own(0));
    }
  }

  private void queueFollowers(long entity) {
    for (int each = followers.first(Entity.index(entity)); each != 0; each = followers.next(each)) {
      publisher.displaced.accept(rows.entity(rows.withId(2 * each)));
    }
  }

  /** Places the displaced entities, and their followers. */
  void placeDisplaced() {
    for (int i = 0; i < publisher.displaced.size(); i++) {
      long entity = publisher.displaced.get(i);
      int row = rows.of(entity);
      if (rows.tick(row, EncodedRows.PLACED) != tick && !rows.hasDeparted(row)) {
        rows.set(row, EncodedRows.PLACED, (int) tick);
        place(entity, row);
        queueFollowers(entity);
      }
    }
    publisher.displaced.clear();
  }

  private void place(long entity, int row) {
    int location = world.locate(entity);
    BoundKind kind = kindAt(location);
    long leader = leader(entity, kind);
    followers.move(Entity.index(entity) + 1, world.locate(leader) == 0 ? -1 : Entity.index(leader));
    int team = rows.get(row, EncodedRows.TEAM);
    int hiddenFrom = rows.get(row, EncodedRows.HIDDEN_FROM);

    moveTo(row, inherit(row, entity, 0));
    if (hiddenFrom != rows.get(row, EncodedRows.HIDDEN_FROM)) {
      updates.hidingChanged.add(rows.get(row, EncodedRows.ID));
    }
    if (team != rows.get(row, EncodedRows.TEAM)
        || hiddenFrom != rows.get(row, EncodedRows.HIDDEN_FROM)
        || cells.isOutside(rows.get(row, EncodedRows.CELL))) {
      note(row);
    }
    placeOwnCopy(entity, location, row, kind.own);
  }

  /** The entity that another follows, or else its nearest ancestor that replicates, or none. */
  private long leader(long entity, BoundKind kind) {
    return ancestors != null && kind.mayFollowParent
        ? ancestors.nearestReplicated(entity)
        : read(entity, kind.leader, Entity.NONE);
  }

  /**
   * Gives a row the owner, team and hiding of an entity, and those of its leaders where it has none
   * of its own. Returns the cell of the last leader. A parent gives only its hiding and its cell,
   * and not even the cell to an observer, or to a kind that is everywhere.
   */
  private int inherit(int row, long entity, int depth) {
    BoundKind kind = depth > MAX_CHAIN ? null : chunkKinds.kind(world.locate(entity));
    int cell = kind == null ? InterestCells.NONE : kind.firstCell;
    long leader = kind == null ? Entity.NONE : leader(entity, kind);
    boolean isLed = kind != null && takesCell(kind, leader);
    if (isLed) {
      cell = inherit(row, leader, depth + 1);
    } else {
      rows.set(row, EncodedRows.HIDDEN_FROM, hiding(leader, depth + 1));
    }
    if (kind == null || kind.leader == null) {
      rows.set(row, EncodedRows.OWNER, -1);
      rows.set(row, EncodedRows.TEAM, -1);
    }
    if (kind == null) {
      return cell;
    }
    override(row, EncodedRows.OWNER, entity, kind.spec.owner());
    override(row, EncodedRows.TEAM, entity, kind.spec.team());
    int hiddenFrom = (int) read(entity, kind.spec.hiddenFrom(), 0);
    rows.set(row, EncodedRows.HIDDEN_FROM, hiddenFrom | rows.get(row, EncodedRows.HIDDEN_FROM));
    if (isLed || kind.x == null || kind.y == null) {
      return cell;
    }
    double x = kind.x.toDouble(read(entity, kind.x.field, 0));
    double y = kind.y.toDouble(read(entity, kind.y.field, 0));
    int root = rows.of(entity);
    cell = cells.cellAt(cell, x, y, rows.get(root, EncodedRows.CELL));
    // An anchor counts only for an observer and outside the area, and is kept up only there.
    if (rows.hasStrayed(root, x, y, cells.area.slack())
        || (!kind.spec.observes() && cell != rows.get(root, EncodedRows.CELL))) {
      rows.setAnchor(root, x, y);
    }
    rows.setAnchor(row, rows.anchor(root, 0), rows.anchor(root, 1));
    return cell;
  }

  private boolean takesCell(BoundKind kind, long leader) {
    return kind.leader != null
        || (kind.x != null
            && !kind.spec.observes()
            && chunkKinds.kind(world.locate(leader)) != null);
  }

  /**
   * The teams that an entity or any of its leaders is hidden from. That is all of them if only an
   * owner sees one of those, and past the limit.
   */
  private int hiding(long entity, int depth) {
    BoundKind kind = chunkKinds.kind(world.locate(entity));
    if (kind == null || depth > MAX_CHAIN) {
      return kind == null ? 0 : -1;
    }
    long leader = leader(entity, kind);
    if (kind.spec.place() instanceof KindSpec.Place.Private
        || (kind.leader != null && chunkKinds.kind(world.locate(leader)) == null)) {
      return -1;
    }
    return (int) read(entity, kind.spec.hiddenFrom(), 0) | hiding(leader, depth + 1);
  }

  private void override(int row, int place, long entity, @Nullable Field field) {
    rows.set(row, place, (int) read(entity, field, rows.get(row, place)));
  }

  private long read(long entity, @Nullable Field field, long otherwise) {
    return field == null ? otherwise : world.bits(entity, world.locate(entity), field);
  }

  private void moveTo(int row, int cell) {
    if (cell != rows.get(row, EncodedRows.CELL)) {
      note(row);
      rows.set(row, EncodedRows.CELL, cell);
      rows.set(row, EncodedRows.UNSHARED, (int) tick);
      cells.members.move(rows.get(row, EncodedRows.ID), cell);
      note(row);
    }
  }

  private void placeOwnCopy(long entity, int location, int row, RowShape shape) {
    int owner = rows.get(row, EncodedRows.OWNER);
    int own = rows.ownCopy(row);
    if (owner < 0 || owner >= players) {
      remove(own);
      return;
    }
    boolean isKept = rows.get(own, EncodedRows.CELL) == InterestCells.own(owner);
    // Of a resumed state, all that is known is that no entity was owned before it was spawned.
    long given =
        tick == firstTick ? Math.min(tick, NetworkId.tick(world.networkId(entity)) + 1) : tick;
    int since = isKept ? rows.get(own, EncodedRows.OWNED_SINCE) : (int) given;
    if (own == EncodedRows.NONE || !rows.shape(own).equals(shape)) {
      remove(own);
      own = rows.add(rows.takeLoose(shape), shape, entity, world.networkId(entity), tick);
      publisher.encode(entity, location, own, tick);
    }
    rows.set(own, EncodedRows.OWNED_SINCE, since);
    moveTo(own, InterestCells.own(owner));
    noteObserver(own);
  }
}
