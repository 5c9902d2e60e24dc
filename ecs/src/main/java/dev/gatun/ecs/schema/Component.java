package dev.gatun.ecs.schema;

import java.util.Objects;

/**
 * Data that entities have, or that a world has once. A record with no fields makes a tag.
 * Immutable.
 */
public final class Component<R extends Record> extends RecordType<R> {
  private final Tier tier;
  private final boolean singleton;
  private final boolean grid;

  private Component(Class<R> record, String name, Tier tier, boolean singleton, boolean grid) {
    super(record, name);
    this.tier = Objects.requireNonNull(tier, "tier");
    this.singleton = singleton;
    this.grid = grid;
    for (Field field : fields()) {
      if (field instanceof PlayerField && (singleton || tier == Tier.VOLATILE)) {
        throw new IllegalArgumentException(field + " " + PlayerField.MISPLACED + ".");
      }
      if (field instanceof RelationField relation) {
        relation.requireFit(tier, singleton);
      }
      if (field instanceof GrowingField && (grid || tier == Tier.VOLATILE)) {
        throw new IllegalArgumentException(
            field
                + " varies in length, which no field of a grid or a volatile component may. Use an array with a @Length(n).");
      }
    }
  }

  /**
   * A {@link Tier#TEMPORAL} component.
   *
   * @throws IllegalArgumentException if a field is of a type that no column holds, or there are
   *     more than {@link #MAX_FIELDS}
   */
  public static <R extends Record> Component<R> of(Class<R> record) {
    return of(record, Tier.TEMPORAL);
  }

  /**
   * A component of the given tier.
   *
   * @throws IllegalArgumentException if a volatile component has a list or a string
   */
  public static <R extends Record> Component<R> of(Class<R> record, Tier tier) {
    return new Component<>(record, record.getSimpleName(), tier, false, false);
  }

  /** Temporal data that the world has exactly once, and that belongs to no entity. */
  public static <R extends Record> Component<R> singleton(Class<R> record) {
    return new Component<>(record, record.getSimpleName(), Tier.TEMPORAL, true, false);
  }

  /**
   * A singleton with one record for each cell of a rectangle, whose size the world's builder gives.
   *
   * @throws IllegalArgumentException if the record has a list or a string
   */
  public static <R extends Record> Component<R> grid(Class<R> record) {
    return new Component<>(record, record.getSimpleName(), Tier.TEMPORAL, true, true);
  }

  /**
   * A separate component like this one, under another name, such as {@code "mod:Health"}. Take the
   * fields from the result.
   *
   * @throws IllegalArgumentException unless the name is 1 to 128 letters, digits and {@code _$:/-}
   */
  public Component<R> named(String name) {
    return new Component<>(record, checkName(name), tier, singleton, grid);
  }

  /** Where this component is kept. */
  public Tier tier() {
    return tier;
  }

  /** Whether this was made by {@link #singleton} or {@link #grid}. */
  public boolean isSingleton() {
    return singleton;
  }

  /** Whether this was made by {@link #grid}. */
  public boolean isGrid() {
    return grid;
  }
}
