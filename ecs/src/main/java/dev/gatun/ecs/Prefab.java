package dev.gatun.ecs;

import dev.gatun.ecs.asset.PrefabValues;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.schema.Values;
import java.util.function.Consumer;

/**
 * A named set of components with values. Immutable. Give it to a game's rules, and spawn it like an
 * archetype; whatever is then written to the new entities overrides its values.
 */
public sealed interface Prefab extends Blueprint permits PrefabValues {
  /** The most entities in one prefab, counting all its descendants. */
  int MAX_ENTITIES = 1024;

  /** Gives a prefab its values. It is valid only in the call that received it. */
  sealed interface Editor extends Values.Writer permits PrefabValues.Draft {
    /** An empty list, to be filled before the next list or text is asked for. */
    ListView.Writable replace(ListField field);

    /** An empty text, to be set before the next list or text is asked for. */
    Text.Writable replace(TextField field);

    /**
     * Adds a child, which each spawn also spawns, with its {@link Parent} set. Children keep the
     * order of these calls. The rules need not be given the child's prefab.
     */
    void addChild(Prefab child);
  }

  /** A prefab of these components. Fields to which {@code values} gives none are zeros. */
  static Prefab of(String name, Archetype archetype, Consumer<? super Editor> values) {
    return new PrefabValues(name, archetype, values);
  }

  /** The name, which must be unique in a world. */
  String name();
}
