package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.match.simulated.Conditions;
import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FairTimeTest {
  private static final int[] FRAME_RATES = {30, 60, 75, 144, 240};

  private static Conditions link(int roundTripMillis) {
    return Conditions.PERFECT.withLatency(Duration.ofMillis(roundTripMillis), Duration.ofMillis(2));
  }

  static LongStream seeds() {
    return LongStream.range(0, Integer.getInteger("gatun.seeds", 7));
  }

  /** Depths are whole ticks, so two machines whose frames keep in step may differ by one. */
  private static void expectFair(Machines machines, int moves) {
    double[][] depths = machines.depths(moves, 250);
    for (int one = 0; one < depths.length; one++) {
      for (int other = 0; other < one; other++) {
        assertThat(depths[one][other])
            .as("the depth of %d for %d", one, other)
            .isPositive()
            .isCloseTo(depths[other][one], within(other == 0 ? 1.5 : 2.0));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anyTwoPlayersRollBackEquallyWhateverTheirFrameRatesClocksAndDelays(long seed) {
    int players = 2 + (int) (seed % 7);
    try (Machines machines = new Machines(seed, link(220), Mode.ROLLBACK, players)) {
      for (int player = 0; player < players; player++) {
        Duration delay = Duration.ofMillis(machines.random.nextInt(60));
        machines.add(
            FRAME_RATES[machines.random.nextInt(FRAME_RATES.length)],
            machines.random.nextDouble(0.97, 1.03),
            builder -> builder.inputDelay(delay));
      }
      machines.start(_ -> {}).run(4000);
      expectFair(machines, 24 / players + 2);
      assertThat(machines.all).allMatch(each -> each.match().figures().waitedSteps() == 0);
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 100", "0, 250", "0, 1000", "1, 250", "2, 1000"})
  void depthsAreEqualAgainThreeSecondsAfterAHitch(int player, long millis) {
    try (Machines machines = new Machines(millis, link(150), Mode.ROLLBACK, 3).start(_ -> {})) {
      machines.run(2000);
      machines.all.get(player).nextFrameNanos += millis * 1_000_000;
      machines.run(millis + 3000);
      expectFair(machines, 2);
    }
  }

  @ParameterizedTest
  @CsvSource({"0", "1"})
  void aHitchIsNotTakenForASlowLink(int player) {
    try (Machines machines = new Machines(1, link(80), Mode.LOCKSTEP, 2).start(_ -> {})) {
      machines.run(2000);
      machines.all.get(player).nextFrameNanos += 500_000_000;
      machines.all.get(1).eachFrame =
          match -> assertThat(match.figures().inputDelay()).isEqualTo(Duration.ofMillis(200));
      machines.run(2000);
    }
  }

  @Test
  void aGuestThatKeptTheHostWaitingDoesNotOvertakeIt() {
    try (Machines machines = new Machines(1, link(400), Mode.ROLLBACK, 2).start(_ -> {})) {
      machines.run(3000);
      machines.all.get(1).nextFrameNanos += 1_500_000_000;
      machines.run(1500);
      for (int tenth = 0; tenth < 20; tenth++) {
        machines.run(100);
        assertThat(machines.match(1).tick()).isLessThan(machines.match(0).tick() + 4);
      }
      expectFair(machines, 2);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void machinesInStepRunOneTickAFrameAndTakeTurnsAtAnOddTick(long seed) {
    Conditions link =
        Conditions.PERFECT.withLatency(Duration.ofMillis(100 + 7 * (seed % 10)), Duration.ZERO);
    try (Machines machines = new Machines(seed, link, Mode.ROLLBACK, 2).start(_ -> {})) {
      machines.run(8000);
      machines.all.forEach(each -> each.unevenFrames = 0);
      double[][] depths = machines.depths(22, 220);
      assertThat(depths[0][1]).isCloseTo(depths[1][0], within(0.3));
      assertThat(machines.all.get(0).unevenFrames).isZero();
      assertThat(machines.all.get(1).unevenFrames).as("in ten seconds").isLessThanOrEqualTo(2);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ROLLBACK, 200, 133",
    "ROLLBACK, 250, 133",
    "SERVER, 200, 133",
    "ROLLBACK, 1000,",
    "SERVER, 600,",
    "SERVER, 1500,",
    "LOCKSTEP, 600,"
  })
  void aLongLinkRunsAtFullSpeedAndRightGuessesStand(Mode mode, int millis, Integer limitMillis) {
    try (Machines machines = new Machines(1, link(millis), mode, 3)) {
      machines.start(
          builder -> {
            if (limitMillis != null) {
              builder.predictionLimit(Duration.ofMillis(limitMillis));
            }
          });
      machines.all.get(1).eachFrame =
          match -> match.input(1).set(Fold.STICK, (int) (match.tick() % Fold.MAX_STICK));
      machines.run(7000);
      Match guest = machines.match(1);
      long tick = guest.tick();
      MatchFigures before = guest.figures();
      machines.run(3000);
      assertThat(guest.tick() - tick).isBetween(179L, 181L);
      assertThat(guest.figures().waitedSteps()).isEqualTo(before.waitedSteps());
      assertThat(guest.figures().rollbacks()).isEqualTo(before.rollbacks());
    }
  }

  @Test
  void aHudSeesTheAdvantageTheRecentDepthAndTheDelay() {
    try (Machines machines = new Machines(1, link(200), Mode.ROLLBACK, 2).start(_ -> {})) {
      machines.run(4000);
      Match guest = machines.match(1);
      assertThat(guest.figures().frameAdvantage()).isCloseTo(0, within(0.6));
      assertThat(guest.figures().inputDelay().toMillis()).isEqualTo(33);
      assertThat(guest.figures().recentRollback()).isZero();
      assertThat(machines.depths(1, 300)[1][0]).isEqualTo(guest.figures().recentRollback());
      assertThat(guest.figures().recentRollback()).isBetween(3, 6);

      machines.match(0).setInputDelay(Duration.ofMillis(200));
      machines.run(400);
      assertThat(guest.figures().frameAdvantage()).isLessThan(-1);
      assertThat(machines.match(0).figures().frameAdvantage()).isGreaterThan(1);
      machines.run(1000);
      assertThat(guest.figures().recentRollback()).isZero();
    }
  }

  /** On the simulated network, a direct path between guests is like the worse of their links. */
  @ParameterizedTest
  @CsvSource({"ROLLBACK, true, 300", "ROLLBACK, false, 400", "SERVER, true, 400"})
  void everyPlayerKnowsItsPingToEveryOther(Mode mode, boolean reachable, long betweenGuests) {
    try (Machines machines = new Machines(1, link(100), mode, 4)) {
      for (int player = 0; player < 3; player++) {
        machines.add(240, 1, builder -> builder.startWith(3));
      }
      machines.network.setConditions(2, link(300));
      machines.network.setReachable(2, reachable);
      machines.run(4000);
      long[][] expected = {{0, 100, 300}, {100, 0, betweenGuests}, {300, betweenGuests, 0}};
      for (int from = 0; from < 3; from++) {
        for (int to = 0; to < 3; to++) {
          assertThat(machines.match(from).ping(to).orElseThrow().toMillis())
              .isCloseTo(expected[from][to], within(12L));
        }
        assertThat(machines.match(from).ping(3)).isEmpty();
      }
    }
  }

  @Test
  void aPingOwesNothingToWhoHadTheSeatBefore() {
    try (Machines machines = new Machines(1, link(100), Mode.ROLLBACK, 3)) {
      machines.add(60, 1, builder -> builder.startWith(2));
      machines.add(60, 1, _ -> {});
      Session watcher = machines.add(60, 1, builder -> builder.localPlayers(0)).session;
      machines.run(4000);
      Session leaver = machines.add(60, 1, builder -> builder.playAs(2)).session;
      machines.run(2000);
      leaver.giveUpSeat(2);
      machines.run(500);
      machines.all.get(2).eachFrame =
          match -> assertThat(match.ping(1).orElseThrow()).isLessThan(Duration.ofMillis(280));
      watcher.takeSeat();
      machines.run(1500);
      assertThat(machines.match(2).ping(1).orElseThrow().toMillis()).isCloseTo(110, within(25L));
    }
  }
}
