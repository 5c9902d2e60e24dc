package dev.gatun.ecs.asset;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.items.BufferedList;
import dev.gatun.ecs.items.ItemWriter;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.memory.buffer.RunPool;
import dev.gatun.memory.kernel.SplitMix;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A prefab's fields, each with its bits or, for a list, the start of its items. */
public final class PrefabValues implements Prefab {
  /** A child, and its prefab's components together with {@link Parent}. */
  public record Child(PrefabValues prefab, Archetype archetype) {}

  public final Field[] fields;
  public final long[] bits;
  public final LongList items = new LongList();
  public final List<Child> children;

  /** Its own components, and those of all its descendants. */
  public final List<Component<?>> allComponents;

  /** The entities of one spawn, with all descendants. */
  private final long entities;

  private final String name;
  private final Archetype archetype;

  public PrefabValues(String name, Archetype archetype, Consumer<? super Editor> values) {
    this.name = Objects.requireNonNull(name, "name");
    this.archetype = Objects.requireNonNull(archetype, "archetype");
    Draft draft = new Draft();
    try {
      values.accept(draft);
    } finally {
      draft.open = false;
      draft.list.end();
    }
    fields = draft.given.keySet().toArray(Field[]::new);
    bits = draft.given.values().stream().mapToLong(Long::longValue).toArray();
    children = List.copyOf(draft.added);
    Set<Component<?>> components = new LinkedHashSet<>(archetype.components());
    for (Child child : children) {
      components.add(Parent.TYPE);
      components.addAll(child.prefab.allComponents);
    }
    allComponents = List.copyOf(components);
    entities = 1 + children.stream().mapToLong(child -> child.prefab.entities).sum();
    if (entities > MAX_ENTITIES) {
      throw new IllegalArgumentException(
          "The prefab \"%s\" has %d entities with its descendants, and at most %d fit. Split it."
              .formatted(name, entities, MAX_ENTITIES));
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Archetype archetype() {
    return archetype;
  }

  long digest() {
    long digest = SplitMix.key(0, archetype.toString());
    for (int i = 0; i < fields.length; i++) {
      digest = SplitMix.key(digest, fields[i].toString());
      if (fields[i] instanceof GrowingField list) {
        int start = (int) bits[i];
        for (int at = 0; at <= items.get(start) * list.itemFields().size(); at++) {
          digest = SplitMix.key(digest, items.get(start + at));
        }
      } else {
        digest = SplitMix.key(digest, bits[i]);
      }
    }
    for (Child child : children) {
      digest = SplitMix.key(digest, child.prefab.digest());
    }
    return digest;
  }

  @Override
  public String toString() {
    return name;
  }

  /** The values while they are being given. */
  public final class Draft implements Editor {
    private final Map<Field, Long> given = new TreeMap<>(Comparator.comparing(Field::toString));
    private final RunPool<ItemWriter> writers = new RunPool<>(ItemWriter::new);
    private BufferedList list = new BufferedList(items, writers);
    private final List<Child> added = new ArrayList<>();
    private boolean open = true;

    @Override
    public void addChild(Prefab child) {
      requireOpen();
      Component<?>[] components =
          Stream.concat(child.archetype().components().stream(), Stream.of(Parent.TYPE))
              .distinct()
              .toArray(Component<?>[]::new);
      added.add(new Child((PrefabValues) child, Archetype.of(components)));
    }

    @Override
    public void setBits(Field field, long value) {
      given.put(check(field), field.checkBits(value));
    }

    @Override
    public ListView.Writable replace(ListField field) {
      return begin(field);
    }

    @Override
    public Text.Writable replace(TextField field) {
      return begin(field).text();
    }

    /** The list that is being filled, or an empty one if the field has had none. */
    public ListView.Writable resume(ListField field) {
      if (!given.containsKey(check(field))) {
        return begin(field);
      }
      if (!list.field().equals(field)) {
        throw new IllegalStateException(
            "The prefab \""
                + name
                + "\" has gone on from "
                + field
                + " to another list or text. Finish each before the next.");
      }
      return list;
    }

    private BufferedList begin(GrowingField field) {
      check(field);
      list.end();
      list = new BufferedList(items, writers);
      given.put(field, (long) list.begin(field));
      return list;
    }

    private void requireOpen() {
      if (!open) {
        throw new IllegalStateException(
            "The editor of the prefab \""
                + name
                + "\" was kept past its call. Give all values there.");
      }
    }

    private Field check(Field field) {
      requireOpen();
      if (archetype.components().stream().noneMatch(type -> type.fields().contains(field))) {
        throw new IllegalArgumentException(
            "The prefab \""
                + name
                + "\" has no field "
                + field
                + ": its components are "
                + archetype
                + ". Add the component to its archetype; give a list's items through replace.");
      }
      return field;
    }
  }
}
