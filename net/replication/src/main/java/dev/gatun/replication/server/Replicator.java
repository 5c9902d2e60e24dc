package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.EngineWorld;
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
import dev.gatun.rollback.Settings;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.history.HistoryView;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns each tick of a world into snapshots. The world must only step, and {@link #publish} must
 * follow each step.
 */
public final class Replicator implements AutoCloseable {
  private final HistoryView history;
  private final StateReader world;
  private final TickChanges changes;

  /** Only a game whose commands name entities pays for this. */
  private final @Nullable NetworkIdIndex byNetworkId;

  private final EncodedRows rows;
  private final InterestCells cells;
  private final ChunkKinds chunkKinds;
  private final ChangeDetector changeDetector;

  /** Only a game that has parents pays for this. */
  private final @Nullable Ancestors ancestors;

  private final CellUpdates updates;
  private final EngineWorld threads;
  private final List<BatchPublisher> publishers;
  private final IntConsumer publishPushed = this::publishPushed;
  private final EntityPlacer placer;
  private final EventEncoder eventEncoder;
  private final FanOut fanOut;
  private final RowSet pushed;
  private final ObjIntConsumer<BoundKind> addChunk = this::addChunk;
  private final IntConsumer suspect = this::suspect;

  /** The locations that only the validator pushed. */
  private final LongList suspects = new LongList();

  private final int validatedChunks;
  private final Warnings warnings;
  private long tick;
  private int nextValidated;
  private long unpushedChanges;

  /**
   * Encodes every watched entity of the history's newest state.
   *
   * @param host hears of what cannot be sent as it is
   */
  public Replicator(
      WorldView view,
      HistoryView history,
      Settings settings,
      Plan plan,
      Detection detection,
      int validatedChunks,
      Consumer<ServerEvent> host) {
    this.history = history;
    tick = history.newestTick();
    this.validatedChunks = validatedChunks;
    warnings = new Warnings(host, settings.ticksPerSecond());
    threads = EngineHistory.of(history).world();
    pushed = new RowSet(threads.threads());
    world = new StateReader(view);
    changes = EngineHistory.of(history).newTickChanges();
    byNetworkId = namesEntities(settings.commandType()) ? new NetworkIdIndex(world) : null;
    RowShape[] shapes = new RowShape[plan.encodingCount()];
    Arrays.setAll(
        shapes, i -> new RowShape(plan.encoding(i), plan.declared, settings.ticksPerSecond()));
    rows = new EncodedRows(shapes);
    cells = new InterestCells(plan.declared, settings.players());
    List<BoundKind> kinds =
        IntStream.range(1, shapes.length / 2)
            .mapToObj(i -> new BoundKind(shapes[2 * i], shapes[2 * i + 1], world, cells, detection))
            .toList();
    chunkKinds = new ChunkKinds(world, changes, plan.declared, kinds);
    changeDetector = new ChangeDetector(world, changes, chunkKinds, rows, detection, pushed);
    ancestors =
        world.knows(Parent.TYPE)
            ? new Ancestors(view, chunkKinds, EngineHistory.of(history).newTickChanges())
            : null;
    updates = new CellUpdates(rows, cells, threads);
    publishers =
        Stream.generate(() -> new StateReader(view))
            .map(reader -> new BatchPublisher(reader, chunkKinds, rows, cells, pushed, warnings))
            .limit(threads.threads())
            .toList();
    placer =
        new EntityPlacer(
            world,
            chunkKinds,
            ancestors,
            rows,
            cells,
            updates,
            publishers.getFirst(),
            settings.players(),
            tick);
    eventEncoder = new EventEncoder(plan, rows, updates, chunkKinds::isOfNoKind, warnings);
    fanOut = new FanOut(threads, () -> new SnapshotWriter(rows, cells, updates, eventEncoder));

    long networkId = NetworkId.of(NetworkId.WORLD, 0, 0);
    int singletons = rows.add(rows.takeLoose(shapes[0]), shapes[0], Entity.NONE, networkId, 0);
    rows.set(singletons, EncodedRows.CELL, InterestCells.EVERYWHERE);
    rows.set(singletons, EncodedRows.TEAM, -1);
    chunkKinds.findTables();
    rows.bytes.reserve(chunkKinds.rowBytes() * 9 / 8);
    chunkKinds.findChunks(addChunk);

    chunkKinds.forEachRow(0, Integer.MAX_VALUE, this::admit);
    encodePushed();
  }

  private void addChunk(BoundKind kind, int chunk) {
    rows.addChunk(chunk, kind.shared);
    pushed.reserve(chunk);
  }

  private void admit(int location) {
    placer.admit(location);
    pushed.add(location);
  }

  private static boolean namesEntities(CommandType<?> commands) {
    return Stream.concat(Stream.of(commands, commands.joinType()), commands.orderTypes().stream())
        .flatMap(type -> type.fields().stream())
        .anyMatch(field -> field instanceof EntityField);
  }

  /** Encodes what the latest tick changed, once for all clients. */
  public void publish() {
    tick = history.newestTick();
    TickLog log = history.latestLog();
    updates.clear();
    chunkKinds.findTables();
    chunkKinds.findChunks(addChunk);
    LongList replaced = changes.replaced();
    placer.begin(tick, replaced);
    changeDetector.find(replaced);
    for (int i = 0; i < log.size(); i++) {
      int location = world.locate(log.entity(i));
      if (chunkKinds.kind(location) != null) {
        admit(location);
      } else {
        placer.dismiss(log.entity(i));
      }
    }
    if (ancestors != null) {
      ancestors.findMoved(log, publishers.getFirst().displaced);
    }
    suspects.clear();
    if (validatedChunks > 0) {
      int end = nextValidated + validatedChunks;
      nextValidated = end < chunkKinds.forEachRow(nextValidated, end, suspect) ? end : 0;
    }
    encodePushed();
    eventEncoder.route(log.events(), tick - 1);
    updates.finish(tick);
  }

  private void encodePushed() {
    BatchPublisher first = publishers.getFirst();
    first.encode(Entity.NONE, 0, rows.withId(0), tick);
    threads.parallelFor(pushed.beginDrain(), publishPushed);
    for (int i = 1; i < publishers.size(); i++) {
      move(publishers.get(i).displaced, first.displaced);
    }
    for (int i = 0; i < suspects.size(); i++) {
      reportUnpushed(world.entityAt((int) suspects.get(i)));
    }
    placer.placeDisplaced();
    for (int i = 0; i < publishers.size(); i++) {
      move(publishers.get(i).shared, updates.shared.entries);
      move(publishers.get(i).notes, updates.notes.entries);
    }
    warnings.tellClamped(tick);
  }

  private void publishPushed(int lane) {
    publishers.get(lane).publishPushed(lane, tick);
  }

  private static void move(LongList from, LongList to) {
    to.addRange(from, 0, from.size());
    from.clear();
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
    for (int groups = rows.changedSince(row, tick - 1); groups != 0; groups &= groups - 1) {
      unpushedChanges++;
      List<Field> fields = encoding.groups[Integer.numberOfTrailingZeros(groups)].spec.fields();
      warnings.host.accept(new ServerEvent.Unpushed(tick, entity, encoding.kind.name(), fields));
    }
  }

  /** Begins to follow a client. From its first snapshot on, every tick must be given its viewer. */
  public Viewer newViewer(int player) {
    return new Viewer(player, rows, cells);
  }

  /**
   * Takes clients, numbered from 0, to the published state.
   *
   * @param prepare gives a client's viewer, with its budget set. Any thread may call it
   * @param handOver borrows a client's snapshot behind its length, or no bytes if it gets none. The
   *     calling thread calls it, in the clients' order
   */
  public void writeSnapshots(
      int clients, IntFunction<Viewer> prepare, ObjIntConsumer<NativeBytes> handOver) {
    fanOut.run(clients, tick, prepare, handOver);
  }

  /** Forgets what the tick did, so that viewers that were skipped can be taken through it again. */
  public void forgetChanges() {
    updates.clear();
    updates.finish(tick);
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
    return publishers.stream().mapToLong(publisher -> publisher.encodedEntities).sum();
  }

  public long clampedValues() {
    return warnings.clampedValues;
  }

  public long unpushedChanges() {
    return unpushedChanges;
  }

  @Override
  public void close() {
    rows.close();
    publishers.forEach(BatchPublisher::close);
    updates.close();

    fanOut.close();
  }
}
