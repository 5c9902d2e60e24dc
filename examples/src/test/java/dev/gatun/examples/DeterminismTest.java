package dev.gatun.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.math.Numbers;
import dev.gatun.examples.outpost.Outpost;
import dev.gatun.examples.outpost.OutpostBots;
import dev.gatun.examples.swarm.Swarm;
import dev.gatun.examples.swarm.SwarmBots;
import dev.gatun.jolt.PhysicsUnavailableException;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Game;
import dev.gatun.verify.CheckReport;
import dev.gatun.verify.Checker;
import dev.gatun.verify.Profile;
import dev.gatun.verify.SyncTest;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DeterminismTest {
  /** Whatever the command line offers, so that a new example is checked with no change here. */
  static Stream<Named<Game>> examples() {
    return ServiceLoader.load(Game.class).stream()
        .map(ServiceLoader.Provider::get)
        .map(game -> Named.of(game.name(), game));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void theRulesOfEveryExampleBreakNoRule(Game game) {
    CheckReport report = Checker.check(game);
    report.assertPassed();
    assertThat(report.methods()).isPositive();
  }

  @Test
  void swarmAndOutpostNeedNoFloatingPoint() {
    Checker.check(new Swarm(), Numbers.fixed()).assertPassed();
    assertThat(Checker.check(new Outpost()).profile()).isEqualTo(Profile.FIXED_ONLY);
  }

  @ParameterizedTest
  @MethodSource("examples")
  void everyExampleStaysInSyncUnderRollback(Game game) {
    SyncTest test = SyncTest.of(App.builder(game).players(2).entities(200));
    ServiceLoader.load(Bot.Provider.class).stream()
        .map(ServiceLoader.Provider::get)
        .filter(bots -> bots.game().equals(game.name()))
        .forEach(test::bots);
    try {
      test.run(60).assertPassed();
    } catch (PhysicsUnavailableException unavailable) {
      assertThat(System.getenv("CI")).isNotEqualTo("true");
      Assumptions.abort(unavailable.getMessage());
    }
  }

  @Test
  void swarmAndOutpostStayInSyncThroughTheirBattles() {
    for (Numbers numbers : List.of(Numbers.floats(), Numbers.fixed())) {
      SyncTest.of(App.builder(new Swarm()).players(4).entities(3000).numbers(numbers).threads(2))
          .bots(new SwarmBots())
          .compareSelective(false)
          .run(150)
          .assertPassed();
    }
    SyncTest.of(App.builder(new Outpost()).players(4))
        .bots(new OutpostBots())
        .compareSelective(false)
        .run(400)
        .assertPassed();
  }

  @Test
  void everyExampleHasABakedSchemaThatItsCodeMatches() {
    assertThat(ServiceLoader.load(Game.class))
        .isNotEmpty()
        .allSatisfy(
            game -> {
              assertThat(game.getClass().getResource("/META-INF/gatun/" + game.name() + ".schema"))
                  .as(game.name())
                  .isNotNull();
              try (App app = App.builder(game).entities(10).build()) {
                assertThat(app.tick()).isZero();
              } catch (PhysicsUnavailableException unavailable) {
                assertThat(System.getenv("CI")).isNotEqualTo("true");
              }
            });
  }
}
