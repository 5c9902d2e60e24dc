package dev.gatun.rollback.resimulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.ResimulationReport;
import dev.gatun.ecs.ResimulationReport.Cause;
import dev.gatun.ecs.ResimulationReport.Fallback;
import dev.gatun.ecs.ResimulationReport.Spread;
import dev.gatun.ecs.StaleHandleException;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.history.OutsideState;
import dev.gatun.rollback.timeline.SelectiveReruns;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How much is rerun, and the cases that random games are too small or too short to reach. */
class SelectiveRerunTest {
  record Body(int place, int speed) {}

  record Spark(int heat) {}

  record Keys(int target, int speed) {}

  private static final Component<Body> BODY = Component.of(Body.class);
  private static final IntField PLACE = BODY.intField("place");
  private static final IntField SPEED = BODY.intField("speed");
  private static final Component<Spark> SPARK = Component.of(Spark.class);
  private static final IntField HEAT = SPARK.intField("heat");
  private static final CommandType<Keys> KEYS = CommandType.of(Keys.class);
  private static final IntField TARGET = KEYS.intField("target");
  private static final IntField NEW_SPEED = KEYS.intField("speed");
  private static final Query BODIES = Query.all(BODY);
  private static final int RUN = 1024;
  private static final int POISON = -1;

  private final AtomicInteger rowsMoved = new AtomicInteger();
  private final SystemSpec move =
      SystemSpec.named("move")
          .writes(BODY)
          .perChunk(
              (chunk, _) -> {
                rowsMoved.addAndGet(chunk.size());
                chunk.write(PLACE).add(chunk.read(SPEED));
              });

  private static final SystemSpec STEER =
      SystemSpec.named("steer")
          .writes(BODY)
          .exclusive(
              (world, tick) -> {
                CommandView command = tick.command(0);
                if (command.get(NEW_SPEED) == POISON) {
                  throw new IllegalStateException("poison");
                } else if (command.get(NEW_SPEED) != 0) {
                  world.set(body(command.get(TARGET)), SPEED, command.get(NEW_SPEED));
                }
              });

  private static long body(int index) {
    return 1L << 32 | index;
  }

  private static Command steer(int target, int speed) {
    Command command = new Command(KEYS);
    command.set(TARGET, target).set(NEW_SPEED, speed);
    return command;
  }

  private static AppBuilder game(int bodies, SystemSpec... systems) {
    return App.builder(
            rules ->
                rules
                    .commands(KEYS)
                    .components(SPARK)
                    .systems(systems)
                    .setUp(
                        world ->
                            world.spawn(
                                Archetype.of(BODY),
                                bodies,
                                (chunk, _) -> chunk.write(SPEED).fill(1))))
        .selectiveResimulation(true);
  }

  private static void stepUntil(App app, long tick) {
    while (app.tick() < tick) {
      app.step();
    }
  }

  private static List<Long> observe(App app) {
    List<Long> seen = new ArrayList<>();
    for (long tick = app.history().oldestTick(); tick <= app.history().newestTick(); tick++) {
      seen.add(app.history().hash(tick));
    }
    app.view()
        .readChunks(
            BODIES,
            chunk ->
                seen.add(
                    IntStream.range(0, chunk.size())
                        .mapToLong(row -> (row + 1L) * chunk.get(row, PLACE))
                        .sum()));
    return seen;
  }

  /** Plays a script in a selective app and in one that is not, which must end up alike. */
  private static ResimulationReport compare(AppBuilder builder, Consumer<App> script) {
    try (App whole = builder.copy().selectiveResimulation(false).build();
        App selective = builder.build()) {
      script.accept(whole);
      script.accept(selective);
      assertThat(observe(selective)).isEqualTo(observe(whole));
      assertThat(whole.resimulation().wholeTicks()).containsOnlyKeys(Fallback.OFF);
      return selective.resimulation();
    }
  }

  @Test
  void aCorrectionRerunsOnlyTheRunThatItReachesAndTheReportNamesTheSystem() {
    try (App app = game(10 * RUN, STEER, move).build()) {
      stepUntil(app, 10);
      rowsMoved.set(0);
      app.correct(0, 2, steer(5000, 3));
      app.reconcile();

      assertThat(rowsMoved).hasValue(8 * RUN);
      assertThat(app.view().get(body(5000), PLACE)).isEqualTo(2 + 8 * 3);
      assertThat(app.view().get(body(9000), PLACE)).isEqualTo(10);
      assertThat(app.history().at(5).get(body(5000), PLACE)).isEqualTo(2 + 3 * 3);
      assertThat(app.resimulation())
          .isEqualTo(
              new ResimulationReport(
                  1,
                  8,
                  80 * RUN,
                  8 * RUN,
                  List.of(
                      new Spread(null, Cause.OWN_VALUES, "[Body]", 7 * RUN),
                      new Spread("steer", Cause.EXCLUSIVE, "[Body]", RUN)),
                  Map.of()));
    }
  }

