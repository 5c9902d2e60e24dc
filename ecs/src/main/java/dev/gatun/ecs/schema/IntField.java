package dev.gatun.ecs.schema;

/**
 * A {@code byte}, {@code short}, {@code char} or {@code int}. A value that does not fit is refused.
 * Immutable.
 */
public sealed class IntField extends Field permits PlayerField {
  private final int bytes;
  private final int min;
  private final int max;

  IntField(FieldSpec spec, int bytes, int min, int max) {
    super(spec, min, max);
    this.bytes = bytes;
    this.min = min;
    this.max = max;
  }

  /** The least value that fits. */
  public final int min() {
    return min;
  }

  /** The greatest value that fits. */
  public final int max() {
    return max;
  }

  @Override
  public final int bytes() {
    return bytes;
  }
}
