package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandCodec;
import dev.gatun.ecs.input.Order;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Real;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A guest misbehaves. It is refused and counted, and the honest ones finish in agreement. */
class BadPeerTest {
  private final Packet packet = new Packet();
  @AutoClose private Table table = new Table(1, Table.STEADY, Mode.ROLLBACK, 3);

  private void send(Packet message) {
    table.peer(2).transport.sendMessage(Transport.HOST, message.written());
  }

  private Packet run(PacketKind kind, int player, long tick, int stick) {
    Command command = new Command(Fold.KEYS);
    command.set(Fold.STICK, stick);
    return run(kind, player, tick, command);
  }

  private Packet run(PacketKind kind, int player, long tick, Command command) {
    ByteBuffer bytes = ByteBuffer.allocate(100);
    new CommandCodec(command.type()).write(command, bytes);
    packet.begin(kind).put(1).put(0);
    if (kind == PacketKind.HINT) {
      packet.put(1).put(0).put(0); // Its times.
    }
    return packet.put(player + 1L).put(tick).put(20).put(bytes.array(), 0, bytes.position()).put(0);
  }

  private void expectRefused(Refusal reason, long count) {
    long before = table.host().match().tick();
    table.run(60);
    assertThat(table.host().session.refused(reason)).isEqualTo(count);
    assertThat(table.host().match().tick()).isGreaterThan(before + 50);
    table.finish();
  }

  @Test
  void commandsForAnotherPlayerOrTheHostAreRefused() {
    table.start().run(30);
    send(run(PacketKind.COMMANDS, 1, table.host().match().tick(), 777));
    send(run(PacketKind.COMMANDS, Tick.HOST, table.host().match().tick(), 777));
    table
        .peer(2)
        .transport
        .sendDatagram(1, run(PacketKind.HINT, 0, table.host().match().tick(), 777).written());
    expectRefused(Refusal.WRONG_PLAYER, 2);
    assertThat(table.peer(1).session.refused(Refusal.WRONG_PLAYER)).isEqualTo(1);
    assertThat(table.total(Fold.JUMPS)).isEqualTo(table.jumpsEntered());
  }

  @ParameterizedTest
  @EnumSource(Mode.class)
  void aRealThatIsNotFiniteIsMalformedAndTheMatchGoesOn(Mode mode) {
    record Aim(@Real int angle) {}
    CommandType<Aim> type = CommandType.of(Aim.class);
    Game game = rules -> rules.commands(type);
    Command command = new Command(type);
    command.set(type.realField("angle"), Numbers.floats().fromDouble(Double.NaN));
    SimulatedNetwork network = new SimulatedNetwork(1, Conditions.PERFECT);
    Transport link = network.addGuest();
    MatchSettings settings = MatchSettings.of(game.name(), mode, 2);
    try (Session host = Session.builder(game).host(network.host(), network::nanoTime, settings);
        Session guest = Session.builder(game).join(link, network::nanoTime)) {
      for (int frame = 0; frame < 200; frame++) {
        network.advanceNanos(16_666_667);
        if (frame == 100) {
          long tick = Objects.requireNonNull(guest.match()).tick() - 8;
          link.sendMessage(Transport.HOST, run(PacketKind.COMMANDS, 1, tick, command).written());
        }
        for (Session session : List.of(host, guest)) {
          Match match = session.match();
          if (match == null) {
            session.poll();
          } else {
            match.advanceNanos(16_666_667);
          }
        }
      }
      assertThat(host.refused(Refusal.MALFORMED)).isEqualTo(1);
      assertThat(Objects.requireNonNull(guest.match()).tick()).isGreaterThan(150);
    }
  }

  @Test
  void commandsForAFarOffTickAreRefused() {
    table.start().run(30);
    send(run(PacketKind.COMMANDS, 2, 1_000_000, 1));
    expectRefused(Refusal.FAR_TICK, 1);
  }

  @Test
  void aGuestThatTellsAnotherWhatItNeverTellsTheHostOnlyCausesARollback() {
    table.start().run(30);
    table
        .peer(2)
        .transport
        .sendDatagram(1, run(PacketKind.HINT, 2, table.host().match().tick(), -777).written());
    Match misled = table.peer(1).match();
    table.until(() -> misled.command(2, misled.tick() - 1).get(Fold.STICK) == -777);
    long guessed = misled.tick() - 1;
    long rollbacks = misled.figures().rollbacks();
    table.until(() -> misled.confirmedTick() > guessed);
    assertThat(misled.command(2, guessed).get(Fold.STICK)).isNotEqualTo(-777);
    assertThat(misled.figures().rollbacks()).isGreaterThan(rollbacks);
    expectRefused(Refusal.WRONG_PLAYER, 0);
    assertThat(table.host().events(SessionEvent.Desynced.class)).isEmpty();
  }

