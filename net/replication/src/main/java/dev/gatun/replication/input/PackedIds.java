package dev.gatun.replication.input;

import dev.gatun.ecs.NetworkId;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.rollback.wire.Malformed;
import dev.gatun.rollback.wire.Packet;
import java.nio.ByteBuffer;

/**
 * The network ids with which an input ends, each as its difference from the one before. A step is
 * twice its size, less 1 if downward.
 *
 * <pre>
 * id  | 2 × the step in tick, + 1 if a player follows | player + 1 | the step in sequence |
 * </pre>
 */
final class PackedIds {
  private static final long BEFORE_FIRST = NetworkId.of(NetworkId.WORLD, 0, 0);
  private static final long MAX_STEP = 2 * NetworkId.MAX_TICK;

  private final Packet out = new Packet(32);
  private final Packet in = new Packet(0);

  void write(LongList ids, ByteBuffer buffer) {
    long before = BEFORE_FIRST;
    for (int i = 0; i < ids.size(); i++) {
      long id = ids.get(i);
      boolean newPlayer = NetworkId.player(id) != NetworkId.player(before);
      out.truncate(0);
      out.put(2 * encode(NetworkId.tick(id) - NetworkId.tick(before)) + (newPlayer ? 1 : 0));
      if (newPlayer) {
        out.put(NetworkId.player(id) + 1L);
      }
      buffer.put(
          out.put(encode((long) NetworkId.sequence(id) - NetworkId.sequence(before))).written());
      before = id;
    }
  }

  /** Reads the rest of a buffer. Throws {@link IllegalArgumentException} if it is no such list. */
  void read(ByteBuffer buffer, LongList ids) {
    ids.clear();
    in.wrap(buffer.array(), buffer.arrayOffset() + buffer.position(), buffer.remaining());
    try {
      for (long id = BEFORE_FIRST; in.hasMore(); ids.accept(id)) {
        long head = in.number(0, 2 * MAX_STEP + 1);
        int player = head % 2 == 0 ? NetworkId.player(id) : in.upTo(NetworkId.MAX_PLAYERS) - 1;
        long sequence = NetworkId.sequence(id) + decode(in.number(0, MAX_STEP));
        id = NetworkId.of(player, NetworkId.tick(id) + decode(head / 2), (int) sequence);
      }
    } catch (Malformed bad) {
      throw new IllegalArgumentException("An input's network ids are unreadable.", bad);
    }
  }

  private static long encode(long step) {
    return step < 0 ? -2 * step - 1 : 2 * step;
  }

  private static long decode(long code) {
    return code % 2 == 0 ? code / 2 : -(code + 1) / 2;
  }
}
