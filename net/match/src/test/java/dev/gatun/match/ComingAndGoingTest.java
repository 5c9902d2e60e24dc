package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.replay.Difference;
import dev.gatun.replay.Playback;
import dev.gatun.replay.Recorder;
import dev.gatun.replay.Replay;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.App;
import dev.gatun.rollback.TickListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ComingAndGoingTest {
  private static List<Long> leaveTicks(Match match) {
    List<Long> ticks = new ArrayList<>();
    match.addListener(
        new TickListener() {
          @Override
          public void confirmed(long tick) {
            if (match.command(1, tick).leaves()) {
              ticks.add(tick);
            }
          }
        });
    return ticks;
  }

  @Test
  void aNewcomerIsNotGivenTheSeatOfAGuestThatDroppedInTheLobby() {
    try (Table table = new Table(1, Table.STEADY, Mode.ROLLBACK, 4)) {
      table.add();
      table.add((_, _) -> {});
      table.run(30);
      table.network.setOutage(1, true);
      table.until(() -> !table.host().events(SessionEvent.Dropped.class).isEmpty());
      table.add((_, _) -> {});
      table.run(30);
      assertThat(table.host().events(SessionEvent.Joined.class))
          .extracting(joined -> joined.member().players())
          .containsExactly(List.of(1), List.of(2));
    }
  }

  @ParameterizedTest
  @EnumSource
  void allApplyADropOnOneTickWhateverEachHeldOfItsInput(Mode mode) {
    try (Table table = new Table(1, Table.STEADY, mode, 3).start()) {
      Table.Peer spectator = table.addSpectator();
      table.run(90);
      List<List<Long>> seen =
          Stream.of(table.host(), table.peer(2), spectator)
              .map(peer -> leaveTicks(peer.match()))
              .toList();
      // The spectator has the least, and the other guest has hints that never reach the host.
      table.network.setOutage(3, true);
      table.run(10);
      table.network.setOutage(0, true);
      table.run(10);
      table.peer(1).frozen = true;
      table.run(5);
      table.network.setOutage(1, true);
      table.network.setOutage(0, false);
      table.network.setOutage(3, false);
      table.run(200);
      table.finish();
      assertThat(seen.getFirst()).hasSize(1);
      assertThat(seen).containsOnly(seen.getFirst());
      assertThat(table.total(Fold.PRESENT)).isEqualTo(0b101);
      assertThat(table.peer(2).events(SessionEvent.Dropped.class))
          .singleElement()
          .extracting(event -> event.member().peer())
          .isEqualTo(1);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aGuestComesBackFromAnOutageIntoTheSameMatchAndSeat(Mode mode) {
    try (Table table = new Table(2, Table.ROUGH, mode, 3).start()) {
      table.run(60);
      table.network.setOutage(2, true);
      table.run(300);
      assertThat(table.total(Fold.PRESENT)).isEqualTo(0b011);
      assertThat(table.peer(2).session.state()).isEqualTo(Session.State.CONNECTING);
      table.network.setOutage(2, false);
      table.run(300);
      table.finish();
      assertThat(
              List.of(table.total(Fold.PRESENT), table.total(Fold.JOINS), table.total(Fold.LEAVES)))
          .containsExactly(0b111, 4, 1);
      assertThat(table.peer(2).events(SessionEvent.Started.class)).hasSize(1);
      assertThat(table.host().events)
          .extracting(event -> event.getClass().getSimpleName())
          .containsSubsequence("Started", "Interrupted", "Dropped", "Joined", "Ended");
    }
  }

  @ParameterizedTest
  @EnumSource
  void theOthersPlayOnWhileALargeCheckpointStreamsOverAThinLink(Mode mode) {
    try (Table table =
        new Table(
            3,
            Table.STEADY.withBandwidth(200_000),
            MatchSettings.of("fold", mode, 3).withEntities(30_000))) {
      table.add((builder, _) -> builder.startWith(2));
      table.add();
      table.run(120);
      long before = table.host().match().tick();
      long frames = table.frames;
      Table.Peer late = table.add();
      table.until(() -> late.session.state() == Session.State.PLAYING);
      table.run(60);
      assertThat(table.frames - frames).isGreaterThan(180);
      assertThat((double) table.host().match().tick() - before)
          .isGreaterThan(0.9 * (table.frames - frames));
      table.finish();
      assertThat(late.hashes.firstKey()).isGreaterThan(before - 30);
      assertThat(table.total(Fold.PRESENT)).isEqualTo(0b111);
    }
  }

  @Test
  void aGuestAtFourFramesASecondCatchesUpAndKeepsUp() {
    try (Table table = new Table(9, Table.STEADY, Mode.SERVER, 2)) {
      table.add((builder, _) -> builder.startWith(1));
      table.run(60);
      Table.Peer slow = table.add();
      slow.clockRate = 15;
      for (int frame = 0; frame < 900; frame++) {
        slow.frozen = frame % 15 > 0;
        table.frame();
      }
      assertThat(table.total(Fold.PRESENT)).isEqualTo(0b11);
      assertThat(table.host().match().tick() - slow.match().tick()).isLessThan(30);
    }
  }

  @Test
  void aRestartedGuestWaitsForItsOldSeatToComeFree() {
    try (Table table = new Table(4, Table.STEADY, Mode.ROLLBACK, 2).start()) {
      table.peer(1).frozen = true;
      table.run(45);
      Table.Peer again = table.add((_, _) -> {});
      table.until(() -> again.session.state() == Session.State.PLAYING);
      table.finish();
      assertThat(again.match().localPlayers()).containsExactly(1);
      assertThat(table.host().session.refused(Refusal.FULL)).isPositive();
    }
  }

  @Test
  void aGuestWhoseHostIsGoneGivesUpAndSaysWhy() {
    try (Table table = new Table(5, Table.STEADY, Mode.LOCKSTEP, 3).start()) {
      table.network.setOutage(2, true);
      table.host().session.close();
      table.host().frozen = true;
      table.until(() -> table.peer(2).session.state() == Session.State.CLOSED);
      assertThat(table.peer(1).events.getLast())
          .isEqualTo(new SessionEvent.Closed("the host has left"));
      assertThat(table.peer(2).events(SessionEvent.Closed.class).getFirst().reason())
          .contains("nothing came from the host");
      assertThat(table.peer(1).match().step()).isFalse();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPlantedDivergenceIsNamedToTheFieldDumpedAndRepaired(Mode mode, @TempDir Path folder)
      throws IOException {
    try (Table table = new Table(6, Table.ROUGH, mode, 3)) {
      table.add();
      table.add();
      Table.Peer faulty =
          table.add(
              (builder, game) -> {
                builder.playAs(2).dumpDesyncsTo(folder);
                game.faulty = tick -> tick == 100;
              });
      table.start().run(400);
      assertThat(faulty.hashes.remove(101L)).isNotEqualTo(table.baselineHashes.get(101));
      table.finish();
      SessionEvent.Desynced desync = faulty.events(SessionEvent.Desynced.class).getFirst();
      assertThat(desync.tick()).isEqualTo(101);
      Difference dumped =
          Difference.between(
                  Snapshot.read(desync.dumps().getFirst()), Snapshot.read(desync.dumps().getLast()))
              .orElseThrow();
      assertThat(List.of(dumped.subject(), dumped.field(), dumped.first(), dumped.second()))
          .containsExactly("Shot", "power", "6", "5");
      assertThat(desync.difference())
          .isEqualTo("in state 101, Shot.power of entity 0#1 is 6 at the guest and 5 at the host");
      assertThat(table.host().events(SessionEvent.Desynced.class))
          .containsExactly(
              new SessionEvent.Desynced(desync.member(), 101, desync.difference(), List.of()));
      assertThat(table.total(Fold.JUMPS)).isEqualTo(table.jumpsEntered());
      assertThat(table.total(Fold.LEAVES)).isZero();
    }
  }

  @Test
  void aDumpKeepsTheEarlierOnesOfTheSameTickAndPeer(@TempDir Path folder) throws IOException {
    List<Path> first = dumpADesync(folder);
    Files.delete(first.getFirst());
    Files.writeString(first.getLast(), "the first");
    List<Path> second = dumpADesync(folder);
    Files.writeString(second.getFirst(), "the second");
    List<Path> third = dumpADesync(folder);

    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder(
            "desync-101-peer1-host.save",
            "desync-101-peer1-2-guest.save",
            "desync-101-peer1-2-host.save",
            "desync-101-peer1-3-guest.save",
            "desync-101-peer1-3-host.save");
    assertThat(first.getLast()).hasContent("the first");
    assertThat(second.getFirst()).hasContent("the second");
    assertThat(Difference.between(Snapshot.read(third.getFirst()), Snapshot.read(third.getLast())))
        .isPresent();
  }

  private static List<Path> dumpADesync(Path folder) {
    try (Table table = new Table(6, Table.STEADY, Mode.LOCKSTEP, 2)) {
      table.add();
      Table.Peer faulty =
          table.add(
              (builder, game) -> {
                builder.dumpDesyncsTo(folder);
                game.faulty = tick -> tick == 100;
              });
      table.start().run(200);
      return faulty.events(SessionEvent.Desynced.class).getFirst().dumps();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 20_000})
  void aDivergenceReportedAfterTheHostForgotThatStateIsStillNamed(
      int entities, @TempDir Path folder) {
    MatchSettings settings = MatchSettings.of("fold", Mode.LOCKSTEP, 1).withEntities(entities);
    try (Table table = new Table(10, Table.STEADY.withBandwidth(200_000), settings)) {
      table.add();
      Table.Peer watcher =
          table.add(
              (builder, game) -> {
                builder.localPlayers(0).dumpDesyncsTo(folder);
                game.faulty = tick -> tick == 500;
              });
      table.until(() -> watcher.match() != null && watcher.match().tick() >= 495);
      // It hears everything, but for a while runs slower than the host.
      watcher.frozen = true;
      for (int frame = 0; watcher.events(SessionEvent.Desynced.class).isEmpty(); frame++) {
        assertThat(frame).isLessThan(1200);
        if (frame < 90) {
          watcher.session.poll();
        } else {
          watcher.match().step();
        }
        table.frame();
      }
      SessionEvent.Desynced desync = watcher.events(SessionEvent.Desynced.class).getFirst();
      assertThat(desync.tick()).isEqualTo(501);
      assertThat(desync.difference()).contains("power").doesNotContain("state 501");
      assertThat(desync.dumps()).hasSize(2);
      watcher.hashes.clear();
      watcher.frozen = false;
      table.finish();
    }
  }

  @Test
  void theFirstStateToDifferIsNamedThoughTheHostConfirmedManyAtOnce() {
    try (Table table = new Table(11, Table.STEADY, Mode.ROLLBACK, 3)) {
      table.add();
      table.add();
      Table.Peer faulty = table.add();
      table.start().run(60);
      long wrong = table.host().match().tick() + 10;
      faulty.game.faulty = tick -> tick == wrong;
      table.network.setOutage(1, true);
      table.run(40);
      assertThat(table.host().match().confirmedTick()).isLessThan(wrong);
      assertThat(table.peer(1).match().tick()).isGreaterThan(wrong + 10);
      table.network.setOutage(1, false);
      table.until(() -> !faulty.events(SessionEvent.Desynced.class).isEmpty());
      assertThat(faulty.events(SessionEvent.Desynced.class).getFirst().tick()).isEqualTo(wrong + 1);
    }
  }

  @Test
  void aGuestThatKeepsDivergingOrChoosesNotToResumeLeaves() {
    try (Table table = new Table(7, Table.STEADY, Mode.ROLLBACK, 3)) {
      table.add();
      table.add((_, game) -> game.faulty = tick -> tick % 20 == 19);
      table.add(
          (builder, game) -> {
            builder.leaveOnDesync();
            game.faulty = tick -> tick == 50;
          });
      table.start().run(400);
      table.finish();
      assertThat(table.peer(1).events(SessionEvent.Closed.class).getFirst().reason())
          .contains("diverged 9 times");
      assertThat(table.peer(2).events(SessionEvent.Closed.class).getFirst().reason())
          .contains("power");
    }
  }

  @Test
  void aGuestsReplaySurvivesItsReconnectionAndPlaysToTheSameEnd(@TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("guest.replay");
    try (Table table = new Table(8, Table.ROUGH, Mode.ROLLBACK, 2).start()) {
      try (var _ = Recorder.start(table.peer(1).match(), file)) {
        table.run(100);
        table.network.setOutage(1, true);
        table.run(200);
        table.network.setOutage(1, false);
        table.run(300);
        table.finish();
      }
      try (Replay replay = Replay.open(file);
          Playback playback = replay.play(App.builder(new Fold()))) {
        while (playback.step()) {}
        assertThat(playback.simulation().hash()).isEqualTo(table.baselineHashes.getLast());
      }
    }
  }
}