  @Test
  void malformedAndOversizedMessagesEndInRemoval() {
    table.start().run(30);
    send(packet.begin(PacketKind.CHAT).put(new byte[2000], 0, 2000));
    send(
        packet
            .begin(PacketKind.COMMANDS)
            .put(1)
            .put(0)
            .put(3)
            .put(table.host().match().tick())
            .put(40)
            .put(new byte[9000], 0, 9000)
            .put(0));
    send(packet.begin(PacketKind.SEAT).put(3));
    send(packet.begin(PacketKind.HELLO));
    for (int i = 0; i < 30; i++) {
      table.peer(2).transport.sendMessage(Transport.HOST, ByteBuffer.allocate(i % 3));
    }
    expectRefused(Refusal.MALFORMED, 16);
    assertThat(table.peer(2).events.getLast())
        .isEqualTo(new SessionEvent.Closed("it broke the protocol"));
  }

  @Test
  void aFloodIsCutOffAtItsAllowance() {
    table.start().run(30);
    for (int i = 0; i < 3000; i++) {
      send(packet.begin(PacketKind.CHAT).put("spam"));
    }
    table.run(10);
    assertThat(table.peer(1).events(SessionEvent.Said.class)).hasSize(40);
    assertThat(table.host().events(SessionEvent.Dropped.class).getFirst().reason())
        .contains("too many messages");
    expectRefused(Refusal.FLOOD, 761);
  }

  @Test
  void anotherProtocolIsNamedAndASilentStrangerIsShownOut() {
    table.start();
    Transport newer = table.network.addGuest();
    newer.connect();
    table.network.addGuest().connect();
    table.until(() -> packet.receive(newer) == Transport.Arrival.CONNECTED);
    newer.sendMessage(Transport.HOST, packet.begin(PacketKind.HELLO).put(99).written());
    table.run(620);
    assertThat(table.host().events(SessionEvent.Refused.class))
        .extracting(SessionEvent.Refused::reason)
        .containsExactly(
            "the host speaks protocol 2 and the guest 99: use one version of Gatun",
            "it did not say hello");
    expectRefused(Refusal.MISMATCH, 1);
  }

  @Test
  void aGuestThatAnswersButWithholdsItsCommandsIsDropped() {
    table.start().run(30);
    Table.Peer staller = table.peer(2);
    staller.frozen = true;
    for (int frame = 0; table.host().events(SessionEvent.Dropped.class).isEmpty(); frame++) {
      assertThat(frame).isLessThan(600);
      if (frame % 30 == 0) {
        staller.match().step();
      }
      staller.session.poll();
      table.frame();
    }
    assertThat(table.host().events(SessionEvent.Dropped.class).getFirst().reason())
        .contains("too slowly");
    expectRefused(Refusal.MALFORMED, 0);
  }

  @Test
  void aGuestThatStopsReadingIsDroppedOnceItsQueueIsFull() {
    table.everyone = builder -> builder.timeout(Duration.ofMinutes(5));
    table.start().host().session.pause();
    table.peer(2).frozen = true;
    for (int frame = 0; table.host().events(SessionEvent.Dropped.class).isEmpty(); frame++) {
      assertThat(frame).isLessThan(5000);
      table.host().session.say(new byte[1024]);
      table.peer(1).session.say(new byte[1024]);
      table.frame();
    }
    assertThat(table.host().events(SessionEvent.Dropped.class).getFirst().reason())
        .contains("too far behind");
    table.host().session.resume();
    expectRefused(Refusal.MALFORMED, 0);
  }

  @ParameterizedTest
  @EnumSource
  void aCommandThatMakesASystemThrowIsSkippedAlikeByAll(Mode mode) {
    table = new Table(2, Table.ROUGH, mode, 3).start();
    table.run(60);
    table.peer(2).playing = false;
    table.run(5);
    table.peer(2).match().input(2).set(Fold.STICK, Fold.POISON);
    table.run(20);
    table.peer(2).match().input(2).set(Fold.STICK, 0);
    table.finish();
    assertThat(table.peers)
        .allMatch(peer -> !peer.events(SessionEvent.CommandsSkipped.class).isEmpty());
    assertThat(table.host().events(SessionEvent.Desynced.class)).isEmpty();
    assertThat(table.total(Fold.JUMPS)).isEqualTo(table.jumpsEntered());
  }