  @Test
  void aMarkClearsWhenTheNewValuesEqualTheOld() {
    SystemSpec reset =
        SystemSpec.named("reset")
            .writes(BODY)
            .perChunk(
                (chunk, tick) -> {
                  if (tick.number() == 4) {
                    chunk.write(PLACE).fill(0);
                    chunk.write(SPEED).fill(1);
                  }
                });
    ResimulationReport report =
        compare(
            game(10 * RUN, move, reset),
            app -> {
              stepUntil(app, 12);
              app.amend(2, world -> world.set(body(7), SPEED, 9));
            });
    assertThat(report.ticks()).isEqualTo(10);
    assertThat(report.rerunRows()).isEqualTo(3 * RUN);
  }

  @Test
  void aCorrectionThatReachesMostRowsIsRerunWhole() {
    ResimulationReport report =
        compare(
            game(10 * RUN, move),
            app -> {
              stepUntil(app, 6);
              app.amend(2, world -> world.writeChunks(BODIES, chunk -> chunk.set(0, SPEED, 2)));
            });
    assertThat(report.wholeTicks()).isEqualTo(Map.of(Fallback.MOST_MARKED, 4L));
  }

  @Test
  void anExclusiveSystemThatKeepsReachingRowsTooLateEndsTheAttemptsEvenIfItCatchesEverything() {
    SystemSpec hop =
        SystemSpec.named("hop")
            .writes(BODY)
            .exclusive(
                (world, tick) -> {
                  for (int run = 0; run < tick.command(0).get(TARGET); run++) {
                    try {
                      world.set(body(run * RUN), SPEED, world.get(body(run * RUN), PLACE));
                    } catch (Throwable swallowed) {
                      return;
                    }
                  }
                });
    for (int runs : new int[] {3, 5}) {
      ResimulationReport report =
          compare(
              game(20 * RUN, move, hop),
              app -> {
                stepUntil(app, 6);
                app.correct(0, 3, steer(runs, 0));
                app.reconcile();
              });
      assertThat(report.wholeTicks())
          .isEqualTo(runs == 3 ? Map.of() : Map.of(Fallback.LATE_MARKS, 3L));
    }
  }

  @Test
  void aRerunThatThrowsStopsWhereAWholeOneWouldAndCanGoOn() {
    ResimulationReport report =
        compare(
            game(10 * RUN, STEER, move),
            app -> {
              stepUntil(app, 10);
              app.correct(0, 2, steer(1, 5));
              app.correct(0, 6, steer(1, POISON));
              assertThatThrownBy(app::reconcile)
                  .isInstanceOf(TickAbortedException.class)
                  .hasRootCauseMessage("poison");
              assertThat(app.view().get(body(9000), PLACE)).isEqualTo(6);
              app.correct(0, 6, steer(1, 2));
              stepUntil(app, 12);
            });
    assertThat(report.rerunRows()).isEqualTo(4 * RUN);
  }

  @Test
  void anAmendmentThatThrowsChangesNothing() {
    try (App app = game(10 * RUN, move).build()) {
      stepUntil(app, 10);
      List<Long> before = observe(app);
      assertThatThrownBy(
              () ->
                  app.amend(
                      3,
                      world -> {
                        world.set(body(1), PLACE, 77);
                        world.destroy(body(20 * RUN));
                      }))
          .isInstanceOf(StaleHandleException.class);
      assertThat(observe(app)).isEqualTo(before);
    }
  }

  @Test
  void aTableThatGrowsIntoLongerRunsIsRerunInThose() {
    SystemSpec perRun =
        SystemSpec.named("per run")
            .writes(BODY)
            .perChunk((chunk, _) -> chunk.set(0, SPEED, chunk.size()));
    compare(
        game(32 * RUN - 1, perRun, move),
        app -> {
          stepUntil(app, 4);
          app.amend(1, world -> world.spawn(Archetype.of(BODY)));
        });
  }

  @Test
  void aCorrectionFromBeforeTheOldestTraceIsRerunWhole() {
    ResimulationReport report =
        compare(
            game(3 * RUN, STEER, move).historyTicks(200),
            app -> {
              stepUntil(app, 150);
              app.correct(0, 150 - SelectiveReruns.MAX_TRACES - 1, steer(1, 2));
              app.reconcile();
              app.correct(0, 150 - SelectiveReruns.MAX_TRACES, steer(1, 3));
              app.reconcile();
            });
    assertThat(report.wholeTicks())
        .isEqualTo(Map.of(Fallback.NO_TRACE, SelectiveReruns.MAX_TRACES + 1L));
  }

