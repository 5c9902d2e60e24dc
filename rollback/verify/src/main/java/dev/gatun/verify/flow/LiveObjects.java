package dev.gatun.verify.flow;

import dev.gatun.ecs.Derived;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.engine.DeclaredSystem;
import dev.gatun.rollback.Game;
import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.bytecode.Lambda;
import dev.gatun.verify.flow.Instance.Kind;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes in the objects that a game holds or has captured, which no code of its own has made. */
final class LiveObjects {
  /** The most objects that are looked at. */
  private static final int MAX_OBJECTS = 1_000_000;

  /** The objects of one class in one field share instances, so that their number stays small. */
  private record Group(Class<?> type, String holder, @Nullable String system) {}

  private record Visit(Object object, Group group, List<Instance> instances) {}

  private final Analysis analysis;
  private final LambdaSites sites;
  private final Map<Group, List<Instance>> groups = new HashMap<>();
  private final IdentityHashMap<Object, List<Instance>> seen = new IdentityHashMap<>();
  private final Deque<Visit> open = new ArrayDeque<>();

  /** Whether the game's constructor is given nothing, so that its code shows all that it holds. */
  private boolean madeItAll;

  LiveObjects(Analysis analysis) {
    this.analysis = analysis;
    this.sites = new LambdaSites(analysis.routines);
  }

  /** The game's instances: more than one if it is a lambda that cannot be told from another. */
  List<Instance> of(Game game) {
    madeItAll =
        Stream.of(game.getClass().getDeclaredConstructors())
            .allMatch(it -> it.getParameterCount() == 0);
    List<Instance> instances = take(game, "", null);
    while (!open.isEmpty()) {
      Visit visit = open.removeFirst();
      try {
        open(visit);
      } catch (ReflectiveOperationException | InaccessibleObjectException closed) {
        closed(visit);
      }
    }
    return instances;
  }

  private List<Instance> take(@Nullable Object object, String holder, @Nullable String system) {
    if (object == null || analysis.heap.isUntracked(object.getClass().getTypeName())) {
      return List.of();
    }
    List<Instance> instances = seen.get(object);
    if (instances == null) {
      if (seen.size() == MAX_OBJECTS) {
        throw new IllegalArgumentException(
            "The game holds more than "
                + MAX_OBJECTS
                + " objects. Make or load its data in Game.define.");
      }
      Group group = new Group(object.getClass(), holder, system);
      instances = groups.computeIfAbsent(group, _ -> instancesFor(object, group));
      seen.put(object, instances);
      open.add(new Visit(object, group, instances));
    }
    return instances;
  }

  private List<Instance> instancesFor(Object object, Group group) {
    String type = group.type.getTypeName();
    List<Instance> instances = new ArrayList<>();
    if (!group.type.isHidden()) {
      analysis.initialise(type);
      instances.add(new Instance(type, Kind.EXACT, CallPhase.INITIALISER, null, null));
    } else if (analysis.classes.isGames(type)) {
      for (Lambda lambda : sites.of(object, group.system)) {
        instances.add(new Instance(lambda.type(), Kind.EXACT, CallPhase.INITIALISER, null, lambda));
      }
      if (instances.isEmpty()) {
        analysis.unseen.add("The code of " + type + " cannot be found");
      }
    } else if (!madeItAll && capturesObjects(group.type)) {
      analysis.unseen.add(
          "The game was handed a function that "
              + Classes.simple(type.replaceFirst("\\$\\$Lambda.*", ""))
              + " composed, whose parts cannot be read: hand it the parts");
    }
    for (Instance instance : instances) {
      instance.label = group.holder.isEmpty() || group.holder.contains("$") ? null : group.holder;
    }
    return instances;
  }

  private boolean capturesObjects(Class<?> lambda) {
    return LambdaSites.instanceFields(lambda).stream()
        .anyMatch(field -> !analysis.heap.isUntracked(field.getType().getTypeName()));
  }

  private void open(Visit visit) throws ReflectiveOperationException {
    if (analysis.classes.isGames(visit.group.type.getTypeName()) && !visit.group.type.isArray()) {
      openFields(visit);
    } else if (visit.object instanceof SystemSpec spec) {
      DeclaredSystem.of(spec)
          .code()
          .forEach((code, type) -> keepCallback(visit, code, type, spec.name()));
    } else if (visit.object instanceof Derived<?>) {
      Field field = Derived.class.getDeclaredField("factory");
      field.setAccessible(true);
      keepCallback(visit, field.get(visit.object), Function.class, null);
    } else {
      Stream<?> elements =
          switch (visit.object) {
            case Object[] array -> Arrays.stream(array);
            case Collection<?> collection -> collection.stream();
            case Map<?, ?> map -> Stream.concat(map.keySet().stream(), map.values().stream());
            case Optional<?> optional -> optional.stream();
            case AtomicReference<?> reference -> Stream.ofNullable(reference.get());
            default -> Stream.empty();
          };
      elements.forEach(
          element ->
              visit.instances.getFirst().contents.add(take(element, visit.group.holder, null)));
      openComparator(visit);
    }
  }

  private void openComparator(Visit visit) {
    Comparator<?> order =
        switch (visit.object) {
          case SortedMap<?, ?> map -> map.comparator();
          case SortedSet<?> set -> set.comparator();
          case PriorityQueue<?> queue -> queue.comparator();
          default -> null;
        };
    keepCallback(visit, order, Comparator.class, null);
  }

  /** Notes that the visited object calls {@code code} through the interface {@code type}. */
  private void keepCallback(
      Visit visit, @Nullable Object code, Class<?> type, @Nullable String system) {
    for (Instance target : take(code, "", system)) {
      visit.instances.getFirst().callbacks.add(Set.of(new Callback(target, type.getName())));
    }
  }

  private void openFields(Visit visit) throws IllegalAccessException {
    for (Class<?> type = visit.group.type;
        analysis.classes.isGames(type.getName());
        type = type.getSuperclass()) {
      List<Field> fields = LambdaSites.instanceFields(type);
      for (int i = 0; i < fields.size(); i++) {
        Field field = fields.get(i);
        if (!analysis.heap.isUntracked(field.getType().getTypeName())) {
          field.setAccessible(true);
          List<Instance> held =
              take(field.get(visit.object), type.getSimpleName() + "." + field.getName(), null);
          for (Instance instance : visit.instances) {
            ValueSet stored =
                type.isHidden()
                    ? instance.capture(i)
                    : instance.field(type.getName() + "." + field.getName());
            stored.add(held);
          }
        }
      }
    }
  }

  /** Nothing is lost if the object is the game, and its constructor is given nothing. */
  private void closed(Visit visit) {
    Class<?> type = visit.group.type;
    if (!(madeItAll && visit.object instanceof Game && visit.group.holder.isEmpty())) {
      analysis.unseen.add(
          "The fields of "
              + type.getName()
              + " are closed: its module must say \"opens "
              + type.getPackageName()
              + " to dev.gatun.verify\"");
    }
  }
}
