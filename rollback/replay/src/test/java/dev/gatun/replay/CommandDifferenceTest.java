package dev.gatun.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.input.Order;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.MaxLength;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.rollback.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two replays whose joins, leaves or orders differ say so by field. */
class CommandDifferenceTest {
  record Keys(short turn) {}

  record Hello(@MaxLength(20) String name, int team) {}

  record Step(byte x, boolean runs) {}

  @SuppressWarnings("ArrayRecordComponent")
  record March(float speed, @MaxLength(4) Step[] path) {}

  record Halt() {}

  private static final OrderType<Hello> HELLO = OrderType.of(Hello.class);
  private static final OrderType<March> MARCH = OrderType.of(March.class);
  private static final OrderType<Halt> HALT = OrderType.of(Halt.class);
  private static final CommandType<Keys> KEYS =
      CommandType.of(Keys.class, HELLO, 4, 8, MARCH, HALT);

  @TempDir Path folder;

  private Replay record(Consumer<PendingInput> player) throws IOException {
    Path file = Files.createTempDirectory(folder, "match").resolve("a.replay");
    try (App app = App.builder(rules -> rules.commands(KEYS)).build();
        Recorder _ = Recorder.start(app, file)) {
      player.accept(app.input(0));
      app.step();
    }
    return Replay.open(file);
  }

  private void assertDiffer(Consumer<PendingInput> ours, Consumer<PendingInput> theirs, String how)
      throws IOException {
    try (Replay a = record(ours);
        Replay b = record(theirs)) {
      assertThat(Difference.between(a, b).orElseThrow())
          .hasToString("At tick 0, player 0's " + how + " in the second.");
    }
  }

  private static Consumer<PendingInput> join(String name, int team) {
    return input -> {
      Order hello = input.join();
      hello.set(HELLO.intField("team"), team);
      hello.write(HELLO.textField("name")).set(name);
    };
  }

  private static Consumer<PendingInput> march(int... steps) {
    return input -> {
      Order order = input.addOrder(MARCH);
      for (int x : steps) {
        order.addItem().set(MARCH.intField("path.x"), x);
      }
    };
  }

  @Test
  void aJoinsPayloadIsShownAsFields() throws IOException {
    assertDiffer(join("Zoë", 1), join("Zoë", -2), "join Hello.team is 1 in the first and -2");
    assertDiffer(
        join("Zoë", 1),
        join("Al\u001b", 1),
        "join Hello.name is \"Zoë\" in the first and \"Al\\x1b\"");
    assertDiffer(join("Zoë", 1), _ -> {}, "command is a join in the first and no join");
    assertDiffer(_ -> {}, PendingInput::leave, "command is no leave in the first and a leave");
  }

  @Test
  void ordersAreShownByTypeFieldAndItem() throws IOException {
    Consumer<PendingInput> first = join("Zoë", 1).andThen(march(1, 2));
    assertDiffer(first.andThen(march()), first, "order 1 is March in the first and absent");
    assertDiffer(march(), input -> input.addOrder(HALT), "order 0 is March in the first and Halt");
    assertDiffer(
        first.andThen(march(3, 4)),
        first.andThen(march(3)),
        "order 1 March.path[1] is {x=4 runs=false} in the first and absent");
  }
}
