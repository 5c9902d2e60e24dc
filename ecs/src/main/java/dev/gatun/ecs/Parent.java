package dev.gatun.ecs;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Relation;
import dev.gatun.ecs.schema.RelationField;

/**
 * Makes an entity the child of another. It is destroyed with its parent, and can never be its own
 * ancestor. Immutable, and only a description: no instance is ever made.
 *
 * @param entity the parent, or {@link Entity#NONE}
 * @param order the child's place among its siblings, least first. Among equals the oldest is first
 */
public record Parent(
    @Relation(value = Relation.Rule.DESTROY_SOURCE, orderedBy = "order", acyclic = true)
        long entity,
    int order) {
  /** The component. */
  public static final Component<Parent> TYPE = Component.of(Parent.class);

  /** The parent. */
  public static final RelationField ENTITY = TYPE.relationField("entity");

  /** The child's place among its siblings. */
  public static final IntField ORDER = TYPE.intField("order");

  /**
   * Gives an entity a parent, or with {@link Entity#NONE} none, and adds the component if need be.
   * Its {@link #ORDER} stays as it is, which is 0 at first.
   */
  public static void set(Operations operations, long child, long parent) {
    operations.add(child, TYPE);
    operations.set(child, ENTITY, parent);
  }

  /** An entity's parent, or {@link Entity#NONE}, also if it lacks the component. */
  public static long of(WorldView view, long child) {
    return view.has(child, TYPE) ? view.get(child, ENTITY) : Entity.NONE;
  }

  /** The number of an entity's children. See {@link WorldView#sourceCount}. */
  public static int childCount(WorldView view, long parent) {
    return view.sourceCount(parent, ENTITY);
  }

  /** One of an entity's children, counted from 0 in their order. */
  public static long child(WorldView view, long parent, int place) {
    return view.source(parent, ENTITY, place);
  }
}
