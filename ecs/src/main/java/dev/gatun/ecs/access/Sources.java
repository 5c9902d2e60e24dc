package dev.gatun.ecs.access;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.schema.RelationField;
import dev.gatun.ecs.storage.RelationIndex;
import java.util.function.IntConsumer;

/** Lists the sources of a relation in the state that a view shows, with the view's rights. */
public final class Sources {
  private Sources() {}

  public static int count(StateView view, long target, RelationField relation) {
    return index(view, relation).count(view.state, Entity.index(view.alive(target)), reads(view));
  }

  public static long get(StateView view, long target, RelationField relation, int place) {
    int count = count(view, target, relation);
    if (place < 0 || place >= count) {
      throw new IndexOutOfBoundsException(
          "Entity %s has %d sources by %s, so none is number %d. Loop up to their count."
              .formatted(Entity.toString(target), count, relation, place));
    }
    view.permit.lookups++;
    return view.handleAt(
        index(view, relation).source(view.state, Entity.index(target), place, reads(view)));
  }

  private static RelationIndex index(StateView view, RelationField relation) {
    return view.storage.relations.index(view.permit.readable(relation));
  }

  private static IntConsumer reads(StateView view) {
    return view.permit.tracer == null ? _ -> {} : view.permit.tracer.sources;
  }
}
