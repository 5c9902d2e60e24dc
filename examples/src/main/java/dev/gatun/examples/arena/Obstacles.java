package dev.gatun.examples.arena;

import dev.gatun.ecs.Chunk;
import java.util.ArrayList;
import java.util.List;

/** The solid boxes of the arena, and what meets them. It is constant, so it is never sent. */
final class Obstacles {
  /** A box whose sides follow the axes, by its centre and half its size. */
  record Box(float x, float y, float z, float halfX, float halfY, float halfZ) {
    float centre(int axis) {
      return axis == 0 ? x : axis == 1 ? y : z;
    }

    float half(int axis) {
      return axis == 0 ? halfX : axis == 1 ? halfY : halfZ;
    }
  }

  static final float HALF_SIDE = 20;
  static final float GRAVITY = 22;
  static final float FAR = 100;

  /** The floor is first, and the four walls next. */
  static final List<Box> BOXES = build();

  /** A body stops this far from a box, so that rounding never puts it inside. */
  private static final float SKIN = 1f / 512;

  private Obstacles() {}

  private static List<Box> build() {
    List<Box> boxes = new ArrayList<>();
    boxes.add(new Box(0, -1, 0, HALF_SIDE + 2, 1, HALF_SIDE + 2));
    for (int side = -1; side <= 1; side += 2) {
      boxes.add(standing(side * (HALF_SIDE + 1), 0, 2, 5, 2 * HALF_SIDE + 4));
      boxes.add(standing(0, side * (HALF_SIDE + 1), 2 * HALF_SIDE, 5, 2));
    }
    boxes.add(standing(0, 0, 5, 2, 5));
    for (int side = -1; side <= 1; side += 2) {
      boxes.add(standing(side * 3.5f, 0, 2, 1, 3));
      boxes.add(standing(0, side * 10, 5, 1.1f, 0.4f));
      boxes.add(standing(side * 12, 0, 2, 1, 2));
      boxes.add(standing(side * 8, 8, 1.6f, 4.5f, 1.6f));
      boxes.add(standing(side * 8, -8, 1.6f, 4.5f, 1.6f));
    }
    return List.copyOf(boxes);
  }

  private static Box standing(float x, float z, float width, float height, float depth) {
    return new Box(x, height / 2, z, width / 2, height / 2, depth / 2);
  }

  /**
   * Moves a body along one axis by its velocity, as far as the level lets it, and returns whether
   * it was stopped. The whole way is swept, so no speed carries it through a thin wall.
   */
  static boolean sweep(
      Chunk chunk, int row, int axis, float seconds, float halfWidth, float halfHeight) {
    float wanted = chunk.get(row, Velocity.AXES.get(axis)) * seconds;
    float from = chunk.get(row, Position.AXES.get(axis));
    float half = axis == 1 ? halfHeight : halfWidth;
    float sign = Math.signum(wanted);
    // The walls go on upward, unseen, for whatever a blast throws that high.
    float room = axis == 1 ? Float.MAX_VALUE : HALF_SIDE - half - sign * from;
    for (int i = 0; i < BOXES.size() && wanted != 0; i++) {
      Box box = BOXES.get(i);
      float ahead = sign * (box.centre(axis) - from);
      if (ahead > 0
          && overlaps(chunk, row, box, (axis + 1) % 3, halfWidth, halfHeight)
          && overlaps(chunk, row, box, (axis + 2) % 3, halfWidth, halfHeight)) {
        room = Math.min(room, ahead - box.half(axis) - half);
      }
    }
    float moved = Math.clamp(room - SKIN, 0, Math.abs(wanted));
    if (moved > 0) {
      chunk.set(row, Position.AXES.get(axis), from + sign * moved);
    }
    return moved < Math.abs(wanted);
  }

  private static boolean overlaps(
      Chunk chunk, int row, Box box, int axis, float halfWidth, float halfHeight) {
    return Math.abs(chunk.get(row, Position.AXES.get(axis)) - box.centre(axis))
        < box.half(axis) + (axis == 1 ? halfHeight : halfWidth);
  }

  /** How far a ray goes until it meets the level, up to {@link #FAR}. */
  static float trace(float x, float y, float z, float towardX, float towardY, float towardZ) {
    float nearest = FAR;
    for (int i = 0; i < BOXES.size(); i++) {
      Box box = BOXES.get(i);
      float distance =
          meet(
              box.x - x, box.y - y, box.z - z, box.halfX, box.halfY, box.halfZ, towardX, towardY,
              towardZ);
      nearest = Math.min(nearest, distance);
    }
    return nearest;
  }

  /** How far a ray from the origin goes until it meets a box, or {@link #FAR}. */
  static float meet(
      float x,
      float y,
      float z,
      float halfX,
      float halfY,
      float halfZ,
      float towardX,
      float towardY,
      float towardZ) {
    float in =
        Math.max(
            Math.max(0, enter(x, halfX, towardX)),
            Math.max(enter(y, halfY, towardY), enter(z, halfZ, towardZ)));
    // Leaving a slab is entering it along the reversed ray.
    float out =
        -Math.max(
            enter(x, halfX, -towardX),
            Math.max(enter(y, halfY, -towardY), enter(z, halfZ, -towardZ)));
    return in <= out ? Math.min(in, FAR) : FAR;
  }

  private static float enter(float centre, float half, float toward) {
    if (toward == 0) {
      return Math.abs(centre) <= half ? -Float.MAX_VALUE : Float.MAX_VALUE;
    }
    return (centre - Math.signum(toward) * half) / toward;
  }
}
