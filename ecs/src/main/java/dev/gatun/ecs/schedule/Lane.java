package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Assets;
import dev.gatun.ecs.Changes;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.Derived;
import dev.gatun.ecs.DerivedResource;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Reducer;
import dev.gatun.ecs.Scratch;
import dev.gatun.ecs.Search;
import dev.gatun.ecs.Singletons;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.access.LiveView;
import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.access.QueryStack;
import dev.gatun.ecs.access.StartView;
import dev.gatun.ecs.access.StateView;
import dev.gatun.ecs.cursor.ViewPool;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.math.Temporaries;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.spatial.GridSearch;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.ecs.trace.ExclusiveTracer;
import dev.gatun.ecs.trace.RunReads;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One share of one system's work, with the views and buffers that it needs. It is the system's
 * tick.
 */
public final class Lane implements Tick {
  private static final int MEMBERS_PER_PREFETCH = 128;

  final LaneOutbox outbox;
  final LaneReducer reducer;

  private final TickState tick;
  private final ScheduledSystem system;
  private final Permit permit;
  private final Permit lookups;
  private final LaneChunk chunk;
  private final LiveView live;
  private final StateView singletons;
  private final StartView start;
  private final Inbox[] inboxes;
  private final SpatialGrid[] grids;
  private final GridSearch[] searches;
  private final Consumer<Chunk> runChunk;
  private final List<Derived<?>> derived;
  private final DerivedResource[] resources;
  private final Temporaries temporaries = new Temporaries();
  private @Nullable WorkerScratch scratch;
  private @Nullable RunReads reads;
  private int fromRun;
  private int toRun;
  private boolean done;
  private boolean isTesting;
  private @Nullable Throwable failure;

  Lane(TickState tick, ScheduledSystem system) {
    Storage storage = tick.storage;
    SystemDeclaration declared = system.declaration;
    this.tick = tick;
    this.system = system;
    permit =
        Permit.of(
            Permit.Holder.SYSTEM,
            declared.name(),
            storage,
            declared.reads(),
            declared.writes(),
            declared.uses());
    lookups =
        Permit.of(
            Permit.Holder.LOOKUP,
            declared.name(),
            storage,
            declared.looksUp(),
            List.of(),
            List.of());
    // A chunk system may need a view for each row, so its lanes share their thread's.
    ViewPool own = new ViewPool();
    Supplier<ViewPool> views =
        declared.body() instanceof SystemDeclaration.OverWorld
            ? () -> own
            : () -> ((WorkerScratch) scratch()).views;
    permit.views.borrowFrom(views);
    lookups.views.borrowFrom(views);
    outbox = new LaneOutbox(tick, declared, permit);
    reducer = new LaneReducer(storage, declared, permit);
    chunk = new LaneChunk(tick, permit, system, outbox);
    QueryStack queries = new QueryStack(storage);
    live = new LiveView(storage, permit, queries);
    singletons = new StateView(storage, storage.store.live(), permit, queries);
    start = new StartView(storage, lookups, queries);
    inboxes =
        system.deliveries.stream()
            .map(delivery -> new Mailbox.Reader(() -> whileOpen(delivery.mailbox), permit.views))
            .toArray(Inbox[]::new);
    grids = declared.searches().toArray(SpatialGrid[]::new);
    derived = declared.derived();
    resources = derived.stream().map(tick.derived::get).toArray(DerivedResource[]::new);
    // The last is the search around each member, which leaves the system's other searches alone.
    searches =
        Stream.concat(
                tick.grids.of(declared).stream(),
                Stream.ofNullable(system.members).map(rows -> rows.grid))
            .map(grid -> new GridSearch(grid, storage, permit, start))
            .toArray(GridSearch[]::new);
    runChunk =
        _ -> {
          reducer.countRows(chunk.size());
          ((SystemDeclaration.OverChunks) declared.body()).code().run(chunk, this);
          endRun();
        };
  }

  /** Has an exclusive system's use of the live state followed. */
  void trace(ExclusiveTracer touches) {
    permit.trace(touches);
  }

