package dev.gatun.rollback.history;

import static dev.gatun.rollback.history.Stage.VALUE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.WorldView;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RetainedReadsTest {
  private static final int UNITS = 3000;

  /** History remembers where the pages of only a few states lie, and must forget that in time. */
  @Test
  void manyRetainedStatesReadInTurnGiveTheirOwnValuesAcrossCapturesAndRestores() {
    SplittableRandom random = new SplittableRandom(1);
    List<int[]> copies = new ArrayList<>(List.of(IntStream.range(0, UNITS).toArray()));
    try (Stage stage = new Stage(UNITS)) {
      History history = stage.history;
      for (int round = 0; round < 120; round++) {
        if (round % 7 == 6) {
          history.restore(Math.max(history.oldestTick(), stage.world.tick() - random.nextInt(5)));
        } else {
          copies.subList((int) stage.world.tick() + 1, copies.size()).clear();
          int[] values = copies.getLast().clone();
          copies.add(values);
          // Few changes are kept as words, and many as whole pages.
          int changes = random.nextBoolean() ? 20 : UNITS;
          stage.tick(
              (live, _) ->
                  random
                      .ints(changes, 0, UNITS)
                      .forEach(
                          i -> {
                            values[i] = random.nextInt();
                            live.set(stage.units[i], VALUE, values[i]);
                          }));
        }
        long oldest = history.oldestTick();
        int states = (int) (history.newestTick() - oldest) + 1;
        // Mostly only the last few, so that what is remembered outlives a capture.
        int first = round % 3 == 0 ? 0 : Math.max(0, states - 2 - round % 3);
        List<WorldView> views =
            IntStream.range(first, states).mapToObj(i -> history.at(oldest + i)).toList();
        for (int read = 0; read < 20 * views.size(); read++) {
          int view = read / 2 % views.size();
          int tick = (int) oldest + first + view;
          int unit = random.nextInt(UNITS);
          assertThat(views.get(view).get(stage.units[unit], VALUE))
              .as("round %d, tick %d, unit %d", round, tick, unit)
              .isEqualTo(copies.get(tick)[unit]);
        }
      }
    }
  }
}
