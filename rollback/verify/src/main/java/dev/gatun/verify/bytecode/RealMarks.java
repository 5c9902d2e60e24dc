package dev.gatun.verify.bytecode;

import dev.gatun.ecs.schema.Real;
import java.lang.classfile.Annotation;
import java.lang.classfile.AttributedElement;
import java.lang.classfile.Attributes;
import java.lang.classfile.MethodModel;
import java.lang.reflect.AccessFlag;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads {@link Real} from class files. A method has the marks of those that it overrides. */
public final class RealMarks {
  /**
   * Where a method takes and gives reals.
   *
   * @param parameters their indices, not counting the receiver
   */
  public record Signature(Set<Integer> parameters, boolean result) {
    public static final Signature NONE = new Signature(Set.of(), false);
  }

  private final Classes classes;
  private final Map<MethodModel, Signature> signatures = new HashMap<>();

  public RealMarks(Classes classes) {
    this.classes = classes;
  }

  /** Whether a field, or a method's result, is marked. */
  public static boolean isMarked(AttributedElement member) {
    return member
        .findAttribute(Attributes.runtimeVisibleAnnotations())
        .filter(attribute -> includesReal(attribute.annotations()))
        .isPresent();
  }

  public Signature of(MethodModel method) {
    return signatures.computeIfAbsent(method, this::read);
  }

  private Signature read(MethodModel method) {
    Set<Integer> parameters = new HashSet<>();
    boolean result = false;
    for (MethodModel declared : declarations(method).toList()) {
      result |= isMarked(declared);
      List<List<Annotation>> marks =
          declared
              .findAttribute(Attributes.runtimeVisibleParameterAnnotations())
              .map(attribute -> attribute.parameterAnnotations())
              .orElse(List.of());
      // The compiler lists nothing for the parameters that it adds before an enum's own.
      int added = declared.methodTypeSymbol().parameterCount() - marks.size();
      for (int i = 0; i < marks.size(); i++) {
        if (includesReal(marks.get(i))) {
          parameters.add(added + i);
        }
      }
    }
    return new Signature(parameters, result);
  }

  private Stream<MethodModel> declarations(MethodModel method) {
    if (method.flags().has(AccessFlag.STATIC) || method.methodName().equalsString("<init>")) {
      return Stream.of(method);
    }
    return classes
        .allMethods(Classes.owner(method))
        .filter(it -> it.methodName().equalsString(method.methodName().stringValue()))
        .filter(
            it ->
                it.methodTypeSymbol()
                    .parameterList()
                    .equals(method.methodTypeSymbol().parameterList()));
  }

  private static boolean includesReal(List<Annotation> annotations) {
    return annotations.stream()
        .anyMatch(it -> it.className().equalsString(Real.class.descriptorString()));
  }
}
