package dev.gatun.ecs;

import static dev.gatun.ecs.Parts.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.LongField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MidTickBarrierTest {
  /** Names an entity in worlds that give it different handles and rows. */
  record Serial(long number) {}

  private static final Component<Serial> SERIAL = Component.of(Serial.class);
  private static final LongField NUMBER = SERIAL.longField("number");
  private static final Archetype NUMBERED = Archetype.of(POSITION, HEALTH, SERIAL);
  private static final int PARTS = 3;
  private static final Query PLACED = Query.all(POSITION);
  private static final Query HEALTHY = Query.all(HEALTH);
  private static final SpatialGrid GRID = new SpatialGrid(PLACED, X, Y, 8);

  private static SystemSpec barrier(String name) {
    return SystemSpec.named(name).barrier();
  }

  /** Random changes of every kind, which depend on the state and on {@code seed} alone. */
  private static SystemSpec churn(String name, LongSupplier seed) {
    return SystemSpec.named(name)
        .reads(SERIAL)
        .writes(POSITION, HEALTH)
        .exclusive(
            (world, tick) -> {
              Random random = new Random(seed.getAsLong());
              Outbox outbox = tick.outbox();
              for (long entity : bySerial(world)) {
                switch (random.nextInt(24)) {
                  case 0, 1 -> outbox.destroy(entity);
                  case 2 -> outbox.remove(entity, HEALTH);
                  case 3 -> outbox.add(entity, HEALTH);
                  case 4 -> outbox.add(entity, BURNING);
                  case 5 -> outbox.remove(entity, BURNING);
                  case 6 -> world.set(entity, X, (float) random.nextInt(50));
                  case 7, 8 -> {
                    if (world.has(entity, HEALTH)) {
                      world.set(entity, CURRENT, random.nextInt());
                    }
                  }
                  default -> {}
                }
              }
              for (int i = random.nextInt(12); i > 0; i--) {
                long entity = outbox.spawn(NUMBERED);
                outbox.set(entity, NUMBER, random.nextLong());
                outbox.set(entity, X, (float) random.nextInt(50));
                outbox.set(entity, CURRENT, random.nextInt());
              }
            });
  }

  /** A chunk system with a cold term. */
  private static SystemSpec burn(String name) {
    return SystemSpec.named(name)
        .writes(POSITION)
        .with(BURNING)
        .perChunk(
            (chunk, _) -> {
              for (int row = 0; row < chunk.size(); row++) {
                chunk.set(row, Y, chunk.get(row, Y) + 1);
              }
            });
  }

  private static void spawnNumbered(World world, int count) {
    world.edit(
        editor -> {
          for (int i = 0; i < count; i++) {
            editor.set(editor.spawn(NUMBERED), NUMBER, (long) i);
          }
        });
  }

  private static List<Long> bySerial(WorldView view) {
    return handles(view, PLACED).stream()
        .sorted(Comparator.comparingLong(each -> view.get(each, NUMBER)))
        .toList();
  }

  private static List<String> describe(WorldView view) {
    return bySerial(view).stream()
        .map(
            each ->
                List.of(
                        view.get(each, NUMBER),
                        view.get(each, X),
                        view.get(each, Y),
                        view.has(each, BURNING),
                        view.has(each, HEALTH) ? view.get(each, CURRENT) : "none")
                    .toString())
        .toList();
  }

  /** Each part of a tick must do what a whole tick does in a world with no such barrier. */
  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void thePartsOfATickActAsTicksDoWhileLookupsStillSeeItsStart(int threads) {
    long[] step = {0};
    boolean[] fails = {false};
    List<String> start = new ArrayList<>();
    Map<Long, Float> startX = new HashMap<>();
    SystemSpec look =
        SystemSpec.named("look")
            .looksUp(POSITION, HEALTH, BURNING, SERIAL)
            .searches(GRID)
            .exclusive(
                (_, tick) -> {
                  assertThat(describe(tick.start())).isEqualTo(start);
                  Map<Long, Float> others = new HashMap<>(startX);
                  long self = startX.keySet().stream().findFirst().orElseThrow();
                  others.remove(self);
                  Map<Long, Float> found = new HashMap<>();
                  Neighbours all = tick.search(GRID).from(0f, 0f).except(self).within(9999f);
                  for (int i = 0; i < all.size(); i++) {
                    found.put(all.entity(i), tick.start().get(all.entity(i), X));
                  }
                  assertThat(found).isEqualTo(others);
                });
    SystemSpec lookLive =
        SystemSpec.named("look live")
            .reads(POSITION)
            .searchesLive(GRID)
            .exclusive(
                (world, tick) -> {
                  assertThat(tick.search(GRID).from(0f, 0f).within(9999f).size())
                      .isEqualTo(world.count(PLACED));
                  assertThat(fails[0]).isFalse();
                });
    WorldBuilder builder = builder().threads(threads);
    for (int part = 0; part < PARTS; part++) {
      int offset = part;
      builder.systems(burn("burn " + part), churn("churn " + part, () -> step[0] + offset));
      builder.systems(part < PARTS - 1 ? barrier("barrier " + part) : look);
    }
    long[] plainStep = {0};
    try (World parted = builder.systems(lookLive).build();
        World plain = builder(burn("burn"), churn("churn", () -> plainStep[0]++)).build()) {
      spawnNumbered(parted, 600);
      spawnNumbered(plain, 600);
      for (; step[0] < 60 * PARTS; step[0] += PARTS) {
        start.clear();
        start.addAll(describe(parted.view()));
        startX.clear();
        parted.view().forEach(PLACED, each -> startX.put(each, parted.view().get(each, X)));
        fails[0] = true;
        assertThatThrownBy(parted::step).hasMessageContaining("to be false");
        assertThat(describe(parted.view())).isEqualTo(start);
        fails[0] = false;
        parted.step();
        for (int part = 0; part < PARTS; part++) {
          plain.step();
        }
        assertThat(describe(parted.view())).isEqualTo(describe(plain.view()));
        assertThat(
                Stream.concat(startX.keySet().stream(), handles(parted.view(), PLACED).stream())
                    .distinct()
                    .map(Entity::index))
            .doesNotHaveDuplicates();
      }
      // Some hundreds were spawned, and all took the slots of those that died in earlier ticks.
      assertThat(handles(parted.view(), PLACED)).allMatch(each -> Entity.index(each) < 650);
    }
  }

  /** Wherever it stands, a watcher that keeps a copy from its changes alone must stay right. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aWatcherHearsEachAdditionAndRemovalOnceAndEveryChange(int barriersBefore) {
    Map<Long, Integer> copy = new HashMap<>();
    long[] seed = {0};
    SystemSpec watch =
        SystemSpec.named("watch")
            .watches(HEALTH)
            .reads(HEALTH)
            .looksUp(HEALTH)
            .exclusive(
                (world, tick) -> {
                  Changes changes = tick.changes(HEALTH);
                  for (int row = 0; row < changes.removed().size(); row++) {
                    assertThat(copy.remove(changes.removed().entity(row))).isNotNull();
                  }
                  for (int row = 0; row < changes.added().size(); row++) {
                    long entity = changes.added().entity(row);
                    assertThat(copy.put(entity, world.get(entity, CURRENT))).isNull();
                  }
                  for (int row = 0; row < changes.changed().size(); row++) {
                    long entity = changes.changed().entity(row);
                    assertThat(copy.put(entity, world.get(entity, CURRENT))).isNotNull();
                  }
                  assertThat(copy.keySet()).isEqualTo(Set.copyOf(handles(world, HEALTHY)));
                  // A value that this tick wrote is told in the next.
                  copy.forEach(
                      (entity, value) -> {
                        if (value != world.get(entity, CURRENT)) {
                          assertThat(value).isEqualTo(tick.start().get(entity, CURRENT));
                        }
                      });
                });
    WorldBuilder builder = builder();
    for (int part = 0; part < PARTS; part++) {
      if (part > 0) {
        builder.systems(barrier("barrier " + part));
      }
      if (part == barriersBefore) {
        builder.systems(watch);
      }
      builder.systems(churn("churn " + part, () -> seed[0]++));
    }
    try (World world = builder.build()) {
      for (int tick = 0; tick < 120; tick++) {
        if (tick % 10 == 0) {
          spawnNumbered(world, 20);
        }
        world.step();
      }
    }
  }

  @Test
  void aMessageToASpawnReachesItsRowAfterTheBarrier() {
    Set<Long> hit = ConcurrentHashMap.newKeySet();
    SystemSpec fire =
        SystemSpec.named("fire")
            .sends(HIT)
            .exclusive(
                (_, tick) -> {
                  long spawned = tick.outbox().spawn(UNIT);
                  tick.outbox().send(HIT, spawned).set(BY, spawned);
                });
    SystemSpec take =
        SystemSpec.named("take")
            .with(HEALTH)
            .receives(HIT)
            .perChunk((chunk, _) -> hit.add(chunk.inbox(HIT).get(0, BY)));
    try (World world = builder(fire, barrier("spawn"), take).build()) {
      world.step();
      assertThat(hit).hasSize(1).containsAll(handles(world.view(), HEALTHY));
    }
  }

  @Test
  void whatABarrierWouldMakeWrongIsRefused() {
    SystemSpec early = SystemSpec.named("early").watches(HEALTH).exclusive((_, _) -> {});
    SystemSpec late = SystemSpec.named("late").watches(HEALTH).exclusive((_, _) -> {});
    SystemSpec members = SystemSpec.named("members").perMember(GRID, (_, _, _, _) -> {});
    assertThatThrownBy(() -> builder(early, barrier("b"), late).build())
        .hasMessageContaining("one side of that barrier");
    assertThatThrownBy(() -> builder(barrier("b"), members).build())
        .hasMessageContaining("Add searchesLive");
    assertThatThrownBy(() -> SystemSpec.named("b").every(2).barrier())
        .hasMessageContaining("runs in every tick");
    try (World world = builder(barrier("b"), late).build()) {
      assertThatThrownBy(() -> world.view().changes(HEALTH))
          .hasMessageContaining("not those of a whole tick");
    }
  }
}
