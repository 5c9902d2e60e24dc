package dev.gatun.rollback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.Order;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.MaxLength;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.ecs.schema.TextField;
import dev.gatun.rollback.wire.InputSpans;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Joins, leaves and the host's orders. */
class PlayersTest {
  record Hello(byte team, @MaxLength(16) String name) {}

  record Say(String words) {}

  record Keys() {}

  record Journal(String lines) {}

  private static final OrderType<Hello> HELLO = OrderType.of(Hello.class);
  private static final IntField TEAM = HELLO.intField("team");
  private static final TextField NAME = HELLO.textField("name");
  private static final OrderType<Say> SAY = OrderType.of(Say.class);
  private static final TextField WORDS = SAY.textField("words");
  private static final CommandType<Keys> KEYS = CommandType.of(Keys.class, HELLO, 2, 20, SAY);
  private static final Component<Journal> JOURNAL = Component.singleton(Journal.class);
  private static final TextField LINES = JOURNAL.textField("lines");

  private static App start() {
    SystemSpec journal =
        SystemSpec.named("journal").writes(JOURNAL).exclusive(PlayersTest::keepJournal);
    return App.builder(rules -> rules.commands(KEYS).systems(journal)).players(2).build();
  }

  private static void keepJournal(LiveWorld world, Tick tick) {
    String lines = world.read(LINES).toString();
    for (int player = Tick.HOST; player < tick.players(); player++) {
      CommandView command = tick.command(player);
      String who = tick.number() + ":" + player;
      lines += command.leaves() ? who + " leaves\n" : "";
      if (command.joins()) {
        lines +=
            who
                + " joins "
                + command.joinPayload().get(TEAM)
                + " as "
                + command.joinPayload().read(NAME)
                + "\n";
      }
      for (int i = 0; i < command.orderCount(); i++) {
        lines += who + " says " + command.order(i).read(WORDS) + "\n";
      }
    }
    world.write(LINES).set(lines);
  }

  private static List<String> journal(Simulation simulation) {
    return simulation.view().read(LINES).toString().lines().toList();
  }

  @Test
  void eachIsSeenOnceOnItsTickAndAgainAfterARestore() {
    try (App app = start()) {
      Order hello = app.input(1).join();
      hello.set(TEAM, 3);
      hello.write(NAME).set("Åse 🐙");
      app.step();
      app.step();
      app.input(Tick.HOST).addOrder(SAY).write(WORDS).set("night");
      app.input(Tick.HOST).addOrder(SAY).write(WORDS).set("falls");
      app.input(0).join();
      app.input(0).leave();
      app.input(1).leave();
      app.input(1).join().write(NAME).set("Bo");
      app.step();
      app.restore(0);
      IntStream.range(0, 5).forEach(_ -> app.step());

      assertThat(journal(app))
          .containsExactly(
              "0:1 joins 3 as Åse 🐙",
              "2:-1 says night",
              "2:-1 says falls",
              "2:0 leaves",
              "2:1 leaves",
              "2:1 joins 0 as Bo");
    }
  }

  @Test
  void aCorrectionThatDiffersOnlyInTextOrALeaveRerunsItsTick() {
    try (App app = start()) {
      app.input(0).join().write(NAME).set("Al");
      app.step();
      app.step();
      Command join = new Command(KEYS);
      join.join().write(NAME).set("Al");
      Command leave = new Command(KEYS);
      leave.leave();
      Command order = new Command(KEYS);
      order.addOrder(SAY).write(WORDS).set("hi");

      assertThat(app.correct(0, 0, join)).isFalse();
      join.join().write(NAME).set("Am");
      assertThat(
              List.of(
                  app.correct(0, 0, join),
                  app.correct(0, 1, leave),
                  app.correct(Tick.HOST, 1, order),
                  app.reconcile()))
          .containsOnly(true);
      assertThat(journal(app)).containsExactly("0:0 joins 0 as Am", "1:-1 says hi", "1:0 leaves");
    }
  }

