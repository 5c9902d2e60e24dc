package dev.gatun.ecs.spatial;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.Search;
import dev.gatun.ecs.access.Permit;
import dev.gatun.ecs.access.StartView;
import dev.gatun.ecs.access.Tracer;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.storage.Storage;

/** One thread's searches of a grid: it gathers the options of each, and runs it. */
public final class GridSearch implements Search {
  private final GridIndex index;
  private final GridLayout layout;
  private final Storage storage;
  private final Permit permit;
  private final Candidates candidates;
  private final ShapeSearch shapes;
  private final SearchFilters conditions;
  private final Ordering ordering;
  private final SearchResult result;
  private final Point from = new Point();
  private final Point to = new Point();
  private boolean hasFrom;
  private boolean hasTo;
  private boolean hasRun;

  /** The sorted member that is searching, or -1. */
  private int searcher;

  private int limit;
  private Ordering.Order order = Ordering.Order.INDEX;
  private int searches;

  public GridSearch(GridIndex index, Storage storage, Permit permit, StartView start) {
    this.index = index;
    this.storage = storage;
    this.permit = permit;
    layout = index.layout;
    candidates = new Candidates(index, storage);
    shapes = new ShapeSearch(layout, candidates);
    conditions = new SearchFilters(layout);
    ordering = new Ordering(layout, candidates, storage);
    result = new SearchResult(this, index, candidates, ordering, permit, start);
  }

  /** Forgets all options. */
  public Search begin() {
    hasRun = false;
    hasFrom = false;
    hasTo = false;
    searcher = -1;
    limit = Integer.MAX_VALUE;
    order = Ordering.Order.INDEX;
    conditions.clear();
    return this;
  }

  /** Begins a search from a sorted member's position, which leaves that member out. */
  public Search beginAround(int member) {
    begin();
    Members members = index.cells.sorted;
    from.set(
        members.coordinate(0, member),
        members.coordinate(1, member),
        members.coordinate(2, member));
    hasFrom = true;
    searcher = member;
    return this;
  }

  @Override
  public Search restart() {
    permit.requireOpen();
    return searcher < 0 ? begin() : beginAround(searcher);
  }

  public Neighbours result() {
    return result;
  }

  /** Forgets the last search, so that nothing leaks from one run of rows into another. */
  public void clear() {
    candidates.scan.count = 0;
    hasFrom = false;
    searcher = -1;
  }

  /** Ends a lane's work, and returns how many searches it made. */
  public int finish() {
    candidates.trim();
    int made = searches;
    if (made > 0) {
      index.addSearches(made);
    }
    searches = 0;
    return made;
  }

  @Override
  public Search from(float x, float y) {
    return setFrom(2, steps(x), y, 0);
  }

  @Override
  public Search from(float x, float y, float z) {
    return setFrom(3, steps(x), y, z);
  }

  @Override
  public Search from(long x, long y) {
    return setFrom(2, steps(x), (double) y, 0);
  }

  @Override
  public Search from(long x, long y, long z) {
    return setFrom(3, steps(x), (double) y, (double) z);
  }

  @Override
  public Search fromReals(int x, int y) {
    return setFrom(2, realSteps(x), layout.decode(y), 0);
  }

  @Override
  public Search fromReals(int x, int y, int z) {
    return setFrom(3, realSteps(x), layout.decode(y), layout.decode(z));
  }

  @Override
  public Search to(float x, float y) {
    return setTo(2, steps(x), y, 0);
  }

  @Override
  public Search to(float x, float y, float z) {
    return setTo(3, steps(x), y, z);
  }

  @Override
  public Search to(long x, long y) {
    return setTo(2, steps(x), (double) y, 0);
  }

  @Override
  public Search to(long x, long y, long z) {
    return setTo(3, steps(x), (double) y, (double) z);
  }

  @Override
  public Search toReals(int x, int y) {
    return setTo(2, realSteps(x), layout.decode(y), 0);
  }

  @Override
  public Search toReals(int x, int y, int z) {
    return setTo(3, realSteps(x), layout.decode(y), layout.decode(z));
  }

  private Search setFrom(int dimensions, double x, double y, double z) {
    requireDimensions(dimensions);
    from.set(x, y, z);
    hasFrom = true;
    return this;
  }

  private Search setTo(int dimensions, double x, double y, double z) {
    requireDimensions(dimensions);
    to.set(x, y, z);
    hasTo = true;
    return this;
  }

  private void requireDimensions(int dimensions) {
    if (dimensions != layout.dimensions) {
      throw new IllegalArgumentException(
          "The grid of "
              + layout.grid.fields()
              + " has "
              + layout.dimensions
              + " dimensions. Give tick.search(grid) points of as many coordinates.");
    }
  }

  private double steps(float value) {
    layout.require(layout.kind == NumberKind.FLOAT);
    return value;
  }

  private double steps(long value) {
    layout.require(layout.kind == NumberKind.INT || layout.kind == NumberKind.Q32);
    return (double) value;
  }

  private double realSteps(int bits) {
    layout.require(layout.kind == NumberKind.REAL);
    return layout.decode(bits);
  }

  @Override
  public Search where(Field field, long value) {
    return whereBetween(field, value, value);
  }

  @Override
  public Search where(BooleanField field, boolean value) {
    return where(field, value ? 1 : 0);
  }

  @Override
  public <E extends Enum<E>> Search where(EnumField<E> field, E value) {
    return where(field, field.bitsOf(value));
  }

