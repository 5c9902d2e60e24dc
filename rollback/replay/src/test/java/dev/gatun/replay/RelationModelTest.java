package dev.gatun.replay;

import static dev.gatun.replay.NaiveRelations.AIM;
import static dev.gatun.replay.NaiveRelations.FIELDS;
import static dev.gatun.replay.NaiveRelations.LEASH;
import static dev.gatun.replay.NaiveRelations.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.RelationField;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Rules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Holds relations against {@link NaiveRelations} through random ticks, edits, aborts, rollbacks,
 * saves and loads. {@code -Dgatun.seeds=N} plays more games.
 */
class RelationModelTest {
  private static final int STEPS = 60;
  private static final int HISTORY = 6;
  private static final List<Integer> THREADS = List.of(1, 2, 4);

  private int cascaded;
  private int cycles;
  private int mostSources;

  @Test
  void relationsEqualAModelThatScansEverythingOnAnyNumberOfThreads() {
    for (int seed = 0; seed < Integer.getInteger("gatun.seeds", 8); seed++) {
      try {
        List<Long> hashes = new Match(seed, 1).play();
        int threads = THREADS.get(1 + seed / 2 % 2);
        assertThat(new Match(seed, threads).play()).isEqualTo(hashes);
      } catch (RuntimeException | AssertionError failure) {
        throw new AssertionError("Seed " + seed + " failed.", failure);
      }
    }
    assertThat(cascaded).as("entities destroyed by a rule").isGreaterThan(300);
    assertThat(cycles).as("cycles refused").isGreaterThan(10);
    assertThat(mostSources).as("sources of one target").isGreaterThan(30);
  }

  /** One game. Those of odd seeds have a barrier in mid-tick, with a script on either side. */
  private final class Match {
    private final SplittableRandom random;
    private final AppBuilder builder;
    private final int parts;
    private final List<RelationScript> scripts = new ArrayList<>();
    private final TreeMap<Long, NaiveRelations> models = new TreeMap<>();
    private final List<Long> hashes = new ArrayList<>();
    private boolean fails;
    private App app;

    Match(int seed, int threads) {
      random = new SplittableRandom(seed);
      parts = 1 + seed % 2;
      builder =
          App.builder(new NamedGame("relations", 1, this::define))
              .historyTicks(HISTORY)
              .threads(threads);
      app = builder.build();
      models.put(0L, new NaiveRelations());
    }

    private void define(Rules rules) {
      rules.prefabs(RelationScript.TANK);
      for (int i = 0; i < parts; i++) {
        int part = i;
        if (part > 0) {
          rules.systems(SystemSpec.named("barrier").barrier());
        }
        for (Component<?> type : RelationScript.COMPONENTS) {
          rules.systems(
              SystemSpec.named("write" + type + part)
                  .writes(type)
                  .perChunk((chunk, _) -> scripts.get(part).writeChunk(chunk, List.of(type))));
        }
        rules.systems(
            SystemSpec.named("script" + part)
                .writes(Parent.TYPE, AIM, LEASH)
                .exclusive((world, tick) -> scripts.get(part).run(world, tick.outbox())));
      }
      rules.systems(
          SystemSpec.named("check")
              .looksUp(Parent.TYPE, AIM, LEASH)
              .perChunk(
                  (chunk, tick) -> {
                    List<Long> rows =
                        IntStream.range(0, chunk.size())
                            .mapToObj(chunk::entity)
                            .filter(tick.start()::isAlive)
                            .toList();
                    checkSources(tick.start(), models.get(tick.number()), rows);
                  }),
          SystemSpec.named("fail")
              .exclusive(
                  (_, tick) -> {
                    if (fails) {
                      tick.outbox().spawn(RelationScript.TANK, 1, (_, _) -> fail());
                    }
                  }));
    }

    private static void fail() {
      throw new IllegalStateException("planted");
    }

