package dev.gatun.replication.server;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.MatchedTables;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.engine.TickChanges;
import dev.gatun.memory.buffer.LongList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Finds a child's nearest ancestor that replicates, past those that do not, such as a pivot or a
 * bone. It also finds the children for which a tick may have changed the answer.
 */
final class Ancestors {
  private final WorldView view;
  private final StateReader world;
  private final ChunkKinds chunkKinds;
  private final TickChanges parentChanges;
  private final MatchedTables children;
  private final IntConsumer noteRow = this::noteRow;

  /** The entities whose children are to be looked at, and the same by index. */
  private final LongList noted = new LongList();

  private final BitSet isNoted = new BitSet();
  private int watchedTables;

  Ancestors(WorldView view, ChunkKinds chunkKinds, TickChanges parentChanges) {
    this.view = view;
    this.chunkKinds = chunkKinds;
    this.parentChanges = parentChanges;
    world = new StateReader(view);
    children = world.match(Query.all(Parent.TYPE));
  }

  /** The nearest ancestor of a watched kind, or none. */
  long nearestReplicated(long entity) {
    do {
      entity = Parent.of(view, entity);
    } while (entity != Entity.NONE && !replicates(entity));
    return entity;
  }

  private boolean replicates(long entity) {
    return chunkKinds.kind(world.locate(entity)) != null;
  }

  /** Appends the entities that the latest tick may have given another such ancestor. */
  void findMoved(TickLog log, LongList displaced) {
    if (watchedTables < children.count()) {
      for (watchedTables = 0; watchedTables < children.count(); watchedTables++) {
        parentChanges.watch(children.table(watchedTables), List.of(Parent.ENTITY));
      }
    }
    parentChanges.forEachWritten(noteRow);
    LongList replaced = parentChanges.replaced();
    for (int i = 0; i < replaced.size(); i++) {
      noteRow((int) replaced.get(i));
    }
    // These may have begun or ceased to replicate.
    for (int i = 0; i < log.size(); i++) {
      note(log.entity(i));
    }
    for (int i = 0; i < noted.size(); i++) {
      for (int place = Parent.childCount(view, noted.get(i)) - 1; place >= 0; place--) {
        long child = Parent.child(view, noted.get(i), place);
        if (replicates(child)) {
          displaced.accept(child);
        } else {
          note(child);
        }
      }
    }
    noted.clear();
    isNoted.clear();
  }

  private void noteRow(int location) {
    if (chunkKinds.kind(location) == null) {
      note(world.entityAt(location));
    }
  }

  private void note(long entity) {
    if (world.locate(entity) != 0 && !isNoted.get(Entity.index(entity))) {
      isNoted.set(Entity.index(entity));
      noted.accept(entity);
    }
  }
}
