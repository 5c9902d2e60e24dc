package dev.gatun.rollback.history;

import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.EngineWorld;
import dev.gatun.ecs.engine.TickChanges;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.engine.SavedState;
import dev.gatun.rollback.engine.StableIds;
import dev.gatun.rollback.timeline.CapturedBytes;
import dev.gatun.rollback.timeline.RetainedPages;
import dev.gatun.rollback.timeline.SelectiveReruns;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Keeps a holder of the view from casting its way to a restore. */
record ReadOnlyHistory(History history)
    implements HistoryView, EngineHistory, SelectiveReruns.Source {
  @Override
  public long oldestTick() {
    return history.oldestTick();
  }

  @Override
  public long newestTick() {
    return history.newestTick();
  }

  @Override
  public WorldView at(long tick) {
    return history.at(tick);
  }

  @Override
  public TickLog log(long tick) {
    return history.log(tick);
  }

  @Override
  public TickLog latestLog() {
    return history.latestLog();
  }

  @Override
  public long hash(long tick) {
    return history.hash(tick);
  }

  @Override
  public SelectiveReruns reruns() {
    return history.reruns;
  }

  @Override
  public EngineWorld world() {
    return new EngineWorld(history.world);
  }

  @Override
  public Cursor newCursor() {
    RetainedPages pages = new RetainedPages(history.timeline, newestTick());
    WorldView view = history.world.viewOf(pages);
    return tick -> {
      pages.moveTo(tick);
      return view;
    };
  }

  @Override
  public TickChanges newTickChanges() {
    return new TickChanges(history.world.view(), history.timeline::latest);
  }

  @Override
  public Map<String, Long> capturedBytes() {
    return CapturedBytes.byComponent(history.timeline.latest(), history.world.storage().schema);
  }

  @Override
  public void renumber(long tick) {
    history.timeline.restart(tick);
    history.world.revertTo(tick);
    // An amendment makes the history forget the hash that it had for this state's slot.
    history.world.edit(_ -> {});
    history.capture();
  }

  @Override
  public List<OutsideState> outsideStates() {
    return history.outsideStates;
  }

  @Override
  public ByteBuffer outsideBytes(int index, long tick) {
    return history.outsideBytes(index, tick);
  }

  @Override
  public boolean wasAmended(long tick) {
    return history.wasAmended(tick);
  }

  @Override
  public <T> T shared(Class<T> type, Function<EngineHistory, T> create) {
    return type.cast(history.shared.computeIfAbsent(type, _ -> create.apply(this)));
  }

  @Override
  public long firstPartialTick() {
    return history.firstPartialTick;
  }

  @Override
  public StableIds stableIds() {
    return history.stableIds;
  }

  @Override
  public void load(SavedState state) {
    history.load(state);
  }
}
