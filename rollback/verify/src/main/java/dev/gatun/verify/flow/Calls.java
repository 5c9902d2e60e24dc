package dev.gatun.verify.flow;

import dev.gatun.rollback.Rules;
import dev.gatun.verify.Rule;
import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.bytecode.Lambda;
import dev.gatun.verify.bytecode.Routine;
import dev.gatun.verify.bytecode.Step;
import dev.gatun.verify.flow.Activation.Context;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the code that a call reaches, for each object that it may be made on. */
final class Calls {
  private static final Set<String> NEVER_CALLED_BACK =
      Set.of(Classes.OBJECT, "java.lang.AutoCloseable", "java.lang.Enum", "java.lang.Record");

  static final String TOO_LARGE = "whose library is too large to read";

  private final Analysis analysis;
  private final Classes classes;

  Calls(Analysis analysis) {
    this.analysis = analysis;
    classes = analysis.classes;
  }

  Set<Value> invoke(Call call) {
    Set<Value> result = dispatch(call);
    StepInContext at = call.at();
    if (at.phase() == CallPhase.DEFINE && handsOverRules(call)) {
      // Code that cannot be followed may register anything, so it must not pass in silence.
      List<Instance> receivers = Value.instances(call.receivers());
      boolean knowsReceiver =
          !receivers.isEmpty()
              && receivers.stream().allMatch(it -> it.kind == Instance.Kind.EXACT || isRules(it));
      for (Value value : result) {
        if (value instanceof Violation violation
            && (violation.at().equals(at)
                || (!knowsReceiver && call.receivers().contains(violation)))) {
          at.in().violations.putIfAbsent(violation, at.step());
        }
      }
    }
    return result;
  }

  private boolean handsOverRules(Call call) {
    Set<Value> handed = Value.union(call.operands());
    for (Instance operand : Value.instances(handed)) {
      handed.addAll(operand.contents.read(call.at().in()));
      for (int i = 0; operand.lambda != null && i < operand.lambda.captures().size(); i++) {
        handed.addAll(operand.capture(i).read(call.at().in()));
      }
    }
    return Value.instances(handed).stream().anyMatch(Calls::isRules);
  }

  private static boolean isRules(Instance instance) {
    return instance.type.equals(Rules.class.getName());
  }

  private Set<Value> dispatch(Call call) {
    StepInContext at = call.at();
    MethodModel declared = classes.method(call.owner(), call.name(), call.type()).orElse(null);
    boolean isGames = classes.isGames(call.owner());
    if (declared == null && isGames) {
      return at.violation(Rule.UNKNOWN_CODE, "Calls " + call + ", which has no class file");
    }
    if (isGames && analysis.workLimit.isTooLarge(call.owner())) {
      return refuse(
          call, Rule.UNKNOWN_CODE, "Calls " + call + ", " + TOO_LARGE, Rule.UNKNOWN_CODE.advice());
    }
    boolean isVirtual =
        (call.opcode() == Opcode.INVOKEVIRTUAL || call.opcode() == Opcode.INVOKEINTERFACE)
            && (declared == null || !declared.flags().has(AccessFlag.PRIVATE));
    if (!call.hasReceiver() && declared != null && classes.isGames(declared)) {
      analysis.initialise(Classes.owner(declared));
      return method(at, declared, null, call.operands(), at.phase(), false);
    }

    Set<Value> result = Value.violations(call.receivers());
    Map<String, Set<Value>> libraryReceivers = new LinkedHashMap<>();
    if (!isGames) {
      // Strings and numbers are not tracked, so the call counts even with no known receiver.
      libraryReceivers.put(call.owner(), new LinkedHashSet<>(result));
    } else if (declared != null && !call.hasReceiver()) {
      libraryReceivers.put(Classes.owner(declared), Set.of());
    }
    List<Set<Value>> arguments =
        call.operands().subList(call.firstArgument(), call.operands().size());
    for (Instance receiver :
        Value.instances(analysis.heap.narrow(at.in(), call.receivers(), call.owner()))) {
      Lambda lambda = receiver.lambda;
      MethodModel target =
          isVirtual
              ? classes.method(receiver.type, call.name(), call.type()).orElse(declared)
              : declared;
      if (lambda != null
          && lambda.method().equals(call.name())
          && lambda.arity() == arguments.size()) {
        result.addAll(lambda(at, receiver, lambda, arguments, at.phase()));
      } else if (target != null && classes.isGames(target)) {
        List<Set<Value>> operands = call.on(call.owner(), Set.of(receiver)).operands();
        result.addAll(method(at, target, receiver, operands, at.phase(), false));
      } else {
        String owner = isGames && target != null ? Classes.owner(target) : call.owner();
        libraryReceivers.computeIfAbsent(owner, _ -> new LinkedHashSet<>()).add(receiver);
      }
    }
    libraryReceivers.forEach((owner, those) -> result.addAll(library(call.on(owner, those))));
    return result;
  }

  private Set<Value> library(Call call) {
    return switch (classes.codeOwner(call.owner())) {
      case ENGINE -> analysis.engine.invoke(call);
      case RENDER -> refuse(call, Rule.RENDERING, "Calls " + call, Rule.RENDERING.advice());
      case JDK, GAME -> analysis.jdk.invoke(call);
    };
  }

