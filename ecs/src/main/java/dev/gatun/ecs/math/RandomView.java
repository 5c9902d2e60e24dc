package dev.gatun.ecs.math;

import dev.gatun.ecs.view.Cursor;

/**
 * The generator in a generated view's {@link RandomState}. It draws the same numbers as its {@link
 * RandomField}. It is valid as long as that view, and belongs to its thread.
 */
public final class RandomView {
  private final Cursor owner;
  private final RandomField field;

  /** The generator {@code field} of whatever {@code owner} points at. */
  public RandomView(Cursor owner, RandomField field) {
    this.owner = owner;
    this.field = field;
  }

  /** Seeds the generator, at once or through an outbox. */
  public void seed(long seed) {
    field.seed(owner, seed);
  }

  /** The next 64 bits. The high ones are the best. */
  public long nextLong() {
    return field.nextLong(owner, owner);
  }

  /** A number from 0 up to but not including {@code bound}, each equally likely. */
  public int nextInt(int bound) {
    int value;
    do {
      value = RandomField.reduce(nextLong(), bound);
    } while (value < 0);
    return value;
  }

  /** A number from {@code least} to {@code most}, both included and each equally likely. */
  public int between(int least, int most) {
    return least + nextInt(RandomField.span(least, most));
  }

  /** A multiple of 2^-24 from 0 up to but not including 1. */
  public float nextFloat() {
    return RandomField.fraction(nextLong());
  }

  /** The toss of a coin. */
  public boolean nextBoolean() {
    return nextLong() < 0;
  }
}
