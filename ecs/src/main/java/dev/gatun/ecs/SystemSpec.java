package dev.gatun.ecs;

import dev.gatun.ecs.math.Transform2Field;
import dev.gatun.ecs.math.TransformField;
import dev.gatun.ecs.schedule.SystemDeclaration;
import dev.gatun.ecs.schedule.Timing;
import dev.gatun.ecs.schedule.TransformSystem;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.ecs.storage.NumberOrder;
import dev.gatun.ecs.transform.TransformLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A system: its name, all that it touches, and its code. Immutable, so worlds can share one.
 *
 * <p>Two systems conflict if one writes or sends what the other reads, writes or receives, or if
 * they use the same outside state. Those run in order, and the rest in parallel. The order is that
 * of registration, except where phases, {@link Builder#before} and {@link Builder#after} say more.
 */
public final class SystemSpec {
  /** Works on any run of rows that it is given, on any thread. */
  @FunctionalInterface
  public interface PerChunk {
    /** Runs the system on some of its rows. */
    void run(SystemChunk chunk, Tick tick);
  }

  /** Works on one member of a grid at a time, on any thread. */
  @FunctionalInterface
  public interface PerMember {
    /**
     * Runs the system on one member.
     *
     * @param chunk a chunk of the member's row alone
     * @param row the member's row in it
     * @param around a search of the grid that starts from the member's position, and leaves it out
     */
    void run(SystemChunk chunk, int row, Search around, Tick tick);
  }

  /** Works on any entities, once a tick, on one thread. */
  @FunctionalInterface
  public interface Exclusive {
    /** Runs the system. */
    void run(LiveWorld world, Tick tick);
  }

  /** Decides whether a system runs in a tick. */
  @FunctionalInterface
  public interface Condition {
    /** Is called once, just before the system would run, and may read all that it declared. */
    boolean test(Tick tick);
  }

  private final SystemDeclaration declaration;

  private SystemSpec(SystemDeclaration declaration) {
    this.declaration = declaration;
  }

  /**
   * For the engine only.
   *
   * @hidden
   */
  @SuppressWarnings({"exports", "InvalidBlockTag"})
  public SystemDeclaration declaration() {
    return declaration;
  }

  /** Begins to describe a system. The name must be unique in a world. */
  public static Builder named(String name) {
    return new Builder(name);
  }

  /** The system's name. */
  public String name() {
    return declaration.name();
  }

  @Override
  public String toString() {
    return name();
  }

  /** Gathers a system's declarations. Each method adds to its earlier calls. */
  public static final class Builder {
    private final String name;
    private final List<Component<?>> reads = new ArrayList<>();
    private final List<Component<?>> writes = new ArrayList<>();
    private final List<Component<?>> looksUp = new ArrayList<>();
    private final List<Component<?>> watches = new ArrayList<>();
    private final List<Derived<?>> consults = new ArrayList<>();
    private final List<Component<?>> with = new ArrayList<>();
    private final List<Component<?>> without = new ArrayList<>();
    private final List<Component<?>> optional = new ArrayList<>();
    private final List<MessageType<?>> sends = new ArrayList<>();
    private final List<MessageType<?>> receives = new ArrayList<>();
    private final List<SpatialGrid> searches = new ArrayList<>();
    private final List<SpatialGrid> searchesLive = new ArrayList<>();
    private final List<Object> uses = new ArrayList<>();
    private final Map<Field, Reduction> reductions = new LinkedHashMap<>();
    private final List<String> before = new ArrayList<>();
    private final List<String> after = new ArrayList<>();
    private final List<Condition> conditions = new ArrayList<>();
    private @Nullable Phase phase;
    private int interval = 1;
    private int offset;

    private Builder(String name) {
      this.name = Objects.requireNonNull(name, "name");
    }

    /** Reads these live. A chunk system runs on the entities that have them. */
    public Builder reads(Component<?>... components) {
      return add(reads, components);
    }

    /** Reads and writes these live. A chunk system runs on the entities that have them. */
    public Builder writes(Component<?>... components) {
      return add(writes, components);
    }

    /** Reads these through {@link Tick#start}, which conflicts with nothing. */
    public Builder looksUp(Component<?>... components) {
      return add(looksUp, components);
    }

    /** Asks {@link Tick#changes} about these, which conflicts with nothing. */
    public Builder watches(Component<?>... components) {
      return add(watches, components);
    }

    /** Reads these derived resources, and changes nothing in them. */
    public Builder consults(Derived<?>... resources) {
      return add(consults, resources);
    }

    /** A chunk system runs only on entities that also have these. */
    public Builder with(Component<?>... components) {
      return add(with, components);
    }

    /** A chunk system skips entities that have any of these. */
    public Builder without(Component<?>... components) {
      return add(without, components);
    }

    /** A chunk system also runs on entities that lack these, and may read them where present. */
    public Builder optional(Component<?>... components) {
      return add(optional, components);
    }

    /** Sends these messages to later systems. */
    public Builder sends(MessageType<?>... types) {
      return add(sends, types);
    }

    /** Reads these messages from earlier systems. */
    public Builder receives(MessageType<?>... types) {
      return add(receives, types);
    }

    /**
     * Searches these grids through {@link Tick#search}, as the tick began. That conflicts with
     * nothing.
     */
    public Builder searches(SpatialGrid... grids) {
      return add(searches, grids);
    }

    /**
     * Searches these grids as earlier systems of the tick left them. That conflicts with the
     * writers of their fields, and costs another index if one of those comes earlier.
     */
    public Builder searchesLive(SpatialGrid... grids) {
      return add(searchesLive, grids);
    }

    /**
     * An exclusive system changes this outside state or these {@link Derived} resources, so no
     * other may run beside it on them.
     */
    public Builder uses(Object... outsideState) {
      return add(uses, outsideState);
    }

    /**
     * A chunk system replaces these fields of singletons by the reduction of what it gives to
     * {@link Tick#reducer}. Later systems see the results.
     */
    public Builder reduces(Reduction reduction, Field... results) {
      for (Field field : results) {
        boolean isWhole = field instanceof IntField || field instanceof LongField;
        refuseIf(
            !(field.owner() instanceof Component<?> owner && owner.isSingleton() && !owner.isGrid())
                || field.role() == Field.Role.ITEM
                || !(reduction == Reduction.COUNT ? isWhole : NumberOrder.isNumber(field)),
            "reduces into "
                + field
                + ". Name a number of a singleton, and for a count a whole one");
        refuseIf(
            reductions.put(field, Objects.requireNonNull(reduction, "reduction")) != null,
            "reduces into " + field + " twice. Give each result its own field");
      }
      return this;
    }

    /** Runs after the systems of earlier phases, and before those of later ones. */
    public Builder in(Phase phase) {
      refuseIf(this.phase != null, "is in two phases. Choose one");
      this.phase = Objects.requireNonNull(phase, "phase");
      return this;
    }

    /** Comes before the systems of these names, wherever they are registered. */
    public Builder before(String... systems) {
      return add(before, systems);
    }

    /** Comes after the systems of these names, wherever they are registered. */
    public Builder after(String... systems) {
      return add(after, systems);
    }

    /** Runs only in the ticks whose number is a multiple of {@code ticks}. */
    public Builder every(int ticks) {
      return every(ticks, 0);
    }

    /** The same, {@code offset} ticks later, so that slow systems can take turns. */
    public Builder every(int ticks, int offset) {
      refuseIf(interval != 1, "has two intervals. Choose one");
      refuseIf(
          offset < 0 || offset >= ticks,
          "runs every "
              + ticks
              + " ticks at offset "
              + offset
              + ". Give 1 tick or more, and an offset from 0 to less than that");
      interval = ticks;
      this.offset = offset;
      return this;
    }

    /**
     * Runs only in the ticks in which this holds, and any earlier condition too. The system never
     * hears the messages and changes of the other ticks.
     */
    public Builder when(Condition condition) {
      conditions.add(Objects.requireNonNull(condition, "condition"));
      return this;
    }

    /**
     * Completes a barrier in mid-tick, which applies the outboxes of all systems before it. Later
     * systems see its spawns, destroys and other changes.
     */
    public SystemSpec barrier() {
      SystemSpec barrier = complete(new SystemDeclaration.AppliesOutboxes());
      refuseIf(
          interval != 1
              || !reductions.isEmpty()
              || Stream.of(
                      reads,
                      writes,
                      looksUp,
                      watches,
                      consults,
                      with,
                      without,
                      optional,
                      sends,
                      receives,
                      searches,
                      searchesLive,
                      uses,
                      conditions)
                  .anyMatch(list -> !list.isEmpty()),
          "is a barrier, which has no code and runs in every tick. Give it only in, before and after");
      return barrier;
    }

    /** Completes a chunk system. */
    public SystemSpec perChunk(PerChunk body) {
      return complete(
          new SystemDeclaration.OverChunks(rows(), Objects.requireNonNull(body, "body")));
    }

    /**
     * Completes a system that runs on each member of a grid that has the components which a chunk
     * system would need. It takes them cell by cell, which is fastest when most of them search.
     * That order never shows: operations and messages take effect by row, as a chunk system's do.
     * Every field that it may write counts as changed in all rows.
     */
    public SystemSpec perMember(SpatialGrid grid, PerMember body) {
      return complete(
          new SystemDeclaration.OverMembers(
              rows(), Objects.requireNonNull(grid, "grid"), Objects.requireNonNull(body, "body")));
    }

    private Query rows() {
      refuseIf(
          !uses.isEmpty(),
          "uses outside state or a derived resource, but its chunks run in parallel. Make it exclusive, or declare consults for a resource that it only reads");
      refuseIf(
          writes.stream().anyMatch(Component::isSingleton),
          "writes a singleton, but its chunks run in parallel. Declare reduces, or send a message to an exclusive system");
      checkTiers();
      Component<?>[] required =
          Stream.of(reads, writes, with)
              .flatMap(List::stream)
              .filter(component -> !component.isSingleton())
              .toArray(Component<?>[]::new);
      return Query.all(required)
          .optional(optional.toArray(Component<?>[]::new))
          .none(without.toArray(Component<?>[]::new));
    }

    /** Completes an exclusive system. */
    public SystemSpec exclusive(Exclusive body) {
      refuseIf(
          !with.isEmpty() || !without.isEmpty() || !optional.isEmpty(),
          "is exclusive, so with, without and optional select nothing. Put them in the Query that it visits");
      refuseIf(
          uses.stream()
              .anyMatch(used -> used instanceof Derived<?> resource && resource.isImmutable()),
          "uses an immutable resource, which nothing may change. Declare consults");
      refuseIf(
          !reductions.isEmpty(),
          "is exclusive, so it has no rows to reduce. Make it a chunk system, or write the singleton");
      checkTiers();
      return complete(new SystemDeclaration.OverWorld(Objects.requireNonNull(body, "body")));
    }

    /**
     * Completes a system that computes world transforms in 3D, parents first and on all threads. An
     * entity that has both components gets its local transform, taken through its {@link Parent}'s
     * world transform if it has one. Barriers and edits do the same for what they spawn.
     *
     * @throws IllegalArgumentException unless the two are in different components that are kept in
     *     columns, and hold the same kind of number: float, real, Q16.16 or Q32.32
     */
    public SystemSpec worldTransforms(TransformField<?> local, TransformField<?> world) {
      return worldTransforms(TransformLayout.of(local, world));
    }

    /** The same in 2D. */
    public SystemSpec worldTransforms(Transform2Field<?> local, Transform2Field<?> world) {
      return worldTransforms(TransformLayout.of(local, world));
    }

    private SystemSpec worldTransforms(TransformLayout layout) {
      TransformSystem system = new TransformSystem(layout);
      return reads(Parent.TYPE, layout.local)
          .writes(layout.world)
          .uses(system.memory)
          .exclusive(system);
    }

    private void checkTiers() {
      refuseIf(
          watches.stream().anyMatch(Component::isSingleton),
          "watches a singleton or a grid, which belongs to no entity. Have its writer send a message");
      for (Component<?> component :
          Stream.of(reads, writes, looksUp, watches, optional).flatMap(List::stream).toList()) {
        refuseIf(
            component.tier() == Tier.VOLATILE,
            "declares "
                + component
                + ", which is volatile and does not roll back. Use it only for presentation, or make it temporal");
        refuseIf(
            component.tier() == Tier.STATIC && writes.contains(component),
            "writes "
                + component
                + ", which is static. Set it through the outbox when the entity spawns, or make it temporal");
      }
    }

    private SystemSpec complete(SystemDeclaration.Body body) {
      refuseIf(
          !Collections.disjoint(searches, searchesLive),
          "declares both searches and searchesLive of one grid. Choose one, or make two systems");
      refuseIf(
          interval > 1 && !(receives.isEmpty() && watches.isEmpty()),
          "has an interval, so it would miss the messages and changes of the ticks between. Have a system that runs in every tick keep them in a component");
      Stream<Component<?>> results =
          reductions.keySet().stream().map(field -> (Component<?>) field.owner());
      Stream<SpatialGrid> own =
          body instanceof SystemDeclaration.OverMembers members
              ? Stream.of(members.grid())
              : Stream.empty();
      return new SystemSpec(
          new SystemDeclaration(
              name,
              Stream.concat(reads.stream(), optional.stream()).toList(),
              Stream.concat(writes.stream(), results.distinct()).toList(),
              List.copyOf(looksUp),
              List.copyOf(watches),
              List.copyOf(sends),
              List.copyOf(receives),
              Stream.of(own, searches.stream(), searchesLive.stream())
                  .flatMap(each -> each)
                  .distinct()
                  .toList(),
              List.copyOf(searchesLive),
              List.copyOf(uses),
              List.copyOf(consults),
              Collections.unmodifiableMap(new LinkedHashMap<>(reductions)),
              new Timing(
                  phase,
                  List.copyOf(before),
                  List.copyOf(after),
                  interval,
                  offset,
                  List.copyOf(conditions)),
              body));
    }

    private void refuseIf(boolean wrong, String reason) {
      if (wrong) {
        throw new IllegalArgumentException("System \"" + name + "\" " + reason + ".");
      }
    }

    private <T> Builder add(List<T> list, T[] more) {
      for (T each : more) {
        refuseIf(
            each == null,
            "declares null. If that is a constant, its class is still being initialised, as when"
                + " an enum that a component holds has a system: move the system to another class");
        list.add(each);
      }
      return this;
    }
  }
}
