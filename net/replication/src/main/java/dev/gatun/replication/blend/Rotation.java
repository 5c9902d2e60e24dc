package dev.gatun.replication.blend;

import dev.gatun.ecs.schema.Field;
import java.util.List;

/**
 * Where a quaternion's four numbers lie in a pose, and where the turn between two lies in a gap. A
 * turn is a rotation vector: the axis, times the angle in radians.
 */
record Rotation(int x, int y, int z, int w, int turn) {
  /** Allows for coarse quantisation. */
  private static final double UNIT_TOLERANCE = 0.2;

  /**
   * The fields whose names differ from this one's only by ending in x, y, z and w, if all exist.
   */
  static List<Field> partsOf(Field field) {
    String stem = field.name().substring(0, field.name().length() - 1);
    List<Field> parts =
        "xyzw"
            .chars()
            .mapToObj(axis -> stem + (char) axis)
            .flatMap(
                name ->
                    field.owner().fields().stream()
                        .filter(each -> each.name().equalsIgnoreCase(name))
                        .filter(each -> each.getClass() == field.getClass())
                        .limit(1))
            .toList();
    return parts.size() == 4 && parts.contains(field) ? parts : List.of();
  }

  /**
   * Replaces the gaps of the four numbers by the shortest turn. Four numbers of another length than
   * 1 are no rotation, and keep their gaps.
   */
  void findTurn(double[] from, double[] to, double[] gap) {
    if (!isUnit(from) || !isUnit(to)) {
      return;
    }
    // The product of "to" and the inverse of "from".
    double fromW = real(from);
    double toW = real(to);
    double dx = fromW * to[x] - toW * from[x] + (from[y] * to[z] - from[z] * to[y]);
    double dy = fromW * to[y] - toW * from[y] + (from[z] * to[x] - from[x] * to[z]);
    double dz = fromW * to[z] - toW * from[z] + (from[x] * to[y] - from[y] * to[x]);
    double dw = fromW * toW + from[x] * to[x] + from[y] * to[y] + from[z] * to[z];
    double sine = Math.sqrt(dx * dx + dy * dy + dz * dz);
    double scale = sine == 0 ? 0 : Math.copySign(2 * Math.atan2(sine, Math.abs(dw)) / sine, dw);
    gap[x] = 0;
    gap[y] = 0;
    gap[z] = 0;
    gap[w] = 0;
    gap[turn] = dx * scale;
    gap[turn + 1] = dy * scale;
    gap[turn + 2] = dz * scale;
  }

  /** Turns a pose by a share of a gap's turn. */
  void apply(double[] pose, double[] gap, double share) {
    double tx = gap[turn];
    double ty = gap[turn + 1];
    double tz = gap[turn + 2];
    double angle = Math.sqrt(tx * tx + ty * ty + tz * tz);
    if (angle * share == 0) {
      return;
    }
    double sine = Math.sin(angle * share / 2) / angle;
    double cosine = Math.cos(angle * share / 2);
    double px = pose[x];
    double py = pose[y];
    double pz = pose[z];
    double pw = real(pose);
    pose[x] = cosine * px + sine * (tx * pw + ty * pz - tz * py);
    pose[y] = cosine * py + sine * (ty * pw + tz * px - tx * pz);
    pose[z] = cosine * pz + sine * (tz * pw + tx * py - ty * px);
    pose[w] = cosine * pw - sine * (tx * px + ty * py + tz * pz);
  }

  private boolean isUnit(double[] pose) {
    double squared = pose[x] * pose[x] + pose[y] * pose[y] + pose[z] * pose[z];
    return Math.abs(squared + real(pose) * real(pose) - 1) <= UNIT_TOLERANCE;
  }

  /** Four zeros, which is how fields start, mean no rotation. */
  private double real(double[] pose) {
    return pose[x] == 0 && pose[y] == 0 && pose[z] == 0 && pose[w] == 0 ? 1 : pose[w];
  }
}
