package dev.gatun.replication.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.NetworkId;
import dev.gatun.memory.buffer.LongList;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PackedIdsTest {
  private final SplittableRandom random = new SplittableRandom(1);
  private final PackedIds packed = new PackedIds();
  private final ByteBuffer bytes = ByteBuffer.allocate(InputCodec.MAX_BYTES);
  private final LongList read = new LongList();

  private int roundTrip(LongSupplier source) {
    long[] given = LongStream.generate(source).limit(3500).toArray();
    LongList ids = new LongList();
    LongStream.of(given).forEach(ids);
    packed.write(ids, bytes.clear());
    packed.read(bytes.flip(), read);
    assertThat(IntStream.range(0, read.size()).mapToLong(read::get).toArray()).isEqualTo(given);
    return bytes.limit();
  }

  @Test
  void anyIdsSurviveAndACutListIsRefused() {
    int size =
        roundTrip(
            () -> {
              int player =
                  random.nextBoolean() ? NetworkId.WORLD : random.nextInt(NetworkId.MAX_PLAYERS);
              int spawns =
                  player == NetworkId.WORLD ? Integer.MAX_VALUE : NetworkId.MAX_PLAYER_SPAWNS;
              return NetworkId.of(
                  player, random.nextLong(NetworkId.MAX_TICK + 1), random.nextInt(spawns));
            });
    assertThatThrownBy(() -> packed.read(bytes.limit(size - 1), read))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void threeOrdersASecondForAnHoursUnitsAreWithinTheAllowance() {
    int size = roundTrip(() -> NetworkId.of(3, random.nextInt(216_000), random.nextInt(50)));
    int places = 3500;
    assertThat(3 * (size + places)).isLessThan(InputQueue.LARGE_BYTES_PER_SECOND);
  }
}
