package dev.gatun.ecs.input;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.ecs.schema.RecordType;
import dev.gatun.ecs.schema.Rows;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.ecs.schema.Values;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;

/**
 * Writes commands as bytes, and reads them back with every check that entering them has. One thread
 * at a time may use it. Values are little-endian, and as wide as their fields.
 *
 * <pre>
 * command  | fields | leaves: 1 bit, joins: 1, returns: 1, orders: 13 | the join's order | type: 2, order ... |
 * order    | fields | items: 4 | item's fields ... |
 * </pre>
 *
 * <p>If the top bit of {@code items} is set, the items' handles are packed: each is given as its
 * difference from the same field of the item before.
 */
public final class CommandCodec {
  private static final int LEAVES = 1 << 15;
  private static final int JOINS = 1 << 14;
  private static final int RETURNS = 1 << 13;
  private static final long PACKED = 1L << 31;

  private final CommandType<?> type;
  private final InputCheck check;
  private final int maxBytes;

  /** A codec for commands of {@code type}, which reads any bits as a real. */
  public CommandCodec(CommandType<?> type) {
    this(type, InputCheck.FLOATS);
  }

  /** A codec for a peer's commands, which also refuses a real that is not finite in this mode. */
  public CommandCodec(CommandType<?> type, Numbers numbers) {
    this(type, InputCheck.of(numbers));
  }

  private CommandCodec(CommandType<?> type, InputCheck check) {
    this.check = check;
    this.type = type;
    long orderBytes = 0;
    long itemBytes = 0;
    long listBytes = 0;
    for (OrderType<?> order : type.orderTypes()) {
      orderBytes = Math.max(orderBytes, bytes(order, false));
      itemBytes = Math.max(itemBytes, bytes(order, true));
      listBytes = Math.max(listBytes, fullListBytes(order));
    }
    long joinBytes = 4 + bytes(type.joinType(), false) + fullListBytes(type.joinType());
    maxBytes =
        Math.toIntExact(
            bytes(type, false)
                + 2
                + joinBytes
                + type.maxOrders() * (6 + orderBytes)
                + Math.min(type.maxItems() * itemBytes, type.maxOrders() * listBytes));
  }

  /** The size of one item of a record, or else of its other fields. */
  private static long bytes(RecordType<?> record, boolean ofItem) {
    return record.fields().stream()
        .filter(field -> (field.role() == Field.Role.ITEM) == ofItem)
        .mapToLong(Field::bytes)
        .sum();
  }

  private static long fullListBytes(OrderType<?> order) {
    GrowingField items = order.items();
    return items == null ? 0 : items.maxLength() * bytes(order, true);
  }

  /** The most that one command takes. */
  public int maxBytes() {
    return maxBytes;
  }

  /** Writes a command at the buffer's position. */
  public void write(CommandView command, ByteBuffer out) {
    write(command, false, out);
  }

  /**
   * Like {@link #write}, but packs each list of handles that is shorter so. A handle then takes one
   * byte if it follows the one before, and seldom over five.
   */
  public void writePacked(CommandView command, ByteBuffer out) {
    write(command, true, out);
  }

  private void write(CommandView command, boolean mayPack, ByteBuffer out) {
    writeFields(type, command, out);
    int joins = command.returns() ? JOINS | RETURNS : command.joins() ? JOINS : 0;
    put(out, 2, command.orderCount() | (command.leaves() ? LEAVES : 0) | joins);
    if (command.joins()) {
      writeOrder(command.joinPayload(), mayPack, out);
    }
    for (int i = 0; i < command.orderCount(); i++) {
      put(out, 2, type.orderTypes().indexOf(command.order(i).type()));
      writeOrder(command.order(i), mayPack, out);
    }
  }

  private static void writeOrder(OrderView order, boolean mayPack, ByteBuffer out) {
    writeFields(order.type(), order, out);
    Rows items = order.items();
    boolean packed = mayPack && bytesSavedByPacking(order) > 0;
    put(out, 4, items.size() | (packed ? PACKED : 0));
    for (int item = 0; item < items.size(); item++) {
      List<Field> parts = itemFields(order);
      for (int i = 0; i < parts.size(); i++) {
        Field part = parts.get(i);
        if (packed && part instanceof EntityField) {
          PackedHandles.write(handleBefore(items, item, part), items.bits(item, part), out);
        } else {
          put(out, part.bytes(), items.bits(item, part));
        }
      }
    }
  }

