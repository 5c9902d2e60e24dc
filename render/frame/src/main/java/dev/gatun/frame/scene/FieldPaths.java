package dev.gatun.frame.scene;

import dev.gatun.ecs.schema.Field;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Matches JSON to flattened fields. {@code {"aim": {"x": 1}}}, {@code {"aim.x": 1}} and, for a
 * vector or an array, {@code {"aim": [1, 2]}} all reach {@code aim.x}.
 */
final class FieldPaths {
  private static final List<String> AXES = List.of("x", "y", "z", "w");

  private final List<Field> fields;
  private final Map<Field, JsonValue> found = new LinkedHashMap<>();

  private FieldPaths(List<Field> fields) {
    this.fields = fields;
  }

  /**
   * The value of each field that {@code node} gives, where {@code path} is the name that all fields
   * begin with.
   */
  static Map<Field, JsonValue> match(List<Field> fields, String path, JsonValue node) {
    FieldPaths paths = new FieldPaths(fields);
    paths.walk(path, node);
    return paths.found;
  }

  private void walk(String path, JsonValue node) {
    Optional<Field> leaf = fields.stream().filter(field -> field.name().equals(path)).findFirst();
    if (leaf.isPresent()) {
      JsonValue earlier = found.put(leaf.get(), node);
      if (earlier != null) {
        throw node.fault(leaf.get() + " is also given on line " + earlier.line() + ". Keep one.");
      }
      return;
    }
    String prefix = path.isEmpty() ? "" : path + ".";
    List<String> keys = keysAfter(prefix);
    long length = IntStream.iterate(0, i -> exists(path + "[" + i + "]"), i -> i + 1).count();
    boolean isVector =
        keys.size() >= 2 && keys.size() <= AXES.size() && keys.equals(AXES.subList(0, keys.size()));
    if (length > 0 || (isVector && node.value() instanceof JsonValue.Items)) {
      List<JsonValue> items = node.items();
      if (isVector ? items.size() != keys.size() : items.size() > length) {
        throw node.mustBe(isVector ? "a list of " + keys : "a list of at most " + length);
      }
      for (int i = 0; i < items.size(); i++) {
        walk(isVector ? prefix + AXES.get(i) : path + "[" + i + "]", items.get(i));
      }
      return;
    }
    node.members()
        .forEach(
            (key, member) -> {
              if (key.isEmpty() || !exists(prefix + key)) {
                member.requireAmong("field", key, keys);
              }
              walk(prefix + key, member);
            });
  }

  private boolean exists(String path) {
    return fields.stream()
        .map(Field::name)
        .anyMatch(
            name ->
                name.equals(path) || name.startsWith(path + ".") || name.startsWith(path + "["));
  }

  private List<String> keysAfter(String prefix) {
    return fields.stream()
        .map(Field::name)
        .filter(name -> name.startsWith(prefix))
        .map(name -> name.substring(prefix.length()).replaceFirst("[.\\[].*", ""))
        .distinct()
        .toList();
  }
}
