package dev.gatun.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Derived;
import dev.gatun.ecs.DerivedResource;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.Press;
import dev.gatun.replay.Difference;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Bot;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import dev.gatun.rollback.history.OutsideState;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SuppressWarnings("ArrayRecordComponent")
class SyncTestTest {
  record Health(int current, float ratio, double[] history) {}

  record Hit(int damage) {}

  private static final Component<Health> HEALTH = Component.of(Health.class);
  private static final IntField CURRENT = HEALTH.intField("current");
  private static final MessageType<Hit> HIT = MessageType.of(Hit.class);
  private static final Query ALL = Query.all(HEALTH);

  /** It writes the same field as the system at fault, before and after it, and spawns. */
  private static SystemSpec honest(String name, boolean receives) {
    return (receives ? SystemSpec.named(name).receives(HIT) : SystemSpec.named(name))
        .writes(HEALTH)
        .perChunk(
            (chunk, tick) -> {
              for (int row = 0; row < chunk.size(); row++) {
                chunk.set(row, CURRENT, chunk.get(row, CURRENT) + 1);
              }
              for (int i = 0; receives && i < chunk.inbox(HIT).size(); i++) {
                Inbox.OfChunk hits = chunk.inbox(HIT);
                chunk.set(hits.row(i), CURRENT, hits.get(i, HIT.intField("damage")));
              }
              chunk.outbox(0).destroy(chunk.outbox(0).spawn(Archetype.of(HEALTH)));
            });
  }

  private static SyncReport run(Function<Rules, SystemSpec> suspect) {
    Game game =
        rules ->
            rules
                .systems(honest("before", false), suspect.apply(rules), honest("after", true))
                .setUp(world -> world.spawn(Archetype.of(HEALTH), 5, (_, _) -> {}));
    return SyncTest.of(App.builder(game).threads(2)).distance(3, 3).run(40);
  }

  private static SystemSpec from20(SystemSpec.Builder declared, SystemSpec.Exclusive body) {
    return declared.exclusive(
        (world, tick) -> {
          if (tick.number() >= 20) {
            body.run(world, tick);
          }
        });
  }

  @Test
  void aCounterInAJavaFieldIsNamedBySystemEntityAndField() {
    SyncReport report =
        run(
            _ -> {
              int[] counter = {100};
              return from20(
                  SystemSpec.named("count").writes(HEALTH),
                  (world, _) -> world.set(world.select(ALL).entity(3), CURRENT, counter[0]++));
            });

    assertThat(report.fault())
        .isEqualTo(new Difference(21, "count", 1L << 32 | 3, "Health", "current", "101", "102"));
    assertThatThrownBy(report::assertPassed)
        .hasMessageContaining(
            "At tick 21, after system \"count\", entity 3#1: Health.current is 101 in the first and 102 in the second.");
  }

  @Test
  void theSameCounterInTheWorldPasses() {
    SyncReport report =
        run(
            _ ->
                from20(
                    SystemSpec.named("count").writes(HEALTH),
                    (world, tick) ->
                        world.set(world.select(ALL).entity(3), CURRENT, (int) tick.number())));

    report.assertPassed();
    assertThat(List.of(report.ticks(), report.rollbacks())).containsExactly(40L, 40L);
  }

  @Test
  void aMessageThatIsSentOnlyTheFirstTimeIsBlamedOnItsSenderAndNotItsReceiver() {
    SyncReport report =
        run(
            _ -> {
              boolean[] sent = {false};
              return from20(
                  SystemSpec.named("strike").sends(HIT),
                  (world, tick) -> {
                    if (!sent[0]) {
                      tick.outbox()
                          .send(HIT, world.select(ALL).entity(1))
                          .set(HIT.intField("damage"), -7);
                    }
                    sent[0] = true;
                  });
            });

    assertThat(report.fault())
        .isEqualTo(new Difference(21, "strike", 1L << 32 | 1, "Health", "current", "-7", "42"));
  }

