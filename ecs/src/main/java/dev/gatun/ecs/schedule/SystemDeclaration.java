package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Derived;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.Reduction;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.MessageType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that a system declared.
 *
 * @param writes also the singletons that it reduces into
 * @param searches every grid that it searches
 * @param searchesLive those of them that it sees as earlier systems left them
 */
public record SystemDeclaration(
    String name,
    List<Component<?>> reads,
    List<Component<?>> writes,
    List<Component<?>> looksUp,
    List<Component<?>> watches,
    List<MessageType<?>> sends,
    List<MessageType<?>> receives,
    List<SpatialGrid> searches,
    List<SpatialGrid> searchesLive,
    List<Object> uses,
    List<Derived<?>> consults,
    Map<Field, Reduction> reductions,
    Timing timing,
    Body body) {

  /** A system's code. */
  public sealed interface Body {}

  /** The code of a system that runs on the rows of a query, in parallel. */
  public sealed interface OverRows extends Body {
    Query query();

    /** The same code on other rows. */
    OverRows over(Query query);
  }

  /** The code of a chunk system, and the rows that it runs on. */
  public record OverChunks(Query query, SystemSpec.PerChunk code) implements OverRows {
    @Override
    public OverRows over(Query other) {
      return new OverChunks(other, code);
    }
  }

  /** The code of a system that runs on those members of a grid that its query matches. */
  public record OverMembers(Query query, SpatialGrid grid, SystemSpec.PerMember code)
      implements OverRows {
    @Override
    public OverRows over(Query other) {
      return new OverMembers(other, grid, code);
    }
  }

  /** The code of an exclusive system. */
  public record OverWorld(SystemSpec.Exclusive code) implements Body {}

  /** In place of code, for a barrier in mid-tick. */
  public record AppliesOutboxes() implements Body {}

  /** The same system with other code or rows. */
  public SystemDeclaration with(Body other) {
    return new SystemDeclaration(
        name,
        reads,
        writes,
        looksUp,
        watches,
        sends,
        receives,
        searches,
        searchesLive,
        uses,
        consults,
        reductions,
        timing,
        other);
  }

  public boolean isBarrier() {
    return body instanceof AppliesOutboxes;
  }

  boolean conflictsWith(SystemDeclaration other) {
    return isBarrier() || other.isBarrier() || affects(other) || other.affects(this);
  }

  // By identity, because outside state is mutable, and so is what its equals says.
  @SuppressWarnings("ReferenceEquality")
  private static boolean same(Object a, Object b) {
    return a == b;
  }

  private boolean affects(SystemDeclaration other) {
    return !Collections.disjoint(writes, other.reads)
        || other.searchesLive.stream().anyMatch(this::changes)
        || !Collections.disjoint(writes, other.writes)
        || !Collections.disjoint(sends, other.receives)
        || !Collections.disjoint(uses, other.consults)
        || uses.stream()
            .anyMatch(mine -> other.uses.stream().anyMatch(theirs -> same(mine, theirs)));
  }

  /** Whether this may write a field that the grid holds. */
  boolean changes(SpatialGrid grid) {
    return isBarrier() || grid.fields().stream().anyMatch(field -> writes.contains(field.owner()));
  }

  /** Whether its reads can be traced, for selective resimulation. */
  public boolean isTraceable() {
    return searchesLive.isEmpty()
        && !(body instanceof OverMembers)
        && !isBarrier()
        && reductions.isEmpty()
        && timing.conditions().isEmpty();
  }

  List<Derived<?>> derived() {
    return Stream.concat(uses.stream(), consults.stream())
        .filter(Derived.class::isInstance)
        .<Derived<?>>map(each -> (Derived<?>) each)
        .toList();
  }

  Stream<Component<?>> components() {
    Stream<Query> queries = searches.stream().map(SpatialGrid::members);
    if (body instanceof OverRows chunks) {
      queries = Stream.concat(queries, Stream.of(chunks.query()));
    }
    Stream<List<Component<?>>> terms =
        queries.flatMap(
            query ->
                Stream.of(query.requiredTerms(), query.excludedTerms(), query.optionalTerms()));
    return Stream.concat(Stream.of(reads, writes, looksUp, watches), terms).flatMap(List::stream);
  }

  IllegalStateException undeclared(String did, String declaration) {
    return new IllegalStateException(
        this + " " + did + " without declaring that. Add " + declaration + ".");
  }

  @Override
  public String toString() {
    return "System \"" + name + "\"";
  }
}
