package dev.gatun.rollback.event;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.engine.Ranges;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.engine.EventVerdicts;
import dev.gatun.rollback.engine.ListenerGuard;
import dev.gatun.rollback.engine.StableIds;
import dev.gatun.rollback.history.HistoryView;
import dev.gatun.rollback.reconcile.EventReconciler;
import dev.gatun.rollback.reconcile.OpenEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a host of a simulation's events, after each step and its reruns, on the thread that drives
 * it. Each event is predicted once, and then confirmed or cancelled once, however often its tick
 * runs.
 *
 * <p>A rerun's event is one that was already shown if it has the same type, source's network id,
 * target's network id and tag, and its tick is within the window of that one's.
 *
 * <p>A listener may read the simulation and enter input, but not step it. What one throws reaches
 * the caller of the step, after every other call has been made.
 */
public final class Events implements AutoCloseable {
  /** How many ticks an event may move, unless another window is given. */
  public static final int DEFAULT_WINDOW_TICKS = 3;

  /** The widest window. */
  public static final int MAX_WINDOW_TICKS = 64;

  /** The most events that await their confirmation, unless another limit is given. */
  public static final int DEFAULT_MAX_OPEN = 1 << 20;

  /** The most listeners, and the most bridges. */
  public static final int MAX_LISTENERS = 256;

  private record Subscription(
      Consumer<? super VisualEvent> listener, boolean confirmedOnly, long firstId) {}

  final Simulation simulation;
  final StableIds ids;
  final ListenerGuard guard = new ListenerGuard();

  private final EventReconciler open;
  private final boolean mayDrop;
  private final TickListener follower = new Follower();

  // Copied on each change, so that a listener may add or remove another.
  private List<Subscription> subscriptions = List.of();
  private List<Bridge<?>> bridges = List.of();

  private long reportedDrops;

  /** Whether the simulation has closed, and so can no longer be read. */
  private boolean ended;

  private boolean closed;

  private Events(Simulation simulation, int windowTicks, int maxOpen, boolean mayDrop) {
    this.simulation = simulation;
    this.mayDrop = mayDrop;
    ids = EngineHistory.of(simulation).stableIds();
    open = new EventReconciler(windowTicks, maxOpen, simulation.view().numbers(), ids, this::tell);
    HistoryView history = simulation.history();
    // What has run already is known, so that a rerun does not pass it off as news.
    for (long tick = Math.max(history.oldestTick(), simulation.confirmedTick());
        tick < simulation.tick();
        tick++) {
      open.add(tick, history.log(tick).events(), OpenEvent.SILENT);
    }
    simulation.addListener(follower);
  }

  /**
   * Follows a simulation from its current state on. If more than {@link #DEFAULT_MAX_OPEN} events
   * await their confirmation, the step throws once its tick stands.
   */
  public static Events of(Simulation simulation) {
    return new Events(simulation, DEFAULT_WINDOW_TICKS, DEFAULT_MAX_OPEN, /* mayDrop= */ false);
  }

  /**
   * The same, with other limits.
   *
   * @param windowTicks how far a rerun may move an event, either way, for it to be the same one
   * @param maxOpen the most events that await their confirmation; any more are {@link #dropped}
   */
  public static Events of(Simulation simulation, int windowTicks, int maxOpen) {
    Ranges.require("windowTicks", windowTicks, 0, MAX_WINDOW_TICKS);
    Ranges.atLeast("maxOpen", maxOpen, 1);
    return new Events(simulation, windowTicks, maxOpen, /* mayDrop= */ true);
  }

  /** Tells {@code listener} of each phase of the events that are predicted from now on. */
  public void addListener(Consumer<? super VisualEvent> listener) {
    subscribe(listener, false);
  }

  /** Tells {@code listener} of those events only once they are confirmed. */
  public void addConfirmedListener(Consumer<? super VisualEvent> listener) {
    subscribe(listener, true);
  }

  /**
   * Starts an effect, such as a sound, for each event of a type as it is predicted. If a rollback
   * takes the event back, {@code cancel} gets what {@code start} returned for it, unless that was
   * null.
   */
  public <T> void addEffect(
      EventType<?> type,
      Function<? super VisualEvent, ? extends @Nullable T> start,
      Consumer<? super T> cancel) {
    Map<Long, T> unconfirmed = new HashMap<>();
    addListener(
        event -> {
          if (event.type() != type) {
            return;
          }
          boolean isNew = event.phase() == VisualEvent.Phase.PREDICTED;
          T effect = isNew ? start.apply(event) : unconfirmed.remove(event.id());
          if (effect != null && isNew) {
            unconfirmed.put(event.id(), effect);
          } else if (effect != null && event.phase() == VisualEvent.Phase.CANCELLED) {
            cancel.accept(effect);
          }
        });
  }

  private void subscribe(Consumer<? super VisualEvent> listener, boolean confirmedOnly) {
    Objects.requireNonNull(listener, "listener");
    subscriptions = with(subscriptions, new Subscription(listener, confirmedOnly, open.nextId()));
  }

  /** Stops telling {@code listener}, from the next event on. */
  public void removeListener(Consumer<? super VisualEvent> listener) {
    subscriptions =
        subscriptions.stream().filter(each -> !each.listener().equals(listener)).toList();
  }

