package dev.gatun.ecs.schema;

/** A {@code long} marked {@link Handle}. Immutable. */
public sealed class EntityField extends Field permits RelationField {
  EntityField(FieldSpec spec) {
    super(spec, 0, Long.MAX_VALUE);
  }

  @Override
  public final int bytes() {
    return Long.BYTES;
  }

  @Override
  String whyNot(long bits) {
    return this
        + " holds handles, and "
        + bits
        + " is none. If it is the provisional reference of a spawn, write it through"
        + " the outbox, which turns it into a handle at the barrier.";
  }
}
