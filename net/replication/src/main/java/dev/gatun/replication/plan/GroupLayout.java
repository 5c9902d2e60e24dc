package dev.gatun.replication.plan;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One group's encoding, as its audience or as the owner gets it. Codes are packed from the lowest
 * bit of the first byte on, and a body is padded to whole bytes.
 *
 * <pre>
 * body  | each single field's code | for each list: length, then each item's codes |
 * </pre>
 */
public final class GroupLayout {
  /** A list or a text: the width of its length, and its items' fields. */
  public static final class ListLayout {
    public final GrowingField field;
    public final int lengthWidth;
    public final FieldCodec[] items;

    /** This list's number among its encoding's. */
    public final int number;

    ListLayout(GrowingField field, Function<Field, FieldCodec> codecs, int number) {
      this.field = field;
      this.number = number;
      lengthWidth = Integer.SIZE - Integer.numberOfLeadingZeros(field.maxLength());
      items = field.itemFields().stream().map(codecs).toArray(FieldCodec[]::new);
    }
  }

  public final GroupSpec spec;
  public final FieldCodec[] fields;
  public final ListLayout[] lists;
  public final boolean isMotion;

  /** The component that an entity must have for this group, or null if its kind always has. */
  public final @Nullable Component<?> optional;

  /** The size of a body with no lists. */
  public final int bytes;

  /** Where this group's values begin among its encoding's. Motion has its start tick last. */
  public final int firstValue;

  GroupLayout(
      GroupSpec spec,
      boolean exact,
      @Nullable Component<?> optional,
      Numbers numbers,
      int firstValue,
      int firstList) {
    this.spec = spec;
    this.optional = optional;
    this.firstValue = firstValue;
    isMotion = !exact && spec.maxError() > 0;
    Function<Field, FieldCodec> codecs =
        field -> new FieldCodec(field, exact ? null : spec.ranges().get(field), numbers);
    fields =
        spec.fields().stream()
            .filter(field -> !(field instanceof GrowingField))
            .map(codecs)
            .toArray(FieldCodec[]::new);
    List<ListLayout> found = new ArrayList<>();
    for (Field field : spec.fields()) {
      if (field instanceof GrowingField list) {
        found.add(new ListLayout(list, codecs, firstList + found.size()));
      }
    }
    lists = found.toArray(ListLayout[]::new);
    int bits = Stream.of(fields).mapToInt(field -> field.width).sum();
    bits += isMotion ? MotionSegment.TICK_BITS + MotionSegment.VELOCITY_BITS * fields.length : 0;
    bytes = Math.ceilDiv(bits, Byte.SIZE);
  }

  int valueCount() {
    return fields.length + (isMotion ? 1 : 0);
  }

  @Override
  public String toString() {
    return spec.components()
        + Arrays.toString(fields)
        + Stream.of(lists).map(list -> Arrays.toString(list.items) + list.lengthWidth).toList()
        + (isMotion ? " motion " : " ")
        + spec.audience();
  }
}
