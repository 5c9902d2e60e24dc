package dev.gatun.ecs.schema;

import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Flattens a record class into fields. */
final class RecordLayout {
  final List<Field> fields = new ArrayList<>();

  /** Found by name, but with no value of their own: a component's items, or an order's list. */
  final List<Field> others = new ArrayList<>();

  private final RecordType<?> owner;
  private final Set<Class<?>> enclosing = new HashSet<>();
  private List<Field> target = fields;

  RecordLayout(RecordType<?> owner, Class<?> record) {
    this.owner = owner;
    if (!record.isRecord()) {
      throw new IllegalArgumentException(record.getName() + " is not a record. Declare it as one.");
    }
    addRecord(record, "", Field.Role.HELD);
  }

  private void addRecord(Class<?> record, String prefix, Field.Role role) {
    if (!enclosing.add(record)) {
      throw refuse(
          prefix + "*", "contains its own record. Refer to another entity with a @Handle long");
    }
    for (RecordComponent part : record.getRecordComponents()) {
      String name = prefix + part.getName();
      Field.Role partRole = roleOf(part, name, role);
      Length length = part.getAnnotation(Length.class);
      boolean grows =
          length == null && (part.getType().isArray() || part.getType() == String.class);
      if (grows) {
        addGrowing(part, name, partRole);
      } else if (part.isAnnotationPresent(MaxLength.class)) {
        throw refuse(name, "has a @MaxLength but does not vary in length. Remove it");
      } else if (length != null) {
        addArray(part, name, length.value(), partRole);
      } else {
        addValue(part, part.getType(), name, partRole);
      }
    }
    enclosing.remove(record);
  }

  private Field.Role roleOf(RecordComponent part, String name, Field.Role inherited) {
    boolean press = part.isAnnotationPresent(Press.class);
    boolean relative = part.isAnnotationPresent(Relative.class);
    if (!press && !relative) {
      return inherited;
    }
    if (!(owner instanceof CommandType) || (press && relative)) {
      throw refuse(
          name, "cannot be marked so. Use one of @Press and @Relative, and only in a command");
    }
    return press ? Field.Role.PRESS : Field.Role.RELATIVE;
  }

  private void addArray(RecordComponent part, String name, int length, Field.Role role) {
    if (!part.getType().isArray()) {
      throw refuse(name, "has a @Length but is no array. Remove it");
    }
    if (length < 1) {
      throw refuse(name, "has a @Length of " + length + ". Make it at least 1");
    }
    for (int i = 0; i < length; i++) {
      addValue(part, part.getType().getComponentType(), name + "[" + i + "]", role);
    }
  }

  private void addGrowing(RecordComponent part, String name, Field.Role role) {
    boolean inOrder = owner instanceof OrderType;
    if (role == Field.Role.ITEM || !(inOrder ? others.isEmpty() : owner instanceof Component)) {
      throw refuse(
          name,
          role == Field.Role.ITEM
              ? "varies in length within a list. Give it a @Length(n), or make each item an entity"
              : inOrder
                  ? "is a second list or String, and an order has one. Use two orders, or a @Length(n)"
                  : "varies in length, which only fields of components and orders may. Use an order for a player's text, or an array with a @Length(n)");
    }
    MaxLength declared = part.getAnnotation(MaxLength.class);
    int maxLength = declared == null ? GrowingField.DEFAULT_MAX_LENGTH : declared.value();
    if (maxLength < 1 || maxLength > GrowingField.MAX_LENGTH) {
      throw refuse(
          name, "has a @MaxLength of " + maxLength + ". Choose 1 to " + GrowingField.MAX_LENGTH);
    }
    boolean isText = part.getType() == String.class;
    List<Field> items =
        addItems(part, isText ? byte.class : part.getType().getComponentType(), name, inOrder);
    FieldSpec spec = nextSpec(name, role);
    (inOrder ? others : fields)
        .add(
            isText ? new TextField(spec, items, maxLength) : new ListField(spec, items, maxLength));
  }

  /** An order numbers its items' fields along with its own, and a component each list's apart. */
  private List<Field> addItems(RecordComponent part, Class<?> type, String name, boolean inOrder) {
    target = inOrder ? fields : new ArrayList<>();
    int first = target.size();
    addValue(part, type, name, Field.Role.ITEM);
    List<Field> items = List.copyOf(target.subList(first, target.size()));
    target = fields;
    if (items.isEmpty()) {
      throw refuse(name, "is a list of records with no fields. Keep a count instead");
    }
    if (!inOrder && part.getType().isArray()) {
      others.addAll(items);
    }
    return items;
  }

