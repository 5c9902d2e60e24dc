package dev.gatun.ecs.schedule;

import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.access.EditorView;
import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.access.PresentationWriter;
import dev.gatun.ecs.access.QueryStack;
import dev.gatun.ecs.access.RetainedView;
import dev.gatun.ecs.access.StateView;
import dev.gatun.ecs.area.PredictedEntities;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.ecs.spatial.GridIndex;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.trace.RerunCounts;
import dev.gatun.memory.MemoryUse;
import dev.gatun.memory.kernel.Kernels;
import dev.gatun.memory.page.CachedPages;
import dev.gatun.memory.page.Delta;
import dev.gatun.memory.page.PageStore;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes each step and edit a transaction. Alone, it commits each at once. With a {@link Keeper}
 * attached, it leaves the commit to that, so the displaced values become history.
 */
public final class WorldEngine implements World {
  /** Commits a world's changes for it. */
  public interface Keeper {
    /** A step or an edit is about to start. */
    void beforeChange();

    /** A step or an edit failed, and the pages were set back. */
    void afterAbort();
  }

  /** What has happened since the last commit. */
  public enum Pending {
    NOTHING,
    EDIT,
    STEP
  }

  private static final int COMMITS_PER_TRIM = 16;

  /** Idle memory is kept at least this long, so that a game with regular bursts stays warm. */
  private static final int COMMITS_PER_RELEASE = 8 * COMMITS_PER_TRIM;

  private static final String CLOSED =
      "This world is closed, and its memory is freed. Build a new one.";
  private static final String MID_TICK =
      "A view from outside was used during a tick. A system reaches the world only through"
          + " its own arguments, and a host only between ticks.";

  private final PageStore store;
  private final Storage storage;
  private final TickState state;
  private final Schedule schedule;
  private final QueryStack queries;
  private final Permit hostPermit;
  private final Permit rulePermit;
  private final Permit historyPermit;
  private final StateView view;
  private final StateView ruleView;
  private final EditorView editor;
  private final PresentationWriter presentation;
  private final Delta discarded;
  private final WorldPlan plan;
  private final AtomicBoolean busy = new AtomicBoolean();
  private @Nullable Keeper keeper;
  private @Nullable Resimulator resimulator;
  private Pending pending = Pending.NOTHING;
  private long tick;
  private int commits;
  private volatile boolean closed;

  public WorldEngine(WorldPlan plan) {
    store = new PageStore(plan.memoryBudgetBytes());
    try {
      storage = new Storage(store, plan.storage(), plan.kernels(), plan.numbers(), plan.assets());
      queries = new QueryStack(storage);
      editor =
          new EditorView(
              storage,
              queries,
              TransformSystem.among(plan.systems()).stream().map(system -> system.layout).toList());
      state = new TickState(storage, plan);
      schedule = new Schedule(state, plan, editor);
    } catch (RuntimeException | Error failure) {
      store.close();
      throw failure;
    }
    this.plan = plan;
    hostPermit = Permit.of(Permit.Holder.HOST, storage);
    rulePermit = Permit.of(Permit.Holder.RULE, storage);
    historyPermit = Permit.of(Permit.Holder.HISTORY, storage);
    view = new StateView(storage, store.live(), hostPermit, queries);
    ruleView = new StateView(storage, store.live(), rulePermit, queries);
    presentation = new PresentationWriter(storage, hostPermit);
    discarded = new Delta(store.pool());
    openViews();
  }

  private void openViews() {
    hostPermit.open();
    rulePermit.open();
    historyPermit.open();
  }

  private void closeViews(String reason) {
    hostPermit.close(reason);
    rulePermit.close(reason);
    historyPermit.close(reason);
  }

  @Override
  public long tick() {
    return tick;
  }

  @Override
  public WorldView view() {
    requireReadable();
    return view;
  }

  /** The live state without its volatile components, which differ between peers. */
  public WorldView ruleView() {
    requireReadable();
    return ruleView;
  }

  @Override
  public EntityValues.Writer presentation() {
    requireReadable();
    return presentation;
  }

  @Override
  public void edit(Consumer<? super WorldEditor> changes) {
    change(Pending.EDIT, changes);
  }