  @ParameterizedTest
  @EnumSource
  void skippingTwoPlayersCommandsKeepsJoinsAndLeaves(Mode mode) {
    table = new Table(3, Table.STEADY, mode, 3);
    table.add();
    Table.Peer twoSeats = table.add((builder, _) -> builder.playAs(1, 2));
    twoSeats.playing = false;
    table.until(() -> twoSeats.match() != null);
    twoSeats.match().input(1).set(Fold.STICK, Fold.POISON);
    twoSeats.match().input(2).set(Fold.STICK, Fold.POISON);
    table.run(90);
    assertThat(table.host().events(SessionEvent.CommandsSkipped.class)).isNotEmpty();
    assertThat(table.total(Fold.PRESENT)).isEqualTo(0b111);
    Table.Peer honest = table.host();
    honest.match().input(0).leave();
    table.finish();
    assertThat(table.total(Fold.PRESENT)).isEqualTo(0b110);
    assertThat(honest.events(SessionEvent.Desynced.class)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aPlayerWhoseOrdersAreBeyondTheAllowanceGoesAndTheOthersStay(Mode mode) {
    table = new Table(4, Table.STEADY, mode, 3).start();
    Table.Peer greedy = table.peer(2);
    greedy.playing = false;
    table.run(60);
    long taken = -1;
    for (int frame = 0; table.host().events(SessionEvent.Dropped.class).isEmpty(); frame++) {
      assertThat(frame).isLessThan(300);
      if (greedy.match().inputsTaken() > taken) {
        taken = greedy.match().inputsTaken();
        Order order = greedy.match().input(2).addOrder(Fold.MOVE);
        for (int item = 0; item < 400; item++) {
          order.addItem().set(Fold.UNITS, Fold.scatteredHandle(item));
        }
      }
      table.frame();
    }
    greedy.session.close();
    greedy.frozen = true;
    table.finish();
    SessionEvent.Dropped dropped = table.host().events(SessionEvent.Dropped.class).getFirst();
    assertThat(dropped.reason()).contains("65536 bytes a second");
    assertThat(table.total(Fold.PRESENT)).isEqualTo(0b011);
  }

  @Test
  void aPlayerThatNeverAnswersTheOfferLosesItsSeat() {
    table.everyone =
        builder -> builder.timeout(Duration.ofSeconds(1)).patience(Duration.ofSeconds(2));
    table.add();
    Table.Peer idler = table.add((builder, _) -> builder.playAs(1, 2).askBeforeAgreeing());
    table.run(110);
    assertThat(idler.session.state()).isEqualTo(Session.State.LOBBY);
    table.run(60);
    assertThat(idler.events.getLast())
        .isEqualTo(new SessionEvent.Closed("it did not answer the offer in time"));
    table.add((builder, _) -> builder.playAs(1, 2));
    table.until(() -> table.host().match() != null);
    table.finish();
    assertThat(table.total(Fold.PRESENT)).isEqualTo(0b111);
  }

  @Test
  void aSlowDownloadKeepsItsSeatButAGuestThatThenNeverCatchesUpLosesIt() {
    MatchSettings large = MatchSettings.of("fold", Mode.ROLLBACK, 2).withEntities(30_000);
    table = new Table(5, Table.STEADY.withBandwidth(200_000), large);
    table.everyone =
        builder -> builder.timeout(Duration.ofSeconds(1)).patience(Duration.ofSeconds(2));
    table.add((builder, _) -> builder.startWith(1));
    table.run(120);
    Table.Peer idler = table.add();
    idler.frozen = true;
    for (int frame = 0; table.host().events(SessionEvent.Dropped.class).isEmpty(); frame++) {
      assertThat(frame).isLessThan(900);
      idler.session.poll();
      table.frame();
    }
    assertThat(table.host().events(SessionEvent.Dropped.class).getFirst().reason())
        .isEqualTo("it was not catching up");
    assertThat(idler.events(SessionEvent.Started.class)).hasSize(1);
  }

  @Test
  void aDatagramBeforeTheHelloIsCountedAndCostsNoConnection() {
    table.start();
    Transport stranger = table.network.addGuest();
    stranger.connect();
    table.until(() -> packet.receive(stranger) == Transport.Arrival.CONNECTED);
    packet.begin(PacketKind.PULSE).put(1).put(1).put(0).put(0);
    stranger.sendDatagram(Transport.HOST, packet.written());
    expectRefused(Refusal.MALFORMED, 1);
    assertThat(table.host().events(SessionEvent.Refused.class)).isEmpty();
  }
}