  @Test
  void aCacheThatChangesTheResultIsCaught() {
    class Memo implements DerivedResource {
      int uses;

      @Override
      public void invalidate() {
        uses = 0;
      }
    }
    Derived<Memo> memo = Derived.of("memo", _ -> new Memo());

    SyncReport report =
        run(
            _ ->
                from20(
                    SystemSpec.named("recall").uses(memo).writes(HEALTH),
                    (world, tick) ->
                        world.set(
                            world.select(ALL).entity(0), CURRENT, tick.derived(memo).uses++)));

    assertThat(report.fault())
        .extracting(Difference::system, Difference::field)
        .containsExactly("recall", "current");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCacheByVersionThatOutlivesAMispredictedTimelineIsCaught(boolean forgets) {
    record Map(int version, int walls, int seen) {}
    record Build(@Press int walls) {}
    Component<Map> map = Component.singleton(Map.class);
    CommandType<Build> build = CommandType.of(Build.class);
    class Survey implements DerivedResource {
      final int[] wallsByVersion = new int[1000];

      @Override
      public void invalidate() {
        if (forgets) {
          Arrays.fill(wallsByVersion, 0);
        }
      }

      int walls(LiveWorld world) {
        int version = world.get(map.intField("version"));
        // It trusts only the entry that it made last, so reruns of the same commands cannot show
        // the fault.
        if (wallsByVersion[version] == 0) {
          Arrays.fill(wallsByVersion, 0);
          wallsByVersion[version] = world.get(map.intField("walls"));
        }
        return wallsByVersion[version];
      }
    }
    Derived<Survey> survey = Derived.of("survey", _ -> new Survey());
    Game game =
        rules ->
            rules
                .commands(build)
                .systems(
                    SystemSpec.named("build")
                        .uses(survey)
                        .writes(map)
                        .exclusive(
                            (world, tick) -> {
                              int walls = tick.command(0).get(build.intField("walls"));
                              if (walls > 0) {
                                world.set(
                                    map.intField("version"),
                                    world.get(map.intField("version")) + 1);
                                world.set(
                                    map.intField("walls"),
                                    world.get(map.intField("walls")) + walls);
                              }
                              world.set(map.intField("seen"), tick.derived(survey).walls(world));
                            }));
    Bot.Provider builders =
        new Bot.Provider() {
          @Override
          public String game() {
            return "game";
          }

          @Override
          public Bot create(int player, long seed) {
            return (_, tick, input) -> input.set(build.intField("walls"), (int) tick + 1);
          }
        };

    assertThat(SyncTest.of(App.builder(game)).bots(builders).run(100).passed()).isEqualTo(forgets);
  }

  @Test
  void anOutsideStateThatRestoresTooLittleIsNamedWithItsSystem() {
    class Forgetful implements OutsideState {
      byte steps;

      @Override
      public String name() {
        return "pedometer";
      }

      @Override
      public int version() {
        return 1;
      }

      @Override
      public int maxBytes() {
        return 2;
      }

      @Override
      public void save(ByteBuffer out) {
        out.put((byte) 0).put(steps);
      }

      @Override
      public void restore(ByteBuffer saved) {}
    }

    SyncReport report =
        run(
            rules -> {
              Forgetful state = new Forgetful();
              rules.outsideState(state);
              return from20(SystemSpec.named("walk").uses(state), (_, _) -> state.steps++);
            });

    assertThat(report.fault())
        .isEqualTo(
            new Difference(19, "walk", Entity.NONE, "pedometer", "bytes[1]", "0x00", "0x01"));
  }

  @Test
  void aNanEndsTheTestAsAnyFailedTickDoes() {
    SystemSpec divide =
        from20(
            SystemSpec.named("divide").writes(HEALTH),
            (world, _) ->
                world.set(world.select(ALL).entity(2), HEALTH.floatField("ratio"), Float.NaN));

    assertThatThrownBy(() -> run(_ -> divide))
        .hasMessageContainingAll(
            "Tick 20", "\"divide\"", "Health.ratio of entity 2#1 cannot be NaN");
  }

  record Keys(int stick) {}

  private static SyncReport runRelay(boolean declared, boolean compared) {
    CommandType<Keys> keys = CommandType.of(Keys.class);
    IntField stick = keys.intField("stick");
    Game game =
        rules -> {
          // Rewritten in every tick before it is read, so whole reruns cannot expose it.
          int[] relay = new int[1];
          rules
              .commands(keys)
              .systems(
                  SystemSpec.named("note")
                      .writes(HEALTH)
                      .exclusive((_, tick) -> relay[0] = tick.command(0).get(stick)),
                  SystemSpec.named("apply")
                      .writes(HEALTH)
                      .perChunk(
                          (chunk, tick) ->
                              chunk.set(
                                  0, CURRENT, declared ? tick.command(0).get(stick) : relay[0])))
              .setUp(world -> world.spawn(Archetype.of(HEALTH)));
        };
    Bot.Provider bots =
        new Bot.Provider() {
          @Override
          public String game() {
            return "game";
          }

          @Override
          public Bot create(int player, long seed) {
            return (_, tick, input) -> input.set(stick, (int) tick);
          }
        };
    SyncTest test = SyncTest.of(App.builder(game)).bots(bots);
    return (compared ? test : test.compareSelective(false)).run(30);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void onlyRandomAreasFindAValueThatIsKeptForEachTick(boolean keeps) {
    Game game =
        rules -> {
          var byTick = new HashMap<Long, Integer>();
          SystemSpec recall =
              SystemSpec.named("recall")
                  .writes(HEALTH)
                  .exclusive(
                      (world, tick) -> {
                        long first = world.select(ALL).entity(0);
                        int value = world.get(first, CURRENT);
                        byTick.putIfAbsent(tick.number(), value);
                        world.set(first, CURRENT, keeps ? byTick.get(tick.number()) : value);
                      });
          rules
              .systems(honest("before", false), recall)
              .predictNearby(ALL, CURRENT, CURRENT)
              .setUp(world -> world.spawn(Archetype.of(HEALTH), 5, (_, _) -> {}));
        };
    SyncReport report = SyncTest.of(App.builder(game)).compareSelective(false).run(100);
    assertThat(report.areaTicks()).isPositive();
    assertThat(List.of(report.onlyWithAreas(), !report.passed())).containsOnly(keeps);
    assertThat(report.toString()).contains(keeps ? "predicted in areas" : "left no trace");
  }

  @Test
  void onlyTheComparisonWithSelectiveRerunsFindsAValuePassedOutsideTheWorld() {
    assertThat(runRelay(false, false).passed()).isTrue();
    SyncReport report = runRelay(false, true);
    assertThat(report.onlySelective()).isTrue();
    assertThat(report.toString()).contains("Health.current", "only what a correction reached");

    SyncReport mended = runRelay(true, true);
    mended.assertPassed();
    assertThat(mended.selectiveRollbacks()).isPositive();
  }
}