  @Override
  public Search whereNot(Field field, long value) {
    conditions.addWhole(field, value, value, true);
    return this;
  }

  @Override
  public <E extends Enum<E>> Search whereNot(EnumField<E> field, E value) {
    return whereNot(field, field.bitsOf(value));
  }

  @Override
  public Search whereBetween(Field field, long least, long most) {
    conditions.addWhole(field, least, most, false);
    return this;
  }

  @Override
  public Search whereBetween(FloatField field, float least, float most) {
    conditions.addNumber(
        field, Float.floatToRawIntBits(least), Float.floatToRawIntBits(most), true);
    return this;
  }

  @Override
  public Search whereBetweenReals(RealField field, int least, int most) {
    conditions.addNumber(field, least, most, storage.numbers.mode() == Numbers.Mode.FLOAT);
    return this;
  }

  @Override
  public Search except(long entity) {
    permit.requireOpen();
    conditions.dropLocation(
        index.isLive()
            ? storage.directory.findLive(entity)
            : storage.directory.findAtStart(entity));
    return this;
  }

  @Override
  public Search limit(int count) {
    if (count < 0) {
      throw new IllegalArgumentException(
          "Cannot limit a search to " + count + " results. Give 0 or more.");
    }
    limit = count;
    return this;
  }

  @Override
  public Search nearestFirst() {
    order = Ordering.Order.DISTANCE;
    return this;
  }

  @Override
  public Search inCellOrder() {
    order = Ordering.Order.CELL;
    return this;
  }

  @Override
  public Neighbours within(float radius) {
    return run(steps(radius), order, limit);
  }

  @Override
  public Neighbours within(long radius) {
    return run(steps(radius), order, limit);
  }

  @Override
  public Neighbours withinReals(int radius) {
    return run(realSteps(radius), order, limit);
  }

  @Override
  public long nearest(float radius) {
    return nearestWithin(steps(radius));
  }

  @Override
  public long nearest(long radius) {
    return nearestWithin(steps(radius));
  }

  @Override
  public long nearestReals(int radius) {
    return nearestWithin(realSteps(radius));
  }

  private long nearestWithin(double radius) {
    run(radius, Ordering.Order.DISTANCE, Math.min(1, limit));
    return candidates.scan.count == 0 ? Entity.NONE : result.entity(0);
  }

  @Override
  public Neighbours box() {
    prepare(0);
    if (!hasTo) {
      throw new IllegalStateException("A box needs two corners. Call to(...) before box().");
    }
    shapes.findBox(from, to);
    conditions.apply(candidates.members, candidates.scan);
    ordering.sort(order, from, limit);
    return result;
  }

  private Neighbours run(double radius, Ordering.Order order, int limit) {
    prepare(radius);
    if (hasTo) {
      shapes.findSegment(from, to, radius);
      conditions.apply(candidates.members, candidates.scan);
    } else if (order == Ordering.Order.DISTANCE
        && limit < Integer.MAX_VALUE
        && radius > 2 * layout.cellSize) {
      findNearest(radius, limit);
    } else {
      shapes.findSphere(from, radius);
      conditions.apply(candidates.members, candidates.scan);
    }
    ordering.sort(order, from, limit);
    return result;
  }

  /** Doubles a circle until it holds enough, so that a long range costs only what it must. */
  private void findNearest(double radius, int wanted) {
    for (double reach = layout.cellSize; ; ) {
      boolean byCell = shapes.findSphere(from, reach);
      conditions.apply(candidates.members, candidates.scan);
      if (candidates.scan.count >= wanted || reach == radius) {
        return;
      }
      // Once every member is scanned anyway, it should be for the last time or nearly.
      reach =
          Math.min(
              radius, byCell ? 2 * reach : Math.max(16 * reach, reach * reach / layout.cellSize));
      candidates.clear();
    }
  }

  private void prepare(double radius) {
    permit.requireOpen();
    if (hasRun
        || !hasFrom
        || !Double.isFinite(from.x + from.y + from.z)
        || (hasTo && !Double.isFinite(to.x + to.y + to.z))
        || !(radius >= 0)) {
      throw unsearchable(radius);
    }
    Tracer tracer = permit.tracer();
    if (tracer != null) {
      trace(tracer, hasTo ? to : from, radius * (1 + 0x1p-40));
    }
    hasRun = true;
    candidates.begin(index.prepare(++searches), searcher);
    result.origin.set(from.x, from.y, from.z);
  }

  private void trace(Tracer tracer, Point end, double reach) {
    tracer.search(
        index.number,
        (int) layout.cell(Math.min(from.x, end.x) - reach),
        (int) layout.cell(Math.min(from.y, end.y) - reach),
        (int) layout.cell(Math.max(from.x, end.x) + reach),
        (int) layout.cell(Math.max(from.y, end.y) + reach));
  }

  private RuntimeException unsearchable(double radius) {
    if (hasRun) {
      return new IllegalStateException(
          "This search has run. Begin another with restart() or tick.search(grid), and give its options again.");
    }
    if (!hasFrom) {
      return new IllegalStateException("This search has no point. Call from(...) first.");
    }
    return new IllegalArgumentException(
        "Cannot search within "
            + radius * layout.step
            + " of "
            + layout.describe(from)
            + (hasTo ? " to " + layout.describe(to) : "")
            + (searcher < 0
                ? ""
                : ", around entity "
                    + Entity.toString(
                        storage.tables.liveHandle(index.cells.sorted.location(searcher))))
            + ". Give finite points and a radius of 0 or more.");
  }
}
