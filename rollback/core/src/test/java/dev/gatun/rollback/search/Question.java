package dev.gatun.rollback.search;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.Search;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Q16Field;
import dev.gatun.ecs.schema.RealField;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** One search, answered by a grid and by brute force in whole numbers. Points are in steps. */
@SuppressWarnings("ArrayRecordComponent")
record Question(
    Coordinates kind,
    Shape shape,
    long[] from,
    long[] to,
    long radius,
    Order order,
    int limit,
    long except,
    List<Cargo.Filter> filters) {
  enum Shape {
    SPHERE,
    BOX,
    SEGMENT
  }

  enum Order {
    INDEX,
    DISTANCE,
    CELL
  }

  /** A member with the bits of its cargo, and then of its coordinates. */
  record Member(long entity, long[] at, long[] bits) {}

  record Row(float distance, long distanceBits, List<Long> carried) {}

  record Answer(List<Long> found, List<Row> firstRows, long nearestFound, long nearestOfAll) {}

  static final int NO_LIMIT = -1;
  private static final int ROWS_READ = 6;

  private Search withOptions(Search search) {
    kind.from(search, from);
    if (shape != Shape.SPHERE) {
      kind.to(search, to);
    }
    filters.forEach(filter -> filter.option().accept(search));
    if (except != Entity.NONE) {
      search.except(except);
    }
    switch (order) {
      case INDEX -> {}
      case DISTANCE -> search.nearestFirst();
      case CELL -> search.inCellOrder();
    }
    return search;
  }

  Answer ask(Search search, List<Field> fields) {
    long nearest = shape == Shape.BOX ? Entity.NONE : kind.nearest(withOptions(search), radius);
    withOptions(search.restart());
    if (limit != NO_LIMIT) {
      search.limit(limit);
    }
    Neighbours near = shape == Shape.BOX ? search.box() : kind.within(search, radius);
    List<Long> found = new ArrayList<>();
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < near.size(); i++) {
      int row = i;
      found.add(near.entity(row));
      if (row < ROWS_READ) {
        List<Long> carried = fields.stream().map(field -> read(near, row, field)).toList();
        rows.add(new Row(near.distance(row), kind.distanceBits(near, row), carried));
      }
    }
    return new Answer(found, rows, near.nearest(), nearest);
  }

  /** Some kinds of field have a getter with a path of its own. */
  private static long read(Neighbours near, int row, Field field) {
    return switch (field) {
      case FloatField single -> Float.floatToRawIntBits(near.get(row, single));
      case IntField whole -> near.get(row, whole);
      case RealField real -> near.get(row, real);
      case Q16Field fixed -> near.get(row, fixed);
      default -> near.bits(row, field);
    };
  }

  /** The members come in the order of the grid's query, which a stable sort keeps within a cell. */
  Answer bruteForce(List<Member> members, double cellSteps) {
    Comparator<Member> byIndex = Comparator.comparingInt(member -> Entity.index(member.entity));
    Comparator<Member> byDistance =
        Comparator.<Member>comparingLong(member -> squared(member.at, from)).thenComparing(byIndex);
    Comparator<Member> byCell = (_, _) -> 0;
    for (int i = from.length - 1; i >= 0; i--) {
      int axis = i;
      // Adding zero makes the two zeros one cell.
      byCell = byCell.thenComparingDouble(member -> Math.rint(member.at[axis] / cellSteps) + 0.0);
    }
    List<Member> all = members.stream().filter(m -> contains(m.at) && passes(m)).toList();
    List<Member> found =
        all.stream()
            .sorted(order == Order.INDEX ? byIndex : order == Order.CELL ? byCell : byDistance)
            .limit(limit == NO_LIMIT ? all.size() : limit)
            .toList();
    return new Answer(
        found.stream().map(Member::entity).toList(),
        found.stream().limit(ROWS_READ).map(this::row).toList(),
        first(found, byDistance),
        shape == Shape.BOX ? Entity.NONE : first(all, byDistance));
  }

  private static long first(List<Member> members, Comparator<Member> order) {
    return members.stream().min(order).map(Member::entity).orElse(Entity.NONE);
  }

  private Row row(Member member) {
    double steps = Math.sqrt((double) squared(member.at, from));
    return new Row(
        (float) (steps * kind.step),
        kind.distanceBits(steps),
        Arrays.stream(member.bits).boxed().toList());
  }

  private boolean passes(Member member) {
    return member.entity != except
        && filters.stream().allMatch(filter -> filter.keeps().test(member.bits[filter.field()]));
  }

  private boolean contains(long[] p) {
    return switch (shape) {
      case SPHERE -> squared(p, from) <= radius * radius;
      case BOX -> isInBox(p, 0);
      case SEGMENT -> isInBox(p, radius) && isNearSegment(p);
    };
  }

  private boolean isInBox(long[] p, long margin) {
    boolean inside = true;
    for (int i = 0; i < p.length; i++) {
      inside &= p[i] >= Math.min(from[i], to[i]) - margin;
      inside &= p[i] <= Math.max(from[i], to[i]) + margin;
    }
    return inside;
  }

  /** From the squares of the triangle's three sides, by the law of cosines. */
  private boolean isNearSegment(long[] p) {
    long a = squared(p, from);
    long b = squared(p, to);
    long base = squared(from, to);
    if (Math.min(a, b) <= radius * radius || Math.abs(a - b) >= base) {
      return Math.min(a, b) <= radius * radius;
    }
    BigInteger along = BigInteger.valueOf((a + base - b) / 2);
    BigInteger excess = BigInteger.valueOf(a - radius * radius).multiply(BigInteger.valueOf(base));
    return excess.compareTo(along.pow(2)) <= 0;
  }

  private static long squared(long[] a, long[] b) {
    long sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += (a[i] - b[i]) * (a[i] - b[i]);
    }
    return sum;
  }

  @Override
  public String toString() {
    return "%s from %s to %s, radius %d, by %s, limit %d, %d filters"
        .formatted(
            shape,
            Arrays.toString(from),
            Arrays.toString(to),
            radius,
            order,
            limit,
            filters.size());
  }
}
