package mygame;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.gatun.rollback.App;
import dev.gatun.verify.Checker;
import dev.gatun.verify.SyncTest;
import org.junit.jupiter.api.Test;

class MyGameTest {
  @Test
  void theRulesCallNothingThatDiffersBetweenMachinesAndMisuseNoReal() {
    Checker.check(new MyGame()).assertPassed();
  }

  @Test
  void aWorldThatRollsBackStaysTheSameAsOneThatDoesNot() {
    SyncTest.of(App.builder(new MyGame()).players(4)).bots(new MyBots()).run(600).assertPassed();
  }

  @Test
  void aRunnerThatReachesTheCoinScores() {
    try (App app = App.builder(new MyGame()).players(1).build()) {
      KeysView.of(app.input(0)).y(1);
      while (app.tick() < 35) {
        app.step();
      }
      assertEquals(1, Runners.of(app.view(), app.view().select(Runners.ALL).entity(0)).score());
    }
  }
}
