package dev.gatun.ecs;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Q16Field;
import dev.gatun.ecs.schema.Q32Field;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.schema.Tier;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A description of an index for neighbour searches, in two or three dimensions. Immutable: keep it
 * in a static final field.
 *
 * <p>A world derives the index from its state when a tick first searches it, so it is in neither
 * history nor hash. It has no bounds.
 *
 * @param members the entities to index
 * @param x a float, real, fixed-point or integer field
 * @param y a field of the same kind
 * @param z a field of the same kind, or null in two dimensions
 * @param cellSize about the usual search radius, as a plain number of units in any grid. It affects
 *     speed and {@link Search#inCellOrder}, and never which members are found
 * @param carried the other fields that a search can filter on, and read from its result
 */
public record SpatialGrid(
    Query members, Field x, Field y, @Nullable Field z, double cellSize, List<Field> carried) {
  /** Checks the description. */
  public SpatialGrid {
    if (!(cellSize > 0 && Double.isFinite(cellSize))) {
      throw new IllegalArgumentException(
          "A grid's cellSize must be a positive number, not " + cellSize + ".");
    }
    List<Field> axes = z == null ? List.of(x, y) : List.of(x, y, z);
    if (axes.stream().anyMatch(axis -> axis.getClass() != x.getClass())
        || !(x instanceof FloatField
            || x instanceof RealField
            || x instanceof IntField
            || x instanceof Q16Field
            || x instanceof Q32Field)) {
      throw new IllegalArgumentException(
          "A grid needs coordinates of one kind: float, real, fixed-point or integer, not "
              + axes
              + ".");
    }
    carried = List.copyOf(carried);
    Stream.concat(axes.stream(), carried.stream()).forEach(field -> requireColumn(members, field));
  }

  /** A grid in two dimensions. */
  public SpatialGrid(Query members, Field x, Field y, double cellSize) {
    this(members, x, y, null, cellSize, List.of());
  }

  /** The same with cells of a whole size, for a game that uses no floating point. */
  public SpatialGrid(Query members, Field x, Field y, int cellSize) {
    this(members, x, y, (double) cellSize);
  }

  /** A grid in three dimensions. */
  public SpatialGrid(Query members, Field x, Field y, Field z, double cellSize) {
    this(members, x, y, Objects.requireNonNull(z, "z"), cellSize, List.of());
  }

  /** The same with cells of a whole size. */
  public SpatialGrid(Query members, Field x, Field y, Field z, int cellSize) {
    this(members, x, y, z, (double) cellSize);
  }

  /**
   * Another grid, like this one, that also carries these fields. The coordinates are always
   * carried.
   */
  public SpatialGrid carrying(Field... fields) {
    return new SpatialGrid(
        members, x, y, z, cellSize, Stream.concat(carried.stream(), Stream.of(fields)).toList());
  }

  /** Names the grid by its fields, for messages. */
  @Override
  public String toString() {
    return "the grid of " + fields();
  }

  /** The coordinates, and then the other carried fields. */
  public List<Field> fields() {
    return Stream.of(Stream.of(x, y), Stream.ofNullable(z), carried.stream())
        .flatMap(each -> each)
        .distinct()
        .toList();
  }

  private static void requireColumn(Query members, Field field) {
    if (field instanceof GrowingField || field.role() == Field.Role.ITEM) {
      throw new IllegalArgumentException(
          "A grid cannot carry "
              + field
              + ", which belongs to a list or text. Read it through tick.start().");
    }
    if (!(field.owner() instanceof Component<?> owner)
        || !members.requiredTerms().contains(owner)
        || owner.tier() == Tier.COLD) {
      throw new IllegalArgumentException(
          "A grid over "
              + field
              + " needs "
              + field.owner()
              + " to be a temporal or static component that its query requires. Add it to Query.all.");
    }
  }
}
