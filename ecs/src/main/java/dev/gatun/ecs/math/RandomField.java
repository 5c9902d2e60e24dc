package dev.gatun.ecs.math;

import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.Values;
import dev.gatun.memory.kernel.SplitMix;

/**
 * A xorshift128+ generator (shifts 23, 17 and 26) whose state is a {@link RandomState} in a
 * component, so it rolls back with the world. Each method comes three ways: for a chunk's row, for
 * an entity, and for a singleton. Drawing a number writes the component. Immutable.
 *
 * <p>Drawing throws an {@link IllegalStateException} if the generator was never seeded, and an
 * {@link IllegalArgumentException} for a bound below 1.
 */
public final class RandomField {
  private final LongField s0;
  private final LongField s1;
  private final boolean isShared;

  private RandomField(LongField s0, LongField s1, boolean isShared) {
    this.isShared = isShared;
    this.s0 = s0;
    this.s1 = s1;
  }

  /** The generator in the {@link RandomState} of that name. */
  public static RandomField of(Component<?> component, String name) {
    if (component.fields().stream().anyMatch(field -> field.name().equals(name))) {
      throw new IllegalArgumentException(
          component + "." + name + " is no RandomState. Declare it as one.");
    }
    return new RandomField(
        component.longField(name + ".s0"),
        component.longField(name + ".s1"),
        component.isSingleton());
  }

  /** Seeds a row's generator with the first two outputs of SplitMix64. */
  public void seed(Chunk chunk, int row, long seed) {
    chunk.set(row, s0, splitMix(seed, 1));
    chunk.set(row, s1, splitMix(seed, 2));
  }

  /** Seeds an entity's generator, at once or through an outbox. */
  public void seed(EntityValues.Writer world, long entity, long seed) {
    world.set(entity, s0, splitMix(seed, 1));
    world.set(entity, s1, splitMix(seed, 2));
  }

  /** Seeds a singleton's generator. */
  public void seed(Values.Writer world, long seed) {
    world.set(s0, splitMix(seed, 1)).set(s1, splitMix(seed, 2));
  }

  /** The next 64 bits of a row's generator. The high ones are the best. */
  public long nextLong(Chunk chunk, int row) {
    long a = chunk.get(row, s0);
    long b = chunk.get(row, s1);
    long next = advance(a, b);
    chunk.set(row, s0, b);
    chunk.set(row, s1, next);
    return next + b;
  }

  /** The next 64 bits of an entity's generator. */
  public long nextLong(LiveWorld world, long entity) {
    requireOwn();
    long a = world.get(entity, s0);
    long b = world.get(entity, s1);
    long next = advance(a, b);
    world.set(entity, s0, b);
    world.set(entity, s1, next);
    return next + b;
  }

  /** The next 64 bits of a singleton's generator. */
  public long nextLong(LiveWorld world) {
    return nextLong(world, world);
  }

  long nextLong(Values state, Values.Writer writer) {
    long b = state.get(s1);
    long next = advance(state.get(s0), b);
    writer.set(s0, b).set(s1, next);
    return next + b;
  }

  /** A number from 0 up to but not including {@code bound}, each equally likely, from a row. */
  public int nextInt(Chunk chunk, int row, int bound) {
    int value;
    do {
      value = reduce(nextLong(chunk, row), bound);
    } while (value < 0);
    return value;
  }

  /** An unbiased number below {@code bound}, from an entity. */
  public int nextInt(LiveWorld world, long entity, int bound) {
    int value;
    do {
      value = reduce(nextLong(world, entity), bound);
    } while (value < 0);
    return value;
  }

  /** An unbiased number below {@code bound}, from a singleton. */
  public int nextInt(LiveWorld world, int bound) {
    int value;
    do {
      value = reduce(nextLong(world), bound);
    } while (value < 0);
    return value;
  }

  /**
   * A number from {@code least} to {@code most}, both included and each equally likely, from a row.
   */
  public int between(Chunk chunk, int row, int least, int most) {
    return least + nextInt(chunk, row, span(least, most));
  }

  /**
   * A number from {@code least} to {@code most}, both included and each equally likely, from an
   * entity.
   */
  public int between(LiveWorld world, long entity, int least, int most) {
    return least + nextInt(world, entity, span(least, most));
  }

  /**
   * A number from {@code least} to {@code most}, both included and each equally likely, from a
   * singleton.
   */
  public int between(LiveWorld world, int least, int most) {
    return least + nextInt(world, span(least, most));
  }

  /** A multiple of 2^-24 from 0 up to but not including 1, from a row. */
  public float nextFloat(Chunk chunk, int row) {
    return fraction(nextLong(chunk, row));
  }

  /** A multiple of 2^-24 from 0 up to but not including 1, from an entity. */
  public float nextFloat(LiveWorld world, long entity) {
    return fraction(nextLong(world, entity));
  }

  /** A multiple of 2^-24 from 0 up to but not including 1, from a singleton. */
  public float nextFloat(LiveWorld world) {
    return fraction(nextLong(world));
  }

  /** The toss of a coin, from a row. */
  public boolean nextBoolean(Chunk chunk, int row) {
    return nextLong(chunk, row) < 0;
  }

  /** The toss of a coin, from an entity. */
  public boolean nextBoolean(LiveWorld world, long entity) {
    return nextLong(world, entity) < 0;
  }

  /** The toss of a coin, from a singleton. */
  public boolean nextBoolean(LiveWorld world) {
    return nextLong(world) < 0;
  }

  static int span(int least, int most) {
    long span = (long) most - least + 1;
    if (span < 1 || span > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "Cannot draw between "
              + least
              + " and "
              + most
              + ". Give the lower end first, and a range of fewer than 2^31 numbers.");
    }
    return (int) span;
  }

  static float fraction(long bits) {
    return (bits >>> 40) * 0x1p-24f;
  }

  /** A range given to nextInt compiles as an entity and a bound, so that mistake is named. */
  private void requireOwn() {
    if (isShared) {
      throw new IllegalArgumentException(
          s0.owner()
              + " is a singleton, so its generator takes no entity. For a range, use between(world, least, most).");
    }
  }

  private long advance(long a, long b) {
    if ((a | b) == 0) {
      throw new IllegalStateException(
          "The generator at "
              + s0
              + " was never seeded. Call seed when its entity spawns, or for a singleton in setUp.");
    }
    a ^= a << 23;
    return a ^ b ^ (a >>> 17) ^ (b >>> 26);
  }

  /** Lemire's multiply and reject: -1 for the few draws that would favour some results. */
  static int reduce(long bits, int bound) {
    if (bound <= 0) {
      throw new IllegalArgumentException("A random bound must be at least 1, not " + bound + ".");
    }
    long product = (bits >>> 32) * bound;
    long low = product & 0xFFFFFFFFL;
    return low < bound && low < (1L << 32) % bound ? -1 : (int) (product >>> 32);
  }

  private static long splitMix(long seed, int output) {
    return SplitMix.mix(seed + output * SplitMix.GAMMA);
  }
}
