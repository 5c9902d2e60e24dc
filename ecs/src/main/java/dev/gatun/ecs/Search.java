package dev.gatun.ecs;

import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.spatial.GridSearch;

/**
 * One search of a {@link SpatialGrid}: a point, any options, and then a method that runs it. It
 * runs once, so that no option carries over unnoticed. Use it only on the thread of the call that
 * gave it.
 *
 * <pre>{@code
 * long enemy = tick.search(UNITS).from(x, y).whereNot(TEAM, team).nearest(range);
 * }</pre>
 *
 * <p>Results come in ascending entity index, unless an option says otherwise. Every shape includes
 * its edge. Distances are computed in doubles, alike on every machine.
 */
public sealed interface Search permits GridSearch {
  /** The most {@code where} conditions in one search. */
  int MAX_CONDITIONS = 8;

  /** Begins another search, with no options. One around a member starts at that member again. */
  Search restart();

  /**
   * Sets the centre of a circle, the start of a segment or a corner of a box, in a grid over
   * floats.
   */
  Search from(float x, float y);

  /** The same in three dimensions. */
  Search from(float x, float y, float z);

  /** The same in a grid over integers or fixed-point numbers. */
  Search from(long x, long y);

  /** The same in three dimensions. */
  Search from(long x, long y, long z);

  /** The same in a grid over reals. */
  Search fromReals(@Real int x, @Real int y);

  /** The same in three dimensions. */
  Search fromReals(@Real int x, @Real int y, @Real int z);

  /** Sets the end of a segment, or the opposite corner of a box, in a grid over floats. */
  Search to(float x, float y);

  /** The same in three dimensions. */
  Search to(float x, float y, float z);

  /** The same in a grid over integers or fixed-point numbers. */
  Search to(long x, long y);

  /** The same in three dimensions. */
  Search to(long x, long y, long z);

  /** The same in a grid over reals. */
  Search toReals(@Real int x, @Real int y);

  /** The same in three dimensions. */
  Search toReals(@Real int x, @Real int y, @Real int z);

  /** Keeps the members whose carried integer, fixed-point number or handle is {@code value}. */
  Search where(Field field, long value);

  /** Keeps the members whose carried boolean is {@code value}. */
  Search where(BooleanField field, boolean value);

  /** Keeps the members whose carried enum is {@code value}. */
  <E extends Enum<E>> Search where(EnumField<E> field, E value);

  /** Keeps the members whose carried integer, fixed-point number or handle is not {@code value}. */
  Search whereNot(Field field, long value);

  /** Keeps the members whose carried enum is not {@code value}. */
  <E extends Enum<E>> Search whereNot(EnumField<E> field, E value);

  /**
   * Keeps the members whose carried integer or fixed-point number is from {@code least} to {@code
   * most}.
   */
  Search whereBetween(Field field, long least, long most);

  /** Keeps the members whose carried float is from {@code least} to {@code most}. */
  Search whereBetween(FloatField field, float least, float most);

  /** The same for whole limits, with which the call would otherwise be ambiguous. */
  default Search whereBetween(FloatField field, int least, int most) {
    return whereBetween(field, (float) least, (float) most);
  }

  /** Keeps the members whose carried real is from {@code least} to {@code most}. */
  Search whereBetweenReals(RealField field, @Real int least, @Real int most);

  /**
   * Leaves out one entity, such as the searcher. It need not be a member, or alive. Each call
   * counts as a condition.
   */
  Search except(long entity);

  /**
   * Keeps only the first {@code count} results. With {@link #nearestFirst}, those are the k
   * nearest.
   */
  Search limit(int count);

  /** Orders the results by distance from the {@code from} point, and equals by entity index. */
  Search nearestFirst();

  /**
   * Orders the results by cell, in ascending z, then y, then x, and within a cell as the grid's
   * query visits them. That needs no sorting, so it is the fastest order.
   */
  Search inCellOrder();

  /**
   * Finds the members no further than {@code radius} from the point or segment, in a grid over
   * floats.
   */
  Neighbours within(float radius);

  /** The same in a grid over integers or fixed-point numbers. */
  Neighbours within(long radius);

  /** The same in a grid over reals. */
  Neighbours withinReals(@Real int radius);

  /**
   * Finds the members in the box between {@code from} and {@code to}, whose sides follow the axes.
   */
  Neighbours box();

  /**
   * The member that {@link #within(float)} would find nearest to the {@code from} point, the lowest
   * index among equals, or {@link Entity#NONE}.
   */
  long nearest(float radius);

  /** The same in a grid over integers or fixed-point numbers. */
  long nearest(long radius);

  /** The same in a grid over reals. */
  long nearestReals(@Real int radius);
}
