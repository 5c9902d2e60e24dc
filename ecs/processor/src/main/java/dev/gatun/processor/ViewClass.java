package dev.gatun.processor;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.math.QuaternionField;
import dev.gatun.ecs.math.RandomField;
import dev.gatun.ecs.math.RandomView;
import dev.gatun.ecs.math.VectorField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GridView;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.ecs.view.Cursor;
import dev.gatun.ecs.view.ViewType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The class that is generated for one record: its constants, its factories and its accessors. */
final class ViewClass {
  private final MarkedRecord record;
  private final ClassName view;
  private final Names names;
  private final TypeSpec.Builder type;
  private final MethodSpec.Builder constructor;
  private final List<ViewMember> members;

  /** Null unless the record is an entity's component. */
  private final @Nullable Tier tier;

  ViewClass(MarkedRecord record) {
    this.record = record;
    view = record.view;
    names = new Names(record);
    type = TypeSpec.classBuilder(view).addModifiers(FINAL).addOriginatingElement(record.element);
    constructor =
        MethodSpec.constructorBuilder().addModifiers(PRIVATE).addParameter(Cursor.class, "cursor");
    List<Field> fields = new ArrayList<>(record.type.fields());
    fields.removeIf(field -> field.role() == Field.Role.ITEM);
    if (record.type instanceof OrderType<?> order && order.items() != null) {
      fields.add(order.items());
    }
    members = ViewMember.of(record, names, "", fields);
    tier = record.type instanceof Component<?> it && !it.isSingleton() ? it.tier() : null;
  }

  TypeSpec build() {
    ClassName declared = ClassName.get(record.element);
    type.addJavadoc("The type, the fields and a typed view of {@link $T}.\n", declared);
    if (record.isPublic()) {
      type.addModifiers(PUBLIC);
    }
    ClassName typeClass = ClassName.get(record.type.getClass());
    constant(ParameterizedTypeName.get(typeClass, declared), "TYPE", record.typeCode);
    if (tier != null && tier != Tier.VOLATILE) {
      constant(ClassName.get(Query.class), "ALL", CodeBlock.of("$T.all(TYPE)", Query.class));
    }
    type.addMethods(new Factories(record).build());
    part(ClassName.get(Cursor.class), "cursor", CodeBlock.of("cursor"));
    members.forEach(member -> type.addField(member.declaration()));
    members.forEach(this::addAccessors);
    Composite.of(record).forEach(this::addComposite);
    addExtras();
    type.addField(
        FieldSpec.builder(
                ParameterizedTypeName.get(ClassName.get(ViewType.class), view),
                "VIEWS",
                PRIVATE,
                STATIC,
                FINAL)
            .initializer("new $T<>($T::new)", ViewType.class, view)
            .build());
    List<ViewMember> columns =
        members.stream()
            .filter(it -> !it.isArray() && !(it.field instanceof GrowingField))
            .toList();
    if ((tier == Tier.TEMPORAL || tier == Tier.STATIC) && !columns.isEmpty()) {
      new ColumnsClasses(view, columns).addTo(type);
    }
    return type.addMethod(constructor.build()).build();
  }

  private void constant(TypeName kind, String name, CodeBlock value) {
    type.addField(FieldSpec.builder(kind, name, PUBLIC, STATIC, FINAL).initializer(value).build());
  }

  /** An object that is made along with the view. */
  private void part(TypeName kind, String name, CodeBlock value) {
    type.addField(kind, name, PRIVATE, FINAL);
    constructor.addStatement("this.$L = $L", name, value);
  }

