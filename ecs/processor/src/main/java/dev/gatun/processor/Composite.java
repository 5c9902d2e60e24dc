package dev.gatun.processor;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.gatun.ecs.math.QuaternionField;
import dev.gatun.ecs.math.RandomField;
import dev.gatun.ecs.math.RandomState;
import dev.gatun.ecs.math.Transform2Field;
import dev.gatun.ecs.math.TransformField;
import dev.gatun.ecs.math.VectorField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.RecordType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** A nested record that the engine takes as a whole: a vector, rotation, transform or generator. */
record Composite(String path, Class<?> kind, TypeName type, CodeBlock code) {
  private record Shape(Class<?> kind, BiConsumer<RecordType<?>, String> finder) {}

  /** A quaternion would pass as a vector, so it is tried first. */
  private static final List<Shape> SHAPES =
      List.of(
          new Shape(TransformField.class, TransformField::of),
          new Shape(Transform2Field.class, Transform2Field::of),
          new Shape(QuaternionField.class, QuaternionField::of),
          new Shape(VectorField.class, VectorField::of));

  /** Those that lie in no array or list. */
  static List<Composite> of(MarkedRecord record) {
    List<Composite> found = new ArrayList<>();
    gather(record, record.standIns.of(record.element), "", found);
    return found;
  }

  private static void gather(
      MarkedRecord record, Class<?> outer, String prefix, List<Composite> found) {
    for (RecordComponent part : outer.getRecordComponents()) {
      if (!part.getType().isRecord()) {
        continue;
      }
      String path = prefix + part.getName();
      String original = record.standIns.original(part.getType()).getQualifiedName().toString();
      if (original.equals(RandomState.class.getName())
          && (record.kind == RecordKind.COMPONENT || record.kind == RecordKind.SINGLETON)) {
        CodeBlock code = CodeBlock.of("$T.of(TYPE, $S)", RandomField.class, path);
        found.add(new Composite(path, RandomField.class, TypeName.get(RandomField.class), code));
      }
      SHAPES.stream()
          .filter(shape -> fits(shape, record.type, path))
          .findFirst()
          .ifPresent(shape -> found.add(ofNumbers(shape.kind, record.type, path)));
      gather(record, part.getType(), path + ".", found);
    }
  }

  private static boolean fits(Shape shape, RecordType<?> type, String path) {
    try {
      shape.finder.accept(type, path);
      return true;
    } catch (IllegalArgumentException other) {
      return false;
    }
  }

  private static Composite ofNumbers(Class<?> kind, RecordType<?> type, String path) {
    List<? extends Class<?>> classes =
        type.fields().stream()
            .filter(field -> field.name().startsWith(path + "."))
            .map(Field::getClass)
            .distinct()
            .toList();
    Class<?> numbers = classes.size() == 1 ? classes.getFirst() : Field.class;
    return new Composite(
        path,
        kind,
        ParameterizedTypeName.get(kind, numbers),
        CodeBlock.of("$T.of(TYPE, $S, $T.class)", kind, path, numbers));
  }

  boolean contains(ViewMember member) {
    return member.path.startsWith(path + ".");
  }
}
