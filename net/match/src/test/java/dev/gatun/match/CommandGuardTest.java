package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.Command;
import dev.gatun.match.connection.CommandGuard;
import dev.gatun.rollback.App;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class CommandGuardTest {
  @Test
  void aTickLosesOnlyTheCommandsThatThrowAndEqualsOneThatNeverHadThem() {
    SplittableRandom random = new SplittableRandom(1);
    for (int players : new int[] {1, 2, 7, 32}) {
      try (App guarded =
              App.builder(new Fold()).players(players).selectiveResimulation(players == 7).build();
          App plain = App.builder(new Fold()).players(players).build()) {
        List<Long> reported = new ArrayList<>();
        List<Long> poisoned = new ArrayList<>();
        CommandGuard guard = new CommandGuard(guarded, (_, tick) -> reported.add(tick));
        for (long tick = 0; tick < 40; tick++) {
          int oneIn = random.nextInt(1, 3 * players);
          boolean anyGuilty = false;
          for (int player = 0; player < players; player++) {
            boolean guilty = random.nextInt(oneIn) == 0;
            anyGuilty |= guilty;
            Command command = new Command(Fold.KEYS);
            if (random.nextInt(4) == 0) {
              command.join();
            } else if (random.nextInt(4) == 0) {
              command.leave();
            }
            if (guilty) {
              plain.record(player, command);
            }
            command
                .set(Fold.STICK, guilty ? Fold.POISON : random.nextInt(50))
                .set(Fold.JUMP, 1)
                .set(Fold.FIRE, true);
            if (!guilty) {
              plain.record(player, command);
            }
            guarded.record(player, command);
          }
          guard.step();
          plain.step();
          assertThat(guarded.hash())
              .as("%d players, tick %d", players, tick)
              .isEqualTo(plain.hash());
          if (anyGuilty) {
            poisoned.add(tick);
          }
        }
        assertThat(reported).isNotEmpty().isEqualTo(poisoned);
      }
    }
  }

  @Test
  void aTickThatFailsWithoutAnyPlayerThrowsAndKeepsItsCommands() {
    try (App app = App.builder(new Fold()).players(2).build()) {
      app.input(Tick.HOST).set(Fold.STICK, Fold.POISON);
      app.input(1).set(Fold.JUMP, 1);
      app.input(1).join();
      CommandGuard guard = new CommandGuard(app, (_, _) -> {});
      assertThatThrownBy(guard::step).hasRootCauseMessage("poison");
      app.correct(Tick.HOST, 0, new Command(Fold.KEYS));
      guard.step();
      assertThat(List.of(app.view().get(Fold.JUMPS), app.view().get(Fold.JOINS))).containsOnly(1);
    }
  }
}
