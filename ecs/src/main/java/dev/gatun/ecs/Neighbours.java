package dev.gatun.ecs;

import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.Rows;
import dev.gatun.ecs.spatial.SearchResult;

/**
 * The members that a search of a {@link SpatialGrid} found, one to a row, until the system's next
 * search of that grid. {@code get} reads their coordinates and the fields that the grid carries.
 * Use it only on the thread of the call that gave it.
 *
 * <p>The {@code within} methods are short for a {@link Search} of a circle with no options.
 */
public sealed interface Neighbours extends Rows permits SearchResult {
  /** Finds the members no further than {@code radius} from a point, in a grid over floats. */
  Neighbours within(float x, float y, float radius);

  /** The same in a grid over integers or Q16.16 numbers. */
  Neighbours within(int x, int y, int radius);

  /** The same in a grid over Q32.32 numbers. Distances are rounded to 53 bits, alike everywhere. */
  Neighbours within(long x, long y, long radius);

  /** The same in a grid over reals. */
  Neighbours withinReals(@Real int x, @Real int y, @Real int radius);

  /** The number found. */
  @Override
  int size();

  /** One of those found. */
  long entity(int index);

  /** The nearest of those found, the lowest index among equals, or {@link Entity#NONE}. */
  long nearest();

  /** How far one of those found is from the search's {@code from} point, in a grid of any kind. */
  float distance(int index);

  /** The same in a grid over integers or fixed-point numbers, as the nearest such number. */
  long fixedDistance(int index);

  /** The same in a grid over reals. */
  @Real
  int realDistance(int index);
}