  /**
   * Runs a tick that another world decided: no system runs, and {@code barrier} makes the changes.
   * They are logged as any barrier's, and it may add events to {@link #latestRecord}.
   */
  public void stepWithoutSystems(Consumer<? super EditorView> barrier) {
    change(Pending.STEP, barrier);
  }

  private void change(Pending kind, Consumer<? super EditorView> changes) {
    boolean isStep = kind == Pending.STEP;
    begin(isStep ? "step" : "edit");
    boolean done = false;
    try {
      state.derived.invalidate();
      if (isStep) {
        state.record.clear();
      } else if (resimulator != null) {
        resimulator.beginEdit();
      }
      editor.open(tick, isStep ? state.record : null);
      changes.accept(editor);
      editor.finish();
      if (isStep) {
        storage.directory.endTick();
      }
      complete(kind);
      done = true;
    } finally {
      if (resimulator != null) {
        resimulator.endWrites();
      }
      editor.close();
      end(done);
    }
  }

  /** Replaces the whole state, as an edit would. The keeper then commits it, and sets the tick. */
  public void load(Runnable loading) {
    begin("load");
    boolean done = false;
    try {
      storage.cells.withStaticsOpen(Runnable::run, loading);
      storage.lists.requireWithinLimit();
      complete(Pending.EDIT);
      done = true;
    } finally {
      end(done);
    }
  }

  @Override
  public void step(List<? extends CommandView> commands) {
    run(commands, null);
  }

  @Override
  public void step(List<? extends CommandView> commands, CommandView hostCommand) {
    run(commands, Objects.requireNonNull(hostCommand, "hostCommand"));
  }

  @Override
  public void invalidateDerived() {
    requireIdle("invalidate derived resources");
    state.grids.invalidate();
    state.derived.invalidate();
  }

  private void run(List<? extends CommandView> commands, @Nullable CommandView hostCommand) {
    for (int i = 0; i < Objects.requireNonNull(commands, "commands").size(); i++) {
      requireFinite(commands.get(i));
    }
    if (hostCommand != null) {
      requireFinite(hostCommand);
    }
    while (!attempt(commands, hostCommand)) {
      // A selective attempt was void, and has been undone.
    }
  }

  /** Refuses a command with a NaN or an infinity, unless this world plays a replay. */
  public void requireFinite(CommandView command) {
    if (storage.nans.isOn()) {
      command.requireFinite(storage.numbers);
    }
  }

  private boolean attempt(List<? extends CommandView> commands, @Nullable CommandView hostCommand) {
    begin("step");
    TickEvent event = FlightEvents.beginTick(tick);
    boolean done = false;
    try {
      if (tick >= NetworkId.MAX_TICK) {
        throw new IllegalStateException(
            "A world runs at most " + NetworkId.MAX_TICK + " ticks. Start a new one.");
      }
      closeViews(MID_TICK);
      state.number = tick;
      state.commands = commands;
      state.hostCommand = hostCommand;
      state.attempt++;
      if (schedule.run()) {
        complete(Pending.STEP);
        done = true;
      }
    } finally {
      openViews();
      end(done);
    }
    if (event != null) {
      event.commit();
    }
    return done;
  }

  private void begin(String action) {
    acquire(action);
    boolean ready = false;
    try {
      if (pending != Pending.NOTHING) {
        throw new IllegalStateException(
            "Cannot "
                + action
                + ": the last step or edit is not in the history. Call capture() after each.");
      }
      if (keeper != null) {
        keeper.beforeChange();
      }
      ready = true;
    } finally {
      if (!ready) {
        release();
      }
    }
  }

  private void complete(Pending change) {
    if (keeper != null) {
      pending = change;
    } else {
      store.commit(discarded);
      discarded.clear();
      committed(store.revisions().current());
    }
    if (change == Pending.STEP) {
      tick++;
    }
  }

  private void end(boolean done) {
    try {
      if (!done) {
        abort();
      }
    } finally {
      release();
    }
  }

  /** Takes the world for one change of state, which {@link #release} must follow. */
  public void acquire(String action) {
    if (closed) {
      throw new IllegalStateException(CLOSED);
    }
    if (!busy.compareAndSet(false, true)) {
      throw new IllegalStateException(
          "Cannot "
              + action
              + " while a tick, edit or restore is under way. Call it between them, from one thread.");
    }
    try {
      queries.requireNone(action);
    } catch (IllegalStateException visiting) {
      release();
      throw visiting;
    }
  }

