package dev.gatun.ecs.baked;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.access.Dump;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.math.Q16;
import dev.gatun.ecs.math.Q32;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EnumField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.Q16Field;
import dev.gatun.ecs.schema.Q32Field;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.schema.TextField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * One field, as a schema's text has it.
 *
 * @param detail the limit of a list or text, the constants of an enum, and the role in a command
 * @param items the fields of each item of a list or text
 */
public record BakedField(String name, Kind kind, List<String> detail, List<BakedField> items) {
  /** What a field holds. The names, in lower case, are part of the file formats. */
  public enum Kind {
    BOOLEAN(1),
    BYTE(1),
    SHORT(2),
    CHAR(4),
    INT(4),
    LONG(8),
    FLOAT(4),
    DOUBLE(8),
    REAL(4),
    Q16(4),
    Q32(8),
    HANDLE(8),
    ENUM(1),
    LIST(0),
    TEXT(0);

    private final int bytes;

    Kind(int bytes) {
      this.bytes = bytes;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The item of every text. */
  static final BakedField UTF8 = new BakedField("", Kind.BYTE, List.of(), List.of());

  public static BakedField of(Field field) {
    List<String> detail = new ArrayList<>();
    List<BakedField> items = List.of();
    if (field instanceof EnumField<?> choice) {
      choice.constants().forEach(constant -> detail.add(constant.name()));
    } else if (field instanceof GrowingField list) {
      detail.add(String.valueOf(list.maxLength()));
      items =
          list instanceof TextField
              ? List.of(UTF8)
              : list.itemFields().stream().map(BakedField::of).toList();
    } else if (field.role() == Field.Role.PRESS || field.role() == Field.Role.RELATIVE) {
      detail.add(field.role().name().toLowerCase(Locale.ROOT));
    }
    return new BakedField(field.name(), kindOf(field), List.copyOf(detail), items);
  }

  private static Kind kindOf(Field field) {
    return switch (field) {
      case BooleanField _ -> Kind.BOOLEAN;
      case IntField whole ->
          whole.min() == 0
              ? Kind.CHAR
              : whole.bytes() == 1 ? Kind.BYTE : whole.bytes() == 2 ? Kind.SHORT : Kind.INT;
      case LongField _ -> Kind.LONG;
      case FloatField _ -> Kind.FLOAT;
      case DoubleField _ -> Kind.DOUBLE;
      case RealField _ -> Kind.REAL;
      case Q16Field _ -> Kind.Q16;
      case Q32Field _ -> Kind.Q32;
      case EntityField _ -> Kind.HANDLE;
      case EnumField<?> _ -> Kind.ENUM;
      case ListField _ -> Kind.LIST;
      case TextField _ -> Kind.TEXT;
    };
  }

  public boolean grows() {
    return kind == Kind.LIST || kind == Kind.TEXT;
  }

  /** The width of one value, or for a list or text of one item. */
  public int bytes() {
    if (grows()) {
      return items.stream().mapToInt(BakedField::bytes).sum();
    }
    return kind == Kind.ENUM && detail.size() > 128 ? 2 : kind.bytes;
  }

  /** Whether only some values of this width are allowed. */
  public boolean isRestricted() {
    return !holds(-1);
  }

  public boolean holds(long bits) {
    return switch (kind) {
      case BOOLEAN -> bits == 0 || bits == 1;
      case CHAR -> bits == (char) bits;
      case HANDLE -> bits >= 0;
      case ENUM -> bits >= 0 && bits < detail.size();
      default -> true;
    };
  }

  /** A value as text. Floats are spelled so that different bits never look alike. */
  public String format(long bits, Numbers.Mode mode) {
    return switch (kind == Kind.REAL
        ? (mode == Numbers.Mode.FLOAT ? Kind.FLOAT : Kind.Q16)
        : kind) {
      case BOOLEAN -> String.valueOf(bits != 0);
      case FLOAT ->
          withBitsIfNaN(String.valueOf(Float.intBitsToFloat((int) bits)), bits & 0xFFFFFFFFL);
      case DOUBLE -> withBitsIfNaN(String.valueOf(Double.longBitsToDouble(bits)), bits);
      case Q16 -> Q16.toString((int) bits);
      case Q32 -> Q32.toString(bits);
      case HANDLE -> Entity.toString(bits);
      case ENUM -> detail.get((int) bits);
      default -> String.valueOf(bits);
    };
  }

  /** A text as a dump shows it. */
  public static String quote(String text) {
    return Dump.quote(text);
  }

  private static String withBitsIfNaN(String value, long bits) {
    return value.equals("NaN") ? "NaN (0x" + Long.toHexString(bits) + ")" : value;
  }

  /** The kind and its detail. */
  public String type() {
    return kind + (detail.isEmpty() ? "" : " " + String.join(" ", detail));
  }
}