  private void addAccessors(ViewMember member) {
    String name = member.name();
    CodeBlock field = member.reference();
    if (member.field instanceof ListField list) {
      List<ViewMember> items = ViewMember.of(record, names, list.name(), list.itemFields());
      items.forEach(item -> type.addField(item.declaration()));
      ClassName listClass = view.nestedClass(Names.upperFirst(name) + "List");
      type.addType(ListClass.build(listClass, member, items));
      addPartWithGetter(listClass, name, CodeBlock.of("new $T(cursor)", listClass));
    } else if (member.field instanceof TextField) {
      type.addMethod(member.getter(name).addStatement("return cursor.read($L)", field).build());
      for (Class<?> source : List.of(CharSequence.class, Text.class)) {
        chained(
            method(name).addParameter(source, "value"),
            CodeBlock.of("cursor.write($L).set(value)", field));
      }
    } else if (record.kind == RecordKind.GRID) {
      type.addMethod(
              member
                  .getter(name, "x", "y")
                  .addStatement("return cells.get(x, y, $L)", field)
                  .build())
          .addMethod(
              member
                  .setter(name, "x", "y")
                  .addStatement("cursor.write(TYPE).set(x, y, $L, value)", field)
                  .build());
    } else {
      type.addMethod(member.getter(name).addStatement("return cursor.get($L)", field).build());
      chained(member.setter(name), CodeBlock.of("cursor.set($L, value)", field));
    }
  }

  private void addPartWithGetter(TypeName kind, String name, CodeBlock value) {
    part(kind, name + "View", value);
    type.addMethod(method(name).returns(kind).addStatement("return $LView", name).build());
  }

  private void addComposite(Composite whole) {
    String constant = names.constant(whole.path());
    String name = Names.method(whole.path());
    constant(whole.type(), constant, whole.code());
    List<ViewMember> parts = members.stream().filter(whole::contains).toList();
    if (whole.kind() == RandomField.class) {
      addPartWithGetter(
          ClassName.get(RandomView.class),
          name,
          CodeBlock.of("new $T(cursor, $L)", RandomView.class, constant));
    } else if (record.kind != RecordKind.GRID
        && (whole.kind() == VectorField.class || whole.kind() == QuaternionField.class)
        && parts.stream().allMatch(part -> part.path.matches(".*\\.[xyzw]") && !part.isArray())) {
      MethodSpec.Builder setter = method(name);
      CodeBlock.Builder chain = CodeBlock.builder().add("cursor");
      for (ViewMember part : parts) {
        String axis = Names.method(part.path.substring(whole.path().length() + 1));
        setter.addParameter(part.parameter(axis));
        chain.add(".set($L, $L)", part.constant, axis);
      }
      chained(setter, chain.build());
    }
  }

  /** What a view offers beside its fields, unless a field has taken the name. */
  private void addExtras() {
    if (record.kind == RecordKind.GRID) {
      part(ClassName.get(GridView.class), "cells", CodeBlock.of("cursor.read(TYPE)"));
      type.addMethod(
              method("width").returns(int.class).addStatement("return cells.width()").build())
          .addMethod(
              method("height").returns(int.class).addStatement("return cells.height()").build());
      if (isFree("contains")) {
        type.addMethod(
            method("contains")
                .returns(boolean.class)
                .addParameter(int.class, "x")
                .addParameter(int.class, "y")
                .addStatement("return cells.contains(x, y)")
                .build());
      }
    } else if (isFree("cursor")) {
      type.addMethod(
          method("cursor")
              .addJavadoc("The untyped fields, for what takes a {@code Values} or its writer.\n")
              .returns(Cursor.class)
              .addStatement("return cursor")
              .build());
    }
    if (tier != null && isFree("entity")) {
      type.addMethod(
          method("entity").returns(long.class).addStatement("return cursor.entity()").build());
    }
    if (record.kind == RecordKind.EVENT && isFree("value")) {
      chained(
          method("value")
              .addParameter(
                  ParameterSpec.builder(int.class, "value").addAnnotation(Real.class).build()),
          CodeBlock.of("cursor.set($T.VALUE, value)", EventType.class));
    }
    if (record.kind == RecordKind.EVENT && isFree("tag")) {
      chained(
          method("tag").addParameter(int.class, "tag"),
          CodeBlock.of("cursor.set($T.TAG, tag)", EventType.class));
    }
  }

  private boolean isFree(String name) {
    return record.element.getRecordComponents().stream()
        .noneMatch(part -> part.getSimpleName().contentEquals(name));
  }

  private static MethodSpec.Builder method(String name) {
    return MethodSpec.methodBuilder(name).addModifiers(PUBLIC);
  }

  private void chained(MethodSpec.Builder setter, CodeBlock statement) {
    type.addMethod(
        setter.returns(view).addStatement(statement).addStatement("return this").build());
  }
}
