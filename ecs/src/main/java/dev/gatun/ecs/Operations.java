package dev.gatun.ecs;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.schema.Values;

/**
 * Changes to which entities exist, and which components they have. A {@link WorldEditor} makes them
 * at once, and an {@link Outbox} at the barrier. New components start as zeros. Use it only on the
 * thread of the call that gave it.
 */
public sealed interface Operations extends EntityValues.Writer, Values.Writer
    permits WorldEditor, Outbox {
  /** Gives the new rows of a bulk spawn their values. */
  @FunctionalInterface
  interface Initializer {
    /**
     * Fills one chunk of new rows, which come after {@code spawnedBefore} others of the same spawn.
     */
    void initialize(Chunk chunk, int spawnedBefore);
  }

  /** Spawns an entity of the world's own. */
  default long spawn(Blueprint blueprint) {
    return spawnFor(NetworkId.WORLD, blueprint);
  }

  /** Spawns an entity whose {@link NetworkId} counts for {@code player}, whatever others spawn. */
  long spawnFor(int player, Blueprint blueprint);

  /** Spawns {@code count} entities of the world's own. */
  void spawn(Blueprint blueprint, int count, Initializer initializer);

  /**
   * An empty list that takes the place of an entity's. Fill it before asking for the next list or
   * text. To change single items through an outbox, use {@link Outbox#add(long, ListField)}.
   */
  ListView.Writable replace(long entity, ListField field);

  /** An empty text that takes the place of an entity's, in the same way. */
  Text.Writable replace(long entity, TextField field);

  /** Destroys an entity. */
  void destroy(long entity);

  /** Destroys every match. */
  void destroyAll(Query query);

  /** Adds a component. An entity that already has it keeps its values. */
  void add(long entity, Component<?> component);

  /** Adds a component to every match. */
  void addAll(Query query, Component<?> component);

  /** Removes a component, if the entity has it. */
  void remove(long entity, Component<?> component);

  /** Removes a component from every match. */
  void removeAll(Query query, Component<?> component);
}
