package dev.gatun.ecs.schema;

/**
 * A number marked {@link PlayerNumber} or {@link TeamNumber}. It is read, written and stored like
 * any other {@link IntField}, so marking a field changes no save or schema. Immutable.
 */
public final class PlayerField extends IntField {
  /** What the field holds until it is set. */
  public static final int NOBODY = -1;

  static final String MISPLACED =
      "is marked @PlayerNumber or @TeamNumber, which are only for an entity's component, and neither in a list nor volatile. Remove the mark";

  PlayerField(FieldSpec spec, IntField plain) {
    super(spec, plain.bytes(), plain.min(), plain.max());
  }

  @Override
  public long initialBits() {
    return NOBODY;
  }
}
