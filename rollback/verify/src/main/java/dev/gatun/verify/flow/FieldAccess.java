package dev.gatun.verify.flow;

import dev.gatun.verify.CheckReport.Allowance;
import dev.gatun.verify.Rule;
import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.bytecode.CodeOwner;
import dev.gatun.verify.bytecode.Step;
import dev.gatun.verify.flow.Instance.Kind;
import java.lang.classfile.FieldModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.reflect.AccessFlag;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads and writes of fields, and which of them are mutable state. */
final class FieldAccess {
  /** The fields, static or the game's own, from which simulation code takes objects. */
  final Set<FieldModel> shared = new LinkedHashSet<>();

  /** The values of annotated fields. */
  final Set<ValueSet> allowed = new LinkedHashSet<>();

  private final Analysis analysis;
  private final Map<Step, Optional<FieldModel>> resolved = new HashMap<>();
  private final Map<FieldModel, Optional<Allowance>> allowances = new HashMap<>();

  FieldAccess(Analysis analysis) {
    this.analysis = analysis;
  }

  Set<Value> apply(StepInContext at, FieldInstruction access, List<Set<Value>> operands) {
    Classes classes = analysis.classes;
    String named = Classes.name(access.owner());
    String name = access.name().stringValue();
    FieldModel field =
        resolved.computeIfAbsent(at.step(), _ -> classes.field(named, name)).orElse(null);
    String owner = field == null ? named : Classes.owner(field);
    String label = Classes.simple(owner) + "." + name;
    CodeOwner whose = classes.codeOwner(owner);
    if (whose == CodeOwner.RENDER) {
      return at.violation(Rule.RENDERING, "Uses " + label);
    } else if (whose != CodeOwner.GAME && access.opcode() == Opcode.GETSTATIC) {
      return libraryConstant(at, owner, name, Classes.name(access.typeSymbol()));
    } else if (whose == CodeOwner.GAME && analysis.workLimit.isTooLarge(owner)) {
      return at.violation(Rule.UNKNOWN_CODE, "Uses " + label + ", " + Calls.TOO_LARGE);
    } else if (field == null) {
      return at.violation(Rule.UNKNOWN_CODE, "Uses " + label + ", which has no class file");
    }
    return switch (access.opcode()) {
      case GETFIELD -> get(at, field, operands.getFirst());
      case GETSTATIC -> getStatic(at, field, label);
      default -> {
        put(at, field, label, operands);
        yield Set.of();
      }
    };
  }

  Set<Value> get(StepInContext at, FieldModel field, Set<Value> receivers) {
    Set<Value> values = new LinkedHashSet<>();
    String key = Heap.key(field);
    for (Instance receiver : Value.instances(receivers)) {
      ValueSet stored = receiver.field(key);
      values.addAll(stored.read(at.in()));
      if (receiver.kind == Kind.OPAQUE) {
        values.addAll(
            analysis.heap.opaque(at.in(), Classes.name(field.fieldTypeSymbol()), receiver.born));
      }
      if (!isAllowed(field, stored)
          && analysis.games.contains(receiver)
          && at.phase() != CallPhase.INITIALISER) {
        values.addAll(readShared(at, field, "the game's field " + field.fieldName(), receiver));
      }
    }
    return values;
  }

  private Set<Value> libraryConstant(StepInContext at, String owner, String name, String type) {
    Set<Value> values = new LinkedHashSet<>();
    if (analysis.classes.codeOwner(owner) == CodeOwner.JDK) {
      values.addAll(analysis.jdk.readConstant(at, owner, name));
    }
    if (!analysis.heap.isUntracked(type)) {
      values.add(analysis.heap.make(at, type, Kind.OPAQUE, CallPhase.INITIALISER));
    }
    return values;
  }

  private Set<Value> getStatic(StepInContext at, FieldModel field, String label) {
    ValueSet stored = analysis.heap.staticField(field);
    Set<Value> values = new LinkedHashSet<>(stored.read(at.in()));
    StackTraceElement place = at.step().place();
    boolean initialisesIt =
        place.getMethodName().equals("<clinit>")
            && place.getClassName().equals(Classes.owner(field));
    if (isAllowed(field, stored) || initialisesIt) {
      return values;
    }
    if (at.phase().simulates()
        && !field.flags().has(AccessFlag.PRIVATE)
        && !field.flags().has(AccessFlag.SYNTHETIC)) {
      Value.instances(values).stream().filter(this::startsEmpty).forEach(at::readEmpty);
    }
    values.addAll(readShared(at, field, "the static field " + label, null));
    return values;
  }

  private boolean startsEmpty(Instance instance) {
    return instance.kind == Kind.EXACT
        && instance.lambda == null
        && instance.made != null
        && !instance.hasNoRoom
        && (Classes.isArray(instance.type)
            || instance.type.matches("java\\.util\\.(BitSet|concurrent\\.atomic\\..*)")
            || (instance.type.startsWith("java.") && analysis.heap.isContainer(instance.type)));
  }

  private Set<Value> readShared(
      StepInContext at, FieldModel field, String what, @Nullable Instance of) {
    if (at.phase() != CallPhase.HOST
        && !analysis.heap.isUntracked(Classes.name(field.fieldTypeSymbol()))) {
      shared.add(field);
    }
    return canChange(field)
        ? at.violation(
            Rule.MUTABLE_STATE,
            "Reads " + what + ", which is not final",
            "If it never changes, make it final. Otherwise keep it in a component or singleton.",
            of)
        : Set.of();
  }

  private void put(StepInContext at, FieldModel field, String label, List<Set<Value>> operands) {
    Set<Value> values = operands.getLast();
    boolean isStatic = field.flags().has(AccessFlag.STATIC);
    for (Instance held : Value.instances(values)) {
      held.isInStaticField |= isStatic;
      if (held.label == null && !field.flags().has(AccessFlag.SYNTHETIC)) {
        held.label = label;
      }
    }
    if (field.fieldName().equalsString("$assertionsDisabled")) {
      return; // An assert can only throw, and a tick that throws changes nothing.
    } else if (isStatic) {
      ValueSet stored = analysis.heap.staticField(field);
      stored.add(values);
      if (!isAllowed(field, stored) && canChange(field) && at.phase().simulates()) {
        at.violation(Rule.MUTABLE_STATE, "Writes the static field " + label);
      }
      return;
    }
    String key = Heap.key(field);
    for (Instance receiver : Value.instances(operands.getFirst())) {
      ValueSet stored = receiver.field(key);
      stored.add(values);
      // Outside the simulation, a change matters only to a field that the simulation reads.
      if (!isAllowed(field, stored)
          && (at.phase() != CallPhase.HOST || stored.isReadBySimulation())) {
        at.write(receiver, "Writes the field " + field.fieldName() + " of");
      }
    }
  }

  /** A compiler's own fields, such as its tables for enum switches, are only ever filled in. */
  private static boolean canChange(FieldModel field) {
    return !field.flags().has(AccessFlag.FINAL) && !field.flags().has(AccessFlag.SYNTHETIC);
  }

  private boolean isAllowed(FieldModel field, ValueSet stored) {
    Optional<Allowance> allowance = allowances.computeIfAbsent(field, analysis.routines::allowance);
    if (allowance.isPresent()) {
      analysis.allowances.add(allowance.get());
      allowed.add(stored);
    }
    return allowance.isPresent();
  }
}
