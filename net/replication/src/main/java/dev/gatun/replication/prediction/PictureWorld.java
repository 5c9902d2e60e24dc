package dev.gatun.replication.prediction;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.EngineWorld;
import dev.gatun.ecs.engine.EntityCopies;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.blend.Blend;
import dev.gatun.replication.blend.Moment;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.history.History;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The world that a client shows: the predicted entities as they are now, smoothed, among the remote
 * ones as they were a little while ago. It has no systems, and never goes back.
 */
final class PictureWorld implements AutoCloseable {
  final World world;
  final History history;
  final Smoothing smoothing;
  final LongUnaryOperator handles = this::handleOf;

  private final EngineWorld engine;
  private final PredictedWorld predictedWorld;
  private final SnapshotQueue snapshotQueue;
  private final ShownEvents events;
  private final List<Component<?>> written;
  private final Blend blend;
  private final EntityCopier copier;
  private final EngineHistory.Cursor earlier;
  private final EngineHistory.Cursor later;
  private final EntityCopies copies = new EntityCopies();
  private final Consumer<WorldEditor> paint = this::paint;
  private final Consumer<WorldEditor> barrier = this::barrier;
  private final SnapshotQueue.Visitor admitRemote = this::admitRemote;
  private final SnapshotQueue.Visitor interpolate = this::interpolate;

  /** Where the remote entities are in the next step. */
  final Moment moment = new Moment();

  // Entities of the picture, gathered during a tick.
  private final LongList predicted = new LongList();
  private final LongList remote = new LongList();

  private final LongList maybeGone = new LongList();

  // By index in the picture: the entity that it copies, and the last pass that found it.
  private long[] sources = new long[256];
  private long[] foundInPass = new long[256];
  private long pass;
  private boolean anyRevived;
  private @Nullable WorldEditor editor;

  PictureWorld(
      ClientGame game,
      PredictedWorld predictedWorld,
      SnapshotQueue snapshotQueue,
      ShownEvents events) {
    this.predictedWorld = predictedWorld;
    this.snapshotQueue = snapshotQueue;
    this.events = events;
    written = game.written();
    world = game.world().build();
    engine = new EngineWorld(world);
    history = History.of(world, game.historyTicks());
    blend = new Blend(game.prediction(), world.view().numbers());
    copier = new EntityCopier(world.view().components(), handles);
    smoothing = new Smoothing(blend, game.ticks(game.prediction().smoothing()), handles);
    earlier = EngineHistory.of(predictedWorld.history).newCursor();
    later = EngineHistory.of(predictedWorld.history).newCursor();
  }

  long handleOf(long networkId) {
    return copies.handleOf(networkId);
  }

  /** Goes on to the next state. */
  void step() {
    engine.stepWithoutSystems(barrier);
    history.capture();
  }

  private void barrier(WorldEditor picture) {
    EntityCopies.change(picture, paint);
  }

  private void paint(WorldEditor picture) {
    editor = picture;
    pass++;
    anyRevived = false;

    WorldView present = predictedWorld.world.view();
    WorldView past = earlier.at(moment.earlier);
    admit(picture, present, past);
    for (int i = 0; i < predicted.size(); i++) {
      copier.copy(present, sourceOf(predicted.get(i)), picture, predicted.get(i));
      smoothing.apply(picture, predicted.get(i));
    }
    for (int i = 0; i < remote.size(); i++) {
      copier.copy(past, sourceOf(remote.get(i)), picture, remote.get(i));
    }
    // Only those that the next snapshot changes are on their way somewhere.
    snapshotQueue.peekUntil(moment.later, interpolate);
    copier.copySingletons(written, present, past, picture);
    events.show(world.tick(), moment, engine, handles);
    dismiss(picture);
  }

