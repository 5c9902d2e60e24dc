package dev.gatun.ecs.access;

/**
 * The member of a spatial grid that a search last named. A system mostly looks it up next, and the
 * grid's columns are in the cache by then, while the member's own row is not.
 */
public final class FoundMember {
  /** The column of locations, which therefore stands for no field. */
  public static final int LOCATION = 0;

  /** By the ordinal of a field: its column, if the grid carries it. */
  final int[] columnByOrdinal;

  int[][] columns = {{0}};
  int member;

  public FoundMember(int[] columnByOrdinal) {
    this.columnByOrdinal = columnByOrdinal;
  }
}
