package dev.gatun.ecs.spatial;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.storage.Storage;
import dev.gatun.memory.kernel.Kernels;
import dev.gatun.memory.kernel.SphereScan;
import dev.gatun.memory.page.Budget;

/** One thread's list of the members that may be in a shape, which a search then thins out. */
final class Candidates {
  /** So that the list grows with what is picked, and not with what is scanned. */
  private static final int MAX_SCANNED_AT_ONCE = 2048;

  private static final int RUNS_PER_TRIM = 128;

  /** Holds the list. */
  final SphereScan scan = new SphereScan();

  /** What the list refers to: the listed members, or the gathered ones. */
  Members members;

  /** Whether the list is in the order of {@link Search#inCellOrder}. */
  boolean isInCellOrder;

  private final GridLayout layout;
  private final MemberReader reader;
  private final CellTable cells;

  /** The numbers and then the axes of nearby members, fetched from an index that is only sorted. */
  private final int[][] fetched;

  private GridIndex.Level level = GridIndex.Level.NOTHING;

  private final Kernels kernels;
  private final Budget budget;
  private int pending;
  private int peak;
  private int finishedRuns;

  Candidates(GridIndex index, Storage storage) {
    layout = index.layout;
    cells = index.cells;
    kernels = storage.kernels;
    budget = storage.store.budget();
    reader = index.reader;
    fetched = new int[GridLayout.FIRST_AXIS + layout.dimensions][0];
    members = reader.listed;
  }

  /**
   * Empties the list. {@code skipped} is a member of a gathered index that is never added, or -1.
   */
  void begin(GridIndex.Level level, int skipped) {
    if (this.level != level) {
      this.level = level;
      members = level == GridIndex.Level.GATHERED ? cells.sorted : reader.listed;
    }
    scan.skipped = skipped;
    clear();
  }

  void clear() {
    scan.count = 0;
    scan.rangeValues = 0;
    scan.doubtful = false;
    pending = 0;

    isInCellOrder = true;
  }

  long entity(int member) {
    return level == GridIndex.Level.GATHERED
        ? (long) cells.handles[2 * member + 1] << 32 | cells.handles[2 * member]
        : reader.handle(members.location(member));
  }

  int index(int member) {
    return level == GridIndex.Level.GATHERED
        ? cells.handles[2 * member]
        : Entity.index(entity(member));
  }

  /**
   * Follows a lane's work. Gives up the room that a huge result took, if none has come for long.
   */
  void trim() {
    if (++finishedRuns % RUNS_PER_TRIM == 0) {
      scan.picked = Members.fit(scan.picked, Math.min(peak, scan.picked.length), budget);
      peak = 0;
    }
  }

  int memberCount() {
    return reader.count;
  }

  /**
   * Adds all members in a sphere, and perhaps some just outside: then {@code scan.doubtful} is set.
   * Returns false if it had to look at every member.
   */
  boolean addSphere(double x, double y, double z, double radius) {
    // A hair wider, so that rounding in a distance never depends on cell edges.
    double reach = radius * (1 + 0x1p-40);
    aim(x, y, z, radius);
    return addCells(x - reach, y - reach, z - reach, x + reach, y + reach, z + reach);
  }

  /** Adds all members in a box, and some around it. */
  void addBox(Point least, Point most) {
    double dx = (most.x - least.x) / 2;
    double dy = (most.y - least.y) / 2;
    double dz = (most.z - least.z) / 2;
    double x = least.x + dx;
    double y = least.y + dy;
    double z = least.z + dz;
    aim(x, y, z, Math.sqrt(dx * dx + dy * dy + dz * dz));
    addCells(least.x, least.y, least.z, most.x, most.y, most.z);
  }

  /** Sets the kernel's limits, with room for all that floats round away. */
  private void aim(double x, double y, double z, double radius) {
    scan.x = (float) x;
    scan.y = (float) y;
    scan.z = (float) z;
    double error = radius * 0x1p-20;
    if (!layout.isFloat || scan.x != x || scan.y != y || scan.z != z) {
      error += (Math.abs(x) + Math.abs(y) + Math.abs(z) + 3 * radius) * 0x1p-22;
    }
    double sure = radius > error ? radius - error : 0;
    scan.outer = (float) ((radius + error) * (radius + error)) + Float.MIN_NORMAL;
    scan.inner = (float) (sure * sure) - Float.MIN_NORMAL;
  }

