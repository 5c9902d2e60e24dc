package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.engine.NetworkIdIndex;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.engine.TickChanges;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.Detection;
import dev.gatun.replication.ServerEvent;
import dev.gatun.replication.plan.KindEncoding;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.wire.NativeBytes;
import dev.gatun.rollback.App;
import dev.gatun.rollback.engine.EngineHistory;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns each tick of an app into snapshots. The app must only step, and {@link #publish} must
 * follow each step.
 */
public final class Replicator implements AutoCloseable {
  private final App app;
  private final StateReader world;
  private final TickChanges changes;

  /** Only a game whose commands name entities pays for this. */
  private final @Nullable NetworkIdIndex byNetworkId;

  private final EncodedRows rows;
  private final InterestCells cells;
  private final ChunkKinds chunkKinds;
  private final ChangeDetector changeDetector;
  private final CellUpdates updates;
  private final BatchPublisher publisher;
  private final Placement placement;
  private final EventEncoder eventEncoder;
  private final SnapshotWriter snapshotWriter;
  private final RowSet pushed = new RowSet();
  private final ObjIntConsumer<BoundKind> addChunk = this::addChunk;
  private final IntConsumer suspect = this::suspect;

  /** The locations that only the validator pushed. */
  private final LongList suspects = new LongList();

  private final int validatedChunks;
  private final Consumer<ServerEvent> warnings;
  private int nextValidated;
  private long unpushedChanges;

  /** Encodes every watched entity of the app's current state. */
  public Replicator(
      App app,
      Plan plan,
      Detection detection,
      int validatedChunks,
      Consumer<ServerEvent> warnings) {
    this.app = app;
    this.validatedChunks = validatedChunks;
    this.warnings = warnings;
    world = new StateReader(app.view());
    changes = EngineHistory.of(app).newTickChanges();
    byNetworkId = namesEntities(app.commandType()) ? new NetworkIdIndex(world) : null;
    RowShape[] shapes = new RowShape[plan.encodingCount()];
    Arrays.setAll(shapes, i -> new RowShape(plan.encoding(i), app.ticksPerSecond()));
    rows = new EncodedRows(shapes);
    cells = new InterestCells(plan.declared, app.players());
    List<BoundKind> kinds =
        IntStream.range(1, shapes.length / 2)
            .mapToObj(i -> new BoundKind(shapes[2 * i], shapes[2 * i + 1], world, cells, detection))
            .toList();
    chunkKinds = new ChunkKinds(world, changes, plan.declared, kinds);
    changeDetector = new ChangeDetector(world, changes, chunkKinds, rows, detection, pushed);
    updates = new CellUpdates(rows, cells.count);
    publisher = new BatchPublisher(world, chunkKinds, rows, cells, updates, pushed);
    placement = new Placement(world, chunkKinds, rows, cells, updates, publisher, app.players());
    eventEncoder = new EventEncoder(plan, rows, updates);
    snapshotWriter = new SnapshotWriter(rows, cells, updates, eventEncoder);

    long networkId = NetworkId.of(NetworkId.WORLD, 0, 0);
    int singletons = rows.add(rows.takeLoose(shapes[0]), shapes[0], Entity.NONE, networkId, 0);
    rows.set(singletons, EncodedRows.CELL, InterestCells.EVERYWHERE);
    rows.set(singletons, EncodedRows.TEAM, -1);
    chunkKinds.findTables();
    rows.bytes.reserve(chunkKinds.rowBytes() * 9 / 8);
    chunkKinds.findChunks(addChunk);
    placement.begin(app.tick(), new LongList());
    chunkKinds.forEachRow(0, Integer.MAX_VALUE, this::admit);
    encodePushed();
  }

  private void addChunk(BoundKind kind, int chunk) {
    rows.addChunk(chunk, kind.shared);
    pushed.reserve(chunk);
  }

  private void admit(int location) {
    placement.admit(location);
    pushed.add(location);
  }

  private static boolean namesEntities(CommandType<?> commands) {
    return Stream.concat(Stream.of(commands, commands.joinType()), commands.orderTypes().stream())
        .flatMap(type -> type.fields().stream())
        .anyMatch(field -> field instanceof EntityField);
  }

  /** Encodes what the latest tick changed, once for all clients. */
  public void publish() {
    TickLog log = app.history().latestLog();
    updates.shared.entries.clear();
    updates.notes.entries.clear();
    chunkKinds.findTables();
    chunkKinds.findChunks(addChunk);
    LongList replaced = changes.replaced();
    placement.begin(app.tick(), replaced);
    changeDetector.find(replaced);
    for (int i = 0; i < log.size(); i++) {
      int location = world.locate(log.entity(i));
      if (chunkKinds.kind(location) != null) {
        admit(location);
      } else {
        placement.dismiss(log.entity(i));
      }
    }
    suspects.clear();
    if (validatedChunks > 0) {
      int end = nextValidated + validatedChunks;
      nextValidated = end < chunkKinds.forEachRow(nextValidated, end, suspect) ? end : 0;
    }
    encodePushed();
    eventEncoder.route(log.events());
    updates.finish(app.tick());
  }

  private void encodePushed() {
    publisher.publishPushed(app.tick());
    publisher.encode(Entity.NONE, 0, rows.withId(0));
    for (int i = 0; i < suspects.size(); i++) {
      reportUnpushed(world.entityAt((int) suspects.get(i)));
    }
    placement.placeDisplaced();
  }

  private void suspect(int location) {
    if (!pushed.contains(location)) {
      pushed.add(location);
      suspects.accept(location);
    }
  }

  private void reportUnpushed(long entity) {
    // The owner's encoding has every group, so it misses no change that the shared one has.
    int own = rows.ownCopy(rows.of(entity));
    int row = own != EncodedRows.NONE ? own : rows.of(entity);
    KindEncoding encoding = rows.shape(row).encoding;
    for (int groups = rows.changedSince(row, app.tick() - 1); groups != 0; groups &= groups - 1) {
      unpushedChanges++;
      List<Field> fields = encoding.groups[Integer.numberOfTrailingZeros(groups)].spec.fields();
      warnings.accept(new ServerEvent.Unpushed(app.tick(), entity, encoding.kind.name(), fields));
    }
  }

  /**
   * Begins to follow a client. Each tick must then give it a {@link #snapshot} or {@link #skip} it.
   */
  public Viewer newViewer(int player) {
    return new Viewer(player, rows);
  }

  /** The snapshot that brings a viewer to the published state, behind its length. It is reused. */
  public NativeBytes snapshot(Viewer viewer, long receipt) {
    return follow(viewer, receipt, true);
  }

  /** Keeps what the published tick means to a viewer for its next snapshot. */
  public void skip(Viewer viewer) {
    follow(viewer, 0, false);
  }

  private NativeBytes follow(Viewer viewer, long receipt, boolean sends) {
    viewer.settingsChanged |= viewer.player >= 0 && placement.observersChanged.get(viewer.player);
    return snapshotWriter.follow(viewer, app.tick(), receipt, sends);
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
    return viewer.knows(entity) ? entity : Entity.NONE;
  }

  /** Whether a player owns any replicated entity. */
  public boolean ownsAny(int player) {
    return cells.members.first(InterestCells.own(player)) != 0;
  }

  public long encodedEntities() {
    return publisher.encodedEntities;
  }

  public long clampedValues() {
    return publisher.encoder.clampedValues() + publisher.coordinatesOutside;
  }

  public long unpushedChanges() {
    return unpushedChanges;
  }

  @Override
  public void close() {
    rows.close();
    publisher.close();
    updates.close();

    snapshotWriter.close();
  }
}
