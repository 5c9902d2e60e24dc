package dev.gatun.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.ChunkView;
import dev.gatun.ecs.column.Column;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.view.ColumnsType;
import java.util.List;
import javax.lang.model.element.Modifier;

/** The two nested classes that hold a chunk's columns, for loops over all its rows. */
record ColumnsClasses(ClassName view, List<ViewMember> members) {
  void addTo(TypeSpec.Builder type) {
    ClassName reader = view.nestedClass("Columns");
    ClassName writer = view.nestedClass("WritableColumns");
    CodeBlock fields =
        members.stream().map(ViewMember::reference).collect(CodeBlock.joining(",$W"));
    type.addField(
            FieldSpec.builder(
                    ParameterizedTypeName.get(ClassName.get(ColumnsType.class), reader, writer),
                    "COLUMNS",
                    Modifier.PRIVATE,
                    Modifier.STATIC,
                    Modifier.FINAL)
                .initializer(
                    "new $T<>($T::new, $T::new,$W$L)", ColumnsType.class, reader, writer, fields)
                .build())
        .addMethod(factory("read", ChunkView.class, reader, "to be read"))
        .addMethod(factory("write", Chunk.class, writer, "which all count as changed in every row"))
        .addType(columns(reader, false))
        .addType(columns(writer, true));
  }

  private static MethodSpec factory(String name, Class<?> chunk, ClassName result, String use) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc("The columns of a chunk, $L.\n", use)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .returns(result)
        .addParameter(chunk, "chunk")
        .addStatement("return COLUMNS.$L(chunk)", name)
        .build();
  }

  private TypeSpec columns(ClassName name, boolean writes) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addJavadoc("The columns of one chunk, valid as long as it is.\n")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL);
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addModifiers(Modifier.PRIVATE)
            .addParameter(writes ? Chunk.class : ChunkView.class, "chunk");
    for (ViewMember member : members) {
      ClassName raw = columnOf(member.field);
      TypeName column = member.typed(writes ? raw.nestedClass("Writable") : raw);
      String own = member.name();
      String held = own + "Column";
      constructor.addStatement(
          "$L = chunk.$L($L)", held, writes ? "write" : "read", member.constant);
      type.addField(column, held, Modifier.PRIVATE, Modifier.FINAL)
          .addMethod(
              MethodSpec.methodBuilder(own)
                  .addModifiers(Modifier.PUBLIC)
                  .returns(column)
                  .addStatement("return $L", held)
                  .build())
          .addMethod(member.getter(own, "row").addStatement("return $L.get(row)", held).build());
      if (writes) {
        type.addMethod(member.setter(own, "row").addStatement("$L.set(row, value)", held).build());
      }
    }
    return type.addMethod(constructor.build()).build();
  }

  /** Each plain kind of field has a column of its name. A player's is an int's, for example. */
  private static ClassName columnOf(Field field) {
    Class<?> kind = field.getClass();
    while (kind.getSuperclass() != Field.class) {
      kind = kind.getSuperclass();
    }
    return ClassName.get(
        Column.class.getPackageName(), kind.getSimpleName().replace("Field", "Column"));
  }
}