  /** Has a chunk system's runs traced, and returns their journal. */
  RunJournal traceRuns() {
    RunJournal journal = new RunJournal(tick, outbox);
    outbox.journal = journal;
    reads = journal.reads;
    permit.trace(reads);
    lookups.trace(reads);
    return journal;
  }

  void assign(int fromRun, int toRun) {
    this.fromRun = fromRun;
    this.toRun = toRun;
    failure = null;
    done = false;
    permit.discardLists();
    reducer.clear();
  }

  /** Tests one of the system's conditions, while no system runs. */
  boolean test(SystemSpec.Condition condition) {
    assign(0, 0);
    open();
    isTesting = true;
    try {
      return condition.test(this);
    } catch (RuntimeException thrown) {
      throw new TickAbortedException(
          tick.number, "a condition of system \"" + system.declaration.name() + "\"", thrown);
    } finally {
      isTesting = false;
      close(null);
    }
  }

  private void open() {
    permit.open();
    lookups.open();
    start.forget();
  }

  /**
   * Runs the share, unless that was done already, and keeps what it throws for {@link #rethrow}.
   */
  void run() {
    if (done) {
      return;
    }
    done = true;
    SystemEvent event = FlightEvents.beginSystem(system.declaration.name(), tick.number);
    open();
    try {
      if (system.members != null) {
        visitMembers(system.members, (SystemDeclaration.OverMembers) system.declaration.body());
      } else if (system.areaRuns != null && tick.predicted.isPartial) {
        system.areaRuns.visit(chunk, fromRun, toRun, runChunk);
      } else if (system.match != null) {
        chunk.visit(system.match, fromRun, toRun, runChunk);
      } else {
        ((SystemDeclaration.OverWorld) system.declaration.body()).code().run(live, this);
      }
      permit.requireNoFailure();
    } catch (Throwable thrown) {
      failure = thrown;
    } finally {
      close(event);
    }
  }

  private void close(@Nullable SystemEvent event) {
    if (failure != null) {
      outbox.clear(); // Sorting what a failed system issued could fail too.
    }
    endRun();
    permit.close();
    lookups.close();
    if (scratch != null) {
      scratch.borrowed.set(false);
      scratch = null;
    }
    int searched = 0;
    for (GridSearch search : searches) {
      searched += search.finish();
    }
    if (event != null) {
      event.searches = searched;
      event.lookups = permit.lookups() + lookups.lookups();
      event.commit();
    }
  }

  private void visitMembers(MemberRows rows, SystemDeclaration.OverMembers body) {
    GridSearch around = searches[searches.length - 1];
    int[] locations = rows.grid.sortedLocations();
    try {
      for (int first = fromRun; first < toRun; first += MEMBERS_PER_PREFETCH) {
        int end = Math.min(toRun, first + MEMBERS_PER_PREFETCH);
        chunk.prefetch(locations, first, end);
        for (int member = first; member != end; member++) {
          if (rows.source(locations[member]) != MemberRows.NONE) {
            chunk.bindRow(locations[member]);
            reducer.countRows(1);
            body.code().run(chunk, 0, around.beginAround(member), this);
            chunk.unbind();
            endRun();
          }
        }
      }
    } finally {
      chunk.unbind();
    }
  }

  private void endRun() {
    outbox.endRun();
    chunk.endRun();
    temporaries.release(0);
    permit.endViews();
    lookups.endViews();
    if (scratch != null) {
      scratch.reset();
    }
    for (GridSearch search : searches) {
      search.clear();
    }
  }

  void flushLists() {
    try {
      permit.flushLists();
    } catch (RuntimeException thrown) {
      failure = thrown;
      rethrow();
    }
  }

