package dev.gatun.frame.extract;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.drawing.Layer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the children of entities that teleported, which would otherwise glide after them. */
final class Teleports {
  private final WorldView world;
  private StateReader later;

  /** What marks a teleport in any layer, or nothing if the world has no parents. */
  private final Field[] teleports;

  // The latest answer. Siblings are often adjacent, and so are the links of a chain.
  private long knownParent;
  private boolean knownAnswer;

  Teleports(WorldView world, StateReader live, List<Layer> layers) {
    this.world = world;
    later = live;
    teleports =
        layers.stream()
            .filter(_ -> world.components().contains(Parent.TYPE))
            .map(layer -> layer.placement().teleports())
            .filter(Objects::nonNull)
            .distinct()
            .toArray(Field[]::new);
  }

  /** Whether a field that both states have for an entity differs between them. */
  static boolean marks(
      @Nullable Field field,
      long entity,
      StateReader earlier,
      int earlierAt,
      StateReader later,
      int laterAt) {
    return field != null
        && earlier.bits(entity, earlierAt, field) != later.bits(entity, laterAt, field);
  }

  /**
   * Precedes questions about the rows of one table in a state, and says whether any is worth
   * asking.
   */
  boolean begin(StateReader state, int location) {
    later = state;
    knownParent = Entity.NONE;
    return teleports.length > 0 && later.has(later.entityAt(location), location, Parent.TYPE);
  }

  /** Whether any ancestor of a row's entity has teleported since the earlier state. */
  boolean teleported(StateReader earlier, int location) {
    long child = later.entityAt(location);
    long parent = later.bits(child, location, Parent.ENTITY);
    boolean found = false;
    // A client's picture mixes ticks, so it may hold a cycle.
    long ancestor = parent;
    for (int left = world.count(); ancestor != Entity.NONE && !found && left > 0; left--) {
      if (ancestor == knownParent) {
        found = knownAnswer;
        break;
      }
      int at = later.locate(ancestor);
      found = teleported(earlier, ancestor, at);
      ancestor =
          later.has(ancestor, at, Parent.TYPE)
              ? later.bits(ancestor, at, Parent.ENTITY)
              : Entity.NONE;
    }
    knownParent = parent;
    knownAnswer = found;
    return found;
  }

  private boolean teleported(StateReader earlier, long entity, int location) {
    int before = earlier.locate(entity);
    for (Field field : teleports) {
      if (before != 0
          && later.has(entity, location, field)
          && earlier.has(entity, before, field)
          && marks(field, entity, earlier, before, later, location)) {
        return true;
      }
    }
    return false;
  }
}
