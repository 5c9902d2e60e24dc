package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandCodec;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.Transport;
import dev.gatun.rollback.wire.InputSpans;
import dev.gatun.rollback.wire.Packet;
import dev.gatun.rollback.wire.PacketKind;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SeatsTest {
  /** What the game is told of a seat from now on, as a peer confirms it. */
  private static List<String> story(Match match, int player) {
    List<String> story = new ArrayList<>();
    match.addListener(
        new TickListener() {
          @Override
          public void confirmed(long tick) {
            CommandView command = match.command(player, tick);
            if (command.leaves()) {
              story.add("leaves");
            }
            if (command.joins()) {
              story.add(command.returns() ? "returns" : "joins");
            }
          }
        });
    return story;
  }

  private static void drop(Table table, int peer) {
    int before = table.host().events(SessionEvent.Dropped.class).size();
    table.peer(peer).frozen = true;
    table.until(() -> table.host().events(SessionEvent.Dropped.class).size() > before);
  }

  private static void awaitPlay(Table table, Table.Peer peer) {
    table.until(() -> peer.session.state() == Session.State.PLAYING);
    table.run(60);
  }

  @ParameterizedTest
  @EnumSource
  void aSeatPassesInPlayFromAGuestToASpectatorToTheHostAndBack(Mode mode) {
    try (Table table = new Table(1, Table.ROUGH, mode, 2).start()) {
      Table.Peer watcher = table.addSpectator();
      awaitPlay(table, watcher);
      Match same = watcher.match();
      List<String> story = story(same, 1);
      watcher.session.takeSeat();
      table.run(60);
      assertThat(watcher.events.getLast())
          .isEqualTo(new SessionEvent.SeatRefused("all 2 seats are taken"));
      Table.Peer holder = table.peer(1);
      for (Table.Peer next : List.of(watcher, table.host(), table.host(), watcher, watcher)) {
        holder.playing = false;
        table.run(90);
        assertThat(holder.session.giveUpSeat(1)).isTrue();
        table.run(90);
        assertThat(table.total(Fold.PRESENT)).isEqualTo(0b01);
        assertThat(holder.match().localPlayers()).doesNotContain(1);
        next.session.takeSeat();
        next.playing = true;
        table.run(120);
        assertThat(table.total(Fold.PRESENT)).isEqualTo(0b11);
        holder = next;
      }
      table.finish();
      assertThat(String.join(" ", story))
          .isEqualTo("leaves joins leaves joins leaves returns leaves joins leaves returns");
      assertThat(table.total(Fold.JUMPS)).isEqualTo(table.jumpsEntered());
      assertThat(watcher.match()).isSameAs(same);
      assertThat(table.peer(1).events(SessionEvent.SeatsChanged.class).getLast())
          .isEqualTo(new SessionEvent.SeatsChanged(new Member(2, "", List.of(1)), List.of()));
      assertThat(watcher.match().figures().rollbacks() > 0).isEqualTo(mode != Mode.LOCKSTEP);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aBotThatPlaysOnEveryTurnNeverPilesUpOrdersWhileAnotherPlayerSitsDown(Mode mode) {
    // The new player's first tick is after the other's next, or before it.
    for (int delayMillis : new int[] {0, 900}) {
      try (Table table = new Table(1, Table.STEADY, mode, 3)) {
        table.everyone = builder -> builder.startWith(2);
        table.add();
        Table.Peer guest =
            table.add((builder, _) -> builder.inputDelay(Duration.ofMillis(delayMillis)));
        awaitPlay(table, guest);
        table.peers.forEach(peer -> peer.playing = false);
        table.run(30);
        long[] turns = {-1, -1};
        for (int frame = 0; frame < 400; frame++) {
          switch (frame) {
            case 10 -> guest.session.takeSeat(2);
            case 200 -> guest.session.giveUpSeat(2);
            case 230 -> table.host().session.takeSeat(2);
            default -> {}
          }
          for (int peer = 0; peer < 2; peer++) {
            Match match = table.peer(peer).match();
            if (match.inputsTaken() != turns[peer]) {
              turns[peer] = match.inputsTaken();
              for (int player : match.localPlayers()) {
                // Throws if the last turn's are still there.
                IntStream.range(0, 4).forEach(_ -> match.input(player).addOrder(Fold.MOVE));
              }
            }
          }
          table.frame();
        }
        table.finish();
        assertThat(table.host().match().localPlayers()).containsExactly(0, 2);
      }
    }
  }

  @Test
  void aMatchStartsOnceASpectatorInTheLobbyTakesTheLastSeat() {
    try (Table table = new Table(2, Table.STEADY, Mode.ROLLBACK, 2)) {
      table.everyone =
          builder -> builder.timeout(Duration.ofSeconds(1)).patience(Duration.ofSeconds(1));
      table.add();
      Table.Peer guest = table.add((builder, _) -> builder.localPlayers(0).askBeforeAgreeing());
      assertThat(guest.session.takeSeat()).as("before it is connected").isFalse();
      table.run(120);
      table.host().session.giveUpSeat(0);
      table.host().session.takeSeat(1);
      guest.session.takeSeat();
      table.run(30);
      assertThat(table.host().session.state()).isEqualTo(Session.State.LOBBY);
      guest.session.agree();
      table.start().finish();
      assertThat(guest.match().localPlayers()).containsExactly(0);
      assertThat(List.of(table.total(Fold.JOINS), table.total(Fold.LEAVES))).containsExactly(2, 0);
    }
  }

  @Test
  void aSeatIsNotGivenUpForAnotherOrPastTheLimitOfSpectators() {
    try (Table table = new Table(3, Table.STEADY, Mode.SERVER, 2)) {
      table.add((builder, _) -> builder.maxSpectators(0));
      table.start();
      table.peer(1).session.giveUpSeat(0);
      table.peer(1).session.giveUpSeat(1);
      table.peer(1).session.takeSeat(9);
      table.finish();
      assertThat(table.peer(1).events(SessionEvent.SeatRefused.class))
          .extracting(SessionEvent.SeatRefused::reason)
          .containsExactly(
              "player 0 is not at that machine",
              "the host takes 0 spectators, and no more",
              "there is no player 9 among 2");
      assertThat(table.total(Fold.LEAVES)).isZero();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aRematchForFewerRenumbersTheSeatsAndADroppedGuestFindsItsNewOne(Mode mode) {
    try (Table table = new Table(4, Table.STEADY, mode, 5)) {
      table.add((builder, _) -> builder.playAs(1).startWith(4).keepSeats(Duration.ofMinutes(1)));
      Table.Peer leaver = table.add((builder, _) -> builder.playAs(0));
      Table.Peer stayer = table.add((builder, _) -> builder.playAs(4));
      Table.Peer dropper = table.add((builder, _) -> builder.playAs(3));
      awaitPlay(table, dropper);
      Match first = stayer.match();
      leaver.session.close();
      leaver.frozen = true;
      table.run(30);
      drop(table, 3);
      table.finish();
      assertThatThrownBy(() -> table.host().session.offer(MatchSettings.of("fold", mode, 1)))
          .hasMessageContaining("2 players here");
      table.host().session.offer(MatchSettings.of("fold", mode, 3));
      table.run(60);
      assertThat(table.host().session.keptSeats()).extracting(KeptSeat::player).containsExactly(1);
      assertThat(first.localPlayers()).containsExactly(4);
      dropper.frozen = false;
      table.until(() -> stayer.match() != first);
      awaitPlay(table, dropper);
      table.finish();
      assertThat(Stream.of(table.host(), dropper, stayer).map(peer -> peer.match().localPlayers()))
          .containsExactly(List.of(0), List.of(1), List.of(2));
      assertThat(table.total(Fold.PRESENT)).isEqualTo(0b111);
    }
  }

  @Test
  void aKeptSeatMakesWayWhenARematchHasNoRoomForIt() {
    try (Table table = new Table(5, Table.STEADY, Mode.ROLLBACK, 3)) {
      table.add((builder, _) -> builder.keepSeats(Duration.ofMinutes(1)));
      drop(table.start(), 1);
      table.finish();
      table.host().session.offer(MatchSettings.of("fold", Mode.ROLLBACK, 2));
      assertThat(table.host().session.keptSeats()).isEmpty();
      table.run(60);
      table.finish();
      assertThat(table.peer(2).match().localPlayers()).containsExactly(1);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aDroppedSeatIsKeptForItsKeyUntilItIsFreedOrItsTimeIsUp(Mode mode) {
    try (Table table = new Table(6, Table.STEADY, mode, 2)) {
      table.add((builder, _) -> builder.keepSeats(Duration.ofSeconds(10)));
      Table.Peer ada = table.add((builder, _) -> builder.name("ada"));
      awaitPlay(table, ada);
      Session host = table.host().session;
      List<String> story = story(host.match(), 1);
      drop(table, 1);
      assertThat(host.keptSeats()).containsExactly(new KeptSeat(1, "ada", Duration.ofSeconds(10)));

      Table.Peer namesake =
          table.add((builder, _) -> builder.name("ada").patience(Duration.ofSeconds(2)));
      table.until(() -> namesake.session.state() == Session.State.CLOSED);
      assertThat(namesake.session.closeCode()).contains(CloseCode.FULL);
      String fromFile = ada.session.seatKey() + "\n";
      awaitPlay(table, table.add((builder, _) -> builder.seatKey(fromFile)));
      assertThat(table.host().events(SessionEvent.Returned.class)).hasSize(1);

      // A restart need not wait for the host to miss the old process.
      awaitPlay(table, table.add((builder, _) -> builder.seatKey(ada.session.seatKey())));
      assertThat(table.peer(3).session.closeCode()).contains(CloseCode.REPLACED);

      drop(table, 4);
      assertThat(List.of(host.freeSeat(0), host.freeSeat(1))).containsExactly(false, true);
      long freed = table.frames;
      awaitPlay(table, table.add((_, _) -> {}));
      assertThat(table.frames - freed).isLessThan(300);

      drop(table, 5);
      long dropped = table.frames;
      awaitPlay(table, table.add((_, _) -> {}));
      assertThat(table.frames - dropped).isBetween(600L, 900L);
      table.finish();
      assertThat(String.join(" ", story))
          .isEqualTo("leaves returns leaves returns leaves joins leaves joins");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aNewcomerThatClaimsToReturnIsOverruled(Mode mode) {
    try (Table table = new Table(7, Conditions.PERFECT, mode, 2)) {
      table.add((builder, _) -> builder.startWith(1));
      table.run(5);
      List<String> story = story(table.host().match(), 1);
      Table.Peer liar = table.add();
      table.until(() -> liar.session.state() == Session.State.CATCHING_UP);
      table.until(() -> liar.session.state() == Session.State.PLAYING || pollOnly(liar));
      liar.frozen = true;
      Command join = new Command(Fold.KEYS);
      join.join();
      join.setReturns(true);
      ByteBuffer bytes = ByteBuffer.allocate(100);
      new CommandCodec(Fold.KEYS).write(join, bytes);
      Packet packet = new Packet().begin(PacketKind.COMMANDS).put(1).put(0);
      for (int tick = 0; tick < 60; tick++) {
        InputSpans.writeOne(packet, 1, tick, bytes.array(), bytes.position());
      }
      liar.transport.sendMessage(Transport.HOST, packet.written());
      table.run(40);
      assertThat(story).startsWith("joins", "returns");
    }
  }

  /** Keeps a guest from giving commands of its own. */
  private static boolean pollOnly(Table.Peer peer) {
    peer.frozen = true;
    peer.session.poll();
    return false;
  }

  @Test
  void everyGuestHasItsOwnKeyAndAShortOneIsRefused() {
    try (Table table = new Table(8, Table.STEADY, Mode.SERVER, 2)) {
      SessionBuilder builder = Session.builder(new Fold());
      try (Session one = builder.join(table.network.addGuest(), table.network::nanoTime);
          Session two = builder.join(table.network.addGuest(), table.network::nanoTime)) {
        assertThat(one.seatKey()).isNotEqualTo(two.seatKey());
      }
      assertThatThrownBy(() -> builder.seatKey("ada")).hasMessageContaining("could be guessed");
    }
  }

  @Test
  void namesArePlainTextAtEveryPeer() {
    try (Table table = new Table(9, Table.STEADY, Mode.SERVER, 2)) {
      table.add(
          (builder, _) -> builder.name("a\u202Eb\u2028c\u2029d\u200Fe\u2066f\u061Cg\u0085h\uD800"));
      String kept = "Zoë می\u200Cرود 👩\u200D🚀";
      table.add((builder, _) -> builder.name(kept));
      table.start();
      Transport raw = table.network.addGuest();
      Packet packet = new Packet();
      raw.connect();
      table.until(() -> packet.receive(raw) == Transport.Arrival.CONNECTED);
      packet.begin(PacketKind.HELLO).put(Packet.PROTOCOL_VERSION).put(0).put("").put("key");
      raw.sendMessage(Transport.HOST, packet.put("x\u202E\u2028\ny").put(false).put(0).written());
      table.run(30);
      for (Table.Peer peer : table.peers) {
        assertThat(peer.session.members())
            .extracting(Member::name)
            .containsExactlyInAnyOrder("a?b?c?d?e?f?g?h?", kept, "x???y");
      }
    }
  }

  /** {@code -Dseed=N} runs one, and {@code -Dmatches=N} more. */
  @Test
  void randomSeatChangesOnBadLinksEndWithEveryoneAgreedOnWhoPlays() {
    long first = Long.getLong("seed", 0);
    long count = Long.getLong("matches", Long.getLong("seed") == null ? 30 : 1);
    for (long seed = first; seed < first + count; seed++) {
      try {
        play(seed);
      } catch (RuntimeException | AssertionError failure) {
        throw new AssertionError(
            "Run this match again with -Dseed=" + seed + ": " + failure, failure);
      }
    }
  }

  private static void play(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Conditions conditions =
        Conditions.PERFECT
            .withLatency(
                Duration.ofMillis(random.nextInt(250)), Duration.ofMillis(random.nextInt(60)))
            .withLoss(random.nextDouble(0.25))
            .withDisorder(random.nextDouble(0.2), random.nextDouble(0.2));
    Mode mode = List.of(Mode.values()).get((int) (seed % 3));
    int seats = 4;
    // With much less, a lockstep guest would be dropped for slowing the match.
    int leastDelayMillis = mode == Mode.LOCKSTEP ? 150 : 0;
    try (Table table = new Table(seed, conditions, mode, seats)) {
      table.everyone =
          builder ->
              builder
                  .timeout(Duration.ofMillis(1500))
                  .startWith(random.nextInt(3))
                  .inputDelay(Duration.ofMillis(leastDelayMillis + random.nextInt(400)));
      table.add();
      table.add();
      table.addSpectator();
      table.addSpectator();
      table.until(() -> table.host().session.members().size() == table.peers.size());
      for (int step = 0; step < 30; step++) {
        if (step == 15 && seed % 2 == 1) {
          rematchForFewer(table, random);
        }
        // Often several requests cross each other, and the commands that are on their way.
        table.run(random.nextInt(3) * random.nextInt(12));
        changeSomething(table, random);
      }
      table.host().session.start();
      table.host().session.resume();
      table.run(120);
      table.until(
          () ->
              table.peers.stream().allMatch(peer -> peer.session.state() == Session.State.PLAYING));
      table.run(240);
      table.finish();
      int taken = 0;
      for (Table.Peer peer : table.peers) {
        assertThat(peer.session.members()).hasSameElementsAs(table.host().session.members());
        assertThat(peer.match().localPlayers()).isEqualTo(peer.session.self().players());
        for (int player : peer.match().localPlayers()) {
          assertThat(taken & 1 << player).as("player %d twice", player).isZero();
          taken |= 1 << player;
        }
        assertThat(
                Stream.of(Refusal.MALFORMED, Refusal.WRONG_PLAYER, Refusal.FAR_TICK, Refusal.FLOOD)
                    .map(peer.session::refused))
            .containsOnly(0L);
        assertThat(peer.events(SessionEvent.Desynced.class)).isEmpty();
      }
      assertThat(table.total(Fold.PRESENT)).isEqualTo(taken);
    }
  }

  /** Seats go on changing while the match ends, and after its end. */
  private static void rematchForFewer(Table table, SplittableRandom random) {
    Session host = table.host().session;
    host.start();
    host.resume();
    host.endAt(0);
    changeSomething(table, random);
    table.until(
        () -> {
          host.resume();
          return host.state() == Session.State.ENDED;
        });
    for (int changes = 0; changes < 3; changes++) {
      changeSomething(table, random);
      table.run(random.nextInt(20));
    }
    int seated = host.members().stream().mapToInt(member -> member.players().size()).sum();
    // A guest whose kept seat is given away would leave for good.
    int wanted = Math.max(1, seated + host.keptSeats().size());
    host.offer(MatchSettings.of("fold", table.settings.mode(), wanted));
  }

  private static void changeSomething(Table table, SplittableRandom random) {
    int number = random.nextInt(table.peers.size());
    Session session = table.peer(number).session;
    int player = random.nextInt(table.settings.players());
    switch (random.nextInt(24)) {
      case 0 -> {
        table.network.setOutage(number, true);
        table.run(random.nextInt(150));
        table.network.setOutage(number, false);
      }
      case 1 -> table.host().session.pause();
      case 2, 3, 4 -> table.host().session.resume();
      case 5, 6, 7, 8 -> session.takeSeat();
      case 9, 10, 11 -> session.takeSeat(player);
      case 12, 13, 14, 15 -> {
        session.giveUpSeat(player);
        session.takeSeat(player);
      }
      default -> session.giveUpSeat(player);
    }
    // The host's own change holds at once, and its player must hear of it before the next frame.
    table.host().session.poll();
  }
}
