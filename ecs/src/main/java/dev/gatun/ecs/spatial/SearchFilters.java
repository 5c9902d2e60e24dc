package dev.gatun.ecs.spatial;

import dev.gatun.ecs.Search;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.memory.kernel.SphereScan;

/**
 * What a search asks of the carried fields of a member. Each is a range of bits to keep or to drop.
 */
final class SearchFilters {
  private final GridLayout layout;
  private final int[] columns = new int[Search.MAX_CONDITIONS];
  private final int[] widths = new int[Search.MAX_CONDITIONS];
  private final long[] leasts = new long[Search.MAX_CONDITIONS];
  private final long[] mosts = new long[Search.MAX_CONDITIONS];
  private final boolean[] drops = new boolean[Search.MAX_CONDITIONS];
  private final boolean[] areFloats = new boolean[Search.MAX_CONDITIONS];
  private int count;

  SearchFilters(GridLayout layout) {
    this.layout = layout;
  }

  void clear() {
    count = 0;
  }

  void addWhole(Field field, long least, long most, boolean drop) {
    if (field instanceof FloatField || field instanceof DoubleField || field instanceof RealField) {
      throw notWhole(field);
    }
    add(layout.column(field), field.bytes(), least, most, drop, false);
  }

  private static IllegalArgumentException notWhole(Field field) {
    return new IllegalArgumentException(
        field
            + " holds no whole or fixed-point numbers. Filter a float by whereBetween with floats, a real by whereBetweenReals, and a double in a loop over the result.");
  }

  /** For a field of four bytes, which are a float's if {@code isFloat}. */
  void addNumber(Field field, int leastBits, int mostBits, boolean isFloat) {
    if (isFloat
        && (Float.isNaN(Float.intBitsToFloat(leastBits))
            || Float.isNaN(Float.intBitsToFloat(mostBits)))) {
      throw new IllegalArgumentException("Cannot filter " + field + " by NaN. Give two numbers.");
    }
    add(
        layout.column(field),
        Integer.BYTES,
        isFloat ? ordered(leastBits) : leastBits,
        isFloat ? ordered(mostBits) : mostBits,
        false,
        isFloat);
  }

  void dropLocation(int location) {
    add(GridLayout.LOCATION, Integer.BYTES, location, location, true, false);
  }

  private void add(int column, int bytes, long least, long most, boolean drop, boolean isFloat) {
    if (count == columns.length) {
      throw new IllegalStateException(
          "A search has at most "
              + Search.MAX_CONDITIONS
              + " conditions. Test the others in a loop over its result.");
    }
    columns[count] = column;
    widths[count] = bytes;
    leasts[count] = least;
    mosts[count] = most;
    drops[count] = drop;
    areFloats[count++] = isFloat;
  }

  /** A number that orders as the float with these bits does, and is the same for both zeros. */
  private static long ordered(int bits) {
    return bits < 0 ? -(bits & Integer.MAX_VALUE) : bits;
  }

  /** Removes the candidates that fail. */
  void apply(Members members, SphereScan list) {
    for (int i = 0; i < count; i++) {
      if (widths[i] == Long.BYTES || areFloats[i]) {
        apply(i, members, list);
      } else {
        applyToInts(i, members.columns[columns[i]], list);
      }
    }
  }

  private void applyToInts(int condition, int[] values, SphereScan list) {
    int[] picked = list.picked;
    // Clamped, so that the differences cannot overflow.
    long least = Math.clamp(leasts[condition], -(1L << 32), 1L << 32);
    long most = Math.clamp(mosts[condition], -(1L << 32), 1L << 32);
    int keepsInside = drops[condition] ? 0 : 1;
    int kept = 0;
    // A long counter, because unrolling costs more than it saves on ten or so members.
    for (long i = 0, size = list.count; i != size; i++) {
      int member = picked[(int) i];
      picked[kept] = member;
      kept += (int) (((values[member] - least) | (most - values[member])) >>> 63) ^ keepsInside;
    }
    list.count = kept;
  }

  private void apply(int condition, Members members, SphereScan list) {
    int[] picked = list.picked;
    long least = leasts[condition];
    long span = mosts[condition] - least;
    int drop = drops[condition] ? 1 : 0;
    int kept = 0;
    for (int i = 0, size = least <= mosts[condition] ? list.count : 0; i != size; i++) {
      int member = picked[i];
      long bits = members.bits(columns[condition], widths[condition], member);
      long offset = (areFloats[condition] ? ordered((int) bits) : bits) - least;
      // The borrow of an unsigned subtraction, since a branch here would be a coin toss.
      int outside = (int) (((~span & offset) | (~(span ^ offset) & (span - offset))) >>> 63);
      picked[kept] = member;
      kept += outside ^ drop ^ 1;
    }
    list.count = kept;
  }
}
