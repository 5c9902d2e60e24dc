package dev.gatun.ecs.schedule;

import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.cursor.HeldViews;
import dev.gatun.ecs.cursor.ViewSource;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.memory.buffer.LongList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;

/**
 * One tick's messages of one type, in order.
 *
 * <pre>
 * message  | source row | target | field | field | ...
 * </pre>
 */
public final class Mailbox {
  static final int TARGET = 1;
  private static final int FIRST_FIELD = 2;

  final MessageType<?> type;
  final int stride;
  final LongList values;

  Mailbox(MessageType<?> type, LongList values) {
    this.values = values;
    this.type = type;
    this.stride = stride(type);
  }

  /** Appends what these lanes have sent, by system and then by source row. */
  @SuppressWarnings("ReferenceEquality")
  void gather(List<LaneOutbox> senders, SourceSort sort) {
    for (int i = 0, systemStart = values.size(); i < senders.size(); i++) {
      LaneOutbox sender = senders.get(i);
      sender.post(this);
      if (i + 1 == senders.size() || senders.get(i + 1).system != sender.system) {
        if (sender.isInterleaved()) {
          sort.sort(values, systemStart, stride);
        }
        systemStart = values.size();
      }
    }
  }

  static int stride(MessageType<?> type) {
    return FIRST_FIELD + type.fields().size();
  }

  static int place(MessageType<?> type, Field field) {
    if (field.owner() != type) {
      throw new IllegalArgumentException(field + " is not a field of the message " + type + ".");
    }
    return FIRST_FIELD + field.index();
  }

  /** Replaces the provisional references in the messages from {@code from} on. */
  static void mapProvisional(
      LongList values, int from, MessageType<?> type, LongUnaryOperator mapping) {
    for (int place = TARGET, stride = stride(type); place < stride; place++) {
      if (place == TARGET || type.fields().get(place - FIRST_FIELD) instanceof EntityField) {
        for (int at = from + place; at < values.size(); at += stride) {
          Provisional.map(values, at, mapping);
        }
      }
    }
  }

  int size() {
    return values.size() / stride;
  }

  long target(int message) {
    return values.get(message * stride + TARGET);
  }

  long bits(int message, Field field) {
    return values.get(message * stride + place(type, field));
  }

  static int checkIndex(int message, int size) {
    if (message < 0 || message >= size) {
      throw new IndexOutOfBoundsException(
          "This inbox has " + size + " messages, so none is number " + message + ".");
    }
    return message;
  }

  /** Reads the mailbox that {@code source} gives, which throws once that is no longer allowed. */
  public record Reader(Supplier<Mailbox> source, HeldViews views) implements Inbox, ViewSource {
    @Override
    public int size() {
      return source.get().size();
    }

    @Override
    public long target(int message) {
      return source.get().target(checkIndex(message, size()));
    }

    @Override
    public long bits(int message, Field field) {
      return source.get().bits(checkIndex(message, size()), field);
    }
  }
}
