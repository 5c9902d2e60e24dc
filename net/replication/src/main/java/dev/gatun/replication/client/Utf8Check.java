package dev.gatun.replication.client;

import dev.gatun.ecs.schema.TextField;
import dev.gatun.memory.buffer.LongList;
import dev.gatun.replication.plan.GroupLayout;
import dev.gatun.replication.plan.KindEncoding;
import dev.gatun.rollback.wire.Malformed;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;

/** Refuses the texts that no world could hold. */
final class Utf8Check {
  private final CharsetDecoder decoder = StandardCharsets.UTF_8.newDecoder();
  private ByteBuffer utf8 = ByteBuffer.allocate(256);
  private CharBuffer characters = CharBuffer.allocate(256);

  /** Checks the texts of the groups that were just read. */
  void check(ReceivedValues copy, KindEncoding encoding, int groups) {
    for (; groups != 0; groups &= groups - 1) {
      for (GroupLayout.ListLayout list :
          encoding.groups[Integer.numberOfTrailingZeros(groups)].lists) {
        if (list.field instanceof TextField) {
          ByteBuffer bytes = bytes(copy.lists[list.number]);
          if (decoder.reset().decode(bytes, characters.clear(), true).isError()) {
            throw new Malformed("a text is no UTF-8");
          }
        }
      }
    }
  }

  private ByteBuffer bytes(LongList items) {
    if (items.size() > utf8.capacity()) {
      utf8 = ByteBuffer.allocate(2 * items.size());
      characters = CharBuffer.allocate(2 * items.size());
    }
    utf8.clear();
    for (int i = 0; i < items.size(); i++) {
      utf8.put((byte) items.get(i));
    }
    return utf8.flip();
  }
}
