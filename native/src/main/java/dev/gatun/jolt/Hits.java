package dev.gatun.jolt;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.gatun.ecs.WorldView;
import dev.gatun.jolt.generated.gj_hit;
import java.lang.foreign.MemorySegment;
import java.util.Objects;

/**
 * Where a cast first meets each body on its path: nearest first, and by entity index among equals.
 * It lasts until the next {@link Cast#along}, and then throws. Use it only on the thread of the
 * call that gave it.
 */
public final class Hits {
  final MemorySegment records;

  private final CastPool casts;
  private int size;

  Hits(CastPool casts, MemorySegment records) {
    this.casts = casts;
    this.records = records;
  }

  void keepLiving(WorldView world, int found) {
    long bytes = gj_hit.sizeof();
    size = 0;
    for (int hit = 0; hit < found; hit++) {
      if (world.isAlive(records.get(JAVA_LONG, hit * bytes + gj_hit.entity$offset()))) {
        MemorySegment.copy(records, hit * bytes, records, size++ * bytes, bytes);
      }
    }
  }

  /** The number of bodies that were hit. */
  public int size() {
    casts.requireLatest(this);
    return size;
  }

  /** The body. */
  public long entity(int hit) {
    return records.get(JAVA_LONG, start(hit) + gj_hit.entity$offset());
  }

  /** How far along the path, from 0 to 1. It is 0 if the cast began in the body. */
  public float fraction(int hit) {
    return get(hit, gj_hit.fraction$offset());
  }

  /** The x of the point on the body. */
  public float x(int hit) {
    return get(hit, gj_hit.point_x$offset());
  }

  /** The y of the point on the body. */
  public float y(int hit) {
    return get(hit, gj_hit.point_y$offset());
  }

  /** The z of the point on the body. */
  public float z(int hit) {
    return get(hit, gj_hit.point_z$offset());
  }

  /** The x of the unit direction out of the body. */
  public float normalX(int hit) {
    return get(hit, gj_hit.normal_x$offset());
  }

  /** The y of the unit direction out of the body. */
  public float normalY(int hit) {
    return get(hit, gj_hit.normal_y$offset());
  }

  /** The z of the unit direction out of the body. */
  public float normalZ(int hit) {
    return get(hit, gj_hit.normal_z$offset());
  }

  private float get(int hit, long offset) {
    return records.get(JAVA_FLOAT, start(hit) + offset);
  }

  private long start(int hit) {
    return Objects.checkIndex(hit, size()) * gj_hit.sizeof();
  }
}
