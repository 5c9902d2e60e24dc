package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Derived;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.spatial.GridIndex;
import dev.gatun.ecs.storage.QueryMatch;
import dev.gatun.ecs.storage.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A system in one world. */
final class ScheduledSystem {
  /** More lanes than threads, so that a thread that finishes early can take another. */
  private static final int LANES_PER_THREAD = 4;

  final SystemDeclaration declaration;
  final int stage;
  final List<Delivery> deliveries;

  /** The rows of a chunk system, or null for an exclusive one. */
  final @Nullable QueryMatch match;

  /** Null unless the system runs on the members of a grid. */
  final @Nullable MemberRows members;

  /** Null unless the system runs on chunks. */
  final @Nullable AreaRuns areaRuns;

  /** Null unless the system runs on chunks, has cold terms, and comes before all barriers. */
  final @Nullable AcceptedRows accepted;

  /** The indices that must be built before this runs, since it changes what they read. */
  private final List<GridIndex> changedGrids;

  /** The resources that are refreshed only once its conditions are known to hold. */
  private final List<Derived<?>> lateResources;

  private final TickState tick;
  final List<Lane> lanes = new ArrayList<>();
  @Nullable TracedSystem traced;

  /** The number of outboxes of the systems before this one. */
  final int earlierOutboxes;

  /** How many lanes have a share of this tick's work. */
  private int shares;

  private boolean isSkipped;

  /** Systems are made in their order, which is how their outboxes get theirs. */
  ScheduledSystem(
      TickState tick,
      SystemDeclaration declaration,
      int stage,
      boolean followsBarrier,
      int threads) {
    this.stage = stage;
    this.tick = tick;
    this.declaration = declaration;
    deliveries = declaration.receives().stream().map(type -> new Delivery(tick, type)).toList();
    match =
        declaration.body() instanceof SystemDeclaration.OverRows chunks
            ? tick.storage.tables.match(chunks.query())
            : null;
    List<GridIndex> grids = tick.grids.of(declaration);
    members =
        match != null && declaration.body() instanceof SystemDeclaration.OverMembers over
            ? new MemberRows(
                tick, declaration, match, grids.get(declaration.searches().indexOf(over.grid())))
            : null;
    areaRuns = match != null && members == null ? new AreaRuns(tick, match) : null;
    accepted =
        match != null && members == null && match.hasColdTerms() && !followsBarrier
            ? new AcceptedRows(tick.storage, match)
            : null;
    changedGrids =
        declaration.searchesLive().stream()
            .filter(declaration::changes)
            .map(grid -> grids.get(declaration.searches().indexOf(grid)))
            .filter(GridIndex::isLive)
            .toList();
    lateResources = declaration.timing().conditions().isEmpty() ? List.of() : declaration.derived();
    earlierOutboxes = tick.outboxes.size();
    int count = match == null || threads == 1 ? 1 : threads * LANES_PER_THREAD;
    for (int i = 0; i < count; i++) {
      lanes.add(new Lane(tick, this));
      tick.outboxes.add(lanes.get(i).outbox);
    }
  }

  /** Whether a run keeps its earlier result in this tick. If so, it has been dealt with. */
  boolean skip(int location, RunJournal journal) {
    return traced != null && traced.skip(location, journal);
  }

  int deliveryIndex(MessageType<?> type) {
    int index = declaration.receives().indexOf(type);
    if (index < 0) {
      throw declaration.undeclared("read the inbox of " + type, type + " to receives(...)");
    }
    return index;
  }

  /**
   * Delivers the system's messages, and adds its shares of work to {@code work}. Returns false if
   * it skips this tick.
   */
  boolean prepare(List<Lane> work) {
    isSkipped = !isDue();
    if (isSkipped) {
      return false;
    }
    for (int i = 0; i < lateResources.size(); i++) {
      tick.derived.refresh(lateResources.get(i), tick.number);
    }
    for (int i = 0; match != null && i < deliveries.size(); i++) {
      deliveries.get(i).sortByLocation();
    }
    if (accepted != null) {
      accepted.prepare();
    }
    long runs = prepareRows();
    shares =
        (int)
            Math.min(
                members == null ? runs : Math.ceilDiv(runs, Table.SHORT_RUN_ROWS), lanes.size());
    for (int share = 0; share < shares; share++) {
      lanes.get(share).assign((int) (runs * share / shares), (int) (runs * (share + 1) / shares));
      work.add(lanes.get(share));
    }
    shareRoom();
    return true;
  }

  /**
   * Passes the room that any lane has needed on to the others, and to those that more rows will
   * bring into use, so that they do not each grow on some later tick.
   */
  private void shareRoom() {
    int count = Math.min(4 * shares, lanes.size());
    for (int i = 0; i < count && count > 1; i++) {
      lanes.get((i + 1) % count).outbox.reserveLike(lanes.get(i).outbox);
    }
  }

  private boolean isDue() {
    Timing timing = declaration.timing();
    if (!timing.allows(tick.number)) {
      return false;
    }
    // A condition may read the inbox.
    for (int i = 0; i < deliveries.size(); i++) {
      deliveries.get(i).gather();
    }
    for (int i = 0; i < timing.conditions().size(); i++) {
      if (!lanes.getFirst().test(timing.conditions().get(i))) {
        return false;
      }
    }
    return true;
  }

  /** Follows the system's stage, and writes the results of its reductions. */
  void finish() {
    if (isSkipped || declaration.reductions().isEmpty()) {
      return;
    }
    // The earlier result is nearer to the truth than one over some of the rows.
    if (match != null && tick.predicted.leavesOut(match)) {
      return;
    }
    LaneReducer total = lanes.getFirst().reducer;
    if (shares == 0) {
      total.clear();
    }
    for (int share = 1; share < shares; share++) {
      total.include(lanes.get(share).reducer);
    }
    try {
      total.store();
    } catch (RuntimeException failure) {
      throw new TickAbortedException(tick.number, "system \"" + declaration.name() + "\"", failure);
    }
  }

  /**
   * Builds what the system needs ahead, and returns its number of runs. A member of a grid is a run
   * of its own.
   */
  private int prepareRows() {
    try {
      for (int i = 0; i < changedGrids.size(); i++) {
        changedGrids.get(i).buildNow();
      }
      if (areaRuns != null && tick.predicted.isPartial) {
        return areaRuns.prepare();
      }
      return members != null
          ? members.prepare()
          : match != null ? match.runCount(tick.storage.store.live()) : 1;
    } catch (RuntimeException failure) {
      throw new TickAbortedException(
          tick.number, "a grid of system \"" + declaration.name() + "\"", failure);
    }
  }
}
