package dev.gatun.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.rollback.App;
import dev.gatun.rollback.BotPlayers;
import dev.gatun.verify.Checker;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The rules, in one world. */
class ArenaTest {
  private final App app = App.builder(new Arena()).players(2).historyTicks(2).build();

  @AfterEach
  void close() {
    app.close();
  }

  private long enter(int player, float x, float z) {
    app.input(player).join();
    app.step();
    long fighter = Fighter.of(app.view(), player);
    set(fighter, Positions.X, x);
    set(fighter, Positions.Z, z);
    run(30);
    return fighter;
  }

  private void set(long entity, FloatField field, float value) {
    app.amend(app.tick(), world -> world.set(entity, field, value));
  }

  private void run(int ticks) {
    IntStream.range(0, ticks).forEach(_ -> app.step());
  }

  @Test
  void theRulesBreakNoRule() {
    Checker.check(new Arena()).assertPassed();
  }

  @Test
  void noSpeedCarriesAFighterThroughAThinWall() {
    long fighter = enter(0, 0, 15);
    set(fighter, Velocities.Z, -5000);
    app.step();
    assertThat(app.view().get(fighter, Positions.Z)).isCloseTo(10.6f, within(0.01f));
    assertThat(app.view().get(fighter, Velocities.Z)).isZero();
  }

  @Test
  void aFighterSlidesAlongAWallAndJumpsOnlyFromTheGround() {
    long fighter = enter(0, 19, 0);
    app.input(0).set(IntentView.YAW, Intent.HALF_TURN / 4).set(IntentView.FORWARD, 1);
    float highest = 0;
    for (int tick = 0; tick < 200; tick++) {
      app.input(0).set(IntentView.JUMP, true);
      app.step();
      highest = Math.max(highest, app.view().get(fighter, Positions.Y));
    }
    assertThat(app.view().get(fighter, Positions.X)).isCloseTo(19.6f, within(0.01f));
    assertThat(app.view().get(fighter, Positions.Z)).isGreaterThan(4);
    assertThat(highest - Fighter.HALF_HEIGHT).isCloseTo(7.6f * 7.6f / 44, within(0.05f));
  }

  @Test
  void aShotHurtsAndKnocksBackUnlessAPillarIsInTheWay() {
    long shooter = enter(0, 8, 4);
    long victim = enter(1, 8, 12);
    app.input(0).set(IntentView.FIRE, true);
    run(Gun.SHOT_EVERY_TICKS);
    assertThat(app.view().get(victim, Fighters.HEALTH)).isEqualTo(100);

    set(shooter, Positions.X, 10);
    set(victim, Positions.X, 10);
    app.input(0).set(IntentView.FIRE, true);
    run(20);
    assertThat(app.view().get(victim, Fighters.HEALTH)).isEqualTo(80);
    assertThat(app.view().get(victim, Positions.Z)).isGreaterThan(12.2f);
  }

  @Test
  void botsNeverEnterTheLevelAndTheyKillAndComeBack() {
    BotPlayers bots = new BotPlayers(new ArenaBots(), app);
    WorldView world = app.view();
    for (int tick = 0; tick < 6000; tick++) {
      bots.play();
      app.step();
      world.forEach(
          Query.all(Positions.TYPE),
          body -> {
            boolean fights = world.has(body, Fighters.TYPE);
            float wide = fights ? Fighter.HALF_WIDTH : Grenade.RADIUS;
            float high = fights ? Fighter.HALF_HEIGHT : Grenade.RADIUS;
            for (Obstacles.Box box : Obstacles.BOXES) {
              if (Math.abs(world.get(body, Positions.X) - box.x()) < box.halfX() + wide
                  && Math.abs(world.get(body, Positions.Y) - box.y()) < box.halfY() + high
                  && Math.abs(world.get(body, Positions.Z) - box.z()) < box.halfZ() + wide) {
                throw new AssertionError(world.dump(body) + " is in " + box);
              }
            }
          });
    }
    for (int player = 0; player < 2; player++) {
      assertThat(world.get(Fighter.of(world, player), Fighters.LIVES)).isGreaterThan(1);
      assertThat(world.get(Fighter.of(world, player), Fighters.KILLS)).isPositive();
    }
  }
}
