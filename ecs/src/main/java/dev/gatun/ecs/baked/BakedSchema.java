package dev.gatun.ecs.baked;

import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.storage.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All types of a game, and how they differ from another's. {@link SchemaText} reads and writes it.
 */
public record BakedSchema(List<BakedType> types) {
  /** The schema of a world, its commands, and the versions of its outside states in their order. */
  public static BakedSchema of(
      Schema world, CommandType<?> commands, Map<String, Integer> outside) {
    List<BakedType> types = new ArrayList<>();
    for (int id = 0; id < world.componentCount(); id++) {
      types.add(BakedType.of(world.component(id)));
    }
    types.add(
        BakedType.of(
            BakedType.COMMAND,
            commands,
            List.of("orders", "" + commands.maxOrders(), "items", "" + commands.maxItems())));
    types.add(BakedType.of(BakedType.JOIN, commands.joinType(), List.of()));
    for (int i = 0; i < commands.orderTypes().size(); i++) {
      types.add(
          BakedType.of(BakedType.ORDER, commands.orderTypes().get(i), List.of("number", "" + i)));
    }
    outside.forEach(
        (name, version) ->
            types.add(
                new BakedType(
                    BakedType.OUTSIDE, name, List.of("version", "" + version), List.of())));
    return new BakedSchema(List.copyOf(types));
  }

  public List<BakedType> ofKind(String kind) {
    return types.stream().filter(type -> type.kind().equals(kind)).toList();
  }

  /** This schema less what is only for presentation, which no save, replay or peer depends on. */
  public BakedSchema withoutVolatile() {
    return new BakedSchema(
        types.stream().filter(type -> !type.traits().contains("volatile")).toList());
  }

  /** What became of this schema in {@code later}, a sentence each. */
  public List<String> changesIn(BakedSchema later) {
    List<String> changes = new ArrayList<>();
    Map<String, String> before = entries();
    Map<String, String> after = later.entries();
    before.forEach(
        (name, was) -> {
          String is = after.get(name);
          if (!was.equals(is)) {
            changes.add(
                is == null ? name + " was removed" : name + " was " + was + ", and is " + is);
          }
        });
    after.forEach(
        (name, is) -> {
          if (!before.containsKey(name)) {
            changes.add(name + " was added" + (is.isEmpty() ? "" : ", as " + is));
          }
        });
    return changes;
  }

  private Map<String, String> entries() {
    Map<String, String> entries = new LinkedHashMap<>();
    for (BakedType type : types) {
      entries.put(type.toString(), String.join(" ", type.traits()));
      addFields(entries, type + ": field ", type.fields());
    }
    return entries;
  }

  private static void addFields(
      Map<String, String> entries, String prefix, List<BakedField> fields) {
    for (int i = 0; i < fields.size(); i++) {
      BakedField field = fields.get(i);
      entries.put(prefix + field.name(), field.type() + " at index " + i);
      if (field.kind() == BakedField.Kind.LIST) {
        addFields(entries, prefix.replace(": field ", ": item "), field.items());
      }
    }
  }
}
