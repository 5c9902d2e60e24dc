package dev.gatun.verify.bytecode;

import dev.gatun.ecs.AllowNondeterminism;
import dev.gatun.verify.CheckReport.Allowance;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.AttributedElement;
import java.lang.classfile.Attributes;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The methods and lambdas of a game, each read once, and the annotations that cover them. */
public final class Routines {
  private final Classes classes;
  private final Map<MethodModel, Optional<Routine>> routines = new HashMap<>();
  private final Map<Step, Optional<Lambda>> lambdas = new HashMap<>();

  public Routines(Classes classes) {
    this.classes = classes;
  }

  /** A method's code, unless it is native, abstract or unreadable. */
  public Optional<Routine> of(MethodModel method) {
    return routines.computeIfAbsent(method, this::read);
  }

  private Optional<Routine> read(MethodModel method) {
    try {
      return method.code().map(_ -> new Routine(method, null, allowance(method).orElse(null)));
    } catch (IllegalArgumentException unreadable) {
      return Optional.empty(); // Whatever calls it becomes a finding.
    }
  }

  /** The lambda that a step makes, if it makes one. */
  public Optional<Lambda> lambda(Step step) {
    if (!(step.instruction() instanceof InvokeDynamicInstruction call)) {
      return Optional.empty();
    }
    return lambdas.computeIfAbsent(
        step, _ -> Lambda.targetOf(call).map(target -> lambda(call, target, step.place())));
  }

  private Lambda lambda(
      InvokeDynamicInstruction call, DirectMethodHandleDesc target, StackTraceElement place) {
    Optional<Allowance> allowance =
        classes
            .method(
                Classes.name(target.owner()),
                target.methodName(),
                MethodTypeDesc.ofDescriptor(target.lookupDescriptor()))
            .filter(method -> method.flags().has(AccessFlag.SYNTHETIC))
            .flatMap(this::allowance);
    return new Lambda(
        Classes.name(call.typeSymbol().returnType()),
        call.name().stringValue(),
        call.typeSymbol().parameterList().stream().map(Classes::name).toList(),
        target,
        new Routine(Lambda.bridgeTo(target), place, allowance.orElse(null)));
  }

  /** The code of each method that a class declares. */
  public List<Routine> in(String type) {
    return classes.methods(type).stream()
        .filter(method -> !method.methodName().equalsString("$deserializeLambda$"))
        .flatMap(method -> of(method).stream())
        .toList();
  }

  public Optional<Allowance> allowance(FieldModel field) {
    return annotation(field, Classes.owner(field) + "." + field.fieldName())
        .or(() -> allowance(Classes.owner(field)));
  }

  public Optional<Allowance> allowance(MethodModel method) {
    return annotation(method, Classes.owner(method) + "." + method.methodName())
        .or(() -> allowance(Classes.owner(method)))
        .or(() -> enclosing(method).flatMap(this::allowance));
  }

  private Optional<Allowance> allowance(String type) {
    int nested = type.lastIndexOf('$');
    return classes
        .model(type)
        .flatMap(model -> annotation(model, type))
        .or(() -> nested > 0 ? allowance(type.substring(0, nested)) : Optional.empty());
  }

  /** The method in which a lambda's body is written. */
  private static Optional<MethodModel> enclosing(MethodModel body) {
    if (!body.flags().has(AccessFlag.SYNTHETIC)) {
      return Optional.empty();
    }
    return body.parent().orElseThrow().methods().stream()
        .filter(method -> !method.equals(body) && makesLambda(method, body))
        .findFirst();
  }

  private static boolean makesLambda(MethodModel method, MethodModel body) {
    return method.code().stream()
        .flatMap(code -> code.elementStream())
        .anyMatch(
            element ->
                element instanceof InvokeDynamicInstruction call
                    && Lambda.targetOf(call)
                        .filter(target -> body.methodName().equalsString(target.methodName()))
                        .isPresent());
  }

  private static Optional<Allowance> annotation(AttributedElement element, String member) {
    return element.findAttribute(Attributes.runtimeInvisibleAnnotations()).stream()
        .flatMap(attribute -> attribute.annotations().stream())
        .filter(it -> it.className().equalsString(AllowNondeterminism.class.descriptorString()))
        .flatMap(it -> it.elements().stream())
        .map(reason -> ((AnnotationValue.OfString) reason.value()).stringValue())
        .filter(reason -> !reason.isBlank())
        .map(reason -> new Allowance(member, reason))
        .findFirst();
  }
}
