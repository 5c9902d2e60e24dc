package dev.gatun.verify.flow;

import dev.gatun.ecs.SystemSpec;
import dev.gatun.rollback.Game;
import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.bytecode.Lambda;
import dev.gatun.verify.bytecode.Routine;
import dev.gatun.verify.bytecode.Routines;
import dev.gatun.verify.bytecode.Step;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a live lambda is written. Its class has no class file, but tells the class that it is
 * written in, its interface and what it captures. Where that leaves several, all are checked.
 */
final class LambdaSites {
  private final Routines routines;

  LambdaSites(Routines routines) {
    this.routines = routines;
  }

  static List<Field> instanceFields(Class<?> type) {
    return Stream.of(type.getDeclaredFields())
        .filter(it -> !Modifier.isStatic(it.getModifiers()))
        .toList();
  }

  /** The candidates for a lambda, which is the code of the named system, if any. */
  List<Lambda> of(Object live, @Nullable String system) {
    Class<?> type = live.getClass();
    String host = type.getName().replaceFirst("\\$\\$Lambda.*", "");
    List<String> interfaces = Stream.of(type.getInterfaces()).map(Class::getName).toList();
    List<String> captures =
        instanceFields(type).stream().map(it -> it.getType().getTypeName()).toList();
    List<Lambda> all = new ArrayList<>();
    List<Lambda> named = new ArrayList<>();
    for (Routine routine : routines.in(host)) {
      Object lastName = null;
      for (Step step : routine.steps) {
        if (step.instruction() instanceof ConstantInstruction constant && namesSystem(step)) {
          lastName = constant.constantValue();
        }
        Lambda lambda = routines.lambda(step).orElse(null);
        if (lambda != null
            && interfaces.contains(lambda.type())
            && lambda.captures().equals(captures)) {
          all.add(lambda);
          if (system != null && system.equals(lastName)) {
            named.add(lambda);
          }
        }
        if (step.instruction() instanceof InvokeInstruction call
            && Classes.name(call.typeSymbol().returnType()).equals(SystemSpec.class.getName())) {
          lastName = null;
        }
      }
    }
    if (all.size() > 1 && live instanceof Game game) {
      probe(game)
          .ifPresent(frame -> all.stream().filter(it -> isTarget(frame, it)).forEach(named::add));
    }
    return named.isEmpty() ? all : named;
  }

  private static boolean namesSystem(Step step) {
    return step.next() instanceof InvokeInstruction call
        && call.name().equalsString("named")
        && Classes.name(call.owner()).equals(SystemSpec.class.getName());
  }

  /** A game stops at its first use of rules that are not there, and the trace names its method. */
  @SuppressWarnings("NullAway")
  private static Optional<StackTraceElement> probe(Game game) {
    try {
      game.define(null);
      return Optional.empty();
    } catch (RuntimeException stopped) {
      return Stream.of(stopped.getStackTrace())
          .takeWhile(frame -> !frame.getClassName().equals(LambdaSites.class.getName()))
          .reduce((_, outer) -> outer);
    }
  }

  private static boolean isTarget(StackTraceElement frame, Lambda lambda) {
    return frame.getClassName().equals(Classes.name(lambda.target().owner()))
        && frame.getMethodName().equals(lambda.target().methodName());
  }
}