  /**
   * Gives each entity that matches {@code query} an object of the host's, beginning with those that
   * exist now.
   */
  public <T> Bridge<T> bridge(Query query, Bridge.Host<T> host) {
    guard.requireOutside("add a bridge");
    simulation.view().count(query);
    Bridge<T> bridge = new Bridge<>(this, query, Objects.requireNonNull(host), open.nextId());
    bridges = with(bridges, bridge);
    try {
      dispatch();
    } catch (RuntimeException thrown) {
      // The caller never gets this bridge, so nobody else could release its objects.
      guard.failed(thrown);
      bridge.close();
    }
    return bridge;
  }

  /**
   * Brings listeners and bridges up to the current state. Every step does this, so call it only
   * after one has thrown: its rollback may have stopped half way.
   */
  public void dispatch() {
    guard.requireOutside("dispatch");
    catchUp((_, _) -> {}, 0);
  }

  /** How many events were not followed, because too many awaited their confirmation. */
  public long dropped() {
    return open.dropped();
  }

  /**
   * Gives every open event its last phase, stops following the simulation, and closes the bridges.
   * An {@link App}'s events are confirmed up to its {@link App#standingTick}, and all others are
   * cancelled. The simulation's own close does the same, so either may come first.
   */
  @Override
  public void close() {
    guard.requireOutside("close the events");
    try {
      if (!closed && !ended) {
        finish();
      }
    } catch (RuntimeException thrown) {
      guard.failed(thrown);
    }
    closed = true;
    simulation.removeListener(follower);
    subscriptions = List.of();
    for (Bridge<?> bridge : bridges) {
      detach(bridge);
    }
    guard.rethrow();
  }

  private void finish() {
    if (simulation instanceof App app) {
      catchUp(EventReconciler::finish, app.standingTick());
      return;
    }
    guard.telling = true;
    try {
      open.finish(0);
    } finally {
      guard.telling = false;
    }
  }

  /** Removes a bridge, and releases its objects. */
  void detach(Bridge<?> bridge) {
    bridges = bridges.stream().filter(each -> !each.equals(bridge)).toList();
    guard.telling = true;
    try {
      bridge.releaseAll();
    } finally {
      guard.telling = false;
    }
  }

  private <E> List<E> with(List<E> list, E added) {
    if (closed) {
      throw new IllegalStateException("These events are closed. Attach new ones with Events.of.");
    }
    if (list.size() == MAX_LISTENERS) {
      throw new IllegalStateException(
          "Events have at most " + MAX_LISTENERS + " listeners, and as many bridges. Remove some.");
    }
    return Stream.concat(list.stream(), Stream.of(added)).toList();
  }

  /** An object exists before the first event that names it, and until after the last. */
  private void catchUp(ObjLongConsumer<EventReconciler> closing, long tick) {
    guard.telling = true;
    try {
      for (int i = 0; i < bridges.size(); i++) {
        bridges.get(i).admit();
      }
      open.predict();
      closing.accept(open, tick);
      for (int i = 0; i < bridges.size(); i++) {
        bridges.get(i).dismiss();
      }
    } finally {
      guard.telling = false;
    }
    reportDrops();
    guard.rethrow();
  }

  private void reportDrops() {
    if (!mayDrop && open.dropped() > reportedDrops) {
      guard.failed(
          new IllegalStateException(
              (open.dropped() - reportedDrops)
                  + " events were not told, because "
                  + DEFAULT_MAX_OPEN
                  + " await their confirmation. Confirm ticks sooner, or give Events.of a maxOpen."));
      reportedDrops = open.dropped();
    }
  }

  private void tell(OpenEvent event) {
    for (int i = 0; i < bridges.size(); i++) {
      bridges.get(i).route(event);
    }
    List<Subscription> audience = subscriptions;
    for (int i = 0; i < audience.size(); i++) {
      Subscription each = audience.get(i);
      if (event.id() >= each.firstId()
          && (!each.confirmedOnly() || event.phase() == VisualEvent.Phase.CONFIRMED)) {
        try {
          each.listener().accept(event);
        } catch (RuntimeException thrown) {
          guard.failed(thrown);
        }
      }
    }
  }

  private final class Follower implements TickListener, EventVerdicts {
    @Override
    public void judged(long tick, TickLog.Emitted events, int event, boolean stands) {
      open.judge(tick, events, event, stands);
    }

    @Override
    public void loaded(long state) {
      open.supersede(0);
      bridges.forEach(bridge -> bridge.touched.loaded(state));
      catchUp(EventReconciler::cancelUntil, Long.MAX_VALUE);
    }

    @Override
    public void ran(long tick) {
      TickLog log = simulation.history().latestLog();
      open.supersede(tick);
      open.add(tick, log.events(), OpenEvent.UNTOLD);
      for (int i = 0; i < bridges.size(); i++) {
        bridges.get(i).touched.ran(tick, log, ids);
      }
    }

    @Override
    public void amended(long state) {
      open.supersede(state);
      for (int i = 0; i < bridges.size(); i++) {
        bridges.get(i).touched.amended(state);
      }
    }

    @Override
    public void discarded(long state) {
      catchUp(EventReconciler::discard, state);
    }

    @Override
    public void closing(long state) {
      ended = true;
      catchUp(EventReconciler::finish, simulation.confirmedTick());
    }

    @Override
    public void settled(long state) {
      dispatch();
    }

    @Override
    public void confirmed(long tick) {
      guard.requireOutside("confirm");
      try {
        catchUp(EventReconciler::confirm, tick);
      } finally {
        for (int i = 0; i < bridges.size(); i++) {
          bridges.get(i).touched.confirmed(tick);
        }
      }
    }
  }
}
