package dev.gatun.ecs;

import dev.gatun.ecs.schema.Component;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Selects entities by the components that they have. Immutable: keep it in a static final field.
 * Each world caches the archetypes that match.
 *
 * <p>Matches come by archetype, in the order of the sorted component names, and then by row. A cold
 * term is tested row by row, and splits chunks into the runs of rows that pass.
 */
public final class Query {
  /** The most different queries that one world caches. */
  public static final int MAX_PER_WORLD = 4096;

  private final List<Component<?>> required;
  private final List<Component<?>> excluded;
  private final List<Component<?>> optional;
  private final int hash;

  private Query(
      List<Component<?>> required, List<Component<?>> excluded, List<Component<?>> optional) {
    for (Component<?> component : excluded) {
      if (required.contains(component) || optional.contains(component)) {
        throw new IllegalArgumentException(
            "A query both wants and excludes " + component + ". Drop one of the two terms.");
      }
    }
    this.required = required.stream().filter(component -> !optional.contains(component)).toList();
    this.excluded = excluded;
    this.optional = optional;
    this.hash = Objects.hash(this.required, excluded, optional);
  }

  /**
   * Entities that have all of these. With none given, every entity.
   *
   * @throws IllegalArgumentException if one is a singleton or volatile, as in every term
   */
  public static Query all(Component<?>... components) {
    return new Query(Terms.of(List.of(), components, "a query"), List.of(), List.of());
  }

  /** This query, less the entities that have any of these. */
  public Query none(Component<?>... components) {
    return new Query(required, Terms.of(excluded, components, "a query"), optional);
  }

  /** This query, whose chunks also give access to these where they are present. */
  public Query optional(Component<?>... components) {
    return new Query(required, excluded, Terms.of(optional, components, "a query"));
  }

  /** The terms of {@link #all}. */
  public List<Component<?>> requiredTerms() {
    return required;
  }

  /** The terms of {@link #none}. */
  public List<Component<?>> excludedTerms() {
    return excluded;
  }

  /** The terms of {@link #optional}. */
  public List<Component<?>> optionalTerms() {
    return optional;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Query that
        && same(required, that.required)
        && same(excluded, that.excluded)
        && same(optional, that.optional);
  }

  /** {@code List.equals} allocates an iterator, and a tick looks equal queries up. */
  static boolean same(List<Component<?>> first, List<Component<?>> second) {
    boolean same = first.size() == second.size();
    for (int i = 0; same && i < first.size(); i++) {
      same = first.get(i).equals(second.get(i));
    }
    return same;
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return "all"
        + required
        + (excluded.isEmpty() ? "" : " none" + excluded)
        + (optional.isEmpty() ? "" : " optional" + optional);
  }
}