  @Test
  void textThatDoesNotFitItsCommandIsRefusedWhenItIsEntered() {
    try (App app = start()) {
      assertThatThrownBy(() -> app.input(0).join().write(NAME).set("n".repeat(17)))
          .hasMessageContaining("at most 16 bytes");
      Order earlier = app.input(0).addOrder(SAY);
      earlier.write(WORDS).set("w".repeat(15));
      Order later = app.input(0).addOrder(SAY);
      assertThatThrownBy(() -> later.write(WORDS).set("w".repeat(6)))
          .hasMessageContaining("20 items in all");
      assertThatThrownBy(() -> earlier.write(WORDS).set("")).hasMessageContaining("latest order");
      assertThatThrownBy(later::addItem).hasMessageContaining("is a String");
      app.step();

      assertThat(journal(app))
          .containsExactly("0:0 joins 0 as ", "0:0 says " + "w".repeat(15), "0:0 says ");
      assertThatThrownBy(() -> app.command(1, 0).joinPayload())
          .hasMessageContaining("Test joins() first");
    }
  }

  @Test
  void theyCrossTheLoopbackBothWaysAndAreNeverGuessed() {
    Loopback link = new Loopback(Duration.ofMillis(100));
    try (PredictingClient client = new PredictingClient(start(), link.client(), 0);
        CorrectingServer server = new CorrectingServer(start(), link.server(), 0)) {
      client.input(0).join().write(NAME).set("紫".repeat(5));
      server.input(1).join().set(TEAM, -7);
      server.input(Tick.HOST).addOrder(SAY).write(WORDS).set("🐙".repeat(5));
      for (int frame = 0; frame < 40; frame++) {
        if (frame == 9) {
          client.input(0).leave();
        }
        client.step();
        link.advanceNanos(16_666_667);
        server.step();
      }

      assertThat(journal(client))
          .isEqualTo(journal(server))
          .containsExactly(
              "0:-1 says 🐙🐙🐙🐙🐙", "0:0 joins 0 as 紫紫紫紫紫", "0:1 joins -7 as ", "9:0 leaves");
      assertThat(client.history().hash(client.confirmedTick()))
          .isEqualTo(server.history().hash(client.confirmedTick()));
    }
  }

  @Test
  void aJoinWithBadTextOnTheWireIsDroppedAndTheServerGoesOn() {
    Loopback link = new Loopback(Duration.ZERO);
    try (CorrectingServer server = new CorrectingServer(start(), link.server(), 0);
        App peer = start()) {
      // A channel says hello as it is made.
      assertThat(new CommandChannel(new MessagePipe(link.client(), true), peer, 0).flush())
          .isTrue();
      Map.of(
              "malformed",
              join(2, (byte) 'a', (byte) 0xFF),
              "end too soon",
              join(3, (byte) 'a'),
              "at most 16 bytes",
              join(17, new byte[17]),
              "They end too soon",
              join(-1))
          .forEach(
              (reason, message) -> {
                link.client().sendMessage(Transport.HOST, message);
                assertThatThrownBy(server::step).hasMessageContainingAll("was dropped", reason);
              });
      link.client().sendMessage(Transport.HOST, join(2, (byte) 0xC3, (byte) 0xA9));
      server.step();

      assertThat(journal(server)).containsExactly("0:0 joins 1 as é");
    }
  }

  private static ByteBuffer join(int length, byte... name) {
    ByteBuffer command =
        ByteBuffer.allocate(64)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putShort((short) (1 << 14))
            .put((byte) 1)
            .putInt(length)
            .put(name);
    Packet packet = new Packet(128);
    packet.begin(PacketKind.COMMANDS).putLong(0);
    InputSpans.writeOne(packet, 0, 0, command.array(), command.position());
    return packet.written();
  }
}
