package dev.gatun.ecs.spatial;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.access.FoundMember;
import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.access.StartView;
import dev.gatun.ecs.cursor.HeldViews;
import dev.gatun.ecs.cursor.ViewSource;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Q16Field;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.memory.kernel.SphereScan;
import org.jspecify.annotations.Nullable;

/** What one thread's latest search of a grid found. */
public final class SearchResult implements Neighbours, ViewSource {
  /** Where distances are measured from. */
  final Point origin = new Point();

  private final GridSearch search;
  private final GridLayout layout;
  private final Candidates candidates;
  private final SphereScan list;
  private final Ordering ordering;
  private final Permit permit;
  private final StartView start;

  /** Null if the grid shows another state than lookups do. */
  private final @Nullable FoundMember found;

  SearchResult(
      GridSearch search,
      GridIndex index,
      Candidates candidates,
      Ordering ordering,
      Permit permit,
      StartView start) {
    this.start = start;
    this.search = search;
    this.candidates = candidates;
    this.ordering = ordering;
    this.permit = permit;
    layout = index.layout;
    list = candidates.scan;
    found = index.isLive() ? null : new FoundMember(layout.columnByOrdinal);
  }

  @Override
  public HeldViews views() {
    return permit.views;
  }

  @Override
  public Neighbours within(float x, float y, float radius) {
    return search.begin().from(x, y).within(radius);
  }

  @Override
  public Neighbours within(int x, int y, int radius) {
    layout.require(layout.kind == NumberKind.INT);
    return search.begin().from((long) x, (long) y).within((long) radius);
  }

  @Override
  public Neighbours within(long x, long y, long radius) {
    layout.require(layout.kind == NumberKind.Q32);
    return search.begin().from(x, y).within(radius);
  }

  @Override
  public Neighbours withinReals(int x, int y, int radius) {
    return search.begin().fromReals(x, y).withinReals(radius);
  }

  @Override
  public int size() {
    permit.requireOpen();
    return list.count;
  }

  @Override
  public long entity(int index) {
    int member = member(index);
    long entity = candidates.entity(member);
    if (found != null) {
      start.remember(entity, found, candidates.members.columns, member);
    }
    return entity;
  }

  @Override
  public long bits(int index, Field field) {
    return candidates.members.bits(layout.column(field), field.bytes(), member(index));
  }

  // The inherited getters are shared with chunks, which makes them too large to inline into a
  // game's loop.

  @Override
  public float get(int index, FloatField field) {
    return Float.intBitsToFloat(word(index, field));
  }

  @Override
  public int get(int index, IntField field) {
    return word(index, field);
  }

  @Override
  public @Real int get(int index, RealField field) {
    return word(index, field);
  }

  @Override
  public int get(int index, Q16Field field) {
    return word(index, field);
  }

  private int word(int index, Field field) {
    return candidates.members.columns[layout.column(field)][member(index)];
  }

  @Override
  public long nearest() {
    return size() == 0 ? Entity.NONE : candidates.entity(ordering.nearest(origin));
  }

  @Override
  public float distance(int index) {
    return (float) (steps(index) * layout.step);
  }

  @Override
  public long fixedDistance(int index) {
    if (layout.kind != NumberKind.INT && layout.kind != NumberKind.Q32) {
      throw otherKind(layout.kind == NumberKind.REAL ? "realDistance" : "distance");
    }
    return rounded(index, Long.MAX_VALUE);
  }

  @Override
  public int realDistance(int index) {
    if (layout.kind != NumberKind.REAL) {
      throw otherKind(layout.kind == NumberKind.FLOAT ? "distance" : "fixedDistance");
    }
    return layout.isFloat
        ? Float.floatToRawIntBits(distance(index))
        : (int) rounded(index, Integer.MAX_VALUE);
  }

  private long rounded(int index, long most) {
    double steps = steps(index);
    if (steps > (double) most) {
      throw new ArithmeticException(
          "A distance of "
              + steps * layout.step
              + " does not fit the numbers of "
              + layout.grid.x()
              + ". Search a smaller shape.");
    }
    return Math.round(steps);
  }

  private double steps(int index) {
    return Math.sqrt(candidates.members.squaredDistance(member(index), origin));
  }

  private IllegalArgumentException otherKind(String method) {
    return NumberKind.mismatch(layout.grid, "Use " + method);
  }

  /** The list is empty once its system's call ends, so this also catches a result that was kept. */
  private int member(int index) {
    if (index < 0 || index >= list.count) {
      throw notFound(index);
    }
    return list.picked[index];
  }

  private IndexOutOfBoundsException notFound(int index) {
    return new IndexOutOfBoundsException(
        "The search found " + size() + " entities, so none is number " + index + ".");
  }
}
