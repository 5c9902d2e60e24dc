package dev.gatun.verify.flow;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Field;
import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.bytecode.CodeOwner;
import dev.gatun.verify.bytecode.Lambda;
import dev.gatun.verify.bytecode.RealMarks;
import dev.gatun.verify.bytecode.RealMarks.Signature;
import dev.gatun.verify.bytecode.Routine;
import dev.gatun.verify.flow.Activation.Edge;
import dev.gatun.verify.flow.NumberSlot.Kind;
import java.lang.classfile.MethodModel;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reals and plain numbers across calls. A game's unmarked parameter holds what its callers pass.
 * The engine's is plain, unless the method takes any {@link Field} and so deals in bits.
 */
final class NumberCalls {
  private final Analysis analysis;
  private final Classes classes;
  private final NumberSlots slots;
  private final RealMarks marks;

  NumberCalls(Analysis analysis, NumberSlots slots) {
    this.analysis = analysis;
    this.classes = analysis.classes;
    this.slots = slots;
    marks = new RealMarks(classes);
  }

  static boolean isInteger(String type) {
    return type.equals("int") || type.equals("long");
  }

  void follow(Call call, List<Edge> edges) {
    StepInContext at = call.at();
    MethodModel declared = classes.method(call.owner(), call.name(), call.type()).orElse(null);
    if (declared == null) {
      return;
    }
    Signature signature = marks.of(declared);
    takeMarked(call, signature);
    if (signature.result()) {
      giveReals(at, call.returnType());
    }
    List<Edge> callbacks = new ArrayList<>();
    for (Edge edge : edges) {
      Instance via = edge.via();
      for (int i = 0; via != null && i < captures(edge); i++) {
        slots.capture(via, i).flowsTo(slots.register(edge.callee(), Routine.FIRST_PARAMETER + i));
      }
      if (isDirect(call, edge)) {
        enter(call, signature, edge);
      } else {
        callbacks.add(edge);
      }
    }
    CodeOwner whose = classes.codeOwner(Classes.owner(declared));
    if (whose == CodeOwner.ENGINE) {
      engine(call, signature);
      callbacks.forEach(edge -> engineCallback(at, edge));
    } else if (whose == CodeOwner.JDK) {
      new JdkNumbers(analysis, slots, call).follow(callbacks.stream().map(this::entry).toList());
    }
  }

  /** The step is a return of these values. */
  void giveBack(StepInContext at, Set<Value> values) {
    MethodModel method = at.in().routine.method;
    if (!at.in().routine.isBridge && marks.of(method).result()) {
      takeReals(at, 0, values, "Returns", "as a real");
      slots.returned(at.in()).add(Kind.REAL, at.step());
    } else {
      slots.operand(at, 0).flowsTo(slots.returned(at.in()));
    }
  }

  /** The step's result is a real, or an array of them. */
  void giveReals(StepInContext at, String type) {
    NumberSlot reals = Classes.isArray(type) ? new NumberSlot() : slots.result(at);
    reals.add(Kind.REAL, at.step());
    slots.store(at.in().register(at.step().result()).last(), null, reals);
  }

  /** An operand must be a real, or an array of them. */
  void takeReals(StepInContext at, int operand, Set<Value> arrays, String verb, String use) {
    NumberSlot elements = new NumberSlot();
    slots.load(arrays, null, elements);
    slots.requireReal(at, elements, verb, use);
    slots.requireReal(at, slots.operand(at, operand), verb, use);
  }

  /** The step's operands are an array and an index. */
  void loadElement(StepInContext at, Set<Value> arrays) {
    slots.load(arrays, index(at), slots.result(at));
  }

  /** The step's operands are an array, an index and a value. */
  void storeElement(StepInContext at, Set<Value> arrays) {
    slots.store(arrays, index(at), slots.operand(at, 2));
  }

  private @Nullable Object index(StepInContext at) {
    slots.requirePlain(at, slots.operand(at, 1), "Uses a real%s as an index", NumberFlow.CONVERT);
    return at.in().routine.constant(at.step().operands().get(1)).orElse(null);
  }

  private void takeMarked(Call call, Signature signature) {
    for (int i = 0; i < call.type().parameterCount(); i++) {
      int operand = call.firstArgument() + i;
      if (signature.parameters().contains(i)) {
        String use = "to " + call + ", which takes a real";
        takeReals(call.at(), operand, call.operands().get(operand), "Passes", use);
      }
    }
  }

  private static @Nullable Lambda lambda(Edge edge) {
    Instance via = edge.via();
    return via != null && edge.callee().routine.isBridge ? via.lambda : null;
  }

