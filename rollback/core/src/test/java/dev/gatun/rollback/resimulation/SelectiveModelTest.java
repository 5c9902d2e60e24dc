package dev.gatun.rollback.resimulation;

import static dev.gatun.rollback.resimulation.Parts.KEYS;
import static dev.gatun.rollback.resimulation.Parts.PLAYERS;
import static dev.gatun.rollback.resimulation.Parts.STICK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.ResimulationReport;
import dev.gatun.ecs.ResimulationReport.Cause;
import dev.gatun.ecs.ResimulationReport.Fallback;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.Command;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.TickListener;
import dev.gatun.rollback.engine.EngineHistory;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

/**
 * Plays random games in two apps, of which one reruns everything, and corrects both alike. {@code
 * -Dgatun.seeds=N} runs more games, and {@code -Dgatun.seed=N} starts at another.
 */
class SelectiveModelTest {
  private static final int TICKS_PLAYED = 30;
  private static final int THREADS = 3;

  private final Set<Cause> causes = EnumSet.noneOf(Cause.class);
  private final Set<Fallback> fallbacks = EnumSet.noneOf(Fallback.class);
  private long rows;
  private long rerunRows;
  private int mostRerunThreads;

  @Test
  void aSelectiveRerunCannotBeToldFromAFullOne() {
    int first = Integer.getInteger("gatun.seed", 0);
    for (int seed = first;
        seed < first + Integer.getInteger("gatun.seeds", 3 * ChunkHabit.values().length);
        seed++) {
      try {
        play(seed);
      } catch (RuntimeException | AssertionError failure) {
        throw new AssertionError("Game " + seed + " failed.", failure);
      }
    }
    // Equality proves nothing unless much was skipped, and marks spread in every way.
    assertThat(rerunRows).isLessThan(rows / 2);
    assertThat(mostRerunThreads).as("threads in one game's reruns").isEqualTo(THREADS);
    assertThat(causes).containsExactlyInAnyOrder(Cause.values());
    assertThat(fallbacks)
        .contains(Fallback.MOST_MARKED)
        .doesNotContain(Fallback.FAILURE, Fallback.NO_TRACE);
  }

  private void play(int seed) {
    SplittableRandom random = new SplittableRandom(~seed);
    RandomGame game = new RandomGame();
    AppBuilder builder =
        App.builder(game).seed(seed).players(PLAYERS).historyTicks(random.nextInt(4, 9));
    boolean isThreaded = seed % 8 == 0;
    try (ExecutorService pool = Executors.newFixedThreadPool(THREADS - 1);
        App full = builder.copy().selectiveResimulation(false).build();
        App selective =
            builder
                .selectiveResimulation(true)
                .threads(isThreaded ? THREADS : 1, task -> start(pool, task))
                .build()) {
      List<Long> heardInFull = listen(full, seed);
      List<Long> heard = listen(selective, seed);
      String systems = EngineHistory.of(full).world().definition().systems().toString();
      Set<Thread> rerunThreads = new HashSet<>();
      long floor = 0;
      while (full.tick() < TICKS_PLAYED) {
        long script = random.nextLong();
        act(full, floor, new SplittableRandom(script), () -> {});
        floor = act(selective, floor, new SplittableRandom(script), game.threads::clear);
        rerunThreads.addAll(game.threads);
        assertThat(Observer.everything(selective)).as(systems).isEqualTo(Observer.everything(full));
        assertThat(heard).isEqualTo(heardInFull);
      }
      mostRerunThreads = Math.max(mostRerunThreads, rerunThreads.size());
      ResimulationReport report = selective.resimulation();
      report.spreads().forEach(spread -> causes.add(spread.cause()));
      fallbacks.addAll(report.wholeTicks().keySet());
      rows += report.rows();
      rerunRows += report.rerunRows();
      assertThat(full.resimulation().rerunRows()).isEqualTo(report.rows());
    }
  }

  /** Waits for a helper to start, or the caller would do all of so small a stage by itself. */
  private static void start(ExecutorService pool, Runnable task) {
    Semaphore started = new Semaphore(0);
    pool.execute(
        () -> {
          started.release();
          task.run();
        });
    started.acquireUninterruptibly();
  }

  /** In some games a listener reads the live state in the middle of each rerun. */
  private static List<Long> listen(App app, int seed) {
    List<Long> heard = new ArrayList<>();
    app.addListener(
        new TickListener() {
          @Override
          public void ran(long tick) {
            heard.add(
                switch (seed % 6) {
                  case 0 -> Observer.values(app.view());
                  case 1 -> Observer.roster(app.view());
                  case 2 -> app.hash();
                  default -> tick;
                });
          }
        });
    return heard;
  }

  /**
   * Steps, and then corrects the past. Returns the latest amended state, which none may go behind.
   */
  private static long act(App app, long floor, SplittableRandom random, Runnable stepped) {
    for (int steps = random.nextInt(1, 3); steps > 0; steps--) {
      for (int player = Tick.HOST; player < PLAYERS; player++) {
        app.input(player).set(STICK, random.nextInt(3));
      }
      app.step();
    }
    stepped.run();
    long earliest = Math.max(floor, app.history().oldestTick());
    long tick = random.nextLong(earliest, app.tick());
    int kind = random.nextInt(10);
    if (kind < 5) {
      long change = random.nextLong();
      app.amend(tick, world -> RandomGame.amend(world, change));
      return tick;
    }
    if (kind == 5) {
      long present = app.tick();
      app.restore(tick);
      app.restore(present);
    }
    for (int corrections = random.nextInt(1, 4); corrections > 0; corrections--) {
      Command command = new Command(KEYS);
      command.set(STICK, random.nextInt(4));
      app.correct(
          random.nextInt(Tick.HOST, PLAYERS), random.nextLong(earliest, app.tick()), command);
    }
    app.reconcile();
    return floor;
  }
}
