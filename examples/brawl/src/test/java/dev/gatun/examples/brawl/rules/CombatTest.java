package dev.gatun.examples.brawl.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.ecs.input.Command;
import dev.gatun.examples.brawl.rules.Fighter.Stance;
import dev.gatun.rollback.event.Events;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CombatTest {
  private final Duel duel = new Duel(Map.of());

  @BeforeEach
  void faceEachOther() {
    duel.put(0, Duel.MIDDLE - 10, Duel.FLOOR);
    duel.put(1, Duel.MIDDLE + 10, Duel.FLOOR);
  }

  @AfterEach
  void close() {
    duel.close();
  }

  @ParameterizedTest
  @CsvSource({
    "JAB,      ground, light, 0,  0",
    "UPPERCUT, ground, light, 0,  1",
    "SWEEP,    ground, light, 0, -1",
    "SPIN,     air,    light, 0,  0",
    "KICK,     air,    light, 1,  0",
    "FLIP,     air,    light, 0,  1",
    "STOMP,    air,    light, 0, -1",
    "HAYMAKER, ground, heavy, 0,  0",
    "ROCKET,   ground, heavy, 0,  1",
    "SLAM,     ground, heavy, 0, -1"
  })
  void eachMoveKeepsToItsFrameData(Move move, String where, String button, int x, int y) {
    duel.put(0, Duel.MIDDLE, where.equals("air") ? 250 : Duel.FLOOR);
    duel.keys(0).x(x).y(y).attack(button.equals("light")).heavy(button.equals("heavy"));
    for (int frame = 0; frame <= move.frames.startup(); frame++) {
      assertThat(duel.fighter(1).damage()).isZero();
      duel.put(
          1,
          (int) duel.x(0) + move.hitbox.x(),
          (int) duel.y(0) + Math.max(0, move.hitbox.y() - 10));
      duel.run(1);
      assertThat(duel.fighter(0).move()).isEqualTo(move);
    }
    assertThat(duel.fighter(1).damage()).isEqualTo(move.power.damage());
    assertThat(Math.toDegrees(Math.atan2(duel.body(1).vy(), Math.abs(duel.body(1).vx()))))
        .isCloseTo(move.power.degrees(), within(0.1));
    assertThat(duel.runUntil(() -> duel.fighter(0).stance() == Stance.FREE))
        .isEqualTo(
            Blow.freezeTicks(move.power.damage()) + move.frames.active() + move.frames.recovery());
    assertThat(duel.fighter(1).damage()).as("it hits once").isEqualTo(move.power.damage());
  }

  @ParameterizedTest
  @CsvSource({"30, 4", "31, 0", "-12, 0"})
  void aJabReachesAsFarAsItsHitbox(int distance, int damage) {
    duel.put(1, Duel.MIDDLE - 10 + distance, Duel.FLOOR);
    duel.keys(0).attack(true);
    duel.run(20);
    assertThat(duel.fighter(1).damage()).isEqualTo(damage);
  }

  @ParameterizedTest
  @CsvSource({"0, 3", "60, 3", "140, 2"})
  void aHaymakerKnocksOutOnlyADamagedFighter(int damage, int stocks) {
    duel.edit(1, fighter -> fighter.damage(damage));
    duel.keys(0).heavy(true);
    duel.runUntil(() -> duel.fighter(1).stance() == Stance.STUNNED);
    duel.runUntil(() -> duel.fighter(1).stance() != Stance.STUNNED);
    assertThat(duel.fighter(1).stocks()).isEqualTo(stocks);
  }

  @Test
  void blowsInTheSameTickHurtBothAlike() {
    duel.keys(0).attack(true);
    duel.keys(1).attack(true);
    duel.run(60);
    assertThat(duel.fighter(0).damage()).isEqualTo(duel.fighter(1).damage()).isPositive();
    assertThat(Duel.MIDDLE - duel.x(0)).isEqualTo(duel.x(1) - Duel.MIDDLE);
  }

  @Test
  void aShieldBlocksUntilItBreaks() {
    duel.keys(1).shieldHeld(true);
    duel.keys(0).heavy(true);
    duel.runUntil(() -> duel.fighter(1).stance() == Stance.STUNNED);
    assertThat(duel.cues).containsSubsequence(Cue.Kind.BLOCK, Cue.Kind.SHIELD_BREAK);
    assertThat(duel.fighter(1).damage()).isZero();
  }

  @Test
  void aRollbackThatTurnsAHitIntoABlockStopsOneSoundAndStartsAnother() {
    List<Cue.Kind> stopped = new ArrayList<>();
    Events.of(duel.app).addEffect(Cues.TYPE, event -> Cues.of(event).kind(), stopped::add);
    long start = duel.app.tick();
    duel.keys(0).attack(true);
    duel.run(5);
    Command shield = new Command(KeysView.TYPE);
    KeysView.of(shield).shieldHeld(true);
    for (long tick = start; tick < duel.app.tick(); tick++) {
      duel.app.correct(1, tick, shield);
    }
    duel.run(10);
    duel.app.confirm(duel.app.tick());
    assertThat(duel.cues).containsExactly(Cue.Kind.SWING, Cue.Kind.HIT, Cue.Kind.BLOCK);
    assertThat(stopped).containsExactly(Cue.Kind.HIT);
  }

  @Test
  void aDodgePassesThroughAnAttack() {
    duel.keys(0).attack(true);
    duel.keys(1).x(-1).dodge(true);
    duel.run(20);
    assertThat(duel.fighter(1).damage()).isZero();
    assertThat(duel.x(1)).isLessThan(duel.x(0));
  }

  @Test
  void aFighterComesBackUnhurtUntilItsStocksAreGone() {
    for (int stocks = 2; stocks > 0; stocks--) {
      duel.edit(1, fighter -> fighter.damage(80));
      duel.put(1, 20, 1);
      duel.run(5);
      assertThat(duel.fighter(1).stocks()).isEqualTo(stocks);
      duel.runUntil(() -> duel.fighter(1).stance() == Stance.FREE);
      assertThat(duel.fighter(1).damage()).isZero();
      assertThat(duel.fighter(1).invulnerable()).isPositive();
      assertThat(RoundView.of(duel.app.view()).over()).isFalse();
    }
    duel.put(1, 20, 1);
    duel.run(200);
    assertThat(duel.fighter(1).stance()).isEqualTo(Stance.KNOCKED_OUT);
    assertThat(RoundView.of(duel.app.view()).winner()).isZero();
    assertThat(duel.cues).containsOnlyOnce(Cue.Kind.FINISH);
  }

  @ParameterizedTest
  @CsvSource({"10, 1", "0, -1"})
  void whenTheTimeIsUpTheLessDamagedWins(int damage, int winner) {
    try (Duel brief = new Duel(Map.of("seconds", "1"))) {
      brief.edit(0, fighter -> fighter.damage(damage));
      assertThat(brief.runUntil(RoundView.of(brief.app.view())::over)).isEqualTo(59);
      assertThat(RoundView.of(brief.app.view()).winner()).isEqualTo(winner);
    }
  }
}
