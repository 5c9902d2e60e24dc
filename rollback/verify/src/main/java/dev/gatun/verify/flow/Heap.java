package dev.gatun.verify.flow;

import dev.gatun.ecs.DerivedResource;
import dev.gatun.ecs.Scratch;
import dev.gatun.verify.bytecode.Classes;
import dev.gatun.verify.bytecode.CodeOwner;
import dev.gatun.verify.bytecode.Lambda;
import dev.gatun.verify.flow.Instance.Kind;
import java.lang.classfile.FieldModel;
import java.lang.reflect.AccessFlag;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The instances and static fields of an analysis, and what their types allow. */
final class Heap {
  static final String DERIVED_RESOURCE = DerivedResource.class.getName();

  private static final Pattern UNTRACKED =
      Pattern.compile(
          "void|boolean|byte|short|char|int|long|float|double"
              + "|java\\.lang\\.(String|Boolean|Byte|Short|Character|Integer|Long|Float|Double)");
  private static final List<String> UNORDERED =
      List.of(
          "java.util.HashMap",
          "java.util.HashSet",
          "java.util.Hashtable",
          "java.util.IdentityHashMap",
          "java.util.PriorityQueue",
          "java.util.concurrent.ConcurrentHashMap",
          "java.util.concurrent.ConcurrentHashMap$CollectionView",
          "java.util.ImmutableCollections$Set12",
          "java.util.ImmutableCollections$SetN",
          "java.util.ImmutableCollections$MapN");

  /**
   * What keeps instances apart. The maker is a {@link StepInContext}, or only its step, or nothing.
   */
  private record Key(@Nullable Object maker, String type, Kind kind, CallPhase born) {}

  /** Every derived resource that the game makes. */
  final ValueSet derived = new ValueSet();

  private final Classes classes;
  private final boolean isCoarse;
  private final Consumer<String> initialise;
  private final Map<Key, Instance> instances = new HashMap<>();
  private final Map<String, ValueSet> statics = new HashMap<>();
  private final Map<String, Boolean> untracked = new HashMap<>();

  Heap(Classes classes, boolean isCoarse, Consumer<String> initialise) {
    this.isCoarse = isCoarse;
    this.classes = classes;
    this.initialise = initialise;
  }

  static String key(FieldModel field) {
    return Classes.owner(field) + "." + field.fieldName();
  }

  static boolean isScratchArray(String type) {
    return type.startsWith(Scratch.class.getName() + "$");
  }

  /** Whether values of the type have no identity or parts to follow. */
  boolean isUntracked(String type) {
    return untracked.computeIfAbsent(type, _ -> UNTRACKED.matcher(type).matches());
  }

  Instance make(StepInContext at, String type, Kind kind) {
    return make(at, type, kind, at.phase());
  }

  Instance make(@Nullable StepInContext at, String type, Kind kind, CallPhase born) {
    Object maker = at;
    if (at != null && isCoarse && born.simulates()) {
      maker = classes.codeOwner(type) == CodeOwner.JDK || isScratchArray(type) ? at.step() : null;
    }
    return instances.computeIfAbsent(
        new Key(maker, type, kind, born), _ -> new Instance(type, kind, born, at, null));
  }

  Instance make(StepInContext at, Lambda lambda) {
    return instances.computeIfAbsent(
        new Key(
            (isCoarse && at.phase().simulates()) ? at.step() : at,
            lambda.type(),
            Kind.EXACT,
            at.phase()),
        key -> new Instance(key.type, key.kind, key.born, at, lambda));
  }

  ValueSet staticField(FieldModel field) {
    initialise.accept(Classes.owner(field));
    return statics.computeIfAbsent(key(field), _ -> new ValueSet());
  }

