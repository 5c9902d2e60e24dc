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
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.blend.Blend;
import dev.gatun.replication.blend.Moment;
import dev.gatun.replication.prediction.ShownEntity.Role;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.history.History;
import java.util.ArrayList;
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
  final LongUnaryOperator handles;

  /** Where the remote entities are in the next step. */
  final Moment moment = new Moment();

  private final EngineWorld engine;
  private final PredictedWorld predictedWorld;
  private final SnapshotQueue snapshotQueue;
  private final ShownEvents events;
  private final List<Component<?>> written;
  private final Blend blend;
  private final Smoothing smoothing;
  private final EntityCopier copier;
  private final ShownTransforms transforms;
  private final EntityCopies copies = new EntityCopies();
  private final double[] pose;

  // The two snapshots around the moment, and the picture's own previous state.
  private final EngineHistory.Cursor earlier;
  private final EngineHistory.Cursor later;
  private final EngineHistory.Cursor previous;

  private final Consumer<WorldEditor> paint = this::paint;
  private final Consumer<WorldEditor> barrier = this::barrier;
  private final SnapshotQueue.Visitor admitChanged = this::admitChanged;
  private final SnapshotQueue.Visitor interpolate = this::interpolate;

  private final List<ShownEntity> byIndex = new ArrayList<>();

  /** The entities that are copied in every step, because they are predicted or have an offset. */
  private final List<ShownEntity> active = new ArrayList<>(256);

  // Gathered during a step.
  private final List<ShownEntity> copied = new ArrayList<>(256);
  private final LongList maybeGone = new LongList();
  private boolean anyCameOrWent;

  private long steps;
  private boolean showsEvents;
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
    handles = copies::handleOf;
    blend = new Blend(game.prediction(), world.view().numbers());
    pose = blend.newPose();
    copier = new EntityCopier(world.view().components(), handles);
    transforms = new ShownTransforms(game, world);
    smoothing = new Smoothing(blend, game.ticks(game.prediction().smoothing()));
    earlier = EngineHistory.of(predictedWorld.history).newCursor();
    later = EngineHistory.of(predictedWorld.history).newCursor();
    previous = EngineHistory.of(history).newCursor();
  }

  private @Nullable ShownEntity find(long networkId) {
    long handle = copies.handleOf(networkId);
    return handle == Entity.NONE ? null : byIndex.get(Entity.index(handle));
  }

  /** Follows a rerun, so that the predicted entities do not jump. */
  void smoothCorrections() {
    WorldView present = predictedWorld.world.view();
    for (int i = 0; predictedWorld.world.tick() == world.tick() && i < active.size(); i++) {
      ShownEntity shown = active.get(i);
      long entity = predictedWorld.handles.applyAsLong(shown.networkId);
      if (shown.role == Role.PREDICTED && entity != Entity.NONE) {
        smoothing.correct(shown, world.view(), present, entity);
      }
    }
  }

  /** Goes on to the next state. */
  void step() {
    glideThoseThatChangeHands();

    capture(/* withEvents= */ true);
  }

  /** Starts anew at a state. No listener hears of the tick before it, so the events wait. */
  void jumpTo(long state) {
    active.forEach(Smoothing::reset);
    EngineHistory.of(history).renumber(state - 1);
    capture(/* withEvents= */ false);
    EngineHistory.of(history).renumber(state);
  }

  private void capture(boolean withEvents) {
    showsEvents = withEvents;
    engine.stepWithoutSystems(barrier);
    history.capture();
  }

  /**
   * Such an entity moves in time, by as far as the present is ahead of the moment. Spread over
   * twice that, it goes on at half its speed, or at one and a half.
   */
  private void glideThoseThatChangeHands() {
    int ticks = 2 * (int) Math.max(1, world.tick() + 1 - moment.earlier);
    for (int i = 0; i < active.size(); i++) {
      ShownEntity shown = active.get(i);
      if (shown.role != Role.REMOTE && predictedWorld.isRemote(shown.networkId)) {
        glide(shown, ticks);
      }
    }
    WorldView present = predictedWorld.world.view();
    Entities predicted = present.select(PredictedSystems.TAGGED);
    for (int i = 0; i < predicted.size(); i++) {
      ShownEntity shown = find(present.networkId(predicted.entity(i)));
      if (shown != null && shown.role != Role.PREDICTED) {
        glide(shown, ticks);
      }
    }
  }

  private void glide(ShownEntity shown, int ticks) {
    WorldView before = previous.at(Math.max(history.oldestTick(), world.tick() - 1));
    smoothing.glideFromCourse(shown, before, world.view(), ticks);
  }

  private void barrier(WorldEditor picture) {
    EntityCopies.change(picture, paint);
    transforms.update();
  }

  /** Entities come and go before any value is copied, so that a handle is alive or none. */
  private void paint(WorldEditor picture) {
    editor = picture;
    steps++;
    anyCameOrWent = false;
    WorldView present = predictedWorld.world.view();
    WorldView past = earlier.at(moment.earlier);
    admit(picture, present, past);
    if (showsEvents) {
      events.show(world.tick(), moment, engine, handles);
    }
    dismiss(picture);

    for (int i = 0; i < copied.size(); i++) {
      ShownEntity shown = copied.get(i);
      copier.copy(shown.role == Role.REMOTE ? past : present, shown.source, picture, shown.handle);
    }
    copier.copySingletons(written, present, past, picture);
    if (anyCameOrWent) {
      renewHandles(picture, past);
    }
    // Only those that the next snapshot changes are on their way somewhere.
    if (moment.share > 0) {
      snapshotQueue.peekUntil(moment.later, interpolate);
    }
    active.clear();
    for (int i = 0; i < copied.size(); i++) {
      ShownEntity shown = copied.get(i);
      if (smoothing.apply(shown, picture) || shown.role != Role.REMOTE) {
        active.add(shown);
      }
    }
  }

  private void admit(WorldEditor picture, WorldView present, WorldView past) {
    copied.clear();
    maybeGone.clear();
    Entities predicted = present.select(PredictedSystems.TAGGED);
    for (int i = 0; i < predicted.size(); i++) {
      keep(present, predicted.entity(i), Role.PREDICTED);
    }
    for (int i = 0; i < active.size(); i++) {
      readmit(active.get(i), present, past);
    }
    if (snapshotQueue.takeLostTrack()) {
      picture.forEach(Query.all(), maybeGone);
      past.forEach(Query.all(), entity -> admitRemote(past.networkId(entity), entity));
    }
    snapshotQueue.takeUntil(moment.earlier, admitChanged);
  }

  private void readmit(ShownEntity shown, WorldView present, WorldView past) {
    long sent = predictedWorld.replica.handleOf(shown.networkId);
    if (shown.role == Role.REMOTE) {
      admitRemote(shown.networkId, shown.source);
    } else if (predictedWorld.isRemote(shown.networkId) && past.isAlive(sent)) {
      keep(past, sent, Role.REMOTE);
    } else if (predictedWorld.isRemote(shown.networkId) && present.isAlive(sent)) {
      keep(present, sent, Role.COASTING);
    } else {
      maybeGone.accept(shown.handle);
    }
  }

  /** An update that the budget held back is spread over as long, where it would be a jump. */
  private void admitChanged(long networkId, long entity, int lateTicks) {
    ShownEntity shown = lateTicks > 0 ? find(networkId) : null;
    if (shown != null
        && shown.role == Role.REMOTE
        && shown.source == entity
        && shown.start == ShownEntity.Start.NONE) {
      smoothing.glideFromHere(
          shown, Objects.requireNonNull(editor), Math.min(lateTicks + 1, history.historyTicks()));
    }
    admitRemote(networkId, entity);
  }

  /** An entity that was predicted until it died is still in the past, and must not come back. */
  private void admitRemote(long networkId, long entity) {
    WorldView past = earlier.at(moment.earlier);
    ShownEntity shown = find(networkId);
    if (shown != null && shown.copiedInStep == steps) {
      return;
    }
    if (past.isAlive(entity)
        && !predictedWorld.ownsOrShares(networkId)
        && (!past.has(entity, PredictedSystems.TAG)
            || (shown != null && shown.role == Role.REMOTE))) {
      keep(past, entity, Role.REMOTE);
    } else if (shown != null) {
      maybeGone.accept(shown.handle);
    }
  }

  private void keep(WorldView from, long entity, Role role) {
    long networkId = from.networkId(entity);
    ShownEntity shown = find(networkId);
    if (shown == null) {
      long handle =
          copies.spawn(Objects.requireNonNull(editor), networkId, copier.archetypeOf(from, entity));
      shown = recordFor(handle);
      shown.networkId = networkId;
      anyCameOrWent = true;
    }
    shown.role = role;
    shown.source = entity;
    shown.copiedInStep = steps;
    copied.add(shown);
  }

  private ShownEntity recordFor(long handle) {
    int index = Entity.index(handle);
    // Many at a time, so that a warm game soon makes no more.
    for (int size = index < byIndex.size() ? 0 : Math.max(256, 2 * index);
        byIndex.size() < size; ) {
      byIndex.add(new ShownEntity(blend));
    }
    ShownEntity shown = byIndex.get(index);
    shown.handle = handle;
    Smoothing.reset(shown);
    return shown;
  }

  private void dismiss(WorldEditor picture) {
    for (int i = 0; i < maybeGone.size(); i++) {
      ShownEntity shown = byIndex.get(Entity.index(maybeGone.get(i)));
      if (shown.copiedInStep != steps) {
        copies.destroy(picture, shown.networkId);
        anyCameOrWent = true;
      }
    }
  }

  /** A handle in an entity that stays as it was may name one that has just come or gone. */
  private void renewHandles(WorldEditor picture, WorldView past) {
    for (int i = 0; i < copier.referrers.size(); i++) {
      Entities referrers = picture.select(copier.referrers.get(i));
      for (int row = 0; row < referrers.size(); row++) {
        ShownEntity shown = byIndex.get(Entity.index(referrers.entity(row)));
        if (shown.copiedInStep != steps && copies.handleOf(shown.networkId) != Entity.NONE) {
          copier.copyHandles(i, past, shown.source, picture, shown.handle);
        }
      }
    }
  }

  private void interpolate(long networkId, long entity, int lateTicks) {
    WorldView past = earlier.at(moment.earlier);
    ShownEntity shown = find(networkId);
    if (shown != null && shown.role == Role.REMOTE && shown.source == entity && lateTicks == 0) {
      long ticks = moment.later - moment.earlier;
      blend.interpolate(past, later.at(moment.later), entity, ticks, moment.share, pose);
      blend.write(Objects.requireNonNull(editor), shown.handle, pose);
    }
  }

  @Override
  public void close() {
    world.close();
  }
}
