package dev.gatun.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.ecs.view.Cursor;
import dev.gatun.ecs.view.ListCursor;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** The nested class for one list, with accessors that take an item's index. */
final class ListClass {
  /** An item with more fields is added as zeros, and then filled. */
  private static final int MAX_PARAMETERS = 8;

  /** The methods of a list that take a number too. */
  private static final Set<String> TAKEN = Set.of("add", "remove", "truncate");

  private ListClass() {}

  static TypeSpec build(ClassName name, ViewMember list, List<ViewMember> items) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addJavadoc("The list {@code $L}.\n", list.path)
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
            .superclass(ListCursor.class)
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addModifiers(Modifier.PRIVATE)
                    .addParameter(Cursor.class, "cursor")
                    .addStatement("super(cursor, $L)", list.constant)
                    .build());
    for (ViewMember item : items) {
      boolean isWhole = item.path.isEmpty();
      String own = item.name() + (TAKEN.contains(item.name()) ? "Field" : "");
      type.addMethod(
              item.getter(isWhole ? "get" : own, "item")
                  .addStatement("return read().get(item, $L)", item.reference())
                  .build())
          .addMethod(
              item.setter(isWhole ? "set" : own, "item")
                  .addStatement("write().set(item, $L, value)", item.reference())
                  .build());
    }
    if (items.size() <= MAX_PARAMETERS && items.stream().noneMatch(ViewMember::isArray)) {
      type.addMethod(add(items));
    }
    return type.build();
  }

  private static MethodSpec add(List<ViewMember> items) {
    MethodSpec.Builder add =
        MethodSpec.methodBuilder("add")
            .addJavadoc("Appends an item.\n")
            .addModifiers(Modifier.PUBLIC);
    CodeBlock.Builder chain = CodeBlock.builder().add("add()");
    for (ViewMember item : items) {
      String name = item.path.isEmpty() ? "value" : Names.parameter(item.name());
      add.addParameter(item.parameter(name));
      chain.add("$Z.set($L, $L)", item.constant, name);
    }
    return add.addStatement(chain.build()).build();
  }
}
