package dev.gatun.examples.brawl.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Parent;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.math.Q16;
import dev.gatun.examples.brawl.rules.Fighter.Stance;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BombTest {
  private final Duel duel = new Duel(Map.of());
  private final WorldView world = duel.app.view();
  private long bomb;

  @BeforeEach
  void layABombAtTheFirstFightersFeet() {
    duel.put(0, Duel.MIDDLE - 40, Duel.FLOOR);
    duel.put(1, Duel.MIDDLE + 40, Duel.FLOOR);
    duel.app.amend(
        duel.app.tick(),
        editor -> {
          bomb = editor.spawn(Bomb.PREFAB);
          Places.of(editor, bomb).position(Q16.of(Duel.MIDDLE - 35), Q16.of(Duel.FLOOR));
        });
  }

  @AfterEach
  void close() {
    duel.close();
  }

  private void pressAttack(int player) {
    duel.keys(player).attack(true);
    duel.run(1);
  }

  @Test
  void aHeldBombIsAChildThatStaysInTheHand() {
    pressAttack(0);
    assertThat(Parent.of(world, bomb)).isEqualTo(duel.entity(0));
    assertThat(duel.fighter(0).stance()).isEqualTo(Stance.FREE);
    duel.keys(0).x(-1).jump(true);
    duel.run(10);
    assertThat(Q16.toDouble(Places.of(world, bomb).positionX())).isEqualTo(duel.x(0) - 11);
    assertThat(Q16.toDouble(Places.of(world, bomb).positionY())).isEqualTo(duel.y(0) + 11);
  }

  @Test
  void aThrownBombGoesOffOnWhomItHits() {
    pressAttack(0);
    pressAttack(0);
    assertThat(duel.runUntil(() -> !world.isAlive(bomb))).isLessThan(20);
    assertThat(duel.fighter(1).damage()).isEqualTo(20);
    assertThat(duel.fighter(0).damage()).isZero();
  }

  @Test
  void aThrownBombCanBeCaught() {
    pressAttack(0);
    pressAttack(0);
    duel.runUntil(() -> Places.of(world, bomb).positionX() > Q16.of(Duel.MIDDLE + 22));
    pressAttack(1);
    assertThat(Parent.of(world, bomb)).isEqualTo(duel.entity(1));
  }

  @Test
  void aBombThatIsHeldTooLongHurtsItsHolder() {
    pressAttack(0);
    assertThat(duel.runUntil(() -> !world.isAlive(bomb))).isEqualTo(Bomb.FUSE_TICKS - 1);
    assertThat(duel.fighter(0).damage()).isEqualTo(20);
  }

  @Test
  void ofTwoWhoReachForItTheNearerGetsIt() {
    duel.put(1, Duel.MIDDLE - 33, Duel.FLOOR);
    duel.keys(0).attack(true);
    pressAttack(1);
    assertThat(Parent.of(world, bomb)).isEqualTo(duel.entity(1));
  }

  @Test
  void aKnockOutTakesTheHeldBombAlong() {
    pressAttack(0);
    duel.put(0, -5, 200);
    duel.run(1);
    assertThat(world.isAlive(bomb)).isFalse();
  }
}
