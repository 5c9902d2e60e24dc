package dev.gatun.verify.flow;

import dev.gatun.rollback.Game;
import dev.gatun.verify.CheckReport;
import dev.gatun.verify.CheckReport.Allowance;
import dev.gatun.verify.Profile;
import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.bytecode.Routine;
import dev.gatun.verify.bytecode.Routines;
import dev.gatun.verify.flow.Activation.Context;
import java.lang.constant.ConstantDescs;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One check of one game: the parts of the analysis, and the work that is left. */
public final class Analysis {
  /** The most contexts of one method. Further calls share one for each phase. */
  private static final int MAX_CONTEXTS = 256;

  private record Key(Routine routine, Context context) {}

  final Profile profile;
  final WorkLimit workLimit;
  final Classes classes;
  final Routines routines;
  final Heap heap;
  final FieldAccess fields = new FieldAccess(this);
  final Calls calls;
  final JdkCalls jdk = new JdkCalls(this);
  final EngineCalls engine = new EngineCalls(this);
  final ObjectMethods objectMethods = new ObjectMethods(this);

  /** The activations that nothing in the game calls. */
  final Set<Activation> roots = new LinkedHashSet<>();

  /** The objects that stand for the game itself. */
  final Set<Instance> games = new LinkedHashSet<>();

  /** The outside state that the game declares. */
  final Set<Value> outsideStates = new LinkedHashSet<>();

  /** The annotations on the fields and native methods that the game's code uses. */
  final Set<Allowance> allowances = new LinkedHashSet<>();

  /** What the checker could not see of the objects that the game was given. */
  final Set<String> unseen = new LinkedHashSet<>();

  private final Map<Key, Activation> activations = new LinkedHashMap<>();
  private final Map<Routine, Integer> contextCounts = new HashMap<>();
  private final Set<String> initialised = new HashSet<>();
  private final LinkedHashSet<Activation> pending = new LinkedHashSet<>();

  private Analysis(Classes classes, Routines routines, WorkLimit workLimit, Profile profile) {
    this.profile = profile;
    this.workLimit = workLimit;
    this.classes = classes;
    this.routines = routines;
    this.calls = new Calls(this);
    this.heap = new Heap(classes, workLimit.isCoarse(), this::initialise);
  }

  public static CheckReport check(Game game, Profile profile) {
    Classes classes = new Classes(game.getClass());
    Routines routines = new Routines(classes);
    WorkLimit workLimit = new WorkLimit(game.getClass());
    while (true) {
      Analysis analysis = new Analysis(classes, routines, workLimit, profile);
      if (analysis.run(game)) {
        return new Findings(analysis).report();
      }
    }
  }

  /** False if it went over its limit. */
  private boolean run(Game game) {
    EntryPoints entryPoints = new EntryPoints(this);
    entryPoints.enterGame(game);
    Interpreter interpreter = new Interpreter(this);
    if (!settle(interpreter)) {
      return false;
    }
    entryPoints.enterHostCode(fields.shared);
    if (!settle(interpreter)) {
      return false;
    }
    new NumberFlow(this, interpreter).check(activations.values());
    return true;
  }

  private boolean settle(Interpreter interpreter) {
    while (!pending.isEmpty()) {
      Activation next = pending.removeFirst();
      if (workLimit.overspends(next.routine.owner, interpreter.run(next))) {
        return false;
      }
    }
    return true;
  }

  boolean isReached(Routine routine) {
    return contextCounts.containsKey(routine);
  }

  /** Passes arguments, the receiver first, to a routine. */
  Activation activate(Routine routine, Context context, List<Set<Value>> arguments) {
    Key key = new Key(routine, context);
    if (!activations.containsKey(key) && contextCounts.getOrDefault(routine, 0) >= MAX_CONTEXTS) {
      key = new Key(routine, new Context(context.phase(), null, null, context.isLookUp()));
    }
    Activation activation = activations.get(key);
    if (activation == null) {
      activation = new Activation(routine, key.context, pending);
      activations.put(key, activation);
      contextCounts.merge(routine, 1, Integer::sum);
      activation.schedule();
    }
    for (int i = 0; i < arguments.size(); i++) {
      activation.register(Routine.FIRST_PARAMETER + i).add(arguments.get(i));
    }
    return activation;
  }

  void enter(Routine routine, CallPhase phase, List<Set<Value>> arguments) {
    roots.add(activate(routine, new Context(phase, null, null, false), arguments));
  }

  /** The activation of {@code Game.define}. */
  Activation entry() {
    return roots.stream()
        .filter(it -> it.context.phase() == CallPhase.DEFINE)
        .findFirst()
        .orElseThrow();
  }

  /** Takes in the static initialisers of a class and of its supertypes. */
  void initialise(String type) {
    if (!initialised.add(type)) {
      return;
    }
    for (String each : classes.supertypes(type)) {
      classes
          .method(each, ConstantDescs.CLASS_INIT_NAME, ConstantDescs.MTD_void)
          .filter(classes::isGames)
          .filter(method -> !workLimit.isTooLarge(Classes.owner(method)))
          .flatMap(routines::of)
          .ifPresent(routine -> enter(routine, CallPhase.INITIALISER, List.of()));
    }
  }
}
