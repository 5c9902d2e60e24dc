package dev.gatun.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.Q16Field;
import dev.gatun.ecs.schema.Q32Field;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.schema.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** What gets one constant and one pair of accessors: a field, or that field of each of an array. */
final class ViewMember {
  private static final Pattern INDEX = Pattern.compile("\\[(\\d+)]");

  /** The path from the record, or for an item's field from its list, without array indices. */
  final String path;

  final String constant;
  final Field field;
  final TypeName valueType;

  private final String prefix;
  private final List<Field> elements;

  /** The lengths of the arrays that the field lies in, outermost first. */
  private final List<Integer> lengths;

  private ViewMember(
      MarkedRecord record, Names names, String prefix, String path, List<Field> elements) {
    this.prefix = prefix;
    this.path = path;
    this.elements = elements;
    field = elements.getFirst();
    constant = names.constant(prefix + (path.isEmpty() ? ".item" : path));
    valueType = valueType(record);
    String last = field instanceof GrowingField ? "" : elements.getLast().name();
    lengths =
        INDEX
            .matcher(last.substring(Math.min(prefix.length(), last.length())))
            .results()
            .map(index -> Integer.parseInt(index.group(1)) + 1)
            .toList();
  }

  /**
   * The members of a record's fields, or of the items of the list that {@code prefix} names. A list
   * or text in an array is a member by itself, with its index in its name.
   */
  static List<ViewMember> of(MarkedRecord record, Names names, String prefix, List<Field> fields) {
    Map<String, List<Field>> groups = new LinkedHashMap<>();
    for (Field field : fields) {
      String path = field.name().substring(prefix.length());
      groups
          .computeIfAbsent(
              field instanceof GrowingField ? path : INDEX.matcher(path).replaceAll(""),
              _ -> new ArrayList<>())
          .add(field);
    }
    List<ViewMember> members = new ArrayList<>();
    groups.forEach(
        (path, group) -> members.add(new ViewMember(record, names, prefix, path, group)));
    return members;
  }

  private TypeName valueType(MarkedRecord record) {
    return switch (field) {
      case BooleanField _ -> TypeName.BOOLEAN;
      case IntField _, RealField _, Q16Field _ -> TypeName.INT;
      case LongField _, Q32Field _, EntityField _ -> TypeName.LONG;
      case FloatField _ -> TypeName.FLOAT;
      case DoubleField _ -> TypeName.DOUBLE;
      case GrowingField _ -> ClassName.get(Text.class);
      case EnumField<?> choice -> {
        TypeElement type =
            record.standIns.original(choice.constants().getFirst().getDeclaringClass());
        record.requireVisible(type, record.declaration(field.name()));
        yield ClassName.get(type);
      }
    };
  }

  String name() {
    return Names.method(path.startsWith(".") ? path.substring(1) : path);
  }

  boolean isArray() {
    return !lengths.isEmpty();
  }

  /** A class such as a field's or a column's, with the enum where it takes one. */
  TypeName typed(ClassName raw) {
    return field instanceof EnumField ? ParameterizedTypeName.get(raw, valueType) : raw;
  }

  FieldSpec declaration() {
    TypeName type = typed(ClassName.get(field.getClass()));
    return FieldSpec.builder(
            isArray() ? ParameterizedTypeName.get(ClassName.get(List.class), type) : type,
            constant,
            Modifier.PUBLIC,
            Modifier.STATIC,
            Modifier.FINAL)
        .initializer(isArray() ? findAll() : find(CodeBlock.of("$S", field.name())))
        .build();
  }

  /** Each kind of field is found by a method of its own name, such as {@code intField}. */
  private String finder() {
    return Names.lowerFirst(field.getClass().getSimpleName());
  }

  private CodeBlock find(CodeBlock name) {
    return field instanceof EnumField
        ? CodeBlock.of("TYPE.$L($L, $T.class)", finder(), name, valueType)
        : CodeBlock.of("TYPE.$L($L)", finder(), name);
  }

  private CodeBlock findAll() {
    if (!prefix.contains("[")) {
      CodeBlock finder =
          field instanceof EnumField
              ? CodeBlock.of("name -> $L", find(CodeBlock.of("name")))
              : CodeBlock.of("TYPE::$L", finder());
      return CodeBlock.of("TYPE.array($S, $L)", prefix + path, finder);
    }
    return CodeBlock.of(
        "$T.of($L)",
        List.class,
        elements.stream()
            .map(each -> find(CodeBlock.of("$S", each.name())))
            .collect(CodeBlock.joining(",$W")));
  }

  /** The field, chosen from its array by the parameters that {@link #method} adds. */
  CodeBlock reference() {
    if (lengths.size() <= 1) {
      return CodeBlock.of(isArray() ? "$L.get(index)" : "$L", constant);
    }
    CodeBlock index = checkedIndex(0);
    for (int i = 1; i < lengths.size(); i++) {
      index =
          CodeBlock.of(
              i == 1 ? "$L * $L + $L" : "($L) * $L + $L", index, lengths.get(i), checkedIndex(i));
    }
    return CodeBlock.of("$L.get($L)", constant, index);
  }

  private CodeBlock checkedIndex(int depth) {
    return CodeBlock.of("$T.checkIndex(index$L, $L)", Objects.class, depth, lengths.get(depth));
  }

  /** A getter that takes these ints, such as a row, and then the array indices. */
  MethodSpec.Builder getter(String name, String... place) {
    MethodSpec.Builder getter = method(name, place).returns(valueType);
    return field instanceof RealField ? getter.addAnnotation(Real.class) : getter;
  }

  /** A setter that takes the same, and then {@code value}. */
  MethodSpec.Builder setter(String name, String... place) {
    return method(name, place).addParameter(parameter("value"));
  }

  ParameterSpec parameter(String name) {
    ParameterSpec.Builder parameter = ParameterSpec.builder(valueType, name);
    return (field instanceof RealField ? parameter.addAnnotation(Real.class) : parameter).build();
  }

  private MethodSpec.Builder method(String name, String... place) {
    MethodSpec.Builder method = MethodSpec.methodBuilder(name).addModifiers(Modifier.PUBLIC);
    for (String parameter : place) {
      method.addParameter(int.class, parameter);
    }
    for (int i = 0; i < lengths.size(); i++) {
      method.addParameter(int.class, lengths.size() == 1 ? "index" : "index" + i);
    }
    return method;
  }
}
