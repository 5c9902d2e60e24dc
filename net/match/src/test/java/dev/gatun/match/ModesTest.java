package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.input.CommandView;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ModesTest {
  @ParameterizedTest
  @EnumSource
  void everyPressActsOnceAndAllAgreeOnARoughNetwork(Mode mode) {
    try (Table table = new Table(1, Table.ROUGH, mode, 4).start()) {
      table.addSpectator();
      table.run(600);
      assertThat(table.host().match().confirmedTick())
          .isGreaterThan(mode == Mode.LOCKSTEP ? 400 : 540);
      table.finish();
      assertThat(table.total(Fold.JUMPS)).isEqualTo(table.jumpsEntered()).isGreaterThan(100);
      assertThat(List.of(table.total(Fold.JOINS), table.total(Fold.LEAVES))).containsExactly(4, 0);
      assertThat(table.peer(1).match().figures().rollbacks() > 0).isEqualTo(mode != Mode.LOCKSTEP);
      assertThat(table.host().match().figures().rollbacks() > 0).isEqualTo(mode == Mode.ROLLBACK);
      assertThat(table.peer(4).match().figures().rollbacks()).isZero();
      // Hashes went to and fro all the while that guests held wrong guesses.
      assertThat(table.peers).allMatch(peer -> peer.events(SessionEvent.Desynced.class).isEmpty());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aGameOf512TicksASecondKeepsItsPace(Mode mode) {
    try (Table table = new Table(2, Table.ROUGH, mode, 3)) {
      table.ticksPerSecond = 512;
      table.everyone =
          builder -> mode == Mode.LOCKSTEP ? builder.inputDelay(Duration.ofMillis(400)) : builder;
      table.start().run(240);
      assertThat(table.host().match().tick()).isBetween(1700L, 2400L);
      table.finish();
      assertThat(table.total(Fold.JUMPS)).isEqualTo(table.jumpsEntered());
    }
  }

  @ParameterizedTest
  @EnumSource
  void lateAndReorderedAcknowledgementsLoseNoInput(Mode mode) {
    try (Table table =
        new Table(3, Table.STEADY.withLoss(0.2).withDisorder(0.5, 0.7), mode, 3).start()) {
      table.run(400);
      table.finish();
      assertThat(table.total(Fold.JUMPS)).isEqualTo(table.jumpsEntered());
      assertThat(table.host().session.refused(Refusal.DUPLICATE)).isGreaterThan(100);
      assertThat(table.host().session.refused(Refusal.MALFORMED)).isZero();
    }
  }

  @ParameterizedTest
  @EnumSource
  void changingTheInputDelayStillGivesOneInputForEachTick(Mode mode) {
    try (Table table = new Table(4, Table.STEADY, mode, 2).start()) {
      for (int change = 0; change < 20; change++) {
        table.peer(change % 2).match().setInputDelay(Duration.ofMillis(table.random.nextInt(300)));
        table.run(25);
      }
      table.finish();
      assertThat(table.total(Fold.JUMPS)).isEqualTo(table.jumpsEntered());
      assertThat(table.host().match().inputsTaken()).isEqualTo(table.host().match().tick());
    }
  }

  @Test
  void inputActsAfterItsDelayAndIsCorrectedInEveryMode() {
    for (Mode mode : Mode.values()) {
      try (Table table = new Table(5, Table.STEADY, mode, 2)) {
        table.everyone = builder -> builder.inputDelay(Duration.ofMillis(150));
        table.add().playing = false;
        table.add().playing = false;
        table.start().run(120);
        Match guest = table.peer(1).match();
        long entered = guest.tick();
        guest.input(1).set(Fold.STICK, 150);
        table.run(30);
        assertThat(
                LongStream.of(8, 9, 10)
                    .mapToObj(later -> guest.command(1, entered + later).get(Fold.STICK)))
            .containsExactly(0, Fold.MAX_STICK, Fold.MAX_STICK);
      }
    }
  }

  @Test
  void aGuessHoldsValuesWithoutPressesUnlessTheGameKnowsBetter() {
    try (Table table = new Table(6, Table.STEADY, Mode.ROLLBACK, 3)) {
      table.add().playing = false;
      table.add().playing = false;
      table.add(
                  (builder, _) ->
                      builder
                          .playAs(2)
                          .predictor(
                              (_, ahead, guess) ->
                                  guess.set(Fold.STICK, guess.get(Fold.STICK) + (int) ahead)))
              .playing =
          false;
      table.start().run(60);
      table.host().match().input(0).set(Fold.STICK, 40).set(Fold.JUMP, 1);
      table.frame();
      table.host().frozen = true;
      table.run(50);
      Match usual = table.peer(1).match();
      assertThat(usual.tick() - table.host().match().inputsTaken())
          .as("the prediction limit")
          .isEqualTo(30);
      assertThat(usual.figures().waitedSteps()).isPositive();
      assertThat(usual.view().get(Fold.JUMPS)).isEqualTo(1);
      CommandView guess = usual.command(0, usual.tick() - 1);
      assertThat(List.of(guess.get(Fold.STICK), guess.get(Fold.JUMP))).containsExactly(40, 0);
      Match clever = table.peer(2).match();
      assertThat(clever.command(0, clever.tick() - 1).get(Fold.STICK))
          .isEqualTo(clever.command(0, clever.tick() - 6).get(Fold.STICK) + 5)
          .isBetween(60, 70);
    }
  }

  @Test
  void guestsHearEachOtherWithoutWaitingForTheHost() {
    try (Table table = new Table(7, Table.STEADY, Mode.ROLLBACK, 3)) {
      IntStream.range(0, 3).forEach(_ -> table.add().playing = false);
      table.start().run(60);
      table.host().frozen = true;
      table.peer(1).match().input(1).set(Fold.JUMP, 1);
      table.run(8);
      assertThat(table.peer(2).match().view().get(Fold.JUMPS)).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @CsvSource({"1.05, 1", "1, 1.05"})
  void aFastClockIsSlowedInsteadOfRunningIntoThePredictionLimit(double hostRate, double guestRate) {
    try (Table table = new Table(8, Table.STEADY, Mode.ROLLBACK, 2).start()) {
      table.host().clockRate = hostRate;
      table.peer(1).clockRate = guestRate;
      table.run(1200);
      assertThat(table.host().match().tick() - table.peer(1).match().tick()).isBetween(-3L, 3L);
      assertThat(table.host().match().tick()).isGreaterThan(1190);
      assertThat(table.peers).allMatch(peer -> peer.match().figures().waitedSteps() == 0);
    }
  }

  @Test
  void aSteadyClientWithNothingToDisagreeAboutIsNeverCorrected() {
    try (Table table = new Table(9, Table.STEADY, Mode.SERVER, 1)) {
      table.addSpectator();
      Table.Peer client = table.add((_, _) -> {});
      client.playing = false;
      table.start().run(120);
      long atFirst = client.match().figures().rollbacks();
      for (int frame = 0; frame < 300; frame++) {
        client.match().input(0).set(Fold.STICK, frame % Fold.MAX_STICK).set(Fold.JUMP, 1);
        table.frame();
      }
      assertThat(client.match().figures().rollbacks()).isEqualTo(atFirst);
    }
  }

  @Test
  void aServerGoesOnWithoutALaggingClientAndRefusesItsOldInput() {
    try (Table table = new Table(10, Table.STEADY, Mode.SERVER, 3).start()) {
      table.run(60);
      long before = table.host().match().tick();
      table.network.setOutage(2, true);
      table.run(90);
      assertThat(table.host().match().tick()).isEqualTo(before + 90);
      assertThat(table.peer(1).match().figures().waitedSteps()).isZero();
      table.network.setOutage(2, false);
      table.run(60);
      assertThat(table.host().session.refused(Refusal.OLD_INPUT)).isGreaterThan(30);
      assertThat(table.host().events(SessionEvent.Recovered.class)).hasSize(1);
      assertThat(table.peer(2).match().tick()).isGreaterThan(table.host().match().tick());
      table.finish();
    }
  }

  @Test
  void figuresDescribeTheLink() {
    try (Table table = new Table(11, Table.ROUGH.withDisorder(0, 0), Mode.ROLLBACK, 2).start()) {
      table.run(900);
      LinkFigures figures = table.host().session.figures(1).orElseThrow();
      assertThat(figures.roundTrip().toMillis()).isBetween(135L, 185L);
      assertThat(figures.loss()).isBetween(0.06, 0.14);
      assertThat(figures.bytesSentPerSecond()).isBetween(2000L, 40_000L);
      assertThat(table.host().match().figures().deepestRollback()).isBetween(4L, 30L);
      assertThat(table.host().session.figures(2)).isEmpty();
    }
  }
}
