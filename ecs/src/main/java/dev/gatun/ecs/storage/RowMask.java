package dev.gatun.ecs.storage;

/** A bit for each row of one chunk, and the stretches of rows whose bits are set. */
public final class RowMask {
  final long[] words = new long[Table.ROWS / Long.SIZE];

  /** How many of the first {@code rows} are set. */
  public int count(int rows) {
    int count = 0;
    for (int row = 0; row < rows; row += Long.SIZE) {
      count += Long.bitCount(words[row / Long.SIZE] << Math.max(0, row + Long.SIZE - rows));
    }
    return count;
  }

  /** The first set row from {@code from} on, or {@code end} if there is none before that. */
  public int nextSet(int from, int end) {
    return next(from, end, 0);
  }

  /** The first clear row from {@code from} on, or {@code end}. */
  public int nextClear(int from, int end) {
    return next(from, end, -1);
  }

  private int next(int from, int end, long flip) {
    for (int row = from; row < end; row = (row | (Long.SIZE - 1)) + 1) {
      long rest = (words[row / Long.SIZE] ^ flip) >>> row;
      if (rest != 0) {
        return Math.min(end, row + Long.numberOfTrailingZeros(rest));
      }
    }
    return end;
  }
}
