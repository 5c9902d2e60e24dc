package dev.gatun.frame.scene;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.AssetType;
import dev.gatun.ecs.Blueprint;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GridView;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.ecs.schema.Values;
import dev.gatun.frame.parts.FieldValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** Adds a scene's entities, singletons and grid cells to a world that is being set up. */
final class SceneEntities {
  /** An id depends on the name alone, so any type gives it. */
  private static final AssetType<Record> ANY_ASSET = AssetType.of(Record.class);

  private final WorldEditor world;
  private final Map<String, Long> named = new TreeMap<>();
  private long spawned;

  SceneEntities(WorldEditor world) {
    this.world = world;
  }

  void add(JsonValue root) {
    List<JsonValue> entries = root.items("entities");
    // All are spawned before any is filled in, so that a handle may name a later entity.
    List<long[]> handles = entries.stream().map(this::spawn).toList();
    for (int i = 0; i < entries.size(); i++) {
      fill(entries.get(i), handles.get(i));
    }
    root.members("singletons").forEach(this::fillSingleton);
    root.members("grids").forEach(this::fillGrid);
  }

  private void fillSingleton(String name, JsonValue values) {
    Component<?> singleton =
        component(values, "singleton", name, each -> each.isSingleton() && !each.isGrid());
    FieldPaths.match(singleton.fields(), "", values)
        .forEach((field, value) -> set(Entity.NONE, field, value));
  }

  private void fillGrid(String name, JsonValue patches) {
    Component<?> grid = component(patches, "grid", name, Component::isGrid);
    patches.items().forEach(patch -> paint(grid, patch));
  }

  private long[] spawn(JsonValue entry) {
    entry.only("name", "prefab", "player", "count", "components", "step");
    int count = entry.whole("count", 0, Scene.MAX_ENTITIES, 1);
    spawned += count;
    if (spawned > Scene.MAX_ENTITIES) {
      throw entry.fault(
          "a scene spawns at most "
              + Scene.MAX_ENTITIES
              + " entities. Spawn more in the game's own set-up.");
    }
    int player = entry.whole("player", 0, NetworkId.MAX_PLAYERS - 1, NetworkId.WORLD);
    List<Component<?>> components = new ArrayList<>();
    entry
        .members("components")
        .forEach((name, values) -> components.add(entityComponent(values, name)));
    Blueprint blueprint =
        entry.find("prefab").isPresent()
            ? prefab(entry.get("prefab"))
            : Archetype.of(components.toArray(Component<?>[]::new));
    components.removeAll(blueprint.archetype().components());
    long[] handles = new long[count];
    entry.run(
        () -> {
          for (int i = 0; i < count; i++) {
            handles[i] = world.spawnFor(player, blueprint);
            for (Component<?> extra : components) {
              world.add(handles[i], extra);
            }
          }
        });
    JsonValue name = entry.members().get("name");
    if (name != null && (count != 1 || named.put(name.text(), handles[0]) != null)) {
      throw name.fault(
          "the name \""
              + name.text()
              + "\" must stand for exactly one entity. Rename or remove it.");
    }
    return handles;
  }

  private Prefab prefab(JsonValue name) {
    List<String> known = world.assets().prefabs().stream().map(Prefab::name).toList();
    return world.assets().prefab(name.choice("prefab", known));
  }

  private void fill(JsonValue entry, long[] handles) {
    forEachField(
        entry.members("components"),
        (field, value) -> LongStream.of(handles).forEach(entity -> set(entity, field, value)));
    forEachField(
        entry.members("step"), (field, step) -> step.run(() -> addSteps(handles, field, step)));
  }

  private void forEachField(
      Map<String, JsonValue> components, BiConsumer<Field, JsonValue> action) {
    components.forEach(
        (name, values) ->
            FieldPaths.match(entityComponent(values, name).fields(), "", values).forEach(action));
  }

  /** Makes each entity of a run differ from the one before it. */
  private void addSteps(long[] handles, Field field, JsonValue step) {
    if (!FieldValues.isNumeric(field)
        || field instanceof BooleanField
        || field instanceof EnumField<?>) {
      throw step.fault(
          field + " is no number, so it cannot have a step. Give it under \"components\".");
    }
    for (int i = 0; i < handles.length; i++) {
      long first = world.bits(handles[i], field);
      boolean whole = field instanceof IntField || field instanceof LongField;
      world.setBits(
          handles[i],
          field,
          whole
              ? Math.addExact(
                  first, Math.multiplyExact(step.whole(Long.MIN_VALUE, Long.MAX_VALUE), i))
              : fractionBits(
                  field, step, world.numbers().toDouble(field, first) + i * step.number()));
    }
  }