  private static long bytesSavedByPacking(OrderView order) {
    Rows items = order.items();
    long saved = 0;
    for (int item = 0; item < items.size(); item++) {
      List<Field> parts = itemFields(order);
      for (int i = 0; i < parts.size(); i++) {
        if (parts.get(i) instanceof EntityField part) {
          saved +=
              Long.BYTES
                  - PackedHandles.bytes(handleBefore(items, item, part), items.bits(item, part));
        }
      }
    }
    return saved;
  }

  private static List<Field> itemFields(OrderView order) {
    return Objects.requireNonNull(order.type().items()).itemFields();
  }

  private static long handleBefore(Rows items, int item, Field part) {
    return item == 0 ? Entity.NONE : items.bits(item - 1, part);
  }

  private static void writeFields(RecordType<?> record, Values values, ByteBuffer out) {
    for (int i = 0; i < record.fields().size(); i++) {
      Field field = record.fields().get(i);
      if (field.role() != Field.Role.ITEM) {
        put(out, field.bytes(), values.bits(field));
      }
    }
  }

  private static void put(ByteBuffer out, int bytes, long bits) {
    for (int i = 0; i < bytes; i++) {
      out.put((byte) (bits >>> (8 * i)));
    }
  }

  /**
   * Reads a command, packed or not, from the buffer's position.
   *
   * @throws IllegalArgumentException if the bytes are no such command, leaving {@code command}
   *     empty
   */
  public void read(ByteBuffer in, Command command) {
    read(in, command, check);
  }

  /** Like {@link #read}, but keeps numbers that are not finite, as an old recording may hold. */
  public void readRecorded(ByteBuffer in, Command command) {
    read(in, command, InputCheck.NONE);
  }

  private void read(ByteBuffer in, Command command, InputCheck check) {
    InputCheck own = command.check;
    command.check = check;
    command.clear();
    try {
      readFields(type, command, in);
      int head = (int) take(in, 2);
      if ((head & LEAVES) != 0) {
        command.leave();
      }
      if ((head & JOINS) != 0) {
        readOrder(command.join(), in);
        command.setReturns((head & RETURNS) != 0);
      }
      for (int orders = head & (RETURNS - 1); orders > 0; orders--) {
        int kind = (int) take(in, 2);
        if (kind < 0 || kind >= type.orderTypes().size()) {
          throw new IllegalArgumentException("It has no order type " + kind + ".");
        }
        readOrder(command.addOrder(type.orderTypes().get(kind)), in);
      }
    } catch (IllegalArgumentException | IllegalStateException bad) {
      command.clear();
      throw new IllegalArgumentException(
          "These bytes are no " + type + " command. " + bad.getMessage(), bad);
    } finally {
      command.check = own;
    }
  }

  private static void readOrder(Order order, ByteBuffer in) {
    readFields(order.type(), order, in);
    long head = take(in, 4);
    long items = head & (PACKED - 1);
    requireBytes(in, items);
    if (order.type().items() instanceof TextField field) {
      int limit = in.limit();
      try {
        order.write(field).setUtf8(in.limit(in.position() + (int) items));
      } finally {
        in.position(in.limit()).limit(limit);
      }
      return;
    }
    for (int item = 0; item < items; item++) {
      Values.Writer target = order.addDecodedItem();
      List<Field> parts = itemFields(order);
      for (int i = 0; i < parts.size(); i++) {
        Field part = parts.get(i);
        target.setBits(
            part,
            (head & PACKED) != 0 && part instanceof EntityField
                ? PackedHandles.read(handleBefore(order.items(), item, part), in)
                : take(in, part.bytes()));
      }
    }
  }

  private static void readFields(RecordType<?> record, Values.Writer target, ByteBuffer in) {
    for (int i = 0; i < record.fields().size(); i++) {
      Field field = record.fields().get(i);
      if (field.role() != Field.Role.ITEM) {
        target.setBits(field, take(in, field.bytes()));
      }
    }
  }

  private static long take(ByteBuffer in, int bytes) {
    requireBytes(in, bytes);
    long bits = 0;
    for (int i = 0; i < bytes; i++) {
      bits = bits >>> 8 | (long) in.get() << 56;
    }
    return bits >> (64 - 8 * bytes);
  }

  private static void requireBytes(ByteBuffer in, long bytes) {
    if (bytes > in.remaining()) {
      throw new IllegalArgumentException("They end too soon.");
    }
  }
}