  /** What an object of the engine's giving may be, if all that is known is its type. */
  Set<Value> opaque(Activation reader, String type, CallPhase born) {
    Set<Value> values = new LinkedHashSet<>();
    boolean isGames = classes.isGames(type);
    if (isUntracked(type)) {
      return values;
    } else if (classes.isSubtype(type, DERIVED_RESOURCE)) {
      values.addAll(narrow(reader, derived.read(reader), type));
    } else if (isGames && classes.has(type, AccessFlag.ENUM)) {
      classes
          .fields(type)
          .filter(field -> field.flags().has(AccessFlag.ENUM))
          .forEach(constant -> values.addAll(staticField(constant).read(reader)));
    } else if (isGames && !classes.permitted(type).isEmpty()) {
      classes.permitted(type).forEach(subtype -> values.addAll(opaque(reader, subtype, born)));
    } else {
      values.add(make(null, type, Kind.OPAQUE, born));
    }
    return values;
  }

  /** Those of the values that can be of a type. */
  Set<Value> narrow(Activation reader, Set<Value> values, String type) {
    Set<Value> fitting = Value.violations(values);
    for (Instance instance : isUntracked(type) ? List.<Instance>of() : Value.instances(values)) {
      if (classes.isSubtype(instance.type, type)) {
        fitting.add(instance);
      } else if (instance.kind != Kind.EXACT && classes.isSubtype(type, instance.type)) {
        if (instance.kind == Kind.OPAQUE) {
          fitting.addAll(opaque(reader, type, instance.born));
        } else if (classes.codeOwner(type) == CodeOwner.JDK || Classes.isArray(type)) {
          fitting.add(instance);
        }
      }
    }
    return fitting;
  }

  /** The instances among the values, and all that they are views of. */
  Set<Instance> withBacking(Activation reader, Collection<Value> values) {
    Set<Instance> all = new LinkedHashSet<>();
    Deque<Instance> open = new ArrayDeque<>(Value.instances(values));
    while (!open.isEmpty()) {
      Instance instance = open.removeFirst();
      if (all.add(instance) && instance.kind == Kind.FROM_LIBRARY) {
        open.addAll(Value.instances(instance.backing.read(reader)));
      }
    }
    return all;
  }

  /** What arrays or library objects hold. */
  Set<Value> elements(StepInContext at, Collection<Value> containers) {
    Set<Value> elements = Value.violations(containers);
    for (Instance container : withBacking(at.in(), containers)) {
      container.useIn(at.phase());
      elements.addAll(container.contents.read(at.in()));
      if (container.kind == Kind.OPAQUE && Classes.isArray(container.type)) {
        elements.addAll(opaque(at.in(), Classes.element(container.type), container.born));
      } else if (container.kind == Kind.OPAQUE && isContainer(container.type)) {
        elements.addAll(opaque(at.in(), Classes.OBJECT, container.born));
      }
    }
    return at.use(elements);
  }

  /** Puts values into arrays or library objects. */
  void store(StepInContext at, Collection<Value> containers, Set<Value> values, String how) {
    for (Instance container : withBacking(at.in(), containers)) {
      if (!container.hasNoRoom) {
        at.write(container, how);
        container.contents.add(values);
        container.isFilled = true;
      }
    }
  }

  boolean isContainer(String type) {
    return Classes.isArray(type)
        || Stream.of(
                "java.lang.Iterable",
                "java.util.Map",
                "java.util.Map$Entry",
                "java.util.Iterator",
                "java.util.Optional",
                "java.util.stream.BaseStream")
            .anyMatch(container -> classes.isSubtype(type, container));
  }

  /** The collections of unspecified order that the values are, or are views of. */
  List<Instance> unordered(Activation reader, Collection<Value> values) {
    List<Value> collections = new ArrayList<>(Value.instances(values));
    collections.removeIf(it -> ((Instance) it).type.matches("java.util.(Map\\$Entry|Iterator)"));
    return withBacking(reader, collections).stream().filter(this::isUnordered).toList();
  }

  private boolean isUnordered(Instance instance) {
    return instance.kind == Kind.UNORDERED
        || (!isOrdered(instance.type)
            && UNORDERED.stream().anyMatch(type -> classes.isSubtype(instance.type, type)));
  }

  private boolean isOrdered(String type) {
    return classes.isSubtype(type, "java.util.SequencedCollection")
        || classes.isSubtype(type, "java.util.SequencedMap");
  }
}
