package dev.gatun.ecs.storage;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Relation;
import dev.gatun.ecs.schema.RelationField;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.page.PageMap;
import org.jspecify.annotations.Nullable;

/** One relation of one world: keeps its index equal to its field, and applies its rule. */
final class RelationSlot {
  final FieldSlot field;
  final RelationIndex index;
  final boolean destroysSources;

  private final Storage storage;
  private final PageMap live;
  private final @Nullable FieldSlot order;
  private final @Nullable RelationCycles cycles;

  /** The sources that were seen to name a dead entity, in this barrier or edit. */
  private final LongList dangling;

  RelationSlot(Storage storage, RelationField declared) {
    this.storage = storage;
    live = storage.store.live();
    field = storage.schema.slot(declared);
    index = new RelationIndex(storage.store, storage.directory, field.component);
    destroysSources = declared.rule() == Relation.Rule.DESTROY_SOURCE;
    IntField orderField = declared.order();
    order = orderField == null ? null : storage.schema.slot(orderField);
    cycles = declared.isAcyclic() ? new RelationCycles(storage, declared, index) : null;
    dangling = storage.buffers.newList();
  }

  /** Forgets what a failed barrier or edit left. */
  void begin() {
    dangling.clear();
    if (cycles != null) {
      cycles.clear();
    }
  }

  /** Lists an entity that has the component as its fields now say. */
  void follow(long source, int location) {
    long target = storage.cells.read(live, source, location, field, Long.BYTES);
    int place =
        order == null || target == Entity.NONE
            ? 0
            : (int) storage.cells.read(live, source, location, order, order.bytes);
    if (target != index.target(Entity.index(source))
        || (order != null && place != index.order(Entity.index(source)))) {
      relist(source, target, place);
    }
  }

  private void relist(long source, long target, int place) {
    index.remove(Entity.index(source));
    if (storage.directory.findLive(target) != 0) {
      index.add(Entity.index(source), target, place);
      // A copy may hold values of different ticks, which can form a cycle that no state had.
      if (cycles != null && !storage.cells.loading) {
        cycles.suspect(Entity.index(source));
      }
    } else if (target != Entity.NONE) {
      dangling.accept(source);
    }
  }

  /**
   * Applies the rule to the sources that still name a dead entity, and returns their number. The
   * indices of those to be destroyed are appended to {@code doomed}.
   */
  int settleDangling(LongList doomed) {
    int settled = 0;
    for (int i = 0, count = dangling.size(); i < count; i++) {
      long source = dangling.get(i);
      int location = storage.directory.findLive(source);
      if (location != 0 && storage.has(live, source, location, field.component)) {
        // The handle may have been overwritten since, or given to a later spawn.
        int known = dangling.size();
        follow(source, location);
        if (dangling.size() > known) {
          settled++;
          if (destroysSources) {
            doomed.accept(Entity.index(source));
          } else {
            clearField(Entity.index(source));
          }
        }
      }
    }
    dangling.clear();
    return settled;
  }

  void clearField(int source) {
    if (field.component.home == ComponentSlot.Home.COLD) {
      field.byIndex.write(source, Entity.NONE);
    } else {
      storage.cells.writeLive(storage.directory.locationAt(source), field, Long.BYTES, Entity.NONE);
    }
  }

  /** Refuses a cycle through a source that was listed anew or, with {@code all}, through any. */
  void requireNoCycle(boolean all) {
    if (cycles != null) {
      for (int source = 0; all && source < storage.directory.slots(live); source++) {
        cycles.suspect(source);
      }
      cycles.requireNone();
    }
  }
}
