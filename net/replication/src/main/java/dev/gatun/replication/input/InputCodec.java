package dev.gatun.replication.input;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandCodec;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.Order;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.RecordType;
import dev.gatun.ecs.schema.Rows;
import dev.gatun.ecs.schema.Values;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.blend.Moment;
import dev.gatun.rollback.Transport;
import java.nio.BufferOverflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongUnaryOperator;

/**
 * One tick's input as bytes that mean the same in every world. Numbers are big-endian.
 *
 * <pre>
 * input | ticks back to the earlier state seen: 2 | on to the later: 2 | share, in 65,536ths: 2 |
 *       | the command, each handle replaced by its place, from 1, among | {@link PackedIds} |
 * </pre>
 */
public final class InputCodec {
  /** The most bytes of one input, so that it fits in a message. */
  public static final int MAX_BYTES = Transport.MAX_MESSAGE_BYTES - 64;

  private static final int MOMENT_BYTES = 6;
  private static final int STEPS = 1 << 16;

  private final CommandCodec codec;
  private final Command draft;
  private final ByteBuffer buffer = ByteBuffer.allocate(MAX_BYTES);
  private final LongList ids = new LongList();
  private final PackedIds packed = new PackedIds();
  private final LongUnaryOperator toPlace = this::place;
  private final LongUnaryOperator toHandle = this::handle;
  private LongUnaryOperator lookUp = LongUnaryOperator.identity();

  public InputCodec(CommandType<?> type, Numbers numbers) {
    codec = new CommandCodec(type, numbers);
    draft = new Command(type);
  }

  /** Puts the input of a tick into a ring. {@code networkIds} gives a handle's, or 0. */
  public void write(
      CommandView command, Moment seen, LongUnaryOperator networkIds, long tick, InputRing ring) {
    draft.copyFrom(command);
    ids.clear();
    lookUp = networkIds;
    mapHandles(draft, toPlace);
    long back = Math.clamp(tick - seen.earlier, 0, STEPS - 1);
    try {
      buffer
          .clear()
          .putChar((char) back)
          .putChar((char) Math.min(seen.later - seen.earlier, back))
          .putChar((char) (seen.share * STEPS));
      codec.writePacked(draft, buffer);
      packed.write(ids, buffer);
    } catch (BufferOverflowException tooLarge) {
      throw new IllegalArgumentException(
          "One tick's command takes at most "
              + MAX_BYTES
              + " bytes, where a handle in a list is 3 or more. Spread its orders over several ticks.",
          tooLarge);
    }
    ring.put(tick, buffer.array(), 0, buffer.position());
  }

  /**
   * Reads the input of a tick from a ring. {@code handles} gives a network id's, or none.
   *
   * @throws IllegalArgumentException if the bytes are no input
   */
  public void read(
      InputRing ring, long tick, LongUnaryOperator handles, Command command, Moment seen) {
    if (ring.length(tick) < MOMENT_BYTES) {
      throw new IllegalArgumentException("An input is too short.");
    }
    buffer.clear().put(ring.array(tick), 0, ring.length(tick)).flip();
    long earlier = tick - buffer.getChar();
    long later = Math.min(tick, earlier + buffer.getChar());
    seen.set(earlier, later, (double) buffer.getChar() / STEPS);
    codec.read(buffer, command);
    packed.read(buffer, ids);
    lookUp = handles;
    mapHandles(command, toHandle);
  }

  private long place(long handle) {
    long id = lookUp.applyAsLong(handle);
    if (id != 0) {
      ids.accept(id);
    }
    return id == 0 ? 0 : ids.size();
  }

  private long handle(long place) {
    if (place < 0 || place > ids.size()) {
      throw new IllegalArgumentException("An input names an entity that it does not list.");
    }
    return lookUp.applyAsLong(ids.get((int) place - 1));
  }

  /** Replaces every handle but none, in the command's fields, its orders and their items. */
  public static void mapHandles(Command command, LongUnaryOperator mapping) {
    mapFields(command.type(), command, command, mapping);
    if (command.joins()) {
      mapOrder((Order) command.joinPayload(), mapping);
    }
    for (int i = 0; i < command.orderCount(); i++) {
      mapOrder((Order) command.order(i), mapping);
    }
  }

  private static void mapOrder(Order order, LongUnaryOperator mapping) {
    mapFields(order.type(), order, order, mapping);
    List<Field> fields = order.type().fields();
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i) instanceof EntityField field && field.role() == Field.Role.ITEM) {
        for (int item = 0; item < order.items().size(); item++) {
          long handle = order.items().bits(item, field);
          if (handle != Entity.NONE) {
            ((Rows.Writer) order.items()).setBits(item, field, mapping.applyAsLong(handle));
          }
        }
      }
    }
  }

  private static void mapFields(
      RecordType<?> type, Values from, Values.Writer to, LongUnaryOperator mapping) {
    for (int i = 0; i < type.fields().size(); i++) {
      if (type.fields().get(i) instanceof EntityField field
          && field.role() != Field.Role.ITEM
          && from.bits(field) != Entity.NONE) {
        to.setBits(field, mapping.applyAsLong(from.bits(field)));
      }
    }
  }
}