  /**
   * Its sparks are spawned in tick 25 and fade in the next, in numbers that fill several chunks.
   */
  private static SystemSpec burst(int sparks) {
    Query all = Query.all(SPARK);
    return SystemSpec.named("burst")
        .exclusive(
            (_, tick) -> {
              if (tick.number() == 25) {
                tick.outbox()
                    .spawn(Archetype.of(SPARK), sparks, (chunk, _) -> chunk.write(HEAT).fill(5));
              } else if (tick.number() == 26) {
                tick.outbox().destroyAll(all);
              }
            });
  }

  @Test
  void chunksThatOnlyTheLaterTicksOfARerunFillKeepTheirMemoryMeanwhile() {
    ResimulationReport report =
        compare(
            game(20 * RUN, STEER, move, burst(9000)).historyTicks(31),
            app -> {
              stepUntil(app, 30);
              app.correct(0, 0, steer(1, 2));
              app.reconcile();
            });
    assertThat(report.wholeTicks()).isEmpty();
  }

  @Test
  void aTickWhoseBarrierDidTooMuchToTraceIsRerunWhole() {
    ResimulationReport report =
        compare(
            game(10 * RUN, STEER, move, burst(40_000)),
            app -> {
              stepUntil(app, 30);
              app.correct(0, 22, steer(1, 2));
              app.reconcile();
            });
    assertThat(report.wholeTicks()).isEqualTo(Map.of(Fallback.NO_TRACE, 4L));
  }

  @Test
  void aBudgetWithNoRoomToComparePagesMakesRerunsWhole() {
    Consumer<App> script =
        app -> {
          stepUntil(app, 20);
          app.correct(0, 12, steer(1, 2));
          app.reconcile();
        };
    long needed;
    try (App whole = game(10 * RUN, STEER, move).selectiveResimulation(false).build();
        App traced = game(10 * RUN, STEER, move).build()) {
      script.accept(whole);
      script.accept(traced);
      needed =
          whole.memoryUse().reservedBytes()
              - whole.memoryUse().heapBytes()
              + traced.memoryUse().heapBytes();
    }
    ResimulationReport report =
        compare(game(10 * RUN, STEER, move).memoryBudgetBytes(needed), script);
    assertThat(report.wholeTicks()).containsOnlyKeys(Fallback.NO_TRACE);
  }

  @Test
  void steadyCorrectionsTakeNoMoreMemoryOverTime() {
    try (App app = game(10 * RUN, STEER, move).build()) {
      stepUntil(app, 8);
      long[] most = new long[2];
      for (int round = 0; round < 400; round++) {
        app.step();
        app.correct(0, app.tick() - 8, steer(round % 10 * RUN, round + 2));
        app.reconcile();
        most[round / 200] = Math.max(most[round / 200], app.memoryUse().historyBytes());
      }
      assertThat(most[1]).isLessThanOrEqualTo(most[0]);
      assertThat(app.resimulation().wholeTicks()).isEmpty();
    }
  }

  @Test
  void anOutsideStateMayReadTheWholeWorldWhileItIsSaved() {
    List<List<Integer>> dumps = new ArrayList<>();
    List<List<Long>> results = new ArrayList<>();
    for (boolean selective : new boolean[] {false, true}) {
      App[] watched = new App[1];
      List<Integer> seen = new ArrayList<>();
      OutsideState curious =
          new Parts.Jar() {
            @Override
            public void save(ByteBuffer out) {
              super.save(out);
              if (watched[0] != null) {
                seen.add(watched[0].view().dump().hashCode());
              }
            }
          };
      Game game =
          rules ->
              rules
                  .commands(KEYS)
                  .systems(STEER, move)
                  .outsideState(curious)
                  .setUp(
                      world ->
                          world.spawn(
                              Archetype.of(BODY),
                              4 * RUN,
                              (chunk, _) -> chunk.write(SPEED).fill(1)));
      try (App app = App.builder(game).selectiveResimulation(selective).build()) {
        stepUntil(app, 6);
        watched[0] = app;
        app.correct(0, 2, steer(5, 3));
        app.reconcile();
        assertThat(app.resimulation().rerunShare()).isEqualTo(selective ? 0.25 : 1);
        results.add(observe(app));
        dumps.add(seen);
      }
    }
    assertThat(dumps.getLast()).isNotEmpty().isEqualTo(dumps.getFirst());
    assertThat(results.getLast()).isEqualTo(results.getFirst());
  }
}
