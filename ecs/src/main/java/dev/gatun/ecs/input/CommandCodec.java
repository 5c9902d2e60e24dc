package dev.gatun.ecs.input;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.RecordType;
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
 * command  | fields | leaves: 1 bit, joins: 1, orders: 14 | the join's order | type: 2, order ... |
 * order    | fields | items: 4 | item's fields ... |
 * </pre>
 */
public final class CommandCodec {
  private static final int LEAVES = 1 << 15;
  private static final int JOINS = 1 << 14;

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
    long orderBytes = type.orderTypes().stream().mapToLong(CommandCodec::bytes).max().orElse(0);
    GrowingField joinItems = type.joinType().items();
    long joinBytes =
        4 + bytes(type.joinType()) * (joinItems == null ? 1 : joinItems.maxLength() + 1);
    maxBytes =
        Math.toIntExact(
            bytes(type)
                + 2
                + joinBytes
                + type.maxOrders() * (6 + orderBytes)
                + type.maxItems() * orderBytes);
  }

  private static long bytes(RecordType<?> record) {
    return record.fields().stream().mapToLong(Field::bytes).sum();
  }

  /** The most that one command takes. */
  public int maxBytes() {
    return maxBytes;
  }

  /** Writes a command at the buffer's position. */
  public void write(CommandView command, ByteBuffer out) {
    writeFields(type, command, out);
    put(
        out,
        2,
        command.orderCount() | (command.leaves() ? LEAVES : 0) | (command.joins() ? JOINS : 0));
    if (command.joins()) {
      writeOrder(command.joinPayload(), out);
    }
    for (int i = 0; i < command.orderCount(); i++) {
      put(out, 2, type.orderTypes().indexOf(command.order(i).type()));
      writeOrder(command.order(i), out);
    }
  }

  private static void writeOrder(OrderView order, ByteBuffer out) {
    writeFields(order.type(), order, out);
    put(out, 4, order.items().size());
    for (int item = 0; item < order.items().size(); item++) {
      List<Field> parts = Objects.requireNonNull(order.type().items()).itemFields();
      for (int i = 0; i < parts.size(); i++) {
        put(out, parts.get(i).bytes(), order.items().bits(item, parts.get(i)));
      }
    }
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
   * Reads a command from the buffer's position.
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
      readFields(type, command, false, in);
      int head = (int) take(in, 2);
      if ((head & LEAVES) != 0) {
        command.leave();
      }
      if ((head & JOINS) != 0) {
        readOrder(command.join(), in);
      }
      for (int orders = head & (JOINS - 1); orders > 0; orders--) {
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
    readFields(order.type(), order, false, in);
    long items = take(in, 4) & 0xFFFFFFFFL;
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
    for (; items > 0; items--) {
      readFields(order.type(), order.addDecodedItem(), true, in);
    }
  }

  private static void readFields(
      RecordType<?> record, Values.Writer target, boolean items, ByteBuffer in) {
    for (int i = 0; i < record.fields().size(); i++) {
      Field field = record.fields().get(i);
      if ((field.role() == Field.Role.ITEM) == items) {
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
