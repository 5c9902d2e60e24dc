package dev.gatun.ecs.spatial;

import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Q32Field;
import dev.gatun.ecs.schema.RealField;

/**
 * What a grid's coordinates are. Searches compute in doubles, and in the grid's own steps: scaling
 * by a power of two would change no result.
 */
enum NumberKind {
  FLOAT("floats, such as 5f"),
  INT("ints, which for Q16.16 are such as Q16.of(5)"),
  Q32("longs, such as Q32.of(5)"),
  REAL("the methods that end in Reals");

  private final String searchedWith;

  NumberKind(String searchedWith) {
    this.searchedWith = searchedWith;
  }

  static NumberKind of(Field coordinate) {
    return switch (coordinate) {
      case FloatField _ -> FLOAT;
      case Q32Field _ -> Q32;
      case RealField _ -> REAL;
      default -> INT;
    };
  }

  IllegalArgumentException mismatch(SpatialGrid grid) {
    return mismatch(grid, "Search it with " + searchedWith);
  }

  static IllegalArgumentException mismatch(SpatialGrid grid, String cure) {
    return new IllegalArgumentException(
        "The grid of " + grid.fields() + " holds another kind of number. " + cure + ".");
  }
}
