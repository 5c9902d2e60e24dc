package dev.gatun.ecs.schema;

import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The fields that a record class describes. The record itself is never instantiated. Immutable.
 *
 * <p>Types and fields compare by identity: make each once, and keep it in a static final field.
 *
 * <p>Each method that finds a field by name throws an {@link IllegalArgumentException} if there is
 * none, or if it is of another kind.
 */
public abstract sealed class RecordType<R extends Record>
    permits Component, MessageType, CommandType, OrderType, EventType {
  /** The most fields in one record, counting those of nested records and arrays. */
  public static final int MAX_FIELDS = 1024;

  /** No dot, which would run into a field's path, and nothing that would split a schema's line. */
  private static final Pattern GIVEN_NAME = Pattern.compile("[\\p{L}\\p{N}_$:/-]{1,128}");

  final Class<R> record;

  private final String name;
  private final List<Field> fields;

  /** The fields, and the parts of them that have names too. */
  final List<Field> named;

  RecordType(Class<R> record, String name) {
    this.record = record;
    this.name = name;
    RecordLayout layout = new RecordLayout(this, record);
    this.fields = List.copyOf(layout.fields);
    this.named = Stream.concat(fields.stream(), layout.others.stream()).toList();
  }

  static String checkName(String name) {
    if (!GIVEN_NAME.matcher(name).matches()) {
      throw new IllegalArgumentException(
          "A type cannot be named \""
              + name
              + "\". Use 1 to 128 letters, digits and _ $ : / -, as in \"mod:Health\".");
    }
    return name;
  }

  /**
   * What saves, scenes, hashes and errors call this type: the record's simple name, unless {@code
   * named} gave it another. It must be unique in a world.
   */
  public final String name() {
    return name;
  }

  /** All fields, in the order of declaration. */
  public final List<Field> fields() {
    return fields;
  }

  /** The {@code boolean} of that name. */
  public final BooleanField booleanField(String name) {
    return field(name, BooleanField.class);
  }

  /** The {@code byte}, {@code short}, {@code char} or {@code int} of that name. */
  public final IntField intField(String name) {
    return field(name, IntField.class);
  }

  /** The {@link PlayerNumber} of that name. */
  public final PlayerField playerField(String name) {
    return field(name, PlayerField.class);
  }

  /** The {@code long} of that name. */
  public final LongField longField(String name) {
    return field(name, LongField.class);
  }

  /** The Q32.32 number of that name. */
  public final Q32Field q32Field(String name) {
    return field(name, Q32Field.class);
  }

  /** The {@code float} of that name. */
  public final FloatField floatField(String name) {
    return field(name, FloatField.class);
  }

  /** The {@code double} of that name. */
  public final DoubleField doubleField(String name) {
    return field(name, DoubleField.class);
  }

  /** The {@link Real} of that name. */
  public final RealField realField(String name) {
    return field(name, RealField.class);
  }

  /** The Q16.16 number of that name. */
  public final Q16Field q16Field(String name) {
    return field(name, Q16Field.class);
  }

  /** The {@link Handle} of that name. */
  public final EntityField entityField(String name) {
    return field(name, EntityField.class);
  }

  /** The {@link Relation} of that name. */
  public final RelationField relationField(String name) {
    return field(name, RelationField.class);
  }

  /**
   * The list of that name. Its items' fields are found like any other: {@code intField("steps")},
   * or {@code intField("waypoints.x")} in a list of records.
   */
  public final ListField listField(String name) {
    return field(name, ListField.class);
  }

  /** The {@code String} of that name. */
  public final TextField textField(String name) {
    return field(name, TextField.class);
  }

  /** The enum of that name, whose class must be {@code type}. */
  @SuppressWarnings("unchecked")
  public final <E extends Enum<E>> EnumField<E> enumField(String name, Class<E> type) {
    EnumField<?> field = field(name, EnumField.class);
    Class<?> actual = field.constants().getFirst().getDeclaringClass();
    if (actual != type) {
      throw new IllegalArgumentException(
          field + " holds " + actual.getSimpleName() + ", not " + type.getSimpleName() + ".");
    }
    return (EnumField<E>) field;
  }

  /**
   * The elements of a fixed-length array, in order: {@code array("slots", TYPE::intField)}. For an
   * array of records, name the field within: {@code "waypoints.x"}.
   */
  public final <F extends Field> List<F> array(String name, Function<String, F> element) {
    List<F> elements =
        named.stream()
            .map(Field::name)
            .filter(full -> !full.equals(name) && full.replaceAll("\\[\\d+]", "").equals(name))
            .map(element)
            .toList();
    if (elements.isEmpty()) {
      throw missing("array", name);
    }
    return elements;
  }

  private <F extends Field> F field(String name, Class<F> kind) {
    Field field =
        named.stream()
            .filter(f -> f.name().equals(name))
            // A list of primitives shares its name with its items.
            .reduce((first, second) -> kind.isInstance(first) ? first : second)
            .orElseThrow(() -> missing("field", name));
    if (kind == EntityField.class && field instanceof LongField) {
      throw new IllegalArgumentException(
          field + " is a plain long. To hold an entity, mark it @Handle.");
    }
    if (kind == RelationField.class && field.getClass() == EntityField.class) {
      throw new IllegalArgumentException(
          field + " is a plain handle. To have its sources listed, mark it @Relation.");
    }
    if (kind == PlayerField.class && field.getClass() == IntField.class) {
      throw new IllegalArgumentException(
          field + " is a plain number. To hold a player, mark it @PlayerNumber.");
    }
    if (!kind.isInstance(field)) {
      String actual = field.getClass().getSimpleName();
      throw new IllegalArgumentException(
          field
              + " is no "
              + kind.getSimpleName()
              + ". Use "
              + Character.toLowerCase(actual.charAt(0))
              + actual.substring(1)
              + "(\""
              + name
              + "\"), or change the record.");
    }
    return kind.cast(field);
  }

  private IllegalArgumentException missing(String what, String wanted) {
    return new IllegalArgumentException(
        name
            + " has no "
            + what
            + " \""
            + wanted
            + "\". Its fields are "
            + named.stream().map(Field::name).distinct().limit(32).toList()
            + ".");
  }

  @Override
  public final String toString() {
    return name;
  }
}