  /** Makes a call a violation, along with its result and whatever it may have filled. */
  Set<Value> refuse(Call call, Rule rule, String problem, String advice) {
    Set<Value> result = Value.violations(Value.union(call.operands()));
    List<Instance> receivers = Value.instances(call.receivers());

    if (receivers.isEmpty() || call.isConstructor()) {
      result.addAll(call.at().violation(rule, problem, advice));
    } else {
      receivers.forEach(on -> result.addAll(call.at().violation(rule, problem, advice, on)));
    }
    for (int i = 0; i < call.operands().size(); i++) {
      if (i < call.firstArgument() || call.declaredType(i).matches(".*(\\[]|Buffer)")) {
        for (Instance filled : Value.instances(call.operands().get(i))) {
          filled.contents.add(result);
          filled.isFilled = true;
        }
      }
    }
    if (!analysis.heap.isUntracked(call.returnType())) {
      result.add(analysis.heap.make(call.at(), call.returnType(), Instance.Kind.FROM_LIBRARY));
    }
    return result;
  }

  /** Calls one of the game's methods. */
  Set<Value> method(
      StepInContext at,
      MethodModel target,
      @Nullable Instance receiver,
      List<Set<Value>> operands,
      CallPhase phase,
      boolean isLookUp) {
    boolean isTooLarge = analysis.workLimit.isTooLarge(Classes.owner(target));
    Routine routine = isTooLarge ? null : analysis.routines.of(target).orElse(null);
    if (routine != null) {
      return routine(at, routine, receiver, operands, phase, isLookUp);
    }
    var allowance = analysis.routines.allowance(target);
    if (allowance.isPresent()) {
      analysis.allowances.add(allowance.get());
      return Set.of();
    }
    String name = Classes.simple(Classes.owner(target)) + "." + target.methodName();
    String reason =
        isTooLarge
            ? TOO_LARGE
            : target.flags().has(AccessFlag.NATIVE)
                ? "which is native"
                : "whose code cannot be found";
    return at.violation(
        Rule.UNKNOWN_CODE, "Calls " + name + ", " + reason, Rule.UNKNOWN_CODE.advice(), receiver);
  }

  private Set<Value> lambda(
      StepInContext at,
      Instance closure,
      Lambda lambda,
      List<Set<Value>> arguments,
      CallPhase phase) {
    List<Set<Value>> operands = new ArrayList<>();
    for (int i = 0; i < lambda.captures().size(); i++) {
      operands.add(new LinkedHashSet<>(closure.capture(i).read(at.in())));
    }
    operands.addAll(arguments);
    return routine(at, lambda.bridge(), closure, operands, phase, false);
  }

  private Set<Value> routine(
      StepInContext at,
      Routine routine,
      @Nullable Instance via,
      List<Set<Value>> operands,
      CallPhase phase,
      boolean isLookUp) {
    if (phase == CallPhase.HOST && !carriesSharedObject(operands)) {
      return Set.of(); // A host may call a great deal, and this can change nothing that matters.
    }
    Context caller = at.in().context;
    Step outer = via != null && via.made != null ? via.made.step() : caller.site();
    Context context = new Context(phase, at.step(), outer, isLookUp || caller.isLookUp());
    Activation callee = analysis.activate(routine, context, operands);
    at.in().edges.add(new Activation.Edge(at.step(), callee, via));
    return new LinkedHashSet<>(callee.returned.read(at.in()));
  }

  private static boolean carriesSharedObject(List<Set<Value>> operands) {
    return Value.instances(Value.union(operands)).stream()
        .anyMatch(it -> CallPhase.HOST.isAfter(it.born));
  }

  /** The game code that a library can reach through one operand of a call. */
  Set<Value> callbacks(Call call, int operand) {
    Set<Value> found = new LinkedHashSet<>();
    String type = call.declaredType(operand);
    boolean isBeingMade = call.isConstructor() && operand == 0;
    boolean isExtensible =
        classes.has(type, AccessFlag.INTERFACE)
            || (classes.has(type, AccessFlag.ABSTRACT) && !isBeingMade);
    for (Instance instance : Value.instances(call.operands().get(operand))) {
      if (instance.lambda == null && !classes.isGames(instance.type)) {
        if (!type.equals(Classes.OBJECT)) {
          found.addAll(instance.callbacks.read(call.at().in()));
        }
      } else if (isExtensible) {
        found.add(new Callback(instance, type));
      }
    }
    return found;
  }

  /** Calls every method that a library may call, with any of the values for each parameter. */
  Set<Value> callBack(
      StepInContext at, Set<Value> callbacks, Set<Value> arguments, CallPhase phase) {
    Set<Value> result = new LinkedHashSet<>();
    for (Value value : callbacks) {
      if (value instanceof Callback(Instance target, String type)) {
        Lambda lambda = target.lambda;
        if (lambda != null) {
          result.addAll(
              lambda(at, target, lambda, Collections.nCopies(lambda.arity(), arguments), phase));
        } else {
          for (MethodModel method : overrides(target, type)) {
            List<Set<Value>> operands = new ArrayList<>(List.of(Set.of(target)));
            operands.addAll(
                Collections.nCopies(method.methodTypeSymbol().parameterCount(), arguments));
            result.addAll(method(at, method, target, operands, phase, false));
          }
        }
      }
    }
    return result;
  }

  private List<MethodModel> overrides(Instance target, String type) {
    return classes
        .allMethods(type)
        .filter(it -> !NEVER_CALLED_BACK.contains(Classes.owner(it)))
        .filter(it -> !it.flags().has(AccessFlag.STATIC) && !it.methodName().equalsString("<init>"))
        .filter(it -> !ObjectMethods.isOne(it.methodName().stringValue()))
        .flatMap(
            it ->
                classes
                    .method(target.type, it.methodName().stringValue(), it.methodTypeSymbol())
                    .stream())
        .filter(classes::isGames)
        .distinct()
        .toList();
  }
}
