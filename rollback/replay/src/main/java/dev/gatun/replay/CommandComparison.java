package dev.gatun.replay;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.baked.BakedField;
import dev.gatun.ecs.baked.BakedSchema;
import dev.gatun.ecs.baked.BakedType;
import dev.gatun.ecs.baked.SchemaText;
import dev.gatun.ecs.input.CommandCodec;
import dev.gatun.memory.buffer.LittleEndian;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Names the first value in which two recorded commands differ. It reads what {@link CommandCodec}
 * wrote by the replay's schema, and so needs no game.
 */
final class CommandComparison {
  private record Value(String subject, String field, String text) {}

  // The flags above a command's count of orders, which are part of the file format.
  private static final int LEAVES = 1 << 15;
  private static final int JOINS = 1 << 14;
  private static final int RETURNS = 1 << 13;

  private final Replay replay;
  private final MemorySegment bytes;
  private final List<Value> values = new ArrayList<>();
  private long at;

  static Difference first(
      long tick, int player, Replay a, ByteBuffer ours, Replay b, ByteBuffer theirs) {
    String whose = player == Tick.HOST ? "the host's " : "player " + player + "'s ";
    List<Value> x = new CommandComparison(a, ours).values;
    List<Value> y = new CommandComparison(b, theirs).values;
    // Whatever decides which values follow comes before them, so the lists agree up to a
    // difference.
    for (int i = 0; i < Math.min(x.size(), y.size()); i++) {
      Value first = x.get(i);
      if (!first.equals(y.get(i))) {
        return new Difference(
            tick, null, Entity.NONE, whose + first.subject, first.field, first.text, y.get(i).text);
      }
    }
    return Difference.of(tick, "the encoding of " + whose + "command", "one", "another");
  }

  private CommandComparison(Replay replay, ByteBuffer command) {
    this.replay = replay;
    bytes = MemorySegment.ofBuffer(command);
    BakedSchema schema = SchemaText.read(replay.fingerprint().schema());
    schema.ofKind(BakedType.COMMAND).forEach(type -> fields(type.name(), type));
    long head = take(Short.BYTES);
    boolean joins = (head & JOINS) != 0;
    boolean returns = (head & RETURNS) != 0;
    note("command", "", joins ? (returns ? "a return" : "a join") : "no join");
    note("command", "", (head & LEAVES) != 0 ? "a leave" : "no leave");
    if (joins) {
      schema.ofKind(BakedType.JOIN).forEach(type -> order("join " + type.name(), type));
    }
    List<BakedType> types = schema.ofKind(BakedType.ORDER);
    long orders = head & (RETURNS - 1);
    for (int order = 0; order < orders; order++) {
      long kind = take(Short.BYTES);
      require(kind >= 0 && kind < types.size());
      BakedType type = types.get((int) kind);
      note("order " + order, "", type.name());
      order("order " + order + " " + type.name(), type);
    }
    note("order " + orders, "", "absent");
  }

  private void fields(String subject, BakedType type) {
    for (BakedField field : type.fields()) {
      if (!field.grows()) {
        note(subject, field.name(), value(field));
      }
    }
  }

  private void order(String subject, BakedType type) {
    fields(subject, type);
    long size = take(Integer.BYTES);
    require(size >= 0 && size <= bytes.byteSize() - at);
    for (BakedField list : type.fields()) {
      if (list.kind() == BakedField.Kind.TEXT) {
        byte[] utf8 = bytes.asSlice(at, size).toArray(ValueLayout.JAVA_BYTE);
        at += size;
        note(subject, list.name(), BakedField.quote(new String(utf8, StandardCharsets.UTF_8)));
      } else if (list.grows()) {
        for (int index = 0; index < size; index++) {
          note(subject, list.name() + "[" + index + "]", item(list));
        }
        note(subject, list.name() + "[" + size + "]", "absent");
      }
    }
  }

  private String item(BakedField list) {
    if (list.items().size() == 1) {
      return value(list.items().getFirst());
    }
    StringJoiner parts = new StringJoiner(" ", "{", "}");
    for (BakedField part : list.items()) {
      parts.add(part.name().replace(list.name() + ".", "") + "=" + value(part));
    }
    return parts.toString();
  }

  private String value(BakedField field) {
    long bits = take(field.bytes());
    require(field.holds(bits));
    return field.format(bits, replay.fingerprint().numbers());
  }

  private long take(int width) {
    require(at + width <= bytes.byteSize());
    at += width;
    return LittleEndian.read(bytes, at - width, width);
  }

  private void note(String subject, String field, String text) {
    values.add(new Value(subject, field, text));
  }

  private void require(boolean holds) {
    if (!holds) {
      throw replay.corrupt("a command does not match its schema");
    }
  }
}