    List<Long> play() {
      try {
        for (int step = 0; step < STEPS; step++) {
          switch (random.nextInt(12)) {
            case 0, 1 -> change(true);
            case 2 -> rollBack();
            case 3 -> saveAndLoad();
            default -> change(false);
          }
          check(app.view(), models.get(app.tick()));
          long past = anyRetainedTick();
          check(app.history().at(past), models.get(past));
          hashes.add(app.hash());
        }
        return hashes;
      } finally {
        app.close();
      }
    }

    private long anyRetainedTick() {
      return random.nextLong(app.history().oldestTick(), app.tick() + 1);
    }

    private void change(boolean isEdit) {
      NaiveRelations model = models.get(app.tick()).copy();
      boolean hasCycle = false;
      scripts.clear();
      while (scripts.size() < (isEdit ? 1 : parts) && !hasCycle) {
        scripts.add(new RelationScript(model, random, isEdit));
        hasCycle = model.hasCycle();
      }
      fails = !isEdit && !hasCycle && random.nextInt(10) == 0;
      Runnable change = isEdit ? () -> app.amend(app.tick(), scripts.getFirst()::edit) : app::step;
      if (hasCycle || fails) {
        cycles += hasCycle ? 1 : 0;
        assertThatThrownBy(change::run)
            .hasStackTraceContaining(hasCycle ? "Parent.entity cannot form a cycle" : "planted");
        return;
      }
      change.run();
      scripts.forEach(script -> cascaded += script.cascaded);
      learnHandles(model);
      models.put(app.tick(), model);
    }

    /** The world's own network ids rise with age, as the model's numbers do. */
    private void learnHandles(NaiveRelations model) {
      List<Long> byAge = new ArrayList<>();
      app.view().forEach(Query.all(), byAge::add);
      byAge.sort(Comparator.comparingLong(app.view()::networkId));
      assertThat(byAge).hasSameSizeAs(model.alive.keySet());
      int next = 0;
      for (int entity : model.alive.keySet()) {
        model.handles.putIfAbsent(entity, byAge.get(next++));
      }
    }

    private void rollBack() {
      app.restore(anyRetainedTick());
      app.discardLater();
    }

    private void saveAndLoad() {
      Snapshot save = Snapshot.parse(Snapshot.of(app, anyRetainedTick()).bytes());
      if (random.nextBoolean()) {
        save.loadInto(app);
      } else {
        app.close();
        app = save.load(builder).app();
      }
      assertThat(app.hash()).isEqualTo(save.hash());
    }

    private void check(WorldView view, NaiveRelations model) {
      assertThat(view.count()).isEqualTo(model.alive.size());
      model.alive.forEach(
          (entity, targets) -> {
            long handle = model.handles.get(entity);
            Map<RelationField, Long> expected = new HashMap<>();
            targets.forEach(
                (field, target) ->
                    expected.put(field, target == NONE ? Entity.NONE : model.handles.get(target)));
            Map<RelationField, Long> actual = new HashMap<>();
            FIELDS.stream()
                .filter(field -> view.has(handle, (Component<?>) field.owner()))
                .forEach(field -> actual.put(field, view.get(handle, field)));
            assertThat(actual).isEqualTo(expected);
          });
      List<Long> all = model.alive.keySet().stream().map(model.handles::get).toList();
      mostSources = Math.max(mostSources, checkSources(view, model, all));
    }

    /** Returns the most sources that any target has. */
    private static int checkSources(WorldView view, NaiveRelations model, List<Long> targets) {
      int most = 0;
      for (RelationField field : FIELDS) {
        Map<Long, List<Long>> listed = new HashMap<>();
        for (long target : targets) {
          for (int place = 0; place < view.sourceCount(target, field); place++) {
            listed
                .computeIfAbsent(target, _ -> new ArrayList<>())
                .add(view.source(target, field, place));
            most = Math.max(most, place + 1);
          }
        }
        Map<Long, List<Long>> expected = model.sources(field);
        expected.keySet().retainAll(new HashSet<>(targets));
        assertThat(listed).isEqualTo(expected);
      }
      return most;
    }
  }
}
