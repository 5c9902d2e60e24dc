package dev.gatun.rollback.barrier;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Changes;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.Reduction;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.engine.TickChanges;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.engine.EngineHistory;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A game with a barrier in mid-tick, a condition, an interval, a reduction and a sorted query. */
class PartedTickTest {
  record Unit(long rank) {}

  record Tally(float ranks, long heard) {}

  private static final Component<Unit> UNIT = Component.of(Unit.class);
  private static final LongField RANK = UNIT.longField("rank");
  private static final Component<Tally> TALLY = Component.singleton(Tally.class);
  private static final FloatField RANKS = TALLY.floatField("ranks");
  private static final LongField HEARD = TALLY.longField("heard");
  private static final Archetype ONE = Archetype.of(UNIT);
  private static final Query ALL = Query.all(UNIT);

  private static final SystemSpec REPLACE =
      SystemSpec.named("replace")
          .reads(UNIT, TALLY)
          .when(tick -> tick.singletons().get(HEARD) % 5 != 0 || tick.number() % 2 == 0)
          .exclusive(
              (world, tick) -> {
                Entities units = world.selectAscending(ALL, RANK);
                tick.outbox().destroy(units.entity(0));
                tick.outbox().destroy(units.entity(1));
                tick.outbox().set(tick.outbox().spawn(ONE), RANK, 10 + tick.number());
                tick.outbox().set(tick.outbox().spawn(ONE), RANK, 12 + tick.number());
              });

  private static final SystemSpec LISTEN =
      SystemSpec.named("listen")
          .writes(TALLY)
          .watches(UNIT)
          .exclusive(
              (world, tick) -> {
                Changes changes = tick.changes(UNIT);
                long news = 3L * changes.added().size() + changes.changed().size();
                world.set(HEARD, world.get(HEARD) + news + (long) world.get(RANKS));
              });

  private static final SystemSpec SUM =
      SystemSpec.named("sum")
          .reads(UNIT)
          .every(2)
          .reduces(Reduction.SUM, RANKS)
          .perChunk(
              (chunk, tick) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  tick.reducer().include(RANKS, (float) chunk.get(row, RANK) / 7);
                }
              });

  private static Game game(int units, SystemSpec... more) {
    return rules ->
        rules
            .systems(REPLACE, SystemSpec.named("apply").barrier(), LISTEN, SUM)
            .systems(more)
            .setUp(world -> world.spawn(ONE, units, (_, _) -> {}));
  }

  @Test
  void rerunsOnSeveralThreadsGiveTheStatesOfAStraightRun() {
    try (App straight = App.builder(game(5000)).build();
        App rewound = App.builder(game(5000)).threads(3).selectiveResimulation(true).build()) {
      while (straight.tick() < 20) {
        straight.step();
        rewound.restore(Math.max(0, rewound.tick() - 3));
        while (rewound.tick() < straight.tick()) {
          rewound.step();
        }
        assertThat(rewound.hash()).isEqualTo(straight.hash());
      }
    }
  }

  @Test
  void aPushAfterTheBarrierNamesTheEntityThatNowHasThatRow() {
    List<Long> wanted = new ArrayList<>();
    SystemSpec push =
        SystemSpec.named("push")
            .with(UNIT)
            .perChunk(
                (chunk, tick) -> {
                  chunk.push(2);
                  wanted.add(chunk.entity(2));
                });
    SystemSpec kill =
        SystemSpec.named("kill")
            .before("apply")
            .exclusive((world, tick) -> tick.outbox().destroy(world.select(ALL).entity(2)));
    try (App app = App.builder(game(9, push, kill)).build()) {
      long last = app.view().select(ALL).entity(8);
      TickChanges changes = EngineHistory.of(app).newTickChanges();
      StateReader state = new StateReader(app.view());
      changes.watch(state.tableAt(state.locate(last)), List.of(RANK));
      app.step();
      List<Long> pushed = new ArrayList<>();
      changes.forEachPushed(location -> pushed.add(state.entityAt(location)));
      assertThat(pushed).isEqualTo(wanted).containsExactly(last);
    }
  }

  @Test
  void aWarmTickAllocatesNothing() {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    try (App app = App.builder(game(50)).scalarKernels().build()) {
      long bytes = -1;
      for (int round = 0; round < 100 && bytes != 0; round++) {
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 100; i++) {
          app.step();
        }
        bytes = threads.getCurrentThreadAllocatedBytes() - before;
      }
      assertThat(bytes).isZero();
    }
  }
}
