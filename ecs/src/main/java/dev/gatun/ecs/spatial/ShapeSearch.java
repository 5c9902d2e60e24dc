package dev.gatun.ecs.spatial;

import dev.gatun.memory.kernel.SphereScan;

/**
 * Finds exactly the members in a shape: it gathers candidates, and tests those in doubt in doubles.
 */
final class ShapeSearch {
  private final GridLayout layout;
  private final Candidates candidates;
  private final SphereScan list;
  private final Point least = new Point();
  private final Point most = new Point();

  ShapeSearch(GridLayout layout, Candidates candidates) {
    this.layout = layout;
    this.candidates = candidates;
    list = candidates.scan;
  }

  /** Returns false if it had to look at every member. */
  boolean findSphere(Point centre, double radius) {
    boolean byCell = candidates.addSphere(centre.x, centre.y, centre.z, radius);
    if (list.doubtful) {
      keepWithin(centre, radius);
    }
    return byCell;
  }

  private void keepWithin(Point centre, double radius) {
    int kept = 0;
    for (int i = 0; i < list.count; i++) {
      list.picked[kept] = list.picked[i];
      kept += candidates.members.squaredDistance(list.picked[i], centre) <= radius * radius ? 1 : 0;
    }
    list.count = kept;
  }

  void findBox(Point a, Point b) {
    least.set(Math.min(a.x, b.x), Math.min(a.y, b.y), Math.min(a.z, b.z));
    most.set(Math.max(a.x, b.x), Math.max(a.y, b.y), Math.max(a.z, b.z));
    candidates.addBox(least, most);
    int kept = 0;
    for (int i = 0; i < list.count; i++) {
      int member = list.picked[i];
      double x = candidates.members.coordinate(0, member);
      double y = candidates.members.coordinate(1, member);
      double z = candidates.members.coordinate(2, member);
      if (x >= least.x
          && x <= most.x
          && y >= least.y
          && y <= most.y
          && z >= least.z
          && z <= most.z) {
        list.picked[kept++] = member;
      }
    }
    list.count = kept;
  }

  /**
   * Searches a sphere around each piece of the segment, so that a long one costs its length and not
   * its box. A member counts only for the piece that it is nearest to.
   */
  void findSegment(Point from, Point to, double radius) {
    double dx = to.x - from.x;
    double dy = to.y - from.y;
    double dz = to.z - from.z;
    double length = Math.sqrt(dx * dx + dy * dy + dz * dz);
    double wanted = Math.ceil(length / (2 * Math.max(radius, layout.cellSize)));
    int pieces = wanted < 1 || wanted > candidates.memberCount() / 16.0 ? 1 : (int) wanted;
    double rounding =
        (Math.abs(from.x) + Math.abs(from.y) + Math.abs(from.z) + length + radius) * 0x1p-40;
    for (int piece = 0; piece < pieces; piece++) {
      int first = list.count;
      double middle = (piece + 0.5) / pieces;
      boolean byCell =
          candidates.addSphere(
              from.x + middle * dx,
              from.y + middle * dy,
              from.z + middle * dz,
              radius + length / pieces / 2 + rounding);
      if (!byCell && pieces > 1) {
        // Each piece would scan every member, and once is enough.
        candidates.clear();
        pieces = 1;
        piece = -1;
      } else {
        keepNearPiece(first, from, to, radius, piece, pieces);
      }
    }
    candidates.isInCellOrder &= pieces == 1;
  }

  private void keepNearPiece(
      int first, Point from, Point to, double radius, int piece, int pieces) {
    Members members = candidates.members;
    double dx = to.x - from.x;
    double dy = to.y - from.y;
    double dz = to.z - from.z;
    double squaredLength = dx * dx + dy * dy + dz * dz;
    int kept = first;
    for (int i = first; i < list.count; i++) {
      int member = list.picked[i];
      double x = members.coordinate(0, member) - from.x;
      double y = members.coordinate(1, member) - from.y;
      double z = members.coordinate(2, member) - from.z;
      double along = x * dx + y * dy + z * dz;
      boolean near;
      if (along <= 0 || along >= squaredLength) {
        near = members.squaredDistance(member, along <= 0 ? from : to) <= radius * radius;
      } else {
        // By the cross product, which has no division, and so is exact for small whole numbers.
        double a = y * dz - z * dy;
        double b = z * dx - x * dz;
        double c = x * dy - y * dx;
        near = a * a + b * b + c * c <= radius * radius * squaredLength;
      }
      if (near && Math.clamp((long) (along / squaredLength * pieces), 0, pieces - 1) == piece) {
        list.picked[kept++] = member;
      }
    }
    list.count = kept;
  }
}
