package dev.gatun.rollback;

import static dev.gatun.rollback.Tally.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Order;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.rollback.inprocess.InProcessNetwork;
import dev.gatun.rollback.inprocess.LinkModel;
import dev.gatun.rollback.wire.InputSpans;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReconciliationTest {
  private static final long FRAME_NANOS = 16_666_667;

  private final App clientApp = start(3);
  private final App serverApp = start(3);
  private Loopback link;
  @AutoClose private PredictingClient client;
  @AutoClose private CorrectingServer server;

  private void connect(int roundTripMillis) {
    link = new Loopback(Duration.ofMillis(roundTripMillis));
    client = new PredictingClient(clientApp, link.client(), 1);
    server = new CorrectingServer(serverApp, link.server(), 1);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 100, 1000})
  void theClientEndsWithTheServersStateAndNetworkIds(int roundTripMillis) {
    connect(roundTripMillis);
    SplittableRandom random = new SplittableRandom(roundTripMillis);
    try (App baseline = start(3)) {
      while (client.confirmedTick() < 200) {
        if (client.tick() < 200) {
          client.input(1).set(STICK, random.nextInt(120));
          if (client.step()) {
            press(client.input(1), random);
          }
        }
        link.advanceNanos(FRAME_NANOS);
        while (server.step()) {
          press(server.input(2 * random.nextInt(2)), random);
          IntStream.range(0, 3)
              .forEach(
                  player -> baseline.record(player, serverApp.command(player, baseline.tick())));
          assertThat(baseline.command(1, baseline.tick()).get(STICK))
              .isLessThanOrEqualTo(MAX_STICK);
          baseline.step();
        }
        client.poll();
        assertThat(client.tick() - client.confirmedTick()).isLessThan(16);
      }
      assertThat(List.of(client.hash(), server.hash())).containsOnly(baseline.hash());
      assertThat(client.view().get(FOLD)).isEqualTo(baseline.view().get(FOLD));
      assertThat(networkIds(client.view()))
          .hasSizeGreaterThan(100)
          .isEqualTo(networkIds(server.view()))
          .doesNotHaveDuplicates();
      assertThat(clientApp.statistics().rollbacks()).isGreaterThan(10);
      assertThat(serverApp.statistics().rollbacks()).isZero();
    }
  }

  @Test
  void withNoDisagreementThereIsNoRollbackAndAHeldChangeCostsOne() {
    connect(100);
    SplittableRandom random = new SplittableRandom(1);
    for (int frame = 0; frame < 200; frame++) {
      press(client.input(1), random);
      if (frame == 100) {
        assertThat(clientApp.statistics().rollbacks()).isZero();
        server.input(0).set(STICK, 7);
      }
      client.advanceNanos(FRAME_NANOS);
      link.advanceNanos(FRAME_NANOS);
      server.advanceNanos(FRAME_NANOS);
    }
    assertThat(client.tick()).isEqualTo(200);
    assertThat(client.confirmedTick()).isBetween(192L, 195L);
    assertThat(clientApp.statistics().rollbacks()).isEqualTo(1);
  }

  @Test
  void aMalformedMessageIsNamedAndLeavesTheServerAbleToGoOn() {
    connect(0);
    byte[] tooManyOrders = new byte[13 + 2 + 4 * 8];
    tooManyOrders[13] = 4;
    for (ByteBuffer message :
        List.of(
            ByteBuffer.allocate(3),
            message(1, 0, new byte[13 + 3]),
            message(1, 0, tooManyOrders),
            message(1, 9, new byte[13 + 2]),
            message(0, 0, new byte[13 + 2]))) {
      link.client().sendMessage(Transport.HOST, message);
      assertThatThrownBy(server::step).hasMessageContaining("message for tick 0 was dropped");
    }
    client.step();
    assertThat(server.step()).isTrue();
  }

  @Test
  void aFullLinkHoldsMessagesBackWithoutLosingAny() {
    connect(0);
    assertThat(server.isReady()).isFalse();
    ByteBuffer filler = ByteBuffer.allocate(Transport.MAX_MESSAGE_BYTES);
    for (int sent = 0; sent < Loopback.CAPACITY_BYTES; sent += filler.capacity()) {
      assertThat(link.client().sendMessage(Transport.HOST, filler.limit(filler.capacity() - 13)))
          .isTrue();
    }
    client.input(1).set(JUMP, 1);
    assertThat(List.of(client.step(), client.step())).containsExactly(true, false);

    for (int read = 0; read < Loopback.CAPACITY_BYTES; read += filler.capacity()) {
      link.server().receive(filler.clear());
    }
    assertThat(List.of(client.step(), server.step(), server.step(), server.step()))
        .containsExactly(true, true, true, false);
    assertThat(server.view().get(JUMPS)).isEqualTo(1);
  }

  @Test
  void aWaitingClientReportsTheStepsThatItDropsAndAServerCatchesUpWithinItsBound() {
    connect(0);
    assertThat(List.of(client.advanceNanos(8 * FRAME_NANOS), client.advanceNanos(8 * FRAME_NANOS)))
        .containsExactly(8, 7);
    assertThat(client.droppedSteps()).isEqualTo(1);
    assertThat(server.advanceNanos(15 * FRAME_NANOS)).isEqualTo(8);
    assertThat(server.droppedSteps()).isEqualTo(7);
  }

  @Test
  void aCorrectorThatThrowsLosesNoInput() {
    connect(0);
    AtomicBoolean fails = new AtomicBoolean(true);
    Game touchy =
        rules -> {
          new Tally().define(rules);
          rules.corrector(
              (_, requested, _) -> {
                requested.set(JUMP, 2 * requested.get(JUMP));
                if (fails.getAndSet(false)) {
                  throw new IllegalStateException("not now");
                }
                return requested;
              });
        };
    Loopback own = new Loopback(Duration.ZERO);
    try (PredictingClient client =
            new PredictingClient(App.builder(touchy).players(3).build(), own.client(), 1);
        CorrectingServer other =
            new CorrectingServer(App.builder(touchy).players(3).build(), own.server(), 1)) {
      other.input(0).set(JUMP, 1);
      client.step();
      assertThatThrownBy(other::step).hasMessage("not now");
      other.step();
      assertThat(other.view().get(JUMPS)).isEqualTo(2);
    }
  }

  @Test
  void endsWithAnotherSeedBothThrowAndConfirmNothing() {
    link = new Loopback(Duration.ZERO);
    client = new PredictingClient(App.builder(new Tally()).seed(1).build(), link.client(), 0);
    server = new CorrectingServer(App.builder(new Tally()).seed(2).build(), link.server(), 0);
    client.step();
    for (int again = 0; again < 2; again++) {
      assertThatThrownBy(server::step).hasMessageContaining("the seed is 2 here and 1 there");
      assertThatThrownBy(client::step).hasMessageContaining("the seed is 1 here and 2 there");
    }
    assertThat(List.of(client.confirmedTick(), server.tick())).containsOnly(0L);
  }

  @Test
  void endsWithOtherOptionsThrowThoughTheirFirstStatesAreEqual() {
    link = new Loopback(Duration.ZERO);
    App ice = App.builder(new Tally()).options(Map.of("stage", "ice")).build();
    client = new PredictingClient(ice, link.client(), 0);
    server = new CorrectingServer(App.builder(new Tally()).build(), link.server(), 0);
    client.step();
    assertThatThrownBy(server::step)
        .hasMessageContaining("options is {} here and {stage=ice} there");
  }

  @Test
  void aClientThatDivergesThrowsBeforeItConfirmsThatState() {
    connect(0);
    for (int tick = 0; tick < 5; tick++) {
      client.step();
      server.step();
    }
    client.poll();
    serverApp.amend(5, world -> world.set(JUMPS, 99));
    client.step();
    server.step();
    assertThatThrownBy(client::poll)
        .hasMessageContaining("diverged from the server, after state 5");
    assertThat(client.confirmedTick()).isEqualTo(5);
  }

  private static ByteBuffer message(int player, long tick, byte[] command) {
    Packet packet = new Packet().begin(PacketKind.COMMANDS).putLong(0);
    InputSpans.writeOne(packet, player, tick, command, command.length);
    return packet.written();
  }

  private static void press(PendingInput input, SplittableRandom random) {
    input.set(FIRE, random.nextBoolean()).set(LOOK, random.nextFloat());
    if (random.nextInt(10) == 0) {
      Order order = input.addOrder(MOVE);
      order.set(SPEED, random.nextInt(-500, 500));
      random
          .longs(random.nextInt(200), 0, Long.MAX_VALUE)
          .forEach(unit -> order.addItem().set(UNITS, unit));
    }
  }

  private static List<Long> networkIds(WorldView view) {
    List<Long> ids = new ArrayList<>();
    view.forEach(Query.all(SHOT), shot -> ids.add(view.networkId(shot)));
    return ids;
  }

  @Test
  void bothEndsStartOnALinkThatTakesTimeToConnect() {
    LinkModel slow = new LinkModel(100_000_000, 0, 0, 0, 0, Long.MAX_VALUE);
    InProcessNetwork network = new InProcessNetwork(1, slow, 1 << 18, /* connectsAtOnce= */ false);
    client = new PredictingClient(clientApp, network.addGuest(), 1);
    server = new CorrectingServer(serverApp, network.host(), 1);
    client.input(1).set(JUMP, 1);
    for (int frame = 0; frame < 60; frame++) {
      client.advanceNanos(FRAME_NANOS);
      network.advanceNanos(FRAME_NANOS);
      server.advanceNanos(FRAME_NANOS);
    }
    assertThat(client.confirmedTick()).isGreaterThan(40);
    assertThat(server.view().get(JUMPS)).isEqualTo(1);
  }

  @Test
  void aLoopbackLosesNoDatagramWithinItsCapacity() {
    connect(100);
    server.isReady();
    ByteBuffer datagram = ByteBuffer.allocate(Transport.MAX_MESSAGE_BYTES);
    int fit = Loopback.CAPACITY_BYTES / 1024;
    for (int round = 0; round < 2; round++) {
      for (int sent = 0; sent < fit + 10; sent++) {
        link.client().sendDatagram(Transport.HOST, datagram.clear().limit(1024 - 13));
      }
      link.advanceNanos(100_000_000);
      int arrived = 0;
      for (Transport.Arrival arrival = Transport.Arrival.MESSAGE;
          arrival != Transport.Arrival.NOTHING; ) {
        arrival = link.server().receive(datagram.clear());
        arrived += arrival == Transport.Arrival.DATAGRAM ? 1 : 0;
      }
      assertThat(arrived).isEqualTo(fit);
    }
  }
}
