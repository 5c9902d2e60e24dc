package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.engine.NetworkIdIndex;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.engine.TickChanges;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.Detection;
import dev.gatun.replication.plan.GroupLayout;
import dev.gatun.replication.plan.GroupSpec;
import dev.gatun.replication.plan.KindSpec;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.rollback.App;
import dev.gatun.rollback.engine.EngineHistory;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns each tick of an app into snapshots. The app must only step, and {@link #publish} must
 * follow each step.
 */
public final class Replicator implements AutoCloseable {
  /** Hears from the validator of a change that nobody pushed. */
  public interface Validation {
    void unpushed(long entity, KindSpec kind, GroupSpec group);
  }

  private final App app;
  private final StateReader world;
  private final TickChanges changes;

  /** Only a game whose commands name entities pays for this. */
  private final @Nullable NetworkIdIndex byNetworkId;

  private final EncodedRows rows;
  private final InterestCells cells;
  private final ChunkKinds chunkKinds;
  private final ChangeDetector changeDetector;
  private final Encoder encoder;
  private final Visibility visibility;
  private final CellUpdates updates;
  private final CellHistory cellHistory;
  private final Publisher publisher;
  private final EventEncoder eventEncoder;
  private final SnapshotWriter snapshotWriter;
  private final RowSet pushed = new RowSet();

  private final ObjIntConsumer<int[]> push;
  private final ObjIntConsumer<int[]> validate = this::validate;
  private final int singletons;
  private final boolean hasEvents;
  private final int validatedChunks;
  private final Validation validation;
  private int nextValidated;
  private long unpushedChanges;

  /** Encodes every watched entity of the app's current state. */
  public Replicator(
      App app, Plan plan, Detection detection, int validatedChunks, Validation validation) {
    this.app = app;
    this.validatedChunks = validatedChunks;
    this.validation = validation;
    world = new StateReader(app.view());
    changes = EngineHistory.of(app).newTickChanges();
    byNetworkId = namesEntities(app.commandType()) ? new NetworkIdIndex(world) : null;
    RowShape[] shapes = new RowShape[plan.encodingCount()];
    Arrays.setAll(shapes, i -> new RowShape(plan.encoding(i), app.ticksPerSecond()));
    rows = new EncodedRows(shapes);
    cells = new InterestCells(plan.declared, app.players(), rows);
    List<BoundKind> kinds =
        IntStream.range(1, shapes.length / 2)
            .mapToObj(
                i -> new BoundKind(plan, shapes[2 * i], shapes[2 * i + 1], world, cells, detection))
            .toList();
    chunkKinds = new ChunkKinds(world, changes, kinds, this::addChunk);
    changeDetector = new ChangeDetector(world, changes, chunkKinds, detection, pushed);
    encoder = new Encoder(world, rows);
    visibility = new Visibility(world, chunkKinds, rows, cells, app.players());
    updates = new CellUpdates(rows, cells.count);
    cellHistory = new CellHistory(cells.count, app.tick());
    publisher =
        new Publisher(
            world,
            chunkKinds,
            rows,
            cells,
            encoder,
            visibility,
            new CellTracker(rows, cells, updates, cellHistory),
            app.players());
    push = publisher::push;
    eventEncoder = new EventEncoder(plan, rows, updates, cellHistory);
    snapshotWriter = new SnapshotWriter(rows, cells, updates, cellHistory);
    hasEvents = !plan.events.isEmpty();
    singletons =
        rows.add(
            rows.takeLoose(shapes[0]), shapes[0], Entity.NONE, NetworkId.of(NetworkId.WORLD, 0, 0));

    rows.bytes.reserve(chunkKinds.rowBytes() * 9 / 8);
    chunkKinds.update();
    chunkKinds.addChunks(0, Integer.MAX_VALUE, pushed);
    encodePushed();
    publisher.publishFollowers();
  }

  private void addChunk(BoundKind kind, int chunk) {
    rows.addChunk(chunk, kind.shared);
    pushed.reserve(chunk);
    publisher.movers.reserve(chunk);
  }

  private static boolean namesEntities(CommandType<?> commands) {
    return Stream.concat(Stream.of(commands, commands.joinType()), commands.orderTypes().stream())
        .flatMap(type -> type.fields().stream())
        .anyMatch(field -> field instanceof EntityField);
  }

  /** Encodes what the latest tick changed, once for all clients. */
  public void publish() {
    TickLog log = app.history().latestLog();
    chunkKinds.update();
    LongList replaced = changes.replaced();
    publisher.followMoves(replaced);
    changeDetector.find(log, replaced);
    publisher.movers.moveTo(pushed);
    encodePushed();
    for (int i = 0; i < log.size(); i++) {
      publisher.pushFollowersOf(log.entity(i));
    }
    publisher.publishFollowers();
    if (hasEvents) {
      eventEncoder.encode(log.events(), app.tick() - 1);
    }
    for (int i = 0; i < log.size(); i++) {
      if (chunkKinds.kind(world.locate(log.entity(i))) == null) {
        publisher.remove(log.entity(i));
      }
    }
    if (validatedChunks > 0) {
      nextValidated = nextValidated < chunkKinds.filledChunks() ? nextValidated : 0;
      chunkKinds.addChunks(nextValidated, nextValidated + validatedChunks, pushed);
      nextValidated += validatedChunks;
      pushed.drain(validate);
    }
    updates.sort();
  }

  private void encodePushed() {
    updates.clear();
    cellHistory.begin(app.tick());
    publisher.begin(app.tick(), singletons);
    pushed.drain(push);
  }

  private void validate(int[] locations, int count) {
    BoundKind kind = Objects.requireNonNull(chunkKinds.kind(locations[0]));
    for (int i = 0; i < count; i++) {
      long entity = world.entityAt(locations[i]);
      if (publisher.publishOnce(entity)) {
        // The owner's encoding has every group, so it misses no change that the shared one has.
        boolean isOwned = publisher.owned.size > 0;
        GroupLayout[] all = (isOwned ? kind.own : kind.shared).encoding.groups;
        for (int groups = (isOwned ? publisher.owned : publisher.shared).changes[0];
            groups != 0;
            groups &= groups - 1) {
          unpushedChanges++;
          validation.unpushed(entity, kind.spec, all[Integer.numberOfTrailingZeros(groups)].spec);
        }
      }
    }
  }

  /** The snapshot that brings a viewer to the published state, behind its length. It is reused. */
  public NativeBytes snapshot(Viewer viewer, long receipt) {
    boolean observersChanged = viewer.player >= 0 && publisher.observersChanged[viewer.player];
    if (observersChanged) {
      publisher.observersChanged[viewer.player] = false;
    }
    return snapshotWriter.snapshot(viewer, app.tick(), receipt, observersChanged);
  }

  /** Forgets a client that has gone. */
  public void release(Viewer viewer) {
    snapshotWriter.release(viewer);
  }

  /**
   * The entity that a client's command names, or none if it is gone or out of that client's sight.
   */
  public long visibleHandle(Viewer viewer, long networkId) {
    long entity = byNetworkId == null ? Entity.NONE : byNetworkId.handleOf(networkId);
    int row = rows.of(entity);
    return row != EncodedRows.NONE && isVisible(viewer, row) ? entity : Entity.NONE;
  }

  private boolean isVisible(Viewer viewer, int row) {
    int own = rows.get(row, EncodedRows.OWN_ROW);
    return (own != EncodedRows.NONE
            && rows.get(own, EncodedRows.CELL) == InterestCells.own(viewer.player))
        || (viewer.held.contains(rows.get(row, EncodedRows.CELL))
            && (InterestCells.visibleTo(rows.get(row, EncodedRows.HIDDEN_FROM)) & viewer.teamBit)
                != 0);
  }

  /** Whether a player owns any replicated entity. */
  public boolean ownsAny(int player) {
    return cells.firstRow(InterestCells.own(player)) != EncodedRows.NONE;
  }

  public long encodedEntities() {
    return publisher.encodedEntities;
  }

  public long clampedValues() {
    return encoder.clampedValues() + visibility.coordinatesOutside;
  }

  public long unpushedChanges() {
    return unpushedChanges;
  }

  @Override
  public void close() {
    rows.close();
    encoder.close();
    updates.close();
    cellHistory.close();
    eventEncoder.close();
    snapshotWriter.close();
  }
}
