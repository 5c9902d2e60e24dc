package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Derived;
import dev.gatun.ecs.DerivedResource;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.access.QueryStack;
import dev.gatun.ecs.access.StateView;
import dev.gatun.ecs.storage.Storage;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A game's own caches and indices, in one world. Each is refreshed only in ticks that need it. */
final class DerivedResources {
  private static final long NEVER = Long.MIN_VALUE;

  private final List<Derived<?>> keys;
  private final DerivedResource[] resources;

  /** Whether each has a refresh of its own, and so would miss what a tick without one changed. */
  private final boolean[] followsTicks;

  /** The tick of each one's last refresh, or {@link #NEVER} if it must be invalidated. */
  private final long[] refreshedTicks;

  private final List<SystemDeclaration> unconditional;
  private final List<List<Derived<?>>> neededByUnconditional;

  final Permit permit;

  /**
   * Both show the tick's start. The live state is quicker to read, but only until a system runs.
   */
  private final StateView live;

  private final StateView base;

  DerivedResources(Storage storage, List<SystemDeclaration> systems) {
    keys = systems.stream().flatMap(system -> system.derived().stream()).distinct().toList();
    resources = keys.stream().map(key -> create(key, storage)).toArray(DerivedResource[]::new);
    followsTicks = new boolean[resources.length];
    for (int i = 0; i < resources.length; i++) {
      followsTicks[i] = overridesRefresh(resources[i]);
    }
    refreshedTicks = new long[resources.length];
    invalidate();
    unconditional =
        systems.stream()
            .filter(system -> system.timing().conditions().isEmpty() && !system.derived().isEmpty())
            .toList();
    neededByUnconditional = unconditional.stream().map(SystemDeclaration::derived).toList();
    permit = Permit.of(Permit.Holder.HISTORY, storage);
    permit.close("The view of a derived resource was kept past refresh. Use it only there.");
    QueryStack queries = new QueryStack(storage);
    live = new StateView(storage, storage.store.live(), permit, queries);
    base = new StateView(storage, storage.store.base(), permit, queries);
  }

  private static DerivedResource create(Derived<?> key, Storage storage) {
    return Objects.requireNonNull(
        key.create(storage.assets),
        "The factory of the derived resource \"" + key + "\" returned null. Make a new resource.");
  }

  private static boolean overridesRefresh(DerivedResource resource) {
    try {
      return resource.getClass().getMethod("refresh", WorldView.class).getDeclaringClass()
          != DerivedResource.class;
    } catch (NoSuchMethodException impossible) {
      throw new LinkageError("Every derived resource has a refresh method.", impossible);
    }
  }

  DerivedResource get(Derived<?> key) {
    return resources[keys.indexOf(key)];
  }

  /**
   * They are told at their next refresh, where a failure can be undone, and many restores count
   * once.
   */
  void invalidate() {
    Arrays.fill(refreshedTicks, NEVER);
  }

  /** Closes those that can be closed. All are tried, and the first failure is thrown. */
  void close() {
    IllegalStateException first = null;
    for (int i = 0; i < resources.length; i++) {
      try {
        if (resources[i] instanceof AutoCloseable closeable) {
          closeable.close();
        }
      } catch (Exception failure) {
        first =
            first != null
                ? first
                : new IllegalStateException(
                    "The derived resource \"" + keys.get(i) + "\" failed to close.", failure);
      }
    }
    if (first != null) {
      throw first;
    }
  }

  /** Refreshes those of the systems that are sure to run in this tick, before any does. */
  void beginTick(long tick) {
    for (int i = 0; i < unconditional.size(); i++) {
      List<Derived<?>> needed = neededByUnconditional.get(i);
      for (int j = 0; j < needed.size() && unconditional.get(i).timing().allows(tick); j++) {
        refresh(needed.get(j), tick, live);
      }
    }
  }

  /** Refreshes one in mid-tick, unless this tick has done so. No system may be running. */
  void refresh(Derived<?> key, long tick) {
    refresh(key, tick, base);
  }

  private void refresh(Derived<?> key, long tick, WorldView start) {
    int i = keys.indexOf(key);
    long last = refreshedTicks[i];
    if (last == tick || key.isImmutable()) {
      return;
    }
    refreshedTicks[i] = NEVER;
    permit.open();
    try {
      if (last == NEVER || (followsTicks[i] && last != tick - 1)) {
        resources[i].invalidate();
      }
      resources[i].refresh(start);
    } catch (RuntimeException failure) {
      throw new TickAbortedException(tick, "the derived resource \"" + key + "\"", failure);
    } finally {
      permit.close();
    }
    refreshedTicks[i] = tick;
  }
}