  public void release() {
    busy.set(false);
  }

  /** Undoes everything since the last commit. */
  public void abort() {
    revertTo(pending == Pending.STEP ? tick - 1 : tick);
    if (keeper != null) {
      keeper.afterAbort();
    }
  }

  /** Makes the live pages equal to the base, which holds state {@code baseTick}. */
  public void revertTo(long baseTick) {
    store.revert();
    storage.lists.reverted();
    state.derived.invalidate();
    tick = baseTick;
    pending = Pending.NOTHING;
  }

  /** Notes a commit. No delta in use is from {@code forgottenRevision} or earlier. */
  public void committed(long forgottenRevision) {
    pending = Pending.NOTHING;
    // A selective rerun still uses the deltas of the timeline that it replaces.
    if ((resimulator == null || !resimulator.isFollowing()) && ++commits % COMMITS_PER_TRIM == 0) {
      storage.tables.trim(forgottenRevision);
      if (commits % COMMITS_PER_RELEASE == 0) {
        storage.buffers.trim();
        store.trim();
      }
    }
  }

  /** Refuses an action that could not {@link #acquire} the world now. */
  public void requireIdle(String action) {
    acquire(action);
    release();
  }

  public void requireNoKeeper() {
    if (keeper != null) {
      throw new IllegalStateException("This world already has a history. Use that one.");
    }
  }

  public void attach(Keeper keeper) {
    this.keeper = keeper;
  }

  public TickRecord latestRecord() {
    return state.record;
  }

  public Pending pending() {
    return pending;
  }

  /** What a partial tick runs on, and whether the next is one. */
  public PredictedEntities predicted() {
    return state.predicted;
  }

  public Storage storage() {
    return storage;
  }

  public List<SystemDeclaration> systems() {
    return plan.systems();
  }

  /** How many times a spatial index has been built. */
  public long gridBuilds() {
    return state.grids.all.stream().mapToLong(GridIndex::builds).sum();
  }

  public WorldPlan plan() {
    return plan;
  }

  /** From now on, each tick is traced, so that a rerun of it can be selective. */
  public Resimulator keepTraces(RerunCounts tally) {
    resimulator =
        schedule.keepTraces(
            List.of(hostPermit, rulePermit, editor.permit(), state.derived.permit), tally);
    return resimulator;
  }

  /** From now on, a barrier adds a component to all that it spawns for one player. */
  public void tagSpawns(int player, Component<?> tag) {
    schedule.tagSpawns(player, tag);
  }

  /** From now on, each tick notes what each system did. */
  public SystemDigests keepSystemDigests() {
    return schedule.keepDigests();
  }

  /** Shares tasks between the world's threads, while nothing can change the world. */
  public void parallelFor(int count, IntConsumer task) {
    acquire("run a parallel loop");
    try {
      state.workers.run(count, task);
    } finally {
      release();
    }
  }

  public PageStore store() {
    return store;
  }

  public Kernels kernels() {
    return storage.kernels;
  }

  public int ticksPerSecond() {
    return plan.ticksPerSecond();
  }

  public TickRecord newRecord() {
    return new TickRecord(storage, state.messageTypes);
  }

  /** Hands over the last tick's record, and takes {@code spare} for the next. */
  public TickRecord exchangeRecord(TickRecord spare) {
    TickRecord filled = state.record;
    state.record = spare;
    return filled;
  }

  /** A view of a retained state. */
  public WorldView viewOf(CachedPages retained) {
    return new RetainedView(storage, retained, historyPermit, queries);
  }

  /** Refuses a closed world, and one in mid-tick. */
  public void requireReadable() {
    hostPermit.requireOpen();
  }

  @Override
  public MemoryUse memoryUse() {
    return closed ? new MemoryUse(0, 0, 0, 0) : store.memoryUse();
  }

  @Override
  public boolean hasVectorKernels() {
    return storage.kernels.isVector();
  }

  @Override
  public void close() {
    if (!closed) {
      acquire("close");
      closed = true;
      closeViews(CLOSED);
      schedule.close();
      store.close();
      state.derived.close();
    }
  }
}
