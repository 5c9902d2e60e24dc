package dev.gatun.replay;

import dev.gatun.ecs.Parent;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Relation;
import dev.gatun.ecs.schema.RelationField;
import dev.gatun.ecs.schema.Tier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Relations with no index: every question scans all entities, which are numbered by age from 1. */
final class NaiveRelations {
  record Aim(@Relation long target) {}

  record Leash(@Relation(Relation.Rule.DESTROY_SOURCE) long holder, @Relation long mate) {}

  static final Component<Aim> AIM = Component.of(Aim.class);
  static final Component<Leash> LEASH = Component.of(Leash.class, Tier.COLD);
  static final RelationField TARGET = AIM.relationField("target");
  static final RelationField HOLDER = LEASH.relationField("holder");
  static final List<RelationField> FIELDS =
      List.of(Parent.ENTITY, TARGET, HOLDER, LEASH.relationField("mate"));
  static final int NONE = 0;

  /** Each entity's targets. It has the components of just these fields. */
  final TreeMap<Integer, Map<RelationField, Integer>> alive = new TreeMap<>();

  final Map<Integer, Integer> orders = new HashMap<>();

  /** The handles that are known so far, of the dead too. */
  final TreeMap<Integer, Long> handles = new TreeMap<>();

  private int spawned;

  NaiveRelations copy() {
    NaiveRelations copy = new NaiveRelations();
    alive.forEach((entity, targets) -> copy.alive.put(entity, new HashMap<>(targets)));
    copy.orders.putAll(orders);
    copy.handles.putAll(handles);
    copy.spawned = spawned;
    return copy;
  }

  int spawn(Collection<Component<?>> components) {
    alive.put(++spawned, new HashMap<>());
    components.forEach(component -> add(spawned, component));
    return spawned;
  }

  void add(int entity, Component<?> component) {
    FIELDS.stream()
        .filter(field -> field.owner().equals(component))
        .forEach(field -> alive.get(entity).putIfAbsent(field, NONE));
  }

  void remove(int entity, Component<?> component) {
    alive.get(entity).keySet().removeIf(field -> field.owner().equals(component));
    if (component.equals(Parent.TYPE)) {
      orders.remove(entity);
    }
  }

  /** Returns how many were destroyed. */
  int destroy(Collection<Integer> entities) {
    Set<Integer> doomed = new HashSet<>(entities);
    for (int size = -1; size != doomed.size(); ) {
      size = doomed.size();
      alive.forEach(
          (entity, targets) -> {
            if (doomed.contains(targets.get(Parent.ENTITY))
                || doomed.contains(targets.get(HOLDER))) {
              doomed.add(entity);
            }
          });
    }
    int before = alive.size();
    alive.keySet().removeAll(doomed);
    alive
        .values()
        .forEach(it -> it.replaceAll((_, target) -> doomed.contains(target) ? NONE : target));
    return before - alive.size();
  }

  /** The dead entities that fields still name. */
  List<Integer> danglingTargets() {
    return alive.values().stream()
        .flatMap(targets -> targets.values().stream())
        .filter(target -> target != NONE && !alive.containsKey(target))
        .toList();
  }

  boolean hasCycle() {
    for (int entity : alive.keySet()) {
      int ancestor = entity;
      for (int step = 0; ancestor != NONE && step <= alive.size(); step++) {
        ancestor = alive.get(ancestor).getOrDefault(Parent.ENTITY, NONE);
      }
      if (ancestor != NONE) {
        return true;
      }
    }
    return false;
  }

  /** By the handle of each target that has any: those of its sources, in order. */
  Map<Long, List<Long>> sources(RelationField field) {
    List<Integer> sources = new ArrayList<>(alive.keySet());
    sources.removeIf(entity -> alive.get(entity).getOrDefault(field, NONE) == NONE);
    if (field.equals(Parent.ENTITY)) {
      sources.sort(Comparator.comparing(entity -> orders.getOrDefault(entity, 0)));
    }
    return sources.stream()
        .collect(
            Collectors.groupingBy(
                entity -> handles.get(alive.get(entity).get(field)),
                Collectors.mapping(handles::get, Collectors.toList())));
  }
}
