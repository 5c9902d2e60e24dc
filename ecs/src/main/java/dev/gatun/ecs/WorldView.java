package dev.gatun.ecs;

import dev.gatun.ecs.access.Sources;
import dev.gatun.ecs.access.StateView;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.RelationField;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/**
 * One state of a world, to be read: fields by handle, singletons by field alone, and entities by
 * query. One thread at a time may use a view.
 *
 * <p>Access through a handle that is not alive throws {@link StaleHandleException}.
 */
public sealed interface WorldView extends EntityValues, Singletons permits LiveWorld, StateView {
  /** Whether the handle names an entity of this state. */
  boolean isAlive(long entity);

  /** Whether the entity has the component. */
  boolean has(long entity, Component<?> component);

  /** The entity's {@link NetworkId}. */
  long networkId(long entity);

  /** An entity's list. */
  ListView read(long entity, ListField field);

  /** An entity's text. */
  Text read(long entity, TextField field);

  /**
   * The number of entities whose relation names this one. It takes the right to read that field.
   * What systems write counts from the next barrier on, as spawns and destroys do.
   */
  default int sourceCount(long target, RelationField relation) {
    return Sources.count((StateView) this, target, relation);
  }

  /** One of those entities, counted from 0 in the relation's order. */
  default long source(long target, RelationField relation, int place) {
    return Sources.get((StateView) this, target, relation, place);
  }

  /** What the tick that led to this state did to a component that some system watches. */
  Changes changes(Component<?> component);

  /** The number of entities. */
  int count();

  /** The number of entities that match. */
  int count(Query query);

  /** Visits the handle of each entity that matches. */
  void forEach(Query query, LongConsumer action);

  /**
   * The handles of the matches, for a plain loop. It is a copy, so entities may come and go
   * meanwhile, and is reused when this view next selects the same query.
   */
  Entities select(Query query);

  /**
   * The same, from the least value of a field to the greatest, and among equals by ascending index.
   * The field may be a number, an enum or a boolean. The result is reused only when this view next
   * sorts the same query by the same field, in the same direction.
   */
  Entities selectAscending(Query query, Field order);

  /** The same from the greatest value to the least. Equals still come by ascending index. */
  Entities selectDescending(Query query, Field order);

  /** Visits the matches in chunks, which give access to the components that the query names. */
  void readChunks(Query query, Consumer<? super ChunkView> action);

  /** The arithmetic of this world's reals. */
  Numbers numbers();

  /** The world's assets and prefabs. */
  Assets assets();

  /** All components that the world knows, sorted by name. */
  List<Component<?>> components();

  /** An entity's components and values, for people. Long lists are cut short. */
  String dump(long entity);

  /** The singletons, grids and first 10,000 entities, for people. */
  String dump();
}
