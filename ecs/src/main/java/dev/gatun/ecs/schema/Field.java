package dev.gatun.ecs.schema;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.math.Q16;
import dev.gatun.ecs.math.Q32;
import dev.gatun.memory.kernel.SplitMix;
import org.jspecify.annotations.Nullable;

/**
 * One primitive value of a record. Nested records and arrays are flattened into fields with names
 * like {@code aim.x} and {@code slots[2]}. Immutable.
 *
 * <p>Tools that handle any field use its <em>bits</em>: the value as a sign-extended {@code long},
 * with raw IEEE bits for floats, 0 or 1 for booleans and the ordinal for enums. Every field but a
 * {@link PlayerField} starts with bits of 0.
 */
public abstract sealed class Field
    permits BooleanField,
        DoubleField,
        EntityField,
        EnumField,
        FloatField,
        GrowingField,
        IntField,
        LongField,
        Q16Field,
        Q32Field,
        RealField {

  /** How a field is used. Outside commands and lists, every field is {@link #HELD}. */
  public enum Role {
    /** Keeps its latest value. */
    HELD,
    /** See {@link Press}. */
    PRESS,
    /** See {@link Relative}. */
    RELATIVE,
    /** Belongs to each item of a list. */
    ITEM
  }

  private final RecordType<?> owner;
  private final String name;
  private final int index;
  private final Role role;
  private final int hash;
  private final long minBits;
  private final long maxBits;

  Field(FieldSpec spec, long minBits, long maxBits) {
    this.owner = spec.owner();
    this.name = spec.name();
    this.index = spec.index();
    this.role = spec.role();
    this.hash = (int) SplitMix.key(SplitMix.key(0, owner.name()), name);
    this.minBits = minBits;
    this.maxBits = maxBits;
  }

  /** The record that this field is part of. */
  public final RecordType<?> owner() {
    return owner;
  }

  /** The path to this field within its record. */
  public final String name() {
    return name;
  }

  /** This field's place in {@link RecordType#fields}, or among the items of a component's list. */
  public final int index() {
    return index;
  }

  /** How this field is used. */
  public final Role role() {
    return role;
  }

  /** The width of this field's column: 1, 2, 4 or 8. */
  public abstract int bytes();

  /** The bits that this field has until it is set. */
  public long initialBits() {
    return 0;
  }

  /** Returns {@code bits} if this field can hold them, and throws otherwise. */
  public final long checkBits(long bits) {
    if (bits < minBits || bits > maxBits) {
      throw new IllegalArgumentException(whyNot(bits));
    }
    return bits;
  }

  /**
   * The value that {@code bits} stand for, as text. A real shows its bits, having no mode of its
   * own.
   */
  public final String format(long bits) {
    return switch (this) {
      case BooleanField _ -> String.valueOf(bits != 0);
      case FloatField _ -> String.valueOf(Float.intBitsToFloat((int) bits));
      case DoubleField _ -> String.valueOf(Double.longBitsToDouble(bits));
      case RealField _ -> "0x" + Integer.toHexString((int) bits);
      case Q16Field _ -> Q16.toString((int) bits);
      case Q32Field _ -> Q32.toString(bits);
      case GrowingField _ -> "#" + Long.toHexString(bits);
      case EntityField _ -> Entity.toString(bits);
      case EnumField<?> field -> field.constants().get((int) bits).name();
      case IntField _, LongField _ -> String.valueOf(bits);
    };
  }

  String whyNot(long bits) {
    return this
        + " holds "
        + minBits
        + " to "
        + maxBits
        + ", not "
        + bits
        + ". Clamp the value, or declare a wider field.";
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public final int hashCode() {
    return hash;
  }

  @Override
  public final String toString() {
    return owner.name() + "." + name;
  }
}
