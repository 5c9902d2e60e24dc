package dev.gatun.rollback.history;

import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.engine.StateLoader;
import dev.gatun.ecs.schedule.TickRecord;
import dev.gatun.ecs.schedule.WorldEngine;
import dev.gatun.memory.page.PageStore;
import dev.gatun.rollback.engine.SavedState;
import dev.gatun.rollback.engine.StableIds;
import dev.gatun.rollback.timeline.RetainedPages;
import dev.gatun.rollback.timeline.SelectiveReruns;
import dev.gatun.rollback.timeline.StateHasher;
import dev.gatun.rollback.timeline.Timeline;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The last few states of a world. An {@code App} has one; a host with a loop of its own makes one,
 * and calls {@link #capture} after each step and each edit. Its memory is freed with the world's.
 *
 * <p>Use it between ticks, on the thread that drives the world.
 */
public final class History implements HistoryView {
  /** The most states that a history keeps. */
  public static final int MAX_TICKS = 65_536;

  // Asked first, so that no event is made while nobody records.
  private static final HistoryEvent CAPTURE_PROBE = new HistoryEvent.Capture();
  private static final HistoryEvent RESTORE_PROBE = new HistoryEvent.Restore();

  final WorldEngine world;
  final List<OutsideState> outsideStates;
  final Timeline timeline;
  final SelectiveReruns reruns;
  private final StateHasher hasher;
  private final RetainedPages hashed;
  private final OutsidePages[] outside;
  private final @Nullable TickRecord[] records;
  private final long[] hashes;
  private final boolean[] hashKnown;
  private final boolean[] amended;
  final Map<Class<?>, Object> shared = new HashMap<>();
  private final HistoryView readOnly = new ReadOnlyHistory(this);
  private final TickLog latestLog = new TickRecord.Reader(this::latestRecord);
  private boolean outsideIsStale;

  final StableIds stableIds;

  /** The states after this tick's were predicted only in areas. */
  long firstPartialTick = Long.MAX_VALUE;

  /** The state that the history began with or loaded, to which no tick of its own led. */
  private long firstTick;

  private History(WorldEngine world, int historyTicks, List<OutsideState> outsideStates) {
    this.world = world;
    this.outsideStates = outsideStates;
    firstTick = world.tick();
    PageStore store = world.store();
    timeline = new Timeline(store, historyTicks, world.tick());
    reruns = new SelectiveReruns(world, timeline);
    hasher = new StateHasher(store, world.kernels(), timeline);
    hashed = new RetainedPages(timeline, world.tick());
    outside =
        outsideStates.stream()
            .map(state -> new OutsidePages(state, store))
            .toArray(OutsidePages[]::new);
    records = new TickRecord[historyTicks];
    hashes = new long[historyTicks];
    hashKnown = new boolean[historyTicks];
    amended = new boolean[historyTicks];
    stableIds = new StableIds(historyTicks);
  }

  /**
   * Starts a history of up to {@code historyTicks} states, with the world's current one as its
   * first.
   */
  public static History of(World world, int historyTicks, OutsideState... outsideStates) {
    Ranges.require("historyTicks", historyTicks, 1, MAX_TICKS);
    if (Stream.of(outsideStates).map(OutsideState::name).distinct().count()
        < outsideStates.length) {
      throw new IllegalArgumentException(
          "Two outside states have the same name. Give each its own.");
    }
    WorldEngine engine = (WorldEngine) world;
    engine.acquire("start a history");
    try {
      engine.requireNoKeeper();
      History history = new History(engine, historyTicks, List.of(outsideStates));
      history.commit(false);
      engine.attach(history.new Keeper());
      return history;
    } finally {
      engine.release();
    }
  }

  /**
   * Records the world as state {@code world.tick()}: after a step that is a new state, and after an
   * edit it amends the current one. Either way, any later states are superseded. If it fails, the
   * step or edit is undone.
   *
   * @return the bytes of changed state that were kept
   */
  public long capture() {
    world.acquire("capture");
    try {
      if (world.pending() == WorldEngine.Pending.NOTHING) {
        return 0;
      }
      HistoryEvent event = CAPTURE_PROBE.isEnabled() ? new HistoryEvent.Capture().begun() : null;
      long bytes = commit(world.pending() == WorldEngine.Pending.STEP);
      if (event != null) {
        event.commit(world.tick(), bytes);
      }
      return bytes;
    } finally {
      world.release();
    }
  }

  private long commit(boolean stepped) {
    long bytes;
    try {
      for (OutsidePages state : outside) {
        state.save();
      }
      bytes = stepped ? timeline.append() : timeline.amend();
    } catch (RuntimeException | Error failure) {
      world.abort();
      throw failure;
    }
    if (stepped) {
      int slot = timeline.slot(timeline.cursor() - 1);
      TickRecord spare = records[slot];
      TickRecord filled = world.exchangeRecord(spare != null ? spare : world.newRecord());
      records[slot] = filled;
      shareRoom(filled);
      reruns.stepped();
    } else {
      reruns.amended();
    }
    long changed = timeline.cursor() - (stepped ? 1 : 0);
    if (changed <= firstPartialTick) {
      firstPartialTick = stepped && world.predicted().isPartial ? changed : Long.MAX_VALUE;
    }
    hashKnown[timeline.slot(timeline.cursor())] = false;
    amended[timeline.slot(timeline.cursor())] = !stepped;
    world.committed(timeline.forgottenRevision());
    return bytes;
  }

  /**
   * Gives every slot the room that a tick has needed, at once, so that they do not each grow on
   * some later tick.
   */
  private void shareRoom(TickRecord filled) {
    long before = world.storage().buffers.bytes();
    world.latestRecord().reserveLike(filled);
    for (int i = 0; world.storage().buffers.bytes() > before && i < records.length; i++) {
      TickRecord record = records[i];
      if (record != null) {
        record.reserveLike(filled);
      }
    }
  }

  /**
   * Puts the world in a retained state, dropping any step or edit that was not captured. Later
   * states stay retained, and can be read or restored, until the next capture.
   *
   * @return the bytes of changed state that were passed through
   */
  public long restore(long tick) {
    world.acquire("restore");
    try {
      timeline.require(tick, "restore");
      HistoryEvent event = RESTORE_PROBE.isEnabled() ? new HistoryEvent.Restore().begun() : null;
      long bytes = timeline.moveTo(tick);
      reruns.moved();
      world.revertTo(tick);
      restoreOutside();
      if (event != null) {
        event.commit(tick, bytes);
      }
      return bytes;
    } finally {
      world.release();
    }
  }

  void load(SavedState saved) {
    world.load(() -> saved.load(new StateLoader(world.storage()), outsideStates));
    try {
      for (OutsidePages state : outside) {
        state.forgetSave();
        state.save();
      }
      timeline.restart(saved.tick());
    } catch (RuntimeException | Error failure) {
      world.abort();
      throw failure;
    }
    Arrays.fill(hashKnown, false);
    for (TickRecord record : records) {
      if (record != null) {
        record.clear();
      }
    }
    firstTick = saved.tick();
    firstPartialTick = Long.MAX_VALUE;
    world.revertTo(saved.tick());
  }

  boolean wasAmended(long tick) {
    return amended[timeline.slot(tick)];
  }

  ByteBuffer outsideBytes(int index, long tick) {
    require(tick, "read");
    return outside[index].load(hashed.moveTo(tick));
  }

  /** If a restore throws, it is tried again before the world next changes. */
  private void restoreOutside() {
    outsideIsStale = true;
    for (OutsidePages state : outside) {
      state.restore();
    }
    outsideIsStale = false;
  }

  /** Forgets the states that are later than the world's, as a capture would. */
  public void discardLater() {
    world.requireIdle("discard later states");
    timeline.truncate();
    if (timeline.cursor() <= firstPartialTick) {
      firstPartialTick = Long.MAX_VALUE;
    }
  }

  /** The most states that this keeps. */
  public int historyTicks() {
    return timeline.capacity();
  }

  /** This history, without the means to change it. */
  public HistoryView readOnly() {
    return readOnly;
  }

  @Override
  public long oldestTick() {
    return timeline.oldest();
  }

  @Override
  public long newestTick() {
    return timeline.newest();
  }

  @Override
  public WorldView at(long tick) {
    require(tick, "read");
    return world.viewOf(new RetainedPages(timeline, tick));
  }

  @Override
  public TickLog log(long tick) {
    record(tick);
    return new TickRecord.Reader(() -> record(tick));
  }

  @Override
  public TickLog latestLog() {
    return latestLog;
  }

  private TickRecord latestRecord() {
    world.requireReadable();
    long state = timeline.cursor();
    TickRecord record = state == firstTick ? null : records[timeline.slot(state - 1)];
    if (record == null) {
      throw new IllegalStateException(
          "No tick of this history led to the current state. Step first.");
    }
    return record;
  }

  private TickRecord record(long tick) {
    require(tick, "read the log of");
    require(tick + 1, "read the log that leads to");
    return Objects.requireNonNull(records[timeline.slot(tick)]);
  }

  @Override
  public long hash(long tick) {
    require(tick, "hash");
    if (tick > firstPartialTick) {
      throw new IllegalStateException(
          "State "
              + tick
              + " was predicted only in areas, so it cannot be hashed or saved. Use the confirmed state, or any up to "
              + firstPartialTick
              + ".");
    }
    int slot = timeline.slot(tick);
    if (!hashKnown[slot]) {
      long hash = hasher.hash(tick, hashed.moveTo(tick));
      for (OutsidePages state : outside) {
        hash += state.hash(hashed);
      }
      hashes[slot] = hash;
      hashKnown[slot] = true;
    }
    return hashes[slot];
  }

  private void require(long tick, String action) {
    world.requireReadable();
    timeline.require(tick, action);
  }

  private final class Keeper implements WorldEngine.Keeper {
    @Override
    public void beforeChange() {
      if (outsideIsStale) {
        restoreOutside();
      }
    }

    @Override
    public void afterAbort() {
      restoreOutside();
    }
  }
}
