package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.AssetType;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.schema.Component;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SessionTest {
  record Extra(int spare) {}

  private static String refusalOf(BiConsumer<SessionBuilder, Fold> guest, Refusal counted) {
    try (Table table = new Table(1, Table.STEADY, Mode.ROLLBACK, 2)) {
      table.add((builder, _) -> builder.token("sesame"));
      Table.Peer peer = table.add(guest);
      table.until(() -> peer.session.state() == Session.State.CLOSED);
      assertThat(table.host().session.refused(counted)).isEqualTo(1);
      assertThat(table.host().session.members()).hasSize(1);
      assertThat(table.host().session.state()).isEqualTo(Session.State.LOBBY);
      assertThat(peer.session.closeCode())
          .contains(
              counted == Refusal.MISMATCH
                  ? CloseCode.OTHER_GAME
                  : CloseCode.valueOf(counted.name()));
      return peer.events(SessionEvent.Closed.class).getFirst().reason();
    }
  }

  private static String mismatchOf(Consumer<Fold> change) {
    return refusalOf(
        (builder, game) -> {
          builder.token("sesame");
          change.accept(game);
        },
        Refusal.MISMATCH);
  }

  @Test
  void aLocalSessionHasALobbyAndRematchesAndNoInputDelay() {
    Fold game = new Fold();
    MatchSettings settings = MatchSettings.of(game.name(), Mode.ROLLBACK, 2);
    try (Session session = Session.builder(game).hostLocally(() -> 0, settings)) {
      assertThat(session.advanceNanos(17_000_000)).isZero();
      assertThat(session.state()).isEqualTo(Session.State.LOBBY);
      session.takeSeat();
      for (int round = 0; round < 2; round++) {
        session.advanceNanos(0);
        session.match().input(1).set(Fold.JUMP, 3);
        assertThat(session.advanceNanos(17_000_000)).isOne();
        assertThat(session.match().view().get(Fold.JUMPS)).isEqualTo(3);
        session.endAt(0);
        session.advanceNanos(0);
        assertThat(session.state()).isEqualTo(Session.State.ENDED);
        session.offer(settings);
      }
    }
  }

  @Test
  void spectatorsPastTheLimitAreRefusedButPlayersAreNot() {
    try (Table table = new Table(1, Table.STEADY, Mode.SERVER, 1)) {
      table.add((builder, _) -> builder.localPlayers(0).maxSpectators(1));
      Table.Peer first = table.addSpectator();
      table.until(() -> first.session.self() != null);
      Table.Peer second = table.addSpectator();
      Table.Peer player = table.add((builder, _) -> builder.playAs(0));
      table.until(() -> player.session.state() == Session.State.PLAYING);
      assertThat(second.events(SessionEvent.Closed.class))
          .containsExactly(new SessionEvent.Closed("the host takes 1 spectators, and no more"));
      assertThat(table.host().session.refused(Refusal.FULL)).isOne();
      table.finish();
    }
  }

  @Test
  void theHandshakeNamesWhatDiffers() {
    assertThat(mismatchOf(game -> game.version = 2))
        .contains("From host to guest, the game's version was 1, and is 2");
    assertThat(mismatchOf(game -> game.more = rules -> rules.components(Component.of(Extra.class))))
        .contains("Extra");
    assertThat(
            mismatchOf(
                game ->
                    game.more =
                        rules -> rules.asset(AssetType.of(Extra.class), "map", new Extra(1))))
        .contains("asset", "map");
    assertThat(mismatchOf(game -> game.firstPower = 6)).contains("starting state");
  }

  @Test
  void aWrongTokenOrATakenSeatIsRefused() {
    assertThat(refusalOf((builder, _) -> builder.token("sesamo"), Refusal.WRONG_TOKEN))
        .contains("token is wrong");
    assertThat(refusalOf((_, _) -> {}, Refusal.WRONG_TOKEN))
        .contains("token is wrong", "Dial the invite");
    assertThat(refusalOf((builder, _) -> builder.token("sesame").playAs(0), Refusal.FULL))
        .isEqualTo("player 0 is taken");
    assertThat(refusalOf((builder, _) -> builder.token("sesame").localPlayers(2), Refusal.FULL))
        .isEqualTo("all 2 seats are taken");
    assertThat(refusalOf((builder, _) -> builder.token("sesame").playAs(5), Refusal.FULL))
        .contains("no player 5");
  }

  @ParameterizedTest
  @EnumSource
  void severalPlayersShareAMachine(Mode mode) {
    try (Table table = new Table(2, Table.ROUGH, mode, 5)) {
      table.add((builder, _) -> builder.playAs(4, 1));
      Table.Peer guest = table.add((builder, _) -> builder.localPlayers(3));
      table.run(300);
      table.finish();
      assertThat(guest.match().localPlayers()).containsExactly(0, 2, 3);
      assertThat(table.total(Fold.PRESENT)).isEqualTo(0b11111);
      assertThat(table.total(Fold.JUMPS)).isEqualTo(table.jumpsEntered());
      assertThatThrownBy(() -> guest.match().input(1)).hasMessageContaining("not at this machine");
      assertThatThrownBy(() -> guest.match().input(Tick.HOST))
          .hasMessageContaining("The host is not");
      assertThatThrownBy(guest.session::start).hasMessageContaining("Only the host");
    }
  }

  @Test
  void aMatchStartsOnlyWithTheSettingsThatAllAgreedTo() {
    try (Table table = new Table(3, Table.STEADY, Mode.LOCKSTEP, 2)) {
      table.add();
      Table.Peer guest = table.add((builder, _) -> builder.askBeforeAgreeing());
      table.run(60);
      MatchSettings other = table.settings.withSeed(-9).withEntities(3).withOption("map", "Île");
      guest.session.agree();
      table.host().session.offer(other);
      table.run(60);
      assertThat(table.host().session.state()).isEqualTo(Session.State.LOBBY);
      assertThat(guest.events.getLast()).isEqualTo(new SessionEvent.Offered(other));
      guest.session.agree();
      table.start().finish();
      assertThat(guest.match().matchSettings()).isEqualTo(other);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPauseStopsEveryoneAtOneStateForAsLongAsItLasts(Mode mode) {
    try (Table table = new Table(4, Table.ROUGH, mode, 3)) {
      table.add((builder, _) -> builder.guestsMayPause());
      table.start().run(100);
      table.peer(1).session.pause();
      table.run(400);
      long stop = table.host().events(SessionEvent.Paused.class).getFirst().tick();
      for (Table.Peer peer : table.peers) {
        assertThat(peer.session.state()).isEqualTo(Session.State.PAUSED);
        assertThat(List.of(peer.match().tick(), peer.match().confirmedTick())).containsOnly(stop);
      }
      table.host().session.resume();
      table.run(100);
      table.finish();
      assertThat(table.host().match().tick()).isGreaterThan(stop + 100);
      assertThat(table.total(Fold.JUMPS)).isEqualTo(table.jumpsEntered());
    }
  }

  @Test
  void aGuestCannotPauseUnlessTheHostAllowsIt() {
    try (Table table = new Table(5, Table.STEADY, Mode.ROLLBACK, 2).start()) {
      table.peer(1).session.pause();
      table.run(60);
      assertThat(table.host().session.state()).isEqualTo(Session.State.PLAYING);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aConfirmedEndIsFollowedByARematchInAnotherMode(Mode mode) {
    try (Table table = new Table(6, Table.ROUGH, mode, 3).start()) {
      Match first = table.peer(1).match();
      assertThatThrownBy(() -> table.host().session.offer(table.settings))
          .hasMessageContaining("End it first");
      table.host().session.endAt(150);
      table.awaitEnd();
      assertThat(first.tick()).isEqualTo(150);
      table
          .host()
          .session
          .offer(MatchSettings.of("fold", mode == Mode.SERVER ? Mode.LOCKSTEP : Mode.SERVER, 3));
      table.start().run(100);
      assertThat(first.tick()).isEqualTo(150);
      first.close();
      table.finish();
      assertThat(table.peer(1).match()).isNotSameAs(first);
      assertThat(table.total(Fold.JOINS)).isEqualTo(3);
    }
  }

  @Test
  void chatReachesEveryoneInOneOrderWithinItsLimits() {
    try (Table table = new Table(7, Table.ROUGH, Mode.ROLLBACK, 3).start()) {
      for (byte i = 0; i < 30; i++) {
        assertThat(table.peer(i % 3).session.say(new byte[] {i})).isTrue();
        table.frame();
      }
      table.run(120);
      List<SessionEvent.Said> heard = table.host().events(SessionEvent.Said.class);
      assertThat(heard)
          .hasSize(30)
          .allMatch(said -> said.bytes().get(0) % 3 == said.member().peer());
      assertThat(table.peers).allMatch(peer -> peer.events(SessionEvent.Said.class).equals(heard));
      assertThat(
              IntStream.range(0, 100).filter(_ -> table.peer(1).session.say(new byte[1])).count())
          .isEqualTo(20);
      assertThatThrownBy(() -> table.host().session.say(new byte[1025]))
          .hasMessageContaining("1024");
    }
  }
}
