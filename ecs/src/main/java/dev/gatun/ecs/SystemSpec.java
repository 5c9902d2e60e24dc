package dev.gatun.ecs;

import dev.gatun.ecs.schedule.SystemDeclaration;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.Tier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * A system: its name, all that it touches, and its code. Immutable, so worlds can share one.
 *
 * <p>Two systems conflict if one writes or sends what the other reads, writes or receives, or if
 * they use the same outside state. Those run in the order of registration, and the rest in
 * parallel.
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
          "writes a singleton, but its chunks run in parallel. Send a message to an exclusive system instead");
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
      checkTiers();
      return complete(new SystemDeclaration.OverWorld(Objects.requireNonNull(body, "body")));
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
      Stream<SpatialGrid> own =
          body instanceof SystemDeclaration.OverMembers members
              ? Stream.of(members.grid())
              : Stream.empty();
      return new SystemSpec(
          new SystemDeclaration(
              name,
              Stream.concat(reads.stream(), optional.stream()).toList(),
              List.copyOf(writes),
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
              body));
    }

    private void refuseIf(boolean wrong, String reason) {
      if (wrong) {
        throw new IllegalArgumentException("System \"" + name + "\" " + reason + ".");
      }
    }

    private <T> Builder add(List<T> list, T[] more) {
      list.addAll(List.of(more));
      return this;
    }
  }
}
