package dev.gatun.frame.extract;

import dev.gatun.ecs.engine.Views;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.engine.StableIds;
import java.util.ArrayList;
import java.util.List;

/**
 * The two times of a picture with prediction areas. Predicted entities are drawn at the frame's own
 * time. Those outside are drawn at an earlier one, which flows evenly behind the latest whole state
 * although that advances in bursts. All frame bodies of a simulation share this, and so agree.
 */
final class AreaPicture {
  /** How much faster than the frame's the outside time runs, and again for each tick of slack. */
  private static final double CATCH_UP = 0.02;

  /** A painter may use a new placement in every call. Beyond this many, it replaces the last. */
  private static final int MAX_PLACEMENTS = 256;

  final StableIds ids;
  final DrawnTime outside = new DrawnTime();
  final List<Crossings> byPlacement = new ArrayList<>();

  /** Whether any entity may be drawn at another time or place than without areas. */
  boolean isActive;

  /** Whether the current state says which rows are left out. If not, each keeps its side. */
  boolean isPartial;

  /** Rises whenever the time or the world has changed. */
  long version;

  // In ticks: the two times, and what they were before they last moved.
  double insideTime;
  double outsideTime;
  double lastInsideTime;
  double lastOutsideTime;

  long tick = Long.MAX_VALUE;
  long oldestTick;
  long latestWholeTick;

  /** The most ticks that a crossing has taken to fade, since the areas became active. */
  double longestFade;

  private final EngineHistory history;
  private long revision;
  private double fadesEnd;

  AreaPicture(EngineHistory history) {
    this.history = history;
    ids = history.stableIds();
  }

  void update(BlendedStates states, long oldest) {
    double time = states.ticks();
    oldestTick = oldest;
    isPartial = history.firstPartialTick() < states.tick();
    latestWholeTick = Math.min(history.firstPartialTick(), states.tick());
    if (states.tick() < tick) {
      restart(time);
    } else if (time > insideTime) {
      advanceTo(time);
    }
    tick = states.tick();
    isActive = isPartial || outsideTime < insideTime || insideTime < fadesEnd;
    if (!isActive) {
      byPlacement.clear();
      longestFade = 0;
      return;
    }
    version += revision != Views.revision(states.world) ? 1 : 0;
    revision = Views.revision(states.world);
    outside.setTime(outsideTime, oldest, latestWholeTick);
  }

  private void restart(double time) {
    byPlacement.clear();
    fadesEnd = 0;
    insideTime = time;
    outsideTime = Math.min(time, (double) latestWholeTick);
    // No frame came before, so nothing has crossed.
    lastInsideTime = outsideTime;
    lastOutsideTime = outsideTime;
  }

  /** The outside time never goes back. Where it meets the latest whole state, it waits. */
  private void advanceTo(double time) {
    version++;
    lastInsideTime = insideTime;
    lastOutsideTime = outsideTime;
    double limit = Math.min(time, (double) latestWholeTick);
    double pace = 1 + CATCH_UP * (1 + Math.max(0, limit - outsideTime));
    double paced = Math.min(limit, outsideTime + (time - insideTime) * pace);
    outsideTime = Math.max(Math.max(outsideTime, paced), (double) oldestTick);
    insideTime = time;
  }

  /** Keeps the areas active for a fade that begins now. */
  void fadeBegins(double ticks) {
    longestFade = Math.max(longestFade, ticks);
    fadesEnd = Math.max(fadesEnd, insideTime + (insideTime - outsideTime) + ticks);
  }

  /** The record of a placement's entities, brought up to this frame. */
  Crossings of(Placement placement, BlendedStates states) {
    for (int i = 0; i < byPlacement.size(); i++) {
      if (byPlacement.get(i).isOf(placement)) {
        return byPlacement.get(i).use(states);
      }
    }
    byPlacement.removeIf(Crossings::isIdle);
    if (byPlacement.size() == MAX_PLACEMENTS) {
      byPlacement.removeLast();
    }
    byPlacement.add(new Crossings(placement, this));
    return byPlacement.getLast().use(states);
  }
}
