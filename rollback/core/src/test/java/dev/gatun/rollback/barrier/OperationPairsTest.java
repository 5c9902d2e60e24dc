package dev.gatun.rollback.barrier;

import static dev.gatun.rollback.barrier.ScriptedGame.PLAYERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.rollback.App;
import dev.gatun.rollback.barrier.ScriptedGame.Act;
import dev.gatun.rollback.barrier.ScriptedGame.Operation;
import dev.gatun.rollback.barrier.ScriptedGame.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds every pair of operations in one tick, and random sixes, against {@link NaiveTick}. */
class OperationPairsTest {
  private static final Act IDLE = new Act(Operation.NOTHING, Target.BUFFED);

  /** Two players: of one row, of two rows, of two systems, and of one exclusive system. */
  private static final int[][] ISSUERS = {{0, 1}, {0, 2}, {2, 3}, {3, 4}, {4, 5}};

  @ParameterizedTest(name = "{0}, {1} threads, selective {2}")
  @CsvSource({"TEMPORAL, 1, true", "TEMPORAL, 3, false", "COLD, 2, true"})
  void everyPairHasTheResultThatTheManualGives(Tier tier, int threads, boolean selective) {
    ScriptedGame game = new ScriptedGame(tier);
    SplittableRandom random = new SplittableRandom(threads);
    try (App app =
        App.builder(game)
            .players(PLAYERS)
            .threads(threads)
            .selectiveResimulation(selective)
            .build()) {
      for (List<Act> acts : scripts(random)) {
        check(app, game, acts, selective ? oneThatActs(acts, random) : -1);
      }
      if (selective) {
        assertThat(app.resimulation().rerunShare()).isStrictlyBetween(0.0, 0.5);
      }
    }
  }

  private static List<List<Act>> scripts(SplittableRandom random) {
    List<List<Act>> scripts = new ArrayList<>();
    for (Operation first : Operation.values()) {
      for (Operation second : Operation.values()) {
        for (Target target : Target.values()) {
          for (int[] issuers : ISSUERS) {
            List<Act> acts = new ArrayList<>(Collections.nCopies(PLAYERS, IDLE));
            acts.set(issuers[0], new Act(first, target));
            acts.set(issuers[1], new Act(second, target));
            scripts.add(acts);
          }
        }
      }
    }
    for (int i = 0; i < 2000; i++) {
      scripts.add(Stream.generate(() -> randomAct(random)).limit(PLAYERS).toList());
    }
    // Two replacements clash unless a removal comes after the first, so try it in each place.
    for (int place = 0; place < 3; place++) {
      List<Operation> operations = new ArrayList<>(Collections.nCopies(2, Operation.REPLACE_LIST));
      operations.addAll(place, List.of(Operation.REMOVE, Operation.ADD));
      List<Act> acts = new ArrayList<>(List.of(IDLE, IDLE));
      acts.addAll(1, operations.stream().map(each -> new Act(each, Target.BUFFED)).toList());
      scripts.add(acts);
    }
    return scripts;
  }

  @SuppressWarnings("EnumOrdinal")
  private static Act randomAct(SplittableRandom random) {
    return new Act(
        Operation.values()[random.nextInt(Operation.values().length)],
        Target.values()[Math.max(0, random.nextInt(-5, 3))]);
  }

  private static int oneThatActs(List<Act> acts, SplittableRandom random) {
    int player = random.nextInt(PLAYERS);
    for (int tries = 0; tries < PLAYERS && acts.get(player).equals(IDLE); tries++) {
      player = (player + 1) % PLAYERS;
    }
    return player;
  }

  /**
   * The act of {@code late} comes as a correction, so the others' are issued again from a trace.
   */
  private static void check(App app, ScriptedGame game, List<Act> acts, int late) {
    app.restore(0);
    app.discardLater();
    for (int player = 0; player < PLAYERS; player++) {
      app.record(player, ScriptedGame.command(player == late ? IDLE : acts.get(player)));
    }
    String refusal = refusalOf(app::step);
    if (late >= 0) {
      app.correct(late, 0, ScriptedGame.command(acts.get(late)));
      refusal = refusalOf(app.tick() == 0 ? app::step : app::reconcile);
    }
    NaiveTick expected = new NaiveTick(acts);
    if (expected.refusal != null) {
      assertThat(refusal).as("%s", acts).contains(expected.refusal);
    } else {
      assertThat(refusal).as("%s", acts).isEmpty();
      assertThat(
              game.describe(app.view(), app.history().log(0).events()).stream().sorted().toList())
          .as("%s", acts)
          .isEqualTo(expected.lines.stream().sorted().toList());
    }
  }

  private static String refusalOf(Runnable tick) {
    try {
      tick.run();
      return "";
    } catch (TickAbortedException aborted) {
      return aborted.toString();
    }
  }
}