  private void paint(Component<?> component, JsonValue patch) {
    patch.only("x", "y", "width", "height", "values");
    GridView.Writable grid = world.write(component);
    int x = (int) patch.get("x").whole(0, grid.width() - 1);
    int y = (int) patch.get("y").whole(0, grid.height() - 1);
    int width = patch.whole("width", 1, grid.width() - x, 1);
    int height = patch.whole("height", 1, grid.height() - y, 1);
    FieldPaths.match(component.fields(), "", patch.get("values"))
        .forEach((field, value) -> grid.fillBits(x, y, width, height, field, bits(field, value)));
  }

  private Component<?> entityComponent(JsonValue where, String name) {
    return component(
        where, "component", name, each -> !each.isSingleton() && each.tier() != Tier.VOLATILE);
  }

  private Component<?> component(
      JsonValue where, String what, String name, Predicate<Component<?>> fits) {
    List<Component<?>> fitting = world.components().stream().filter(fits).toList();
    List<String> names = fitting.stream().map(Component::name).toList();
    where.requireAmong(what, name, names);
    return fitting.get(names.indexOf(name));
  }

  /** For {@code Entity.NONE}, sets a singleton's field. */
  private void set(long entity, Field field, JsonValue value) {
    boolean single = entity == Entity.NONE;
    value.run(
        () -> {
          if (field instanceof TextField text) {
            (single ? world.write(text) : world.write(entity, text)).set(value.text());
          } else if (field instanceof ListField list) {
            setList(single ? world.write(list) : world.write(entity, list), list, value);
          } else if (single) {
            world.setBits(field, bits(field, value));
          } else {
            world.setBits(entity, field, bits(field, value));
          }
        });
  }

  private void setList(ListView.Writable list, ListField field, JsonValue value) {
    list.clear();
    for (JsonValue item : value.items()) {
      Values.Writer added = list.add();
      FieldPaths.match(field.itemFields(), field.name(), item)
          .forEach((part, node) -> added.setBits(part, bits(part, node)));
    }
  }

  private long bits(Field field, JsonValue value) {
    return switch (field) {
      case BooleanField _ -> value.truth() ? 1 : 0;
      case IntField whole
          when whole.bytes() == Integer.BYTES && value.value() instanceof JsonValue.Members ->
          assetId(value.only("asset").get("asset"));
      case IntField whole -> value.whole(whole.min(), whole.max());
      case LongField _ -> value.whole(Long.MIN_VALUE, Long.MAX_VALUE);
      case EnumField<?> choices -> {
        List<String> names = choices.constants().stream().map(constant -> constant.name()).toList();
        yield names.indexOf(value.choice("constant", names));
      }
      case EntityField _ -> value.value() == null ? Entity.NONE : handle(value);
      default -> fractionBits(field, value, value.number());
    };
  }

  private int assetId(JsonValue path) {
    List<String> known =
        world.assets().digests().keySet().stream()
            .filter(each -> !each.startsWith("Prefab/"))
            .toList();
    String typeAndName = path.choice("asset", known);
    return ANY_ASSET.id(typeAndName.substring(typeAndName.indexOf('/') + 1));
  }

  private long handle(JsonValue name) {
    Long handle = named.get(name.text());
    return handle != null
        ? handle
        : Objects.requireNonNull(
            named.get(name.choice("entity named", List.copyOf(named.keySet()))));
  }

  /** Refuses a number that the field would hold as another, beyond rounding. */
  private long fractionBits(Field field, JsonValue where, double number) {
    long bits = where.attempt(() -> world.numbers().fromDouble(field, number));
    if (!(Math.abs(world.numbers().toDouble(field, bits) - number)
        <= 1e-4 + Math.abs(number) * 1e-6)) {
      throw where.fault(
          number + " is too large for " + field + ". Use a smaller number, or a wider field.");
    }
    return bits;
  }
}