  private static int captures(Edge edge) {
    Lambda lambda = lambda(edge);
    return lambda == null ? 0 : lambda.captures().size();
  }

  /** Whether the callee is what the call names, rather than something that a library calls back. */
  private static boolean isDirect(Call call, Edge edge) {
    Lambda lambda = lambda(edge);
    MethodModel target = edge.callee().routine.method;
    boolean isNamed =
        lambda != null
            ? lambda.method().equals(call.name()) && lambda.arity() == call.type().parameterCount()
            : target.methodName().equalsString(call.name())
                && target.methodTypeSymbol().equals(call.type());
    return isNamed && (edge.via() == null ? !call.hasReceiver() : call.hasReceiver());
  }

  /** The slots of a callee's parameters, without its receiver or captures, and of its result. */
  record Entry(List<NumberSlot> parameters, NumberSlot returned) {}

  private Entry entry(Edge edge) {
    Routine routine = edge.callee().routine;
    int first = routine.method.flags().has(AccessFlag.STATIC) ? captures(edge) : 1;
    List<NumberSlot> parameters = new ArrayList<>();
    for (int i = first; i < routine.parameterTypes.size(); i++) {
      parameters.add(slots.register(edge.callee(), Routine.FIRST_PARAMETER + i));
    }
    return new Entry(parameters, slots.returned(edge.callee()));
  }

  private void enter(Call call, Signature declared, Edge edge) {
    StepInContext at = call.at();
    Entry entry = entry(edge);
    Signature own = lambda(edge) != null ? Signature.NONE : marks.of(edge.callee().routine.method);
    takeMarked(call, own);
    for (int i = 0; i < entry.parameters.size(); i++) {
      if (declared.parameters().contains(i) || own.parameters().contains(i)) {
        entry.parameters.get(i).add(Kind.REAL, at.step());
      } else {
        slots.operand(at, call.firstArgument() + i).flowsTo(entry.parameters.get(i));
      }
    }
    if (declared.result()) {
      slots.requireReal(at, entry.returned, "Gets", "from " + call + ", which gives a real");
    } else {
      entry.returned.flowsTo(slots.result(at));
    }
  }

  private void engine(Call call, Signature signature) {
    StepInContext at = call.at();
    boolean dealsInBits =
        call.type().parameterList().stream()
            .anyMatch(type -> Classes.name(type).equals(Field.class.getName()));
    if (Heap.isScratchArray(call.owner()) && call.name().equals("get")) {
      loadElement(at, call.receivers());
    } else if (Heap.isScratchArray(call.owner()) && call.name().equals("set")) {
      storeElement(at, call.receivers());
    } else if (!dealsInBits) {
      for (int i = call.firstArgument(); i < call.operands().size(); i++) {
        if (isInteger(call.declaredType(i))
            && !signature.parameters().contains(i - call.firstArgument())) {
          String problem = "Passes a real%s to " + call + ", which takes a plain number";
          slots.requirePlain(at, slots.operand(at, i), problem, NumberFlow.CONVERT);
        }
      }
      if (isInteger(call.returnType()) && !signature.result()) {
        boolean isSquared =
            call.owner().equals(Numbers.class.getName()) && call.name().equals("lengthSquared");
        slots.result(at).add(isSquared ? Kind.SQUARED : Kind.PLAIN, at.step());
      }
    }
  }

  private void engineCallback(StepInContext at, Edge edge) {
    Lambda lambda = lambda(edge);
    MethodModel method =
        lambda == null ? edge.callee().routine.method : declaration(lambda).orElse(null);
    if (method == null) {
      return;
    }
    Entry entry = entry(edge);
    Signature signature = marks.of(method);
    for (int i = 0; i < entry.parameters.size(); i++) {
      if (signature.parameters().contains(i)) {
        entry.parameters.get(i).add(Kind.REAL, at.step());
      } else if (isInteger(Classes.name(method.methodTypeSymbol().parameterType(i)))) {
        entry.parameters.get(i).add(Kind.PLAIN, at.step());
      }
    }
    if (signature.result()) {
      slots.requireReal(at, entry.returned, "Hands the engine", "as a real");
    }
  }

  private Optional<MethodModel> declaration(Lambda lambda) {
    return classes
        .allMethods(lambda.type())
        .filter(it -> it.flags().has(AccessFlag.ABSTRACT))
        .filter(it -> it.methodName().equalsString(lambda.method()))
        .filter(it -> it.methodTypeSymbol().parameterCount() == lambda.arity())
        .findFirst();
  }
}