  private void addValue(RecordComponent part, Class<?> type, String name, Field.Role role) {
    boolean real = part.isAnnotationPresent(Real.class);
    Relation relation = part.getAnnotation(Relation.class);
    boolean handle = relation != null || part.isAnnotationPresent(Handle.class);
    boolean fixed = part.isAnnotationPresent(Fixed.class);
    if (real && type != int.class) {
      throw refuse(name, "is marked @Real. Declare it as an int");
    }
    if (handle && type != long.class) {
      throw refuse(
          name,
          "is marked " + (relation != null ? "@Relation" : "@Handle") + ". Declare it as a long");
    }
    if (relation != null && (role == Field.Role.ITEM || !(owner instanceof Component))) {
      throw refuse(name, RelationField.MISPLACED);
    }
    if (fixed && (real || handle || (type != int.class && type != long.class))) {
      throw refuse(name, "is marked @Fixed. Declare it as an int or a long, with no other mark");
    }
    boolean player =
        part.isAnnotationPresent(PlayerNumber.class) || part.isAnnotationPresent(TeamNumber.class);
    if (player && (real || fixed || !List.of(byte.class, short.class, int.class).contains(type))) {
      throw refuse(
          name,
          "is marked @PlayerNumber or @TeamNumber. Declare it as a byte, short or int, with no other mark");
    }
    if (player && (role == Field.Role.ITEM || !(owner instanceof Component))) {
      throw refuse(name, PlayerField.MISPLACED);
    }
    if (type.isRecord()) {
      addRecord(type, name + ".", role);
      return;
    }
    FieldSpec spec = nextSpec(name, role);
    Field field;
    if (fixed) {
      field = type == int.class ? new Q16Field(spec) : new Q32Field(spec);
    } else if (relation != null) {
      field = new RelationField(spec, relation);
    } else {
      field = real ? new RealField(spec) : handle ? new EntityField(spec) : plainField(spec, type);
    }
    if (role == Field.Role.PRESS && !(field instanceof BooleanField || field instanceof IntField)) {
      throw refuse(
          name, "is marked @Press. Declare it as a boolean, or as an int that counts presses");
    }
    if (role == Field.Role.RELATIVE && (handle || type.isEnum() || type == boolean.class)) {
      throw refuse(name, "is marked @Relative. Declare it as a number");
    }
    target.add(player ? new PlayerField(spec, (IntField) field) : field);
  }

  private FieldSpec nextSpec(String name, Field.Role role) {
    if (target.size() == RecordType.MAX_FIELDS) {
      throw refuse(
          name,
          "is past the limit of "
              + RecordType.MAX_FIELDS
              + " fields. Shorten its arrays, or split it");
    }
    return new FieldSpec(owner, name, target.size(), role);
  }

  private Field plainField(FieldSpec spec, Class<?> type) {
    if (type.isEnum() && type.getEnumConstants().length > 0) {
      return enumField(spec, type);
    }
    return switch (type.getName()) {
      case "boolean" -> new BooleanField(spec);
      case "byte" -> new IntField(spec, 1, Byte.MIN_VALUE, Byte.MAX_VALUE);
      case "short" -> new IntField(spec, 2, Short.MIN_VALUE, Short.MAX_VALUE);
      // Four bytes, so that every narrow field sign-extends alike.
      case "char" -> new IntField(spec, 4, Character.MIN_VALUE, Character.MAX_VALUE);
      case "int" -> new IntField(spec, 4, Integer.MIN_VALUE, Integer.MAX_VALUE);
      case "long" -> new LongField(spec);
      case "float" -> new FloatField(spec);
      case "double" -> new DoubleField(spec);
      default ->
          throw refuse(
              spec.name(),
              "has the unsupported type "
                  + type.getSimpleName()
                  + ". Use a primitive, an enum with constants, a record, an array of those, or a single String");
    };
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  private static Field enumField(FieldSpec spec, Class<?> type) {
    return new EnumField(spec, List.of(type.getEnumConstants()));
  }

  private IllegalArgumentException refuse(String name, String reason) {
    return new IllegalArgumentException(owner.name() + "." + name + " " + reason + ".");
  }
}
