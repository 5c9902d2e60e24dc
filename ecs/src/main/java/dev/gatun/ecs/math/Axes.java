package dev.gatun.ecs.math;

import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.RecordType;
import java.util.ArrayList;
import java.util.List;

/** Finds the numbers of a vector or quaternion in a record, by name. */
final class Axes {
  private Axes() {}

  static String path(String name, String part) {
    return name.isEmpty() ? part : name + "." + part;
  }

  static boolean has(RecordType<?> type, String name, String axis) {
    return type.fields().stream().anyMatch(field -> field.name().equals(path(name, axis)));
  }

  /** One field for each letter of {@code axes}, all of one kind of number. */
  static <F extends Field> List<F> find(
      RecordType<?> type, String name, String axes, Class<F> kind) {
    List<F> found = new ArrayList<>();
    for (String axis : axes.split("", axes.length())) {
      Field field = named(type, path(name, axis));
      Numbers.floats().toDouble(field, 0); // Refuses a field that holds no fractions.
      if (!kind.isInstance(field)) {
        throw new IllegalArgumentException(
            field
                + " is a "
                + field.getClass().getSimpleName()
                + ", not a "
                + kind.getSimpleName()
                + ". Ask for that kind, or change the record.");
      }
      if (!found.isEmpty() && found.getFirst().getClass() != field.getClass()) {
        throw new IllegalArgumentException(
            found.getFirst()
                + " and "
                + field
                + " hold different kinds of number. Declare them alike.");
      }
      found.add(kind.cast(field));
    }
    return found;
  }

  private static Field named(RecordType<?> type, String path) {
    List<String> names = type.fields().stream().map(Field::name).toList();
    if (!names.contains(path)) {
      throw new IllegalArgumentException(
          "%s has no field \"%s\". Its fields are %s."
              .formatted(type, path, names.stream().limit(32).toList()));
    }
    return type.fields().get(names.indexOf(path));
  }
}
