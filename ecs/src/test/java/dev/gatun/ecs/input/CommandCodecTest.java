package dev.gatun.ecs.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.MaxLength;
import dev.gatun.ecs.schema.OrderType;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

@SuppressWarnings("ArrayRecordComponent")
class CommandCodecTest {
  record Keys(short stick) {}

  record Hello(long colour, @MaxLength(10) String name) {}

  record Move(long x, long y, @Handle long target, @Handle long[] units) {}

  record Pair(@Handle long from, byte weight, @Handle long to) {}

  record Link(@MaxLength(20) Pair[] pairs) {}

  private static final OrderType<Hello> HELLO = OrderType.of(Hello.class);
  private static final OrderType<Move> MOVE = OrderType.of(Move.class);
  private static final OrderType<Link> LINK = OrderType.of(Link.class);
  private static final CommandType<Keys> KEYS = CommandType.of(Keys.class, 2, 2000, MOVE, LINK);

  private static int size(Command command, boolean packed) {
    CommandCodec codec = new CommandCodec(command.type());
    ByteBuffer bytes = ByteBuffer.allocate(codec.maxBytes());
    if (packed) {
      codec.writePacked(command, bytes);
    } else {
      codec.write(command, bytes);
    }
    Command read = new Command(command.type());
    codec.read(bytes.flip(), read);
    assertThat(read.sameAs(command)).isTrue();
    assertThat(bytes.hasRemaining()).isFalse();
    return bytes.limit();
  }

  @Test
  void theFullestCommandTakesExactlyMaxBytes() {
    Command moves = new Command(CommandType.of(Keys.class, HELLO, 2, 2000, MOVE));
    moves.join().write(HELLO.textField("name")).set("0123456789");
    Command links = new Command(CommandType.of(Keys.class, 2, 2000, LINK));
    links.join();
    for (int order = 0; order < 2; order++) {
      Order move = moves.addOrder(MOVE);
      Order link = links.addOrder(LINK);
      for (int item = 0; item < 1000; item++) {
        move.addItem();
        if (item < 20) {
          link.addItem();
        }
      }
    }
    assertThat(size(moves, false)).isEqualTo(new CommandCodec(moves.type()).maxBytes());
    assertThat(size(links, false)).isEqualTo(new CommandCodec(links.type()).maxBytes());
  }

  @Test
  void anyHandlesSurvivePackingAndNeverTakeMoreRoom() {
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 500; trial++) {
      long mask = (((1L << random.nextInt(32)) - 1) << 32) | ((1L << random.nextInt(33)) - 1);
      Command command = new Command(KEYS);
      Order move = command.addOrder(MOVE);
      for (int items = random.nextInt(30); items > 0; items--) {
        move.addItem().set(MOVE.entityField("units"), random.nextLong() & mask);
      }
      Order link = command.addOrder(LINK);
      for (int items = random.nextInt(21); items > 0; items--) {
        link.addItem()
            .set(LINK.entityField("pairs.from"), random.nextLong() & mask)
            .set(LINK.intField("pairs.weight"), random.nextInt(-128, 128))
            .set(LINK.entityField("pairs.to"), random.nextLong() & mask);
      }
      assertThat(size(command, true)).isLessThanOrEqualTo(size(command, false));
    }
  }

  @Test
  void consecutiveHandlesTakeAByteEachAndACutListIsRefused() {
    Command command = new Command(KEYS);
    Order move = command.addOrder(MOVE);
    for (int unit = 0; unit < 2000; unit++) {
      move.addItem().set(MOVE.entityField("units"), (1L << 32) + 70_000 + unit);
    }
    int size = size(command, true);
    assertThat(size).isBetween(2000, 2040);

    CommandCodec codec = new CommandCodec(KEYS);
    ByteBuffer bytes = ByteBuffer.allocate(size);
    codec.writePacked(command, bytes);
    assertThatThrownBy(() -> codec.read(bytes.flip().limit(size - 1), command))
        .isInstanceOf(IllegalArgumentException.class);
  }
}
