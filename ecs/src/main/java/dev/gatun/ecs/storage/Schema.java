package dev.gatun.ecs.storage;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.RecordType;
import dev.gatun.memory.page.PageStore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A world's components. Their ids follow their sorted names, never the order of loading. */
public final class Schema {
  public static final int MAX_COMPONENTS = 4096;

  /** The components, by id. */
  public final List<Component<?>> types;

  private final ComponentSlot[] components;
  private final Map<Component<?>, ComponentSlot> byComponent = new HashMap<>();
  private final FieldSlot[] fields;

  private final FieldTable byField;

  Schema(StoragePlan plan, PageStore store) {
    List<Component<?>> sorted = sortedByName(plan.components());
    if (sorted.size() > MAX_COMPONENTS) {
      throw new IllegalArgumentException(
          "A world has at most " + MAX_COMPONENTS + " components, not " + sorted.size() + ".");
    }
    types = sorted;
    components = new ComponentSlot[sorted.size()];
    List<FieldSlot> allFields = new ArrayList<>();
    for (int id = 0; id < components.length; id++) {
      components[id] = new ComponentSlot(sorted.get(id), id, allFields.size(), plan, store);
      byComponent.put(sorted.get(id), components[id]);
      allFields.addAll(List.of(components[id].fields));
    }
    fields = allFields.toArray(FieldSlot[]::new);
    byField = new FieldTable(allFields);
  }

  /** The distinct types, in name order. Two of one name are refused. */
  public static <T extends RecordType<?>> List<T> sortedByName(List<T> types) {
    List<T> sorted =
        types.stream().distinct().sorted(Comparator.comparing(type -> type.name())).toList();
    for (int i = 1; i < sorted.size(); i++) {
      if (sorted.get(i).name().equals(sorted.get(i - 1).name())) {
        throw new IllegalArgumentException(
            "Two types are named "
                + sorted.get(i)
                + ". Give one another name, as in of("
                + sorted.get(i)
                + ".class).named(\"mod:"
                + sorted.get(i)
                + "\"). If both are meant to be one, make its type once and keep it in a static final field.");
      }
    }
    return sorted;
  }

  public int componentCount() {
    return components.length;
  }

  public ComponentSlot component(int id) {
    return components[id];
  }

  public int fieldCount() {
    return fields.length;
  }

  public FieldSlot field(int ordinal) {
    return fields[ordinal];
  }

  public ComponentSlot slot(Component<?> component) {
    ComponentSlot slot = byComponent.get(component);
    if (slot == null) {
      throw unknown(component);
    }
    return slot;
  }

  /** The slot of a component that an entity can gain and lose. */
  public ComponentSlot removable(Component<?> component) {
    ComponentSlot slot = slot(component);
    if (component.isSingleton() || slot.home == ComponentSlot.Home.VOLATILE) {
      throw new IllegalArgumentException(
          component
              + " cannot be added or removed: singletons and volatile components are always there. Just write it.");
    }
    return slot;
  }

  public FieldSlot slot(Field field) {
    FieldSlot slot = byField.find(field);
    if (slot == null) {
      throw unknown(field);
    }
    return slot;
  }

  private IllegalArgumentException unknown(Field field) {
    return field.role() == Field.Role.ITEM && field.owner() instanceof Component
        ? new IllegalArgumentException(
            field
                + " belongs to the items of a list. Take the list by read or write, and name an item there.")
        : unknown(field.owner());
  }

  private IllegalArgumentException unknown(RecordType<?> type) {
    if (type instanceof Component
        && types.stream().anyMatch(known -> known.name().equals(type.name()))) {
      return new IllegalArgumentException(
          "This world has no component "
              + type
              + " but one that was made separately. Make its Component only once, and keep it in a static final field. If they are two, give one another name with named(...).");
    }
    return new IllegalArgumentException(
        type instanceof Component
            ? "This world has no component "
                + type
                + ". Name it in a system, or pass it to components(...) of the rules or the builder."
            : type + " is not a component, so entities do not have its fields.");
  }
}