  private boolean addCells(
      double minX, double minY, double minZ, double maxX, double maxY, double maxZ) {
    boolean flat = layout.dimensions == 2;
    double left = layout.cell(minX);
    double top = layout.cell(minY);
    double front = flat ? 0 : layout.cell(minZ);
    double width = layout.cell(maxX) - left + 1;
    double height = layout.cell(maxY) - top + 1;
    double depth = flat ? 1 : layout.cell(maxZ) - front + 1;
    boolean byCell =
        level != GridIndex.Level.LISTED
            && Math.abs(left) + Math.abs(top) + Math.abs(front) + width + height + depth
                < layout.farCell
            && cells.separates(width, height > depth ? height : depth);
    if (byCell) {
      addRows(
          cells.bucket((long) left, (long) top, (long) front),
          (int) width,
          (int) height,
          (int) depth);
      flush();
    } else {
      isInCellOrder = false;
      addAll();
    }
    return byCell;
  }

  private void addAll() {
    for (int from = 0; from < reader.count; from += MAX_SCANNED_AT_ONCE) {
      append(from, Math.min(reader.count, from + MAX_SCANNED_AT_ONCE));
      scan(members.columns);
    }
  }

  private void addRows(int corner, int width, int height, int depth) {
    int[] starts = cells.starts();
    int buckets = cells.buckets;
    for (int row = 0, layer = 0; layer != depth; ) {
      int first = (corner + row * cells.stride(1) + layer * cells.stride(2)) & (buckets - 1);
      if (first + width <= buckets) {
        addRange(starts[first], starts[first + width]);
      } else {
        addLongRange(starts[first], starts[buckets]);
        addLongRange(0, starts[first + width - buckets]);
      }
      if (++row == height) {
        row = 0;
        layer++;
      }
    }
  }

  private void addRange(int from, int to) {
    if (pending + to - from > MAX_SCANNED_AT_ONCE || scan.rangeValues == scan.ranges.length) {
      addLongRange(from, to);
    } else {
      append(from, to);
    }
  }

  private void addLongRange(int from, int to) {
    for (int at = from; at < to; at += MAX_SCANNED_AT_ONCE) {
      flush();
      append(at, Math.min(to, at + MAX_SCANNED_AT_ONCE));
    }
  }

  private void append(int from, int to) {
    scan.ranges[scan.rangeValues] = from;
    scan.ranges[scan.rangeValues + 1] = to;
    scan.rangeValues += 2;
    pending += to - from;
  }

  private void flush() {
    if (level == GridIndex.Level.GATHERED) {
      scan(members.columns);
    } else {
      fetchAndScan();
    }
  }

  private void fetchAndScan() {
    for (int i = 0;
        fetched[fetched.length - 1].length < pending + SphereScan.PADDING && i < fetched.length;
        i++) {
      fetched[i] = budget.resize(fetched[i], Math.max(256, 2 * (pending + SphereScan.PADDING)));
    }
    int[] numbers = fetched[0];
    for (int range = 0, end = 0; range != scan.rangeValues; range += 2) {
      int length = scan.ranges[range + 1] - scan.ranges[range];
      System.arraycopy(cells.order, scan.ranges[range], numbers, end, length);
      end += length;
    }
    for (int column = GridLayout.FIRST_AXIS; column != fetched.length; column++) {
      CellTable.gather(members.columns[column], numbers, fetched[column], 0, pending);
    }
    int first = scan.count;
    scan.ranges[0] = 0;
    scan.ranges[1] = pending;
    scan.rangeValues = 2;
    scan(fetched);
    CellTable.gather(numbers, scan.picked, scan.picked, first, scan.count);
  }

  @SuppressWarnings("ReferenceEquality")
  private void scan(int[][] columns) {
    int needed = scan.count + pending + SphereScan.PADDING;
    peak = Math.max(peak, needed);
    if (needed > scan.picked.length) {
      scan.picked = budget.resize(scan.picked, Math.max(256, 2 * needed));
    }
    // Storing a reference costs a card mark.
    if (scan.xs != columns[GridLayout.FIRST_AXIS]
        || scan.ys != columns[GridLayout.FIRST_AXIS + 1]
        || layout.dimensions == 3) {
      scan.xs = columns[GridLayout.FIRST_AXIS];
      scan.ys = columns[GridLayout.FIRST_AXIS + 1];
      scan.zs = layout.dimensions == 3 ? columns[GridLayout.FIRST_AXIS + 2] : null;
    }
    kernels.scan(scan);
    scan.rangeValues = 0;
    pending = 0;
  }
}
