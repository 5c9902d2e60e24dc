package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Derived;
import dev.gatun.ecs.DerivedResource;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.access.QueryStack;
import dev.gatun.ecs.access.StateView;
import dev.gatun.ecs.storage.Storage;
import java.util.List;
import java.util.Objects;

/** A game's own caches and indices, in one world. */
final class DerivedResources {
  private final List<Derived<?>> keys;
  private final DerivedResource[] resources;

  final Permit permit;
  private final StateView start;
  private boolean stale = true;

  DerivedResources(Storage storage, List<SystemDeclaration> systems) {
    keys = systems.stream().flatMap(system -> system.derived().stream()).distinct().toList();
    resources = keys.stream().map(key -> create(key, storage)).toArray(DerivedResource[]::new);
    permit = Permit.of(Permit.Holder.HISTORY, storage);
    permit.close("The view of a derived resource was kept past refresh. Use it only there.");
    start = new StateView(storage, storage.store.live(), permit, new QueryStack(storage));
  }

  private static DerivedResource create(Derived<?> key, Storage storage) {
    return Objects.requireNonNull(
        key.create(storage.assets),
        "The factory of the derived resource \"" + key + "\" returned null. Make a new resource.");
  }

  DerivedResource get(Derived<?> key) {
    return resources[keys.indexOf(key)];
  }

  /**
   * They are told at the next tick, where a failure can be undone, and many restores count once.
   */
  void invalidate() {
    stale = true;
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

  void refresh(long tick) {
    for (int i = 0; i < resources.length; i++) {
      if (keys.get(i).isImmutable()) {
        continue;
      }
      permit.open();
      try {
        if (stale) {
          resources[i].invalidate();
        }
        resources[i].refresh(start);
      } catch (RuntimeException failure) {
        throw new TickAbortedException(
            tick, "the derived resource \"" + keys.get(i) + "\"", failure);
      } finally {
        permit.close();
      }
    }
    stale = false;
  }
}
