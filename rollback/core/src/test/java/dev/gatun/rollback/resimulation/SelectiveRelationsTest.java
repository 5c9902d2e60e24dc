package dev.gatun.rollback.resimulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.column.EntityColumn;
import dev.gatun.ecs.math.Transform2;
import dev.gatun.ecs.math.Transform2Field;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.Relation;
import dev.gatun.ecs.schema.RelationField;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Rules;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/**
 * Units aim at each other, count who aims at them, and spawn and lose children. An amendment makes
 * one aim into another run of rows, which then differs only in its sources.
 */
class SelectiveRelationsTest {
  record Aim(@Relation long target) {}

  record Unit(@Handle long favourite, long tally) {}

  record Local(Transform2 at) {}

  record Placed(Transform2 at) {}

  private static final Component<Aim> AIM = Component.of(Aim.class);
  private static final RelationField TARGET = AIM.relationField("target");
  private static final Component<Unit> UNIT = Component.of(Unit.class);
  private static final EntityField FAVOURITE = UNIT.entityField("favourite");
  private static final LongField TALLY = UNIT.longField("tally");
  private static final Component<Local> LOCAL = Component.of(Local.class);
  private static final Component<Placed> PLACED = Component.of(Placed.class);
  private static final FloatField LOCAL_X = LOCAL.floatField("at.position.x");
  private static final Prefab FEATHER =
      Prefab.of("feather", Archetype.of(LOCAL, PLACED), values -> values.set(LOCAL_X, 1));
  private static final Prefab HAT =
      Prefab.of("hat", Archetype.of(Parent.TYPE, LOCAL, PLACED), it -> it.addChild(FEATHER));
  private static final int UNITS = 16 * 1024;
  private static final int WEARERS = 1024;

  private final long[] units = new long[UNITS];

  @Test
  void aSelectiveRerunKeepsRelationsAsAFullOneDoes() {
    for (int seed = 0; seed < 2; seed++) {
      try (App full = App.builder(this::define).historyTicks(6).build();
          App selective =
              App.builder(this::define).historyTicks(6).selectiveResimulation(true).build()) {
        for (int round = 0; round < 5; round++) {
          play(full, new SplittableRandom(100L * seed + round));
          play(selective, new SplittableRandom(100L * seed + round));
          for (long tick = full.history().oldestTick(); tick <= full.tick(); tick++) {
            assertThat(selective.history().hash(tick)).isEqualTo(full.history().hash(tick));
          }
          assertThat(digestOfSources(selective.view())).isEqualTo(digestOfSources(full.view()));
        }
        assertThat(selective.resimulation().rerunRows())
            .isLessThan(selective.resimulation().rows() / 2);
      }
    }
  }

  private void play(App app, SplittableRandom random) {
    for (int i = 0; i < 4; i++) {
      app.step();
    }
    long source = units[random.nextInt(UNITS)];
    long target = units[random.nextInt(UNITS)];
    boolean destroys = random.nextInt(3) == 0;
    app.amend(
        app.tick() - 4,
        world -> {
          world.set(source, FAVOURITE, target);
          if (destroys) {
            world.destroy(target);
          }
        });
  }

  private void define(Rules rules) {
    rules
        .prefabs(HAT)
        .systems(
            SystemSpec.named("aim")
                .writes(AIM, UNIT)
                .looksUp(AIM, Parent.TYPE)
                .perChunk(SelectiveRelationsTest::aim),
            SystemSpec.named("place")
                .worldTransforms(Transform2Field.of(LOCAL, "at"), Transform2Field.of(PLACED, "at")))
        .setUp(this::setUp);
  }

  private void setUp(WorldEditor world) {
    for (int i = 0; i < UNITS; i++) {
      units[i] = world.spawn(Archetype.of(AIM, UNIT));
      world.set(units[i], FAVOURITE, units[i & -8]);
    }
  }

  private static void aim(SystemChunk chunk, Tick tick) {
    WorldView start = tick.start();
    EntityColumn.Writable targets = chunk.write(TARGET);
    for (int row = 0; row < chunk.size(); row++) {
      long unit = chunk.entity(row);
      long turn = tick.number() + Entity.index(unit);
      targets.set(row, turn % 3 == 0 ? Entity.NONE : chunk.get(row, FAVOURITE));
      int count = start.sourceCount(unit, TARGET);
      long last = count == 0 ? 0 : start.source(unit, TARGET, count - 1);
      chunk.set(row, TALLY, 31 * chunk.get(row, TALLY) + count + last);
      if (turn % 100 == 0 && Entity.index(unit) < WEARERS) {
        long hat = chunk.outbox(row).spawn(HAT);
        chunk.outbox(row).set(hat, Parent.ENTITY, unit);
        chunk.outbox(row).set(hat, LOCAL_X, (float) count);
      } else if (turn % 100 == 3 && Parent.childCount(start, unit) > 0) {
        chunk.outbox(row).destroy(Parent.child(start, unit, 0));
      }
    }
  }

  private static long digestOfSources(WorldView view) {
    long[] digest = {0};
    view.forEach(
        Query.all(),
        entity -> {
          for (RelationField field : new RelationField[] {TARGET, Parent.ENTITY}) {
            for (int place = 0; place < view.sourceCount(entity, field); place++) {
              digest[0] = 31 * (31 * digest[0] + entity) + view.source(entity, field, place);
            }
          }
        });
    return digest[0];
  }
}
