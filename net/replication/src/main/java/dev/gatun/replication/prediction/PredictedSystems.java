package dev.gatun.replication.prediction;

import dev.gatun.ecs.Derived;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.engine.DeclaredSystem;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.replication.blend.PredictionPlan;
import dev.gatun.replication.plan.KindSpec;
import dev.gatun.replication.plan.Plan;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The systems that a client runs, checked against what it is sent. */
public final class PredictedSystems {
  record GatunPredicted() {}

  /** Marks the predicted entities, in the world that a client predicts in and in no other. */
  static final Component<GatunPredicted> TAG = Component.of(GatunPredicted.class);

  public static final Query TAGGED = Query.all(TAG);

  private PredictedSystems() {}

  /**
   * Checks the predicted systems, and returns the components that they write.
   *
   * @param all the game's systems
   * @throws IllegalArgumentException if a predicted system could not give the server's results
   */
  static List<Component<?>> check(PredictionPlan prediction, List<DeclaredSystem> all, Plan plan) {
    for (String name : prediction.systems()) {
      if (all.stream().noneMatch(system -> system.name().equals(name))) {
        throw new IllegalArgumentException(
            "System \""
                + name
                + "\" is predicted, but the game has none such. Add it to the rules.");
      }
    }
    List<DeclaredSystem> predicted =
        all.stream().filter(system -> prediction.systems().contains(system.name())).toList();
    predicted.forEach(system -> check(system, prediction, plan));
    return predicted.stream().flatMap(system -> system.writes().stream()).distinct().toList();
  }

  private static void check(DeclaredSystem system, PredictionPlan prediction, Plan plan) {
    if (!system.uses().stream().allMatch(Derived.class::isInstance)) {
      throw new IllegalArgumentException(
          system
              + " is predicted, but uses outside state, which its client never gets. Keep that"
              + " state in components, or leave the system to the server.");
    }
    if (system.reduces()) {
      throw new IllegalArgumentException(
          system
              + " is predicted, but reduces rows of which its client has only some. Leave it to the server.");
    }
    // Writing a component allows reading it, and a query's term reads whether it is there.
    fields(system.seen()).forEach(field -> requireSent(plan.sends(field), system, field, ""));
    for (Field field : fields(system.reads(), system.writes(), system.looksUp())) {
      if (((Component<?>) field.owner()).isSingleton() && !plan.sendsExactlyToEveryone(field)) {
        throw new IllegalArgumentException(
            system
                + " is predicted, and reads "
                + field
                + ", which its client gets only quantised. Send it exactly.");
      }
    }
    List<KindSpec> kinds =
        plan.kinds().stream()
            .filter(kind -> kind.mayBeOwned() || isShared(kind, prediction))
            .toList();
    for (Field field : fields(system.writes())) {
      boolean held =
          ((Component<?>) field.owner()).isSingleton()
              || kinds.stream().anyMatch(kind -> kind.sends(field));
      if (!held) {
        throw new IllegalArgumentException(
            system
                + " is predicted, and writes "
                + field
                + ", which no predicted entity is sent. Call ownedBy on the kind that sends it, or name its entities in sharedEntities.");
      }
    }
    for (SpatialGrid grid : system.searches()) {
      grid.fields().forEach(field -> requireSent(plan.sends(field), system, field, ""));
      checkTerms(system, grid.members(), plan);
    }
    Query query = system.query();
    if (query != null) {
      checkTerms(system, query, plan);
      List<KindSpec> met = kinds.stream().filter(kind -> matches(kind, query)).toList();
      met.forEach(kind -> checkRows(system, kind, isShared(kind, prediction)));
      if (met.isEmpty()) {
        throw new IllegalArgumentException(
            system
                + " is predicted, but would run on nothing: no kind with an owner gets all of "
                + query.requiredTerms()
                + ". Send those for its entities' kind, if only to the owner, and call ownedBy.");
      }
    }
  }

  private static boolean isShared(KindSpec kind, PredictionPlan prediction) {
    return prediction.entities().stream().anyMatch(query -> matches(kind, query));
  }

  @SafeVarargs
  @SuppressWarnings("varargs")
  private static List<Field> fields(List<Component<?>>... declared) {
    return Stream.of(declared)
        .flatMap(List::stream)
        .flatMap(each -> each.fields().stream())
        .toList();
  }

  private static void checkTerms(DeclaredSystem system, Query query, Plan plan) {
    Stream.of(query.requiredTerms(), query.excludedTerms(), query.optionalTerms())
        .flatMap(List::stream)
        .forEach(term -> requireSent(plan.components().contains(term), system, term, ""));
  }

  /** A field that one kind sends may still be missing from another that the system runs on. */
  private static void checkRows(DeclaredSystem system, KindSpec kind, boolean shared) {
    for (Field field : fields(system.reads(), system.writes())) {
      if (!kind.mayHave((Component<?>) field.owner())) {
        continue;
      }
      requireSent(kind.sends(field), system, field, " for the kind " + kind);
      if (shared && !kind.groups().stream().allMatch(group -> group.keepsExactForAll(field))) {
        throw new IllegalArgumentException(
            system
                + " is predicted by every player for the kind "
                + kind
                + ", but only its owner gets the exact "
                + field
                + ". Send that to everyone, unquantised.");
      }
    }
  }

  private static boolean matches(KindSpec kind, Query query) {
    return kind.mayMatch(query)
        && Collections.disjoint(query.excludedTerms(), kind.members().requiredTerms());
  }

  private static void requireSent(boolean sent, DeclaredSystem system, Object what, String of) {
    if (!sent) {
      throw new IllegalArgumentException(
          system
              + " is predicted, and reads "
              + what
              + ", which its client never gets"
              + of
              + ". Send that in a FieldGroup, if only to the owner, or move it to a component"
              + " that no predicted system declares.");
    }
  }
}
