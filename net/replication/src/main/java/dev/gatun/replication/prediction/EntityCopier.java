package dev.gatun.replication.prediction;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.EntityCopies;
import dev.gatun.ecs.engine.Views;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.ecs.schema.Values;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Copies entities and singletons from the predicting world's states into the picture. */
final class EntityCopier {
  /** The entities that hold handles. */
  final List<Query> referrers;

  /** For each of those queries, the fields that hold them. */
  private final List<List<Field>> handleFields;

  private final List<Component<?>> ofEntities;
  private final List<Component<?>> singletons;
  private final LongObjectHashMap<Archetype> archetypes = new LongObjectHashMap<>();
  private final LongUnaryOperator handles;

  /** {@code handles} gives the picture's entity of a network id, or none. */
  EntityCopier(List<Component<?>> components, LongUnaryOperator handles) {
    this.handles = handles;
    List<Component<?>> copied =
        components.stream().filter(each -> each.tier() != Tier.VOLATILE && !each.isGrid()).toList();
    ofEntities = copied.stream().filter(each -> !each.isSingleton()).toList();
    singletons = copied.stream().filter(Component::isSingleton).toList();
    handleFields =
        ofEntities.stream()
            .map(each -> each.fields().stream().filter(EntityCopier::holdsHandles).toList())
            .filter(fields -> !fields.isEmpty())
            .toList();
    referrers =
        handleFields.stream()
            .map(fields -> Query.all((Component<?>) fields.getFirst().owner()))
            .toList();
  }

  private static boolean holdsHandles(Field field) {
    return field instanceof EntityField
        || (field instanceof GrowingField list
            && list.itemFields().stream().anyMatch(EntityField.class::isInstance));
  }

  /** An entity's components, but for the cold ones. */
  Archetype archetypeOf(WorldView from, long entity) {
    int table = Views.table(from, entity);
    Archetype archetype = archetypes.get(table);
    if (archetype == null) {
      archetype =
          Archetype.of(
              ofEntities.stream()
                  .filter(each -> each.tier() != Tier.COLD && from.has(entity, each))
                  .toArray(Component<?>[]::new));
      archetypes.put(table, archetype);
    }
    return archetype;
  }

  void copy(WorldView from, long entity, WorldEditor to, long copy) {
    for (int i = 0; i < ofEntities.size(); i++) {
      Component<?> component = ofEntities.get(i);
      if (from.has(entity, component)) {
        if (!to.has(copy, component)) {
          to.add(copy, component);
        }
        copyFields(component.fields(), from, entity, to, copy);
      } else if (to.has(copy, component)) {
        to.remove(copy, component);
      }
    }
  }

  /** Copies only the handles of an entity that matches one of the {@link #referrers}. */
  void copyHandles(int query, WorldView from, long entity, WorldEditor to, long copy) {
    copyFields(handleFields.get(query), from, entity, to, copy);
  }

  void copySingletons(
      List<Component<?>> predicted, WorldView present, WorldView past, WorldEditor to) {
    for (int i = 0; i < singletons.size(); i++) {
      Component<?> singleton = singletons.get(i);
      WorldView from = predicted.contains(singleton) ? present : past;
      copyFields(singleton.fields(), from, Entity.NONE, to, Entity.NONE);
    }
  }

  /** Only what differs is written, so the frame body uploads only that. */
  private void copyFields(
      List<Field> fields, WorldView from, long entity, WorldEditor to, long copy) {
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      if (field instanceof GrowingField list) {
        copyList(list, from, entity, to, copy);
      } else {
        EntityCopies.update(to, copy, field, local(from, field, Views.bits(from, entity, field)));
      }
    }
  }

  private void copyList(GrowingField list, WorldView from, long entity, WorldEditor to, long copy) {
    boolean sameDigest = Views.bits(from, entity, list) == Views.bits(to, copy, list);
    List<Field> parts = list.itemFields();
    boolean hasHandles = false;
    for (int i = 0; i < parts.size(); i++) {
      hasHandles |= parts.get(i) instanceof EntityField;
    }
    if (sameDigest && !hasHandles) {
      return;
    }
    ListView items = Views.items(from, entity, list);
    ListView.Writable copies = EntityCopies.items(to, copy, list);
    copies.clear();
    for (int item = 0; item < items.size(); item++) {
      Values.Writer added = copies.add();
      for (int i = 0; i < parts.size(); i++) {
        added.setBits(parts.get(i), local(from, parts.get(i), items.bits(item, parts.get(i))));
      }
    }
  }

  private long local(WorldView from, Field field, long bits) {
    return field instanceof EntityField
        ? handles.applyAsLong(PredictionDigests.networkId(from, bits))
        : bits;
  }
}
