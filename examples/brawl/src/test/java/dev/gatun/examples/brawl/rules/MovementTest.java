package dev.gatun.examples.brawl.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.math.Q16;
import dev.gatun.rollback.App;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class MovementTest {
  private final Duel duel = new Duel(Map.of());

  @AfterEach
  void close() {
    duel.close();
  }

  private double peak() {
    duel.run(2);
    duel.runUntil(() -> duel.body(0).vy() <= 0);
    return duel.y(0) - Duel.FLOOR;
  }

  @Test
  void holdingTheButtonJumpsHigherThanTappingIt() {
    duel.put(0, 190, Duel.FLOOR);
    duel.keys(0).jump(true);
    assertThat(peak()).isBetween(12.0, 16.0); // v² / 2g is 15,
    duel.runUntil(() -> duel.body(0).grounded());
    duel.keys(0).jump(true).jumpHeld(true);
    assertThat(peak()).isBetween(60.0, 65.0); // and here 64.7.
  }

  @Test
  void thereIsOneJumpInTheAir() {
    duel.put(0, 190, 300);
    for (int i = 0; i < 3; i++) {
      duel.keys(0).jump(true);
      duel.run(10);
    }
    assertThat(duel.cues).containsExactly(Cue.Kind.JUMP);
  }

  @Test
  void aJumpJustPastTheEdgeKeepsTheOneInTheAir() {
    duel.keys(0).x(-1);
    duel.runUntil(() -> !duel.body(0).grounded());
    duel.run(3);
    duel.keys(0).jump(true);
    duel.run(1);
    assertThat(duel.body(0).vy()).isPositive();
    assertThat(duel.fighter(0).airJumpUsed()).isFalse();
  }

  @Test
  void aJumpPressedJustBeforeLandingActsOnLanding() {
    duel.put(0, 190, Duel.FLOOR + 2);
    duel.edit(0, fighter -> fighter.airJumpUsed(true));
    duel.keys(0).jump(true);
    duel.run(Presses.BUFFER_TICKS);
    assertThat(duel.cues).containsExactly(Cue.Kind.LAND, Cue.Kind.JUMP);
  }

  @Test
  void aPlatformLetsAFighterUpAndOnRequestDown() {
    duel.put(0, 240, Duel.FLOOR);
    duel.keys(0).jump(true).jumpHeld(true);
    duel.run(60);
    duel.keys(0).y(-1);
    duel.run(5);
    assertThat(duel.y(0)).isEqualTo(Duel.FLOOR + 48);
    duel.run(30);
    assertThat(duel.y(0)).isEqualTo(Duel.FLOOR);
  }

  @Test
  void theRocketBringsAFighterBackAndWorksOnce() {
    duel.put(0, Duel.LEFT_EDGE - 30, Duel.FLOOR - 40);
    duel.keys(0).x(1).y(1).heavy(true);
    duel.runUntil(() -> duel.body(0).grounded());
    assertThat(duel.fighter(0).stocks()).isEqualTo(3);

    duel.run(30);
    duel.put(0, 60, 200);
    duel.cues.clear();
    for (int i = 0; i < 60; i++) {
      duel.keys(0).x(0).heavy(true);
      duel.run(1);
    }
    assertThat(duel.cues).containsExactly(Cue.Kind.SWING);
  }

  @Test
  void aForgedStickIsNoFaster() {
    duel.keys(0).x(127);
    duel.run(20);
    assertThat(Q16.toDouble(duel.body(0).vx())).isEqualTo(2.5);
  }

  /** Fighters begin with much damage here, so that they fly at the greatest speed. */
  @ParameterizedTest
  @FieldSource("dev.gatun.examples.brawl.rules.Stage#NAMES")
  void whateverIsPressedNothingEntersAWall(String name) {
    Stage stage = Stage.load(name);
    SplittableRandom random = new SplittableRandom(1);
    Map<String, String> options = Map.of("stage", name, "stocks", "9");
    try (App app = App.builder(new Brawl()).players(4).options(options).build()) {
      WorldView world = app.view();
      while (app.tick() < 2500) {
        if (app.tick() % 100 == 0) {
          app.amend(
              app.tick(),
              w -> w.forEach(Fighters.ALL, e -> Fighters.of(w, e).damage(250).stocks(9)));
        }
        KeysView.of(app.input(random.nextInt(4)))
            .x(random.nextInt(-1, 2))
            .y(random.nextInt(-1, 2))
            .jumpHeld(random.nextBoolean())
            .jump(random.nextInt(6) == 0)
            .attack(random.nextInt(6) == 0)
            .heavy(random.nextInt(20) == 0)
            .dodge(random.nextInt(20) == 0);
        app.step();
        world.forEach(
            Query.all(Bodies.TYPE).none(Parent.TYPE),
            e -> assertOutsideWalls(stage, Places.of(world, e), Bodies.of(world, e)));
      }
    }
  }

  private static void assertOutsideWalls(Stage stage, Places place, Bodies body) {
    double x = Q16.toDouble(place.positionX());
    double y = Q16.toDouble(place.positionY());
    for (int row = 0; row < stage.height(); row++) {
      String tiles = stage.rows().get(stage.height() - 1 - row);
      for (int at = tiles.indexOf('#'); at >= 0; at = tiles.indexOf('#', at + 1)) {
        if (Math.abs(x - (16 * at + 8)) < 8 + Q16.toDouble(body.radius())
            && y < 16 * row + 16
            && y + Q16.toDouble(body.height()) > 16 * row) {
          throw new AssertionError("A body at %s, %s is in tile %d, %d".formatted(x, y, at, row));
        }
      }
    }
  }
}