  /** Spawns come before any value, so that a handle finds its entity. */
  private void admit(WorldEditor picture, WorldView present, WorldView past) {
    maybeGone.clear();
    maybeGone.addRange(predicted, 0, predicted.size());
    predicted.clear();
    remote.clear();
    Entities tagged = present.select(PredictedSystems.TAGGED);
    for (int i = 0; i < tagged.size(); i++) {
      predicted.accept(keep(present, tagged.entity(i)));
    }
    if (snapshotQueue.takeLostTrack()) {
      picture.forEach(Query.all(), maybeGone);
      past.forEach(Query.all(), entity -> admitRemote(past.networkId(entity), entity));
    }
    snapshotQueue.takeUntil(moment.earlier, admitRemote);
    // A correction that brings a predicted entity back gives it a new handle, unknown to the
    // mirror.
    for (int i = 0; anyRevived && i < copier.referrers.size(); i++) {
      Entities referrers = picture.select(copier.referrers.get(i));
      for (int row = 0; row < referrers.size(); row++) {
        long shown = referrers.entity(row);
        long source = sourceOf(shown);
        if (past.isAlive(source) && past.networkId(source) == picture.networkId(shown)) {
          admitRemote(picture.networkId(shown), source);
        }
      }
    }
  }

  private void admitRemote(long networkId, long entity) {
    WorldView past = earlier.at(moment.earlier);
    long shown = handleOf(networkId);
    if (shown != Entity.NONE && foundInPass[Entity.index(shown)] == pass) {
      return;
    }
    if (past.isAlive(entity) && !past.has(entity, PredictedSystems.TAG)) {
      remote.accept(keep(past, entity));
    } else if (shown != Entity.NONE) {
      maybeGone.accept(shown);
    }
  }

  private long keep(WorldView from, long entity) {
    long networkId = from.networkId(entity);
    long shown = handleOf(networkId);
    if (shown == Entity.NONE) {
      shown =
          copies.spawn(Objects.requireNonNull(editor), networkId, copier.archetypeOf(from, entity));

      smoothing.reset(shown);
      anyRevived |=
          earlier.at(moment.earlier).isAlive(entity) && from.has(entity, PredictedSystems.TAG);
      if (Entity.index(shown) >= sources.length) {
        sources = Arrays.copyOf(sources, 2 * Entity.index(shown));
        foundInPass = Arrays.copyOf(foundInPass, sources.length);
      }
    }
    sources[Entity.index(shown)] = entity;
    foundInPass[Entity.index(shown)] = pass;
    return shown;
  }

  private long sourceOf(long shown) {
    return sources[Entity.index(shown)];
  }

  private void interpolate(long networkId, long entity) {
    WorldEditor picture = Objects.requireNonNull(editor);
    WorldView past = earlier.at(moment.earlier);
    long shown = handleOf(networkId);
    if (shown == Entity.NONE
        || sourceOf(shown) != entity
        || !past.isAlive(entity)
        || past.has(entity, PredictedSystems.TAG)
        || predictedWorld.isPredicted(networkId)) {
      return;
    }
    for (int f = 0; f < blend.fields.size(); f++) {
      Field field = blend.fields.get(f);
      if (Blend.has(past, entity, field) && Blend.has(picture, shown, field)) {
        picture.setBits(
            shown, field, blend.bits(past, later.at(moment.later), moment, entity, field));
      }
    }
  }

  private void dismiss(WorldEditor picture) {
    for (int i = 0; i < maybeGone.size(); i++) {
      long shown = maybeGone.get(i);
      long networkId = picture.networkId(shown);
      if (foundInPass[Entity.index(shown)] != pass && !awaitsRemoteValues(shown, networkId)) {
        copies.destroy(picture, networkId);
      }
    }
  }

  /** An entity that has just changed hands stands still until the delay has caught up with it. */
  private boolean awaitsRemoteValues(long shown, long networkId) {
    long sent = predictedWorld.replica.handleOf(networkId);
    return sent == sourceOf(shown) && !predictedWorld.isPredicted(networkId);
  }

  @Override
  public void close() {
    world.close();
  }
}
