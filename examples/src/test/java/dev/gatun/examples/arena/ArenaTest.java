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
    long fighter = Fighters.of(app.view(), player);
    set(fighter, Position.X, x);
    set(fighter, Position.Z, z);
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
    set(fighter, Velocity.Z, -5000);
    app.step();
    assertThat(app.view().get(fighter, Position.Z)).isCloseTo(10.6f, within(0.01f));
    assertThat(app.view().get(fighter, Velocity.Z)).isZero();
  }

  @Test
  void aFighterSlidesAlongAWallAndJumpsOnlyFromTheGround() {
    long fighter = enter(0, 19, 0);
    app.input(0).set(Intent.YAW, Intent.HALF_TURN / 4).set(Intent.FORWARD, 1);
    float highest = 0;
    for (int tick = 0; tick < 200; tick++) {
      app.input(0).set(Intent.JUMP, true);
      app.step();
      highest = Math.max(highest, app.view().get(fighter, Position.Y));
    }
    assertThat(app.view().get(fighter, Position.X)).isCloseTo(19.6f, within(0.01f));
    assertThat(app.view().get(fighter, Position.Z)).isGreaterThan(4);
    assertThat(highest - Fighters.HALF_HEIGHT).isCloseTo(7.6f * 7.6f / 44, within(0.05f));
  }

  @Test
  void aShotHurtsAndKnocksBackUnlessAPillarIsInTheWay() {
    long shooter = enter(0, 8, 4);
    long victim = enter(1, 8, 12);
    app.input(0).set(Intent.FIRE, true);
    run(Guns.SHOT_EVERY_TICKS);
    assertThat(app.view().get(victim, Fighters.Fighter.HEALTH)).isEqualTo(100);

    set(shooter, Position.X, 10);
    set(victim, Position.X, 10);
    app.input(0).set(Intent.FIRE, true);
    run(20);
    assertThat(app.view().get(victim, Fighters.Fighter.HEALTH)).isEqualTo(80);
    assertThat(app.view().get(victim, Position.Z)).isGreaterThan(12.2f);
  }

  @Test
  void botsNeverEnterTheLevelAndTheyKillAndComeBack() {
    BotPlayers bots = new BotPlayers(new ArenaBots(), app);
    WorldView world = app.view();
    for (int tick = 0; tick < 6000; tick++) {
      bots.play();
      app.step();
      world.forEach(
          Query.all(Position.TYPE),
          body -> {
            boolean fights = world.has(body, Fighters.Fighter.TYPE);
            float wide = fights ? Fighters.HALF_WIDTH : Grenades.RADIUS;
            float high = fights ? Fighters.HALF_HEIGHT : Grenades.RADIUS;
            for (Obstacles.Box box : Obstacles.BOXES) {
              if (Math.abs(world.get(body, Position.X) - box.x()) < box.halfX() + wide
                  && Math.abs(world.get(body, Position.Y) - box.y()) < box.halfY() + high
                  && Math.abs(world.get(body, Position.Z) - box.z()) < box.halfZ() + wide) {
                throw new AssertionError(world.dump(body) + " is in " + box);
              }
            }
          });
    }
    for (int player = 0; player < 2; player++) {
      assertThat(world.get(Fighters.of(world, player), Fighters.Fighter.LIVES)).isGreaterThan(1);
      assertThat(world.get(Fighters.of(world, player), Fighters.Fighter.KILLS)).isPositive();
    }
  }
}
