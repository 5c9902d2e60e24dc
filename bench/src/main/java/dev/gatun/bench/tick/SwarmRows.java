package dev.gatun.bench.tick;

/**
 * The columns that every kind of entity in {@link PlainSwarm} has. A kind may leave some unused.
 */
class SwarmRows {
  final long[] handle;
  final float[] x;
  final float[] y;
  final float[] vx;
  final float[] vy;
  final byte[] team;

  /** The ticks left to a bolt or a wreck, or a drone's health. */
  final byte[] life;

  /** A wreck's random bits, or a drone's generator, two longs to a row. */
  final long[] random;

  int size;

  SwarmRows(int capacity) {
    handle = new long[capacity];
    x = new float[capacity];
    y = new float[capacity];
    vx = new float[capacity];
    vy = new float[capacity];
    team = new byte[capacity];
    life = new byte[capacity];
    random = new long[2 * capacity];
  }

  void copy(int from, int to) {
    handle[to] = handle[from];
    x[to] = x[from];
    y[to] = y[from];
    vx[to] = vx[from];
    vy[to] = vy[from];
    team[to] = team[from];
    life[to] = life[from];
    random[2 * to] = random[2 * from];
    random[2 * to + 1] = random[2 * from + 1];
  }

  /** Moves the first {@code count} rows, and keeps them within {@code edge} of both axes. */
  final void move(int count, float edge) {
    move(x, vx, count, edge);
    move(y, vy, count, edge);
  }

  private static void move(float[] position, float[] velocity, int count, float edge) {
    for (int row = 0; row < count; row++) {
      position[row] = Math.min(Math.max(position[row] + velocity[row] * (1f / 60), -edge), edge);
    }
  }

  /** The columns that only drones have. */
  static final class Drones extends SwarmRows {
    final byte[] phase;
    final float[] orbit;

    /** The first tick on which a drone can be hurt. */
    final int[] exposedFrom;

    Drones(int capacity) {
      super(capacity);
      phase = new byte[capacity];
      orbit = new float[capacity];
      exposedFrom = new int[capacity];
    }

    @Override
    void copy(int from, int to) {
      super.copy(from, to);
      phase[to] = phase[from];
      orbit[to] = orbit[from];
      exposedFrom[to] = exposedFrom[from];
    }

    /** Takes the first two outputs of SplitMix64. */
    void seed(int row, long seed) {
      for (int half = 0; half < 2; half++) {
        long bits = seed + (half + 1) * 0x9E3779B97F4A7C15L;
        bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
        random[2 * row + half] = bits ^ (bits >>> 31);
      }
    }

    /** A step of xorshift128+. */
    long nextLong(int row) {
      long a = random[2 * row];
      long b = random[2 * row + 1];
      a ^= a << 23;
      random[2 * row] = b;
      random[2 * row + 1] = a ^ b ^ (a >>> 17) ^ (b >>> 26);
      return random[2 * row + 1] + b;
    }

    /** Lemire's unbiased draw. */
    int nextInt(int row, int bound) {
      long product;
      do {
        product = (nextLong(row) >>> 32) * bound;
      } while ((product & 0xFFFFFFFFL) < (1L << 32) % bound);
      return (int) (product >>> 32);
    }
  }
}
