package dev.gatun.rollback.search;

import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.Search;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Fixed;
import dev.gatun.ecs.schema.Real;

/** Each kind of coordinate, counted in whole steps so that brute force needs no rounding. */
@SuppressWarnings("ImmutableEnumChecker")
enum Coordinates {
  FLOAT(Floats.class, 0x1p-10, 0, 1 << 23),
  BYTE(Bytes.class, 1, 0, 127),
  SHORT(Shorts.class, 1, 0, 32_767),
  CHAR(Chars.class, 1, 32_768, 32_767),
  INT(Ints.class, 1, 1 << 30, 1 << 28),
  Q16(Q16s.class, 0x1p-16, -1 << 30, 1 << 28),
  Q32(Q32s.class, 0x1p-32, 1L << 40, 1 << 28),
  FLOAT_REAL(Reals.class, 0x1p-10, 0, 1 << 23),
  FIXED_REAL(Reals.class, 0x1p-16, 0, 1 << 28);

  record Floats(float x, float y, float z) {}

  record Bytes(byte x, byte y, byte z) {}

  record Shorts(short x, short y, short z) {}

  record Chars(char x, char y, char z) {}

  record Ints(int x, int y, int z) {}

  record Q16s(@Fixed int x, @Fixed int y, @Fixed int z) {}

  record Q32s(@Fixed long x, @Fixed long y, @Fixed long z) {}

  record Reals(@Real int x, @Real int y, @Real int z) {}

  /** A radius beyond every member, which is infinite for floats. */
  static final long ANY_RADIUS = Integer.MAX_VALUE;

  final Component<?> type;
  final double step;
  final long middle;

  /** How many steps from the middle a coordinate may lie. */
  final long reach;

  Coordinates(Class<? extends Record> record, double step, long middle, long reach) {
    type = Component.of(record);
    this.step = step;
    this.middle = middle;
    this.reach = reach;
  }

  Numbers numbers() {
    return this == FIXED_REAL ? Numbers.fixed() : Numbers.floats();
  }

  long bits(long steps) {
    return holdsFloats() ? Float.floatToRawIntBits(asFloat(steps)) : steps;
  }

  long steps(long bits) {
    return holdsFloats() ? (long) (Float.intBitsToFloat((int) bits) / step) : bits;
  }

  Search from(Search search, long[] p) {
    boolean flat = p.length == 2;
    return switch (this) {
      case FLOAT ->
          flat
              ? search.from(asFloat(p[0]), asFloat(p[1]))
              : search.from(asFloat(p[0]), asFloat(p[1]), asFloat(p[2]));
      case FLOAT_REAL, FIXED_REAL ->
          flat
              ? search.fromReals(asReal(p[0]), asReal(p[1]))
              : search.fromReals(asReal(p[0]), asReal(p[1]), asReal(p[2]));
      default -> flat ? search.from(p[0], p[1]) : search.from(p[0], p[1], p[2]);
    };
  }

  Search to(Search search, long[] p) {
    boolean flat = p.length == 2;
    return switch (this) {
      case FLOAT ->
          flat
              ? search.to(asFloat(p[0]), asFloat(p[1]))
              : search.to(asFloat(p[0]), asFloat(p[1]), asFloat(p[2]));
      case FLOAT_REAL, FIXED_REAL ->
          flat
              ? search.toReals(asReal(p[0]), asReal(p[1]))
              : search.toReals(asReal(p[0]), asReal(p[1]), asReal(p[2]));
      default -> flat ? search.to(p[0], p[1]) : search.to(p[0], p[1], p[2]);
    };
  }

  Neighbours within(Search search, long radius) {
    return switch (this) {
      case FLOAT -> search.within(asFloat(radius));
      case FLOAT_REAL, FIXED_REAL -> search.withinReals(asReal(radius));
      default -> search.within(radius);
    };
  }

  long nearest(Search search, long radius) {
    return switch (this) {
      case FLOAT -> search.nearest(asFloat(radius));
      case FLOAT_REAL, FIXED_REAL -> search.nearestReals(asReal(radius));
      default -> search.nearest(radius);
    };
  }

  /** The bits of a distance in the grid's own kind of number. */
  long distanceBits(Neighbours near, int index) {
    return switch (this) {
      case FLOAT -> Float.floatToRawIntBits(near.distance(index));
      case FLOAT_REAL, FIXED_REAL -> near.realDistance(index);
      default -> near.fixedDistance(index);
    };
  }

  long distanceBits(double steps) {
    return holdsFloats() ? Float.floatToRawIntBits((float) (steps * step)) : Math.round(steps);
  }

  private boolean holdsFloats() {
    return this == FLOAT || this == FLOAT_REAL;
  }

  private float asFloat(long steps) {
    return steps == ANY_RADIUS ? Float.POSITIVE_INFINITY : (float) (steps * step);
  }

  private int asReal(long steps) {
    return (int) bits(steps);
  }
}
