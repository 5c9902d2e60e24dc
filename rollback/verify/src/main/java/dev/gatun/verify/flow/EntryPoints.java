package dev.gatun.verify.flow;

import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.bytecode.Lambda;
import dev.gatun.verify.bytecode.Routine;
import dev.gatun.verify.flow.Instance.Kind;
import java.lang.classfile.Attributes;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.instruction.FieldInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.reflect.AccessFlag;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Starts an analysis at the code that nothing in the game calls. */
final class EntryPoints {
  private static final MethodTypeDesc DEFINE =
      MethodTypeDesc.of(ClassDesc.ofDescriptor("V"), ClassDesc.of(Rules.class.getName()));

  private final Analysis analysis;

  EntryPoints(Analysis analysis) {
    this.analysis = analysis;
  }

  /** Enters the game's constructors and its {@code define}. */
  void enterGame(Game game) {
    Set<Value> rules =
        Set.of(analysis.heap.make(null, Rules.class.getName(), Kind.OPAQUE, CallPhase.DEFINE));
    for (Instance self : new LiveObjects(analysis).of(game)) {
      analysis.games.add(self);
      List<Set<Value>> arguments = new ArrayList<>();
      Lambda lambda = self.lambda;
      if (lambda != null) {
        IntStream.range(0, lambda.captures().size())
            .forEach(i -> arguments.add(self.capture(i).last()));
      } else {
        construct(self);
        arguments.add(Set.of(self));
      }
      arguments.add(rules);
      Optional<Routine> define =
          lambda != null
              ? Optional.of(lambda.bridge())
              : analysis.classes.method(self.type, "define", DEFINE).flatMap(analysis.routines::of);
      analysis.enter(define.orElseThrow(() -> unreadable(game)), CallPhase.DEFINE, arguments);
    }
    if (analysis.games.isEmpty()) {
      throw unreadable(game);
    }
  }

  /** The live object shows what the fields hold; only the code shows where that came from. */
  private void construct(Instance game) {
    analysis.classes.methods(game.type).stream()
        .filter(method -> method.methodName().equalsString("<init>"))
        .flatMap(method -> analysis.routines.of(method).stream())
        .forEach(it -> analysis.enter(it, CallPhase.INITIALISER, List.of(Set.of(game))));
  }

  /**
   * Enters methods that no tick calls, but that may change what ticks read: a key listener that
   * fills a static set, say. It looks in the source class of each static or game's field that they
   * read.
   */
  void enterHostCode(Set<FieldModel> read) {
    Set<String> keys = read.stream().map(Heap::key).collect(Collectors.toSet());
    List<Set<Value>> self = List.of(new LinkedHashSet<>(analysis.games));
    for (String type : read.stream().map(Classes::owner).flatMap(this::nest).distinct().toList()) {
      for (MethodModel method : analysis.classes.methods(type)) {
        Routine routine = analysis.routines.of(method).orElse(null);
        if (routine != null && !analysis.isReached(routine) && uses(routine, keys)) {
          analysis.enter(
              routine, CallPhase.HOST, method.flags().has(AccessFlag.STATIC) ? List.of() : self);
        }
      }
    }
  }

  private static boolean uses(Routine routine, Set<String> keys) {
    return routine.steps.stream()
        .anyMatch(
            step ->
                step.instruction() instanceof FieldInstruction field
                    && keys.contains(Classes.name(field.owner()) + "." + field.name()));
  }

  private Stream<String> nest(String type) {
    Classes classes = analysis.classes;
    String host =
        classes
            .attribute(type, Attributes.nestHost())
            .map(it -> Classes.name(it.nestHost()))
            .orElse(type);
    Stream<String> members =
        classes.attribute(host, Attributes.nestMembers()).stream()
            .flatMap(it -> it.nestMembers().stream())
            .map(Classes::name);
    return Stream.concat(Stream.of(host), members);
  }

  private static IllegalArgumentException unreadable(Game game) {
    return new IllegalArgumentException(
        "Cannot read the code of "
            + game.getClass().getName()
            + ". Check a game that was compiled to class files, which its class loader offers as resources.");
  }
}
