package dev.gatun.ecs.schedule;

import dev.gatun.ecs.schema.MessageType;
import dev.gatun.memory.buffer.LongList;
import java.util.List;

/** The messages of one type that one system receives: those that earlier systems sent. */
final class Delivery {
  final MessageType<?> type;

  /** The target's location in the high half and the message's number in the low, sorted. */
  final LongList byLocation;

  final Mailbox mailbox;

  private final TickState tick;
  private final List<LaneOutbox> senders;

  Delivery(TickState tick, MessageType<?> type) {
    this.tick = tick;
    this.type = type;
    byLocation = tick.storage.buffers.newList();

    mailbox = new Mailbox(type, tick.storage.buffers.newList());
    senders =
        tick.outboxes.stream().filter(outbox -> outbox.system.sends().contains(type)).toList();
  }

  /**
   * Gathers the messages. Every earlier sender conflicts with the receiver, so all have finished.
   */
  void gather() {
    mailbox.values.clear();
    mailbox.gather(senders, tick.sort);
  }

  /** Follows that, for a system that runs on rows. */
  void sortByLocation() {
    byLocation.clear();
    for (int message = 0; message < mailbox.size(); message++) {
      long location = tick.storage.directory.findLive(mailbox.target(message));
      if (location != 0) {
        byLocation.accept(location << 32 | message);
      }
    }
    byLocation.sort();
  }
}
