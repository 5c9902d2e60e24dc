package dev.gatun.ecs.math;

import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.RecordType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the numbers of a vector or quaternion in a record, by name. */
final class Axes {
  private Axes() {}

  static String path(String name, String part) {
    return name.isEmpty() ? part : name + "." + part;
  }

  static boolean has(RecordType<?> type, String name, String axis) {
    return type.fields().stream().anyMatch(field -> field.name().equals(path(name, axis)));
  }

  /** The field of one axis, which must be of {@code kind}. */
  static <F extends Field> F find(RecordType<?> type, String name, String axis, Class<F> kind) {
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
    return kind.cast(field);
  }

  static void requireAlike(Field first, @Nullable Field... others) {
    for (Field other : others) {
      if (other != null && other.getClass() != first.getClass()) {
        throw new IllegalArgumentException(
            first + " and " + other + " hold different kinds of number. Declare them alike.");
      }
    }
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
