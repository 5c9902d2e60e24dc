package dev.gatun.replication.prediction;

import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.engine.EngineWorld;
import dev.gatun.replication.blend.Moment;
import dev.gatun.replication.client.Mirror;
import dev.gatun.replication.client.PortableEvent;
import dev.gatun.rollback.engine.StableIds;
import dev.gatun.rollback.engine.TickListeners;
import dev.gatun.rollback.event.Events;
import dev.gatun.rollback.event.VisualEvent;
import dev.gatun.rollback.reconcile.EventReconciler;
import dev.gatun.rollback.reconcile.OpenEvent;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides when the picture shows each event. One that was predicted is shown at once, and the
 * reconciler keeps a rerun or the server's copy from showing it again. The server's other events
 * wait for the moment that the picture has reached, unless they concern a predicted entity.
 */
final class ShownEvents {
  /** The most predicted events that wait for the server's verdict. */
  static final int MAX_OPEN = 1 << 16;

  /** The most events from the server that wait for the picture. Past it the client leaves. */
  static final int MAX_WAITING = 1 << 20;

  private final TickListeners listeners;
  private final EventReconciler reconciler;
  private final Predicate<OpenEvent> isReplicated;

  /** How far a rerun or the server may move an event, for it to be the same one. */
  private final int windowTicks;

  /** How late the server still takes an input. */
  private final int lateTicks;

  /** The predicted events that have been shown and have no verdict yet, the oldest first. */
  private final ArrayDeque<OpenEvent> open = new ArrayDeque<>(1024);

  private final ArrayDeque<PortableEvent> urgent = new ArrayDeque<>(256);
  private final ArrayDeque<PortableEvent> delayed = new ArrayDeque<>(256);
  private final ArrayDeque<PortableEvent> spare = new ArrayDeque<>(256);
  private final PortableEvent scratch = new PortableEvent();

  // Of the picture's latest tick.
  private long shownTick;
  private @Nullable EngineWorld picture;
  private LongUnaryOperator handles = LongUnaryOperator.identity();

  ShownEvents(ClientGame game, TickListeners listeners) {
    this.listeners = listeners;
    isReplicated = event -> game.plan().sendsEvent(event.type());
    lateTicks = game.windowTicks();
    windowTicks = Math.max(Events.DEFAULT_WINDOW_TICKS, game.windowTicks() / 10);
    reconciler =
        new EventReconciler(
            windowTicks, MAX_OPEN, game.plan().numbers, new StableIds(0), this::changePhase);
  }

  /** A predicted tick emitted this, for the first time or again. */
  void predicted(long tick, TickLog.Emitted emitted, int index, LongUnaryOperator networkIds) {
    scratch.copy(tick, emitted, index);
    scratch.mapFields(networkIds);
    reconciler.add(tick, scratch, OpenEvent.UNTOLD);
  }

  /** Precedes new snapshots. A replicated event now stands only if they or the rerun have it. */
  void beforeSnapshots() {
    reconciler.supersedeIf(isReplicated);
  }

  /**
   * Takes a snapshot's events. The inputs from {@code firstInput} up to {@code endInput} reached
   * the server only for its last tick.
   */
  void received(Mirror mirror, long firstInput, long endInput, PredictedWorld predictedWorld) {
    long lastTick = mirror.tick() - 1;
    int next = 0;
    for (; next < mirror.eventCount() && mirror.event(next).tick < lastTick; next++) {
      received(mirror.event(next), predictedWorld);
    }
    reconciler.postpone(firstInput, endInput, lastTick);
    for (; next < mirror.eventCount(); next++) {
      received(mirror.event(next), predictedWorld);
    }
  }

  private void received(PortableEvent sent, PredictedWorld predictedWorld) {
    if (reconciler.confirmAs(sent.tick, sent, 0)) {
      return;
    }
    for (int more = spare.isEmpty() ? 64 : 0; more > 0; more--) {
      spare.add(new PortableEvent());
    }
    spare.getLast().copy(sent.tick, sent, 0);
    boolean isUrgent =
        predictedWorld.isPredicted(sent.sourceId) || predictedWorld.isPredicted(sent.targetId);
    (isUrgent ? urgent : delayed).add(spare.removeLast());
  }

  /**
   * Closes what the snapshots up to this state have settled. A rerun of the rest follows.
   *
   * @param receivedEnd the first tick whose input the server lacks, and may yet take late
   */
  void beforeRerun(long snapshotTick, long receivedEnd) {
    reconciler.supersede(snapshotTick);
    // The server says nothing of an event that is not replicated, so its last prediction decides.
    reconciler.confirmTold(snapshotTick - 1);
    long settled = snapshotTick - windowTicks - 1;
    reconciler.cancelUntil(Math.clamp(receivedEnd - 1, settled - lateTicks, settled));
  }

  /** Emits what is due in a tick of the picture. */
  void show(long tick, Moment moment, EngineWorld picture, LongUnaryOperator handles) {
    this.shownTick = tick;
    this.picture = picture;
    this.handles = handles;
    while (!delayed.isEmpty() && delayed.getFirst().tick < moment.earlier) {
      show(delayed.removeFirst(), picture);
    }
    while (!urgent.isEmpty()) {
      show(urgent.removeFirst(), picture);
    }
    reconciler.predict();
  }

  private void show(PortableEvent event, EngineWorld picture) {
    event.resolve(handles);
    picture.emit(event, 0);
    spare.add(event);
  }

  private void changePhase(OpenEvent event) {
    scratch.copy(event);
    scratch.resolve(handles);
    if (event.phase() == VisualEvent.Phase.PREDICTED) {
      event.shownTick = shownTick;
      open.add(event);
      Objects.requireNonNull(picture).emit(scratch, 0);
    } else if (open.remove(event)) {
      listeners.judged(event.shownTick, scratch, event.phase() == VisualEvent.Phase.CONFIRMED);
    }
  }

  /** The first tick of the picture with an event that may yet be taken back, up to {@code most}. */
  long firstOpenTick(long most) {
    return open.isEmpty() ? most : Math.min(most, open.getFirst().shownTick);
  }

  /** Takes back the predicted events. Any copies that the server then sends are news. */
  void cancelPredictions() {
    reconciler.finish(0);
  }

  int waiting() {
    return urgent.size() + delayed.size();
  }

  long dropped() {
    return reconciler.dropped();
  }
}