  void rethrow() {
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw new TickAbortedException(
          tick.number, "system \"" + system.declaration.name() + "\"", failure);
    }
  }

  @Override
  public long number() {
    return whileOpen(tick).number;
  }

  @Override
  public float seconds() {
    return whileOpen(tick).seconds;
  }

  @Override
  public int realSeconds() {
    return whileOpen(tick).realSeconds;
  }

  @Override
  public int q16Seconds() {
    return whileOpen(tick).q16Seconds;
  }

  @Override
  public long q32Seconds() {
    return whileOpen(tick).q32Seconds;
  }

  @Override
  public Temporaries temporaries() {
    return whileOpen(temporaries);
  }

  @Override
  public Numbers numbers() {
    return tick.storage.numbers;
  }

  @Override
  public int players() {
    return whileOpen(tick).commands.size();
  }

  @Override
  public CommandView command(int player) {
    if (reads != null) {
      reads.command(player);
    }
    if (player == HOST && whileOpen(tick).hostCommand != null) {
      return Objects.requireNonNull(tick.hostCommand);
    }
    if (player < 0 || player >= players()) {
      throw new IllegalArgumentException(
          "This tick has commands for "
              + players()
              + " players, so none for "
              + (player == HOST ? "the host" : "player " + player)
              + (players() == 0
                  ? ". Give the game a command type."
                  : ". Loop up to tick.players(), or build the game with more players."));
    }
    return tick.commands.get(player);
  }

  @Override
  public Singletons singletons() {
    return whileOpen(singletons);
  }

  @Override
  public Assets assets() {
    return tick.storage.assets;
  }

  @Override
  public Changes changes(Component<?> component) {
    if (!system.declaration.watches().contains(component)) {
      throw system.declaration.undeclared(
          "asked for the changes of " + component, component + " to watches(...)");
    }
    if (reads != null) {
      reads.changes(tick.storage.schema.slot(component));
    }
    return singletons.declaredChanges(component);
  }

  @Override
  public Scratch scratch() {
    permit.requireOpen();
    if (scratch == null) {
      scratch = tick.borrowScratch(permit);
    }
    return scratch;
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T extends DerivedResource> T derived(Derived<T> resource) {
    int index = whileOpen(derived).indexOf(resource);
    if (index < 0) {
      throw system.declaration.undeclared(
          "asked for the derived resource \"" + resource + "\"",
          "uses(resource) to change it, or consults(resource) to read it");
    }
    if (reads != null && !resource.isImmutable()) {
      reads.untraced();
    }
    if (isTesting) {
      tick.derived.refresh(resource, tick.number);
    }
    return (T) resources[index];
  }

  @Override
  public void push(long entity) {
    whileOpen(tick.storage).push(entity);
  }

  @Override
  public WorldView start() {
    return whileOpen(start);
  }

  @Override
  public Search search(SpatialGrid grid) {
    return whileOpen(searchOf(grid)).begin();
  }

  @Override
  public Neighbours neighbours(SpatialGrid grid) {
    return whileOpen(searchOf(grid)).result();
  }

  @SuppressWarnings("ReferenceEquality") // Comparing records is slow, and seldom needed.
  private GridSearch searchOf(SpatialGrid grid) {
    for (int i = 0; i != grids.length; i++) {
      if (grids[i] == grid) {
        return searches[i];
      }
    }
    int index = system.declaration.searches().indexOf(grid);
    if (index < 0) {
      throw system.declaration.undeclared(
          "searched " + grid, "searches(grid), with the very grid that it searches");
    }
    return searches[index];
  }

  @Override
  public Inbox inbox(MessageType<?> type) {
    if (reads != null) {
      reads.wholeInbox();
    }
    return whileOpen(inboxes)[system.deliveryIndex(type)];
  }

  @Override
  public Outbox outbox() {
    if (system.match != null) {
      throw new IllegalStateException(
          system.declaration
              + " runs per chunk, so what it issues needs a source row. Use chunk.outbox(row).");
    }
    return whileRunning(outbox);
  }

  @Override
  public Reducer reducer() {
    return whileRunning(reducer);
  }

  private <T> T whileRunning(T value) {
    if (isTesting) {
      throw new IllegalStateException("A condition only reads. Make changes in its system.");
    }
    return whileOpen(value);
  }

  private <T> T whileOpen(T value) {
    permit.requireOpen();
    return value;
  }
}
