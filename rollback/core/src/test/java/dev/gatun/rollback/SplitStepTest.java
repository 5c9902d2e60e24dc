package dev.gatun.rollback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SplitStepTest {
  @AutoClose private final App split = Tally.start(1);

  @Test
  void simulateAndThenCaptureIsAStepAndAnAbandonedTickLeavesNoTrace() {
    try (App whole = Tally.start(1)) {
      for (int tick = 0; tick < 12; tick++) {
        for (App app : new App[] {split, whole}) {
          app.input(0).set(Tally.STICK, tick);
          if (tick % 4 == 3) {
            app.correct(0, tick - 2, Tally.stick(50));
          }
        }
        whole.step();
        split.simulate();
        split.abandon();
        assertThat(split.tick()).isEqualTo(tick);
        split.simulate();
        assertThat(split.view().get(Tally.FOLD)).isEqualTo(whole.view().get(Tally.FOLD));
        split.capture();
        assertThat(split.history().hash(tick + 1)).isEqualTo(whole.history().hash(tick + 1));
      }
    }
  }

  @Test
  void theHalvesMustTakeTurns() {
    assertThatThrownBy(split::capture).hasMessageContaining("Call simulate() first");
    split.simulate();
    assertThatThrownBy(split::simulate).hasMessageContaining("Call capture() first");
    assertThatThrownBy(split::step).hasMessageContaining("Call capture() first");
    assertThatThrownBy(() -> split.restore(0)).hasMessageContaining("Call capture() first");
    split.capture();
    assertThatThrownBy(split::capture).hasMessageContaining("Call simulate() first");

    split.input(0).set(Tally.STICK, Tally.POISON);
    assertThatThrownBy(split::simulate).hasRootCauseMessage("poison");
    assertThatThrownBy(split::capture).hasMessageContaining("Call simulate() first");
    assertThat(split.tick()).isEqualTo(1);
  }
}
