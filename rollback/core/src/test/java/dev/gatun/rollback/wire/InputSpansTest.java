package dev.gatun.rollback.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class InputSpansTest {
  private record Commands(List<byte[]> all) implements InputSpans.Source {
    @Override
    public boolean holds(long tick) {
      return tick < all.size();
    }

    @Override
    public byte[] array(long tick) {
      return all.get((int) tick);
    }

    @Override
    public int offset(long tick) {
      return 0;
    }

    @Override
    public int length(long tick) {
      return array(tick).length;
    }
  }

  private final Packet packet = new Packet();

  @Test
  void whatFitsIsReadBackAsItWasWritten() {
    SplittableRandom random = new SplittableRandom(1);
    for (int round = 0; round < 500; round++) {
      List<byte[]> sent = new ArrayList<>();
      byte[] command = new byte[1];
      while (sent.size() < 40) {
        command = random.nextInt(8) == 0 ? new byte[random.nextInt(1, 300)] : command.clone();
        for (int changes = random.nextInt(3) * random.nextInt(20); changes > 0; changes--) {
          command[random.nextInt(command.length)] = (byte) random.nextInt();
        }
        sent.add(command);
      }
      int mostBytes = random.nextInt(20, 4000);
      long end =
          InputSpans.write(packet.begin(PacketKind.PULSE), mostBytes, 2, new Commands(sent), 3, 38);
      assertThat(packet.size()).isLessThanOrEqualTo(mostBytes);
      List<byte[]> read = new ArrayList<>();
      packet.kind();
      for (InputSpans.Reader spans = packet.spans(); spans.next(3); ) {
        assertThat(spans.player).isEqualTo(2);
        assertThat(spans.first).isEqualTo(3 + read.size());
        byte[] bytes = Arrays.copyOfRange(spans.array(), spans.offset, spans.offset + spans.length);
        read.addAll(Collections.nCopies(spans.ticks, bytes));
      }
      assertThat(read).containsExactlyElementsOf(sent.subList(3, (int) end));
    }
  }

  @Test
  void aRunMustBeginWithAWholeCommand() {
    packet.begin(PacketKind.PULSE).put(1).put(0).put(1).put(0).put(0).kind();
    assertThatThrownBy(() -> packet.spans().next(1)).isInstanceOf(Malformed.class);
  }
}
