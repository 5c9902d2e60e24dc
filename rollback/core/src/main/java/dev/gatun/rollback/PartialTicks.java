package dev.gatun.rollback;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.area.AreaScan;
import dev.gatun.ecs.area.PredictedEntities;
import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.ecs.schema.Field;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.engine.StableIds;
import dev.gatun.rollback.history.HistoryView;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of an app's ticks run whole, and which only in its prediction areas.
 *
 * <pre>
 * ticks   ... whole  whole | partial  partial  partial
 *                     wholeEnd: the entities inside the areas are chosen from this state
 * </pre>
 *
 * When that border moves on, the ticks that it passes are out of date, like corrected ones.
 */
final class PartialTicks {
  final PredictionAreas areas;
  final StableIds ids;

  private final HistoryView history;
  private final EngineHistory engine;
  private final WorldView world;
  private final PredictedEntities predicted;
  private final LongUnaryOperator positionOf = this::positionOf;

  /** Null for a game that always predicts everything. */
  private final @Nullable AreaScan scan;

  private long wholeEnd;

  /** Whether a partial tick has failed since the border last moved. */
  private boolean predictsEverything;

  PartialTicks(WorldEngine world, HistoryView history, Rules rules, boolean isSelective) {
    this.history = history;
    this.world = world.view();
    engine = EngineHistory.of(history);
    ids = engine.stableIds();
    areas = new PredictionAreas(rules, this.world, isSelective);
    predicted = world.predicted();
    rules.areaRules.forEach(
        rule -> world.storage().leftOut.allow(world.storage().tables.match(rule.entities())));
    scan =
        areas.isSupported()
            ? new AreaScan(world.storage(), rules.areaRules, rules.predictionMargin)
            : null;
  }

  /** Has every tick before {@code state} run whole from now on. */
  void requireWholeUntil(long state) {
    if (state > wholeEnd) {
      wholeEnd = state;
      predictsEverything = false;
    }
  }

  /** The ticks from {@code state} on are new. */
  void discarded(long state) {
    wholeEnd = Math.min(wholeEnd, state);
  }

  void loaded(long state) {
    wholeEnd = state;
    ids.clear();
  }

  /** The first tick that must run again, or {@link Long#MAX_VALUE}. */
  long firstOutdated() {
    boolean moved = areas.update();
    long first = engine.firstPartialTick();
    return moved || first < wholeEnd ? first : Long.MAX_VALUE;
  }

  /** Precedes each attempt at a tick, in the state that it begins with. */
  void beforeTick(long tick) {
    if (scan == null) {
      return;
    }
    if (areas.isEmpty()) {
      requireWholeUntil(tick + 1);
    }
    if (tick == wholeEnd) {
      areas.used();
    }
    predicted.scan = tick == wholeEnd && !predictsEverything ? scan.around(areas.all) : null;
    predicted.isPartial = tick >= wholeEnd;
    predicted.notesIssuers = predicted.isPartial || ids.wasPartial(tick);
  }

  /**
   * Follows a tick that threw. A game may rely on what a partial tick leaves out, so if it was one,
   * all entities are predicted until the border moves. Returns the state to run again from, or -1
   * if the failure stands.
   */
  long afterFailure() {
    if (!predicted.isPartial || predictsEverything) {
      return -1;
    }
    predictsEverything = true;
    return wholeEnd;
  }

  /** Follows the capture of a tick. */
  void ran(long tick) {
    ids.ran(tick, predicted.isPartial, history.latestLog(), positionOf);
  }

  private long positionOf(long entity) {
    List<Field> axes = areas.axesOf(entity);
    long digest = 0;
    for (int i = 0; axes != null && i < axes.size(); i++) {
      digest = SplitMix.key(digest, world.bits(entity, axes.get(i)));
    }
    return digest;
  }
}
