package dev.gatun.ecs.access;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.access.ColumnSpan.Format;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.math.Q16;
import dev.gatun.ecs.math.Q32;

/** Refuses a kernel on whole or fixed-point numbers that would overflow, before any row changes. */
final class KernelOverflow {
  /** Far more than the rounding of the few doubles that bound a result. */
  private static final double MARGIN = 1 + 0x1p-40;

  private KernelOverflow() {}

  /** Checks {@code source * factor}, plus {@code target} if the kernel adds. */
  static void check(ColumnSpan target, ColumnSpan source, long factor, boolean adds) {
    if (target.holdsFloats || target.format == Format.NARROW || !Numbers.checksOverflow()) {
      return;
    }
    double one = target.format == Format.Q16 ? 0x1p16 : target.format == Format.Q32 ? 0x1p32 : 1;
    // Mostly even the greatest values fit together, and then no row needs a test of its own.
    double product = ((double) source.magnitude() + 1) * Math.abs((double) factor) / one;
    double bound = product + (adds ? (double) target.magnitude() : 0) + 2;
    if (bound * MARGIN >= (target.field().bytes() == Long.BYTES ? 0x1p63 : 0x1p31)) {
      for (int row = 0; row < target.size(); row++) {
        checkRow(target, row, adds ? target.bits(row) : 0, source.bits(row), factor);
      }
    }
  }

  /** Checks {@code before + value * factor}, which is about to be written to one row. */
  private static void checkRow(ColumnSpan target, int row, long before, long value, long factor) {
    try {
      long _ =
          switch (target.format) {
            case Q16 -> Q16.add((int) before, Q16.multiply((int) value, (int) factor));
            case Q32 -> Q32.add(before, Q32.multiply(value, factor));
            default -> whole(before, value, factor, target.field().bytes());
          };
    } catch (ArithmeticException overflow) {
      throw new ArithmeticException(
          target.field()
              + " of entity "
              + Entity.toString(target.entity(row))
              + ": "
              + overflow.getMessage());
    }
  }

  private static long whole(long before, long value, long factor, int bytes) {
    long product = value * factor;
    long sum = before + product;
    long high =
        Math.multiplyHigh(value, factor)
            + (before >> 63)
            + (Long.compareUnsigned(sum, product) < 0 ? 1 : 0);
    if (high != sum >> 63 || (bytes != Long.BYTES && sum != (int) sum)) {
      throw new ArithmeticException(
          (before == 0 ? "" : before + " + ")
              + value
              + " * "
              + factor
              + (bytes == Long.BYTES ? " overflows a long." : " overflows an int.")
              + " Clamp the column first, or set each row if it is meant to wrap. To play an old"
              + " replay whose game overflowed, start Java with -Dgatun.checkOverflow=false.");
    }
    return sum;
  }
}
