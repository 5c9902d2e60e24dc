package dev.gatun.processor;

import static java.lang.constant.ConstantDescs.CD_Enum;
import static java.lang.constant.ConstantDescs.CD_String;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;

import dev.gatun.ecs.schema.RecordType;
import java.lang.classfile.Annotation;
import java.lang.classfile.AnnotationElement;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.attribute.RecordAttribute;
import java.lang.classfile.attribute.RecordComponentInfo;
import java.lang.classfile.attribute.RuntimeVisibleAnnotationsAttribute;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Empty classes with the shape of records that are not compiled yet: the same simple names,
 * components and marks. The engine judges a stand-in as it will the record, so the compiler and a
 * running game cannot disagree. None of the game's code is in them.
 */
final class StandIns extends ClassLoader {
  private static final String PACKAGE = "standin";

  /** Each has a package of its own, numbered by its place here. */
  private final List<TypeElement> originals = new ArrayList<>();

  StandIns() {
    super(RecordType.class.getClassLoader());
  }

  Class<? extends Record> of(TypeElement record) {
    try {
      return loadClass(nameOf(record)).asSubclass(Record.class);
    } catch (ClassNotFoundException impossible) {
      throw new AssertionError(impossible);
    }
  }

  TypeElement original(Class<?> standIn) {
    return original(standIn.getName());
  }

  private TypeElement original(String name) {
    return originals.get(Integer.parseInt(name.substring(PACKAGE.length(), name.indexOf('.'))));
  }

  private String nameOf(TypeElement type) {
    if (!originals.contains(type)) {
      originals.add(type);
    }
    return PACKAGE + originals.indexOf(type) + "." + type.getSimpleName();
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (!name.startsWith(PACKAGE)) {
      throw new ClassNotFoundException(name);
    }
    TypeElement type = original(name);
    ClassDesc self = ClassDesc.of(name);
    byte[] bytes =
        ClassFile.of()
            .build(
                self,
                standIn -> {
                  if (type.getKind() == ElementKind.RECORD) {
                    record(standIn, type);
                  } else if (type.getEnclosedElements().stream()
                      .anyMatch(member -> member.getKind() == ElementKind.ENUM_CONSTANT)) {
                    enumOfOneConstant(standIn, self);
                  }
                });
    return defineClass(name, bytes, 0, bytes.length);
  }

  private void record(ClassBuilder standIn, TypeElement record) {
    standIn
        .withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL)
        .withSuperclass(ClassDesc.of(Record.class.getName()))
        .with(RecordAttribute.of(record.getRecordComponents().stream().map(this::part).toList()));
  }

  private RecordComponentInfo part(RecordComponentElement part) {
    List<Annotation> marks =
        part.getAnnotationMirrors().stream()
            .filter(
                mark ->
                    mark.getAnnotationType()
                        .toString()
                        .startsWith(RecordType.class.getPackageName()))
            .map(StandIns::mark)
            .toList();
    return RecordComponentInfo.of(
        part.getSimpleName().toString(),
        describe(part.asType()),
        RuntimeVisibleAnnotationsAttribute.of(marks));
  }

  private ClassDesc describe(TypeMirror type) {
    if (type.getKind() == TypeKind.ERROR) {
      throw new Unresolved();
    }
    if (type.getKind().isPrimitive()) {
      String name = type.getKind().name().toLowerCase(Locale.ROOT);
      return ClassDesc.ofDescriptor(Class.forPrimitiveName(name).descriptorString());
    }
    if (type instanceof ArrayType array) {
      return describe(array.getComponentType()).arrayType();
    }
    if (type instanceof DeclaredType declared
        && declared.asElement() instanceof TypeElement named) {
      return named.getQualifiedName().contentEquals(String.class.getName())
          ? CD_String
          : ClassDesc.of(nameOf(named));
    }
    return ClassDesc.of(Object.class.getName());
  }

  private static Annotation mark(AnnotationMirror mark) {
    List<AnnotationElement> values = new ArrayList<>();
    mark.getElementValues()
        .forEach(
            (key, given) ->
                values.add(
                    AnnotationElement.of(
                        key.getSimpleName().toString(), value(key, given.getValue()))));
    return Annotation.of(realClass(mark.getAnnotationType().asElement()), values);
  }

  private static AnnotationValue value(ExecutableElement key, Object given) {
    if (given instanceof VariableElement constant) {
      return AnnotationValue.ofEnum(
          realClass(((DeclaredType) key.getReturnType()).asElement()),
          constant.getSimpleName().toString());
    }
    // The compiler gives the text "<error>" for a constant that it has not found.
    if (given instanceof String && !key.getReturnType().toString().equals(String.class.getName())) {
      throw new Unresolved();
    }
    return AnnotationValue.of(given);
  }

  private static ClassDesc realClass(Element type) {
    return type.getEnclosingElement() instanceof TypeElement outer
        ? realClass(outer).nested(type.getSimpleName().toString())
        : ClassDesc.of(type.toString());
  }

  /** Which constants an enum has changes nothing that is generated. */
  private static void enumOfOneConstant(ClassBuilder standIn, ClassDesc self) {
    MethodTypeDesc constructor = MethodTypeDesc.of(CD_void, CD_String, CD_int);
    standIn
        .withFlags(ClassFile.ACC_PUBLIC | ClassFile.ACC_FINAL | ClassFile.ACC_ENUM)
        .withSuperclass(CD_Enum)
        .withMethodBody(
            INIT_NAME,
            constructor,
            ClassFile.ACC_PRIVATE,
            code ->
                code.aload(0)
                    .aload(1)
                    .iload(2)
                    .invokespecial(CD_Enum, INIT_NAME, constructor)
                    .return_())
        .withMethodBody(
            "values",
            MethodTypeDesc.of(self.arrayType()),
            ClassFile.ACC_PUBLIC | ClassFile.ACC_STATIC,
            code -> {
              code.iconst_1().anewarray(self).dup().iconst_0();
              code.new_(self).dup().ldc("ONLY").iconst_0();
              code.invokespecial(self, INIT_NAME, constructor).aastore().areturn();
            });
  }
}
