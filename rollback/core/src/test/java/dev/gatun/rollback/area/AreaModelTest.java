package dev.gatun.rollback.area;

import static dev.gatun.rollback.area.Villages.AGES;
import static dev.gatun.rollback.area.Villages.COUNT;
import static dev.gatun.rollback.area.Villages.DEPTH;
import static dev.gatun.rollback.area.Villages.EVERYONE;
import static dev.gatun.rollback.area.Villages.FAMOUS;
import static dev.gatun.rollback.area.Villages.FLAG;
import static dev.gatun.rollback.area.Villages.FLASH;
import static dev.gatun.rollback.area.Villages.FRIEND;
import static dev.gatun.rollback.area.Villages.HEAVY;
import static dev.gatun.rollback.area.Villages.HOME;
import static dev.gatun.rollback.area.Villages.ITEMS;
import static dev.gatun.rollback.area.Villages.KEYS;
import static dev.gatun.rollback.area.Villages.LEVEL;
import static dev.gatun.rollback.area.Villages.LIGHT;
import static dev.gatun.rollback.area.Villages.MARGIN;
import static dev.gatun.rollback.area.Villages.MEDIUM;
import static dev.gatun.rollback.area.Villages.MIND;
import static dev.gatun.rollback.area.Villages.NOTE;
import static dev.gatun.rollback.area.Villages.NUMBER;
import static dev.gatun.rollback.area.Villages.PLAYERS;
import static dev.gatun.rollback.area.Villages.REAL;
import static dev.gatun.rollback.area.Villages.RED;
import static dev.gatun.rollback.area.Villages.SIDE;
import static dev.gatun.rollback.area.Villages.SMALL;
import static dev.gatun.rollback.area.Villages.SPACING;
import static dev.gatun.rollback.area.Villages.STICK;
import static dev.gatun.rollback.area.Villages.TICKS;
import static dev.gatun.rollback.area.Villages.VALUE;
import static dev.gatun.rollback.area.Villages.VILLAGE;
import static dev.gatun.rollback.area.Villages.WIDE;
import static dev.gatun.rollback.area.Villages.X;
import static dev.gatun.rollback.area.Villages.Y;
import static dev.gatun.rollback.area.Villages.name;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.memory.kernel.SplitMix;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Plays random games in an app with moving areas, and in one that has none. {@code -Dgatun.seeds=N}
 * runs more games, and {@code -Dgatun.seed=N} starts at another.
 */
class AreaModelTest {
  private static final int ACTIONS = 40;
  private static final int AWAKE_BESIDE_SLEEPERS = 3;
  private static final List<Field> FIELDS =
      List.of(X, Y, TICKS, VALUE, SMALL, MEDIUM, FLAG, WIDE, LIGHT, HEAVY, REAL, LEVEL, DEPTH);

  private enum Play {
    /** No command is wrong, and no area cuts a village. So nothing is ever taken back. */
    CLEAN,
    /** No command is wrong, but areas lie anywhere. */
    CUT,
    /** Areas lie anywhere, and the past changes. */
    CORRECTED,
    /** The past changes, and all who act are inside. So even handles and orders are exact. */
    SLEEPERS
  }

  private record Circle(double x, double y, double radius) {}

  private int exactVillages;
  private int stillVillages;
  private int exactWorlds;
  private int shiftedEvents;

  @Test
  void areasAreExactInsideAndLeaveNoTraceInConfirmedStates() {
    int first = Integer.getInteger("gatun.seed", 0);
    for (int seed = first; seed < first + Integer.getInteger("gatun.seeds", 24); seed++) {
      try (Run run = new Run(seed)) {
        run.play();
      } catch (RuntimeException | AssertionError failure) {
        throw new AssertionError("Game " + seed + " failed.", failure);
      }
    }
    assertThat(List.of(exactVillages, stillVillages, exactWorlds, shiftedEvents))
        .as("how often each case came up")
        .allMatch(times -> times > 20);
  }

  private final class Run implements AutoCloseable {
    private final SplittableRandom random;
    private final Play play;
    private final int actions;
    private final Villages game;
    private final App app;
    private final App straight;
    private final Audience audience;
    private final Audience straightAudience;
    private final Map<Integer, Circle> areas = new HashMap<>();
    private Map<Long, Audience.Puppet> puppets;

    /** The ticks before this state must have run whole. */
    private long wholeEnd;

    private long latestAmendment;
    private long furthestTick;

    Run(int seed) {
      random = new SplittableRandom(~seed);
      play = List.of(Play.values()).get(seed % Play.values().length);
      game = new Villages(play == Play.SLEEPERS ? AWAKE_BESIDE_SLEEPERS : COUNT);
      boolean isLarge = seed % 13 == 11;
      actions = isLarge ? ACTIONS / 2 : ACTIONS;
      AppBuilder builder =
          App.builder(game)
              .seed(seed)
              .players(PLAYERS)
              .entities(isLarge ? 4400 : 120)
              .numbers(random.nextBoolean() ? Numbers.floats() : Numbers.fixed())
              .historyTicks(random.nextInt(2, 11));
      straight = builder.copy().threads(1).build();
      app =
          (random.nextBoolean() ? builder.scalarKernels() : builder)
              .threads(isLarge ? 3 : 1)
              .build();
      audience = new Audience(app);
      straightAudience = new Audience(straight);
      puppets = audience.puppets();
    }

    private boolean changesThePast() {
      return play == Play.CORRECTED || play == Play.SLEEPERS;
    }

    void play() {
      for (int action = 0; action < actions; action++) {
        if (action == 0 || random.nextInt(3) == 0) {
          moveAreas();
        }
        int toldBefore = audience.predicted.size();
        act();
        wholeEnd = Math.max(wholeEnd, areas.isEmpty() ? app.tick() : app.confirmedTick());
        furthestTick = Math.max(furthestTick, app.tick());
        check(audience.predicted.subList(toldBefore, audience.predicted.size()));
      }
      while (app.tick() < furthestTick) {
        both(App::step);
      }
      both(App::close);
      assertThat(audience.confirmed).isEqualTo(straightAudience.confirmed);
      assertThat(audience.open).isEmpty();
      if (play == Play.CLEAN) {
        assertThat(audience.cancelled).as("cancelled events").isZero();
        assertThat(audience.confirmedOtherwise).as("events taken for others").isZero();
        shiftedEvents += audience.confirmedWithOtherSource;
      }
    }

    private void moveAreas() {
      int kind = random.nextInt(12);
      if (kind == 0) {
        areas.keySet().forEach(app.predictionAreas()::remove);
        areas.clear();
        return;
      }
      int number = random.nextInt(1, 4);
      if (kind == 1) {
        app.predictionAreas().remove(number);
        areas.remove(number);
      } else if (kind == 2) {
        set(number, new Circle(0, 0, random.nextBoolean() ? 5000 : Double.POSITIVE_INFINITY));
      } else if (play == Play.CLEAN || random.nextBoolean()) {
        set(number, around(random.nextInt(COUNT), random.nextInt(2)));
      } else {
        double x = SPACING * random.nextInt(COUNT) + random.nextDouble(SIDE);
        set(number, new Circle(x, random.nextDouble(SIDE), random.nextDouble(SIDE)));
      }
      if (play == Play.CLEAN || play == Play.SLEEPERS) {
        set(0, around(HOME, play == Play.CLEAN ? 0 : AWAKE_BESIDE_SLEEPERS - 1));
      }
    }

    private static Circle around(int village, int neighbours) {
      return new Circle(SPACING * village + SIDE / 2.0, SIDE / 2.0, SPACING * neighbours + SIDE);
    }

    private void set(int number, Circle area) {
      areas.put(number, area);
      if (number % 2 == 0) {
        app.predictionAreas().set(number, area.x, area.y, area.radius);
      } else {
        app.predictionAreas().set(number, area.x, area.y, 0, area.radius);
      }
    }

    private void both(Consumer<App> action) {
      action.accept(straight);
      action.accept(app);
    }

    private void act() {
      long earliest = Math.max(latestAmendment, app.confirmedTick());
      long tick = random.nextLong(earliest, app.tick() + 1);
      switch (random.nextInt(changesThePast() ? 18 : 13)) {
        case 0, 1 -> {
          long state = Math.min(app.tick(), app.confirmedTick() + random.nextInt(3));
          both(each -> each.confirm(state));
        }
        case 2 -> {
          long state = app.confirmedTick() + random.nextInt(4);
          app.runWholeUntil(state);
          app.reconcile();
          wholeEnd = Math.max(wholeEnd, state);
        }
        case 3 -> {
          long state = random.nextLong(earliest, app.history().newestTick() + 1);
          both(each -> each.restore(state));
        }
        case 4 -> app.reconcile();
        case 13, 14, 15 -> correct(tick);
        case 16 -> amend(tick);
        case 17 -> {
          both(each -> each.restore(tick));
          both(App::discardLater);
          wholeEnd = Math.min(wholeEnd, tick);
          furthestTick = tick;
        }
        default -> {
          for (int player = Tick.HOST; player < PLAYERS; player++) {
            int stick = random.nextInt(4);
            app.input(player).set(STICK, stick);
            straight.input(player).set(STICK, stick);
          }
          both(App::step);
        }
      }
    }

    private void correct(long tick) {
      Command command = new Command(KEYS);
      command.set(STICK, random.nextInt(4));
      int player = random.nextInt(Tick.HOST, PLAYERS);
      if (tick < app.tick()) {
        both(each -> each.correct(player, tick, command));
      }
      both(App::reconcile);
    }

    private void amend(long tick) {
      int dice = random.nextInt(1 << 20);
      Consumer<WorldEditor> change =
          world -> {
            Entities people = world.select(Query.all(MIND));
            world.set(people.entity(dice % people.size()), VALUE, dice);
            world.destroy(people.entity(dice / 2 % people.size()));
          };
      both(each -> each.amend(tick, change));
      latestAmendment = tick;
      wholeEnd = Math.max(wholeEnd, tick);
    }

    private void check(List<Audience.Told> justTold) {
      long whole = Math.min(wholeEnd, app.tick());
      assertThat(app.confirmedTick()).isEqualTo(straight.confirmedTick());
      for (long state = app.confirmedTick(); state <= whole; state++) {
        assertThat(app.history().hash(state)).isEqualTo(straight.history().hash(state));
      }
      assertThat(audience.confirmed.size()).isEqualTo(straightAudience.confirmed.size());
      Map<Long, Audience.Puppet> earlier = puppets;
      puppets = audience.puppets();
      if (!changesThePast()) {
        assertThat(puppets.keySet())
            .as("entities that keep their objects")
            .allMatch(name -> !earlier.containsKey(name) || earlier.get(name) == puppets.get(name));
      }
      if (whole < app.tick()) {
        assertThatThrownBy(app::hash).hasMessageContaining("only in areas");
        checkPrediction(whole, justTold);
      }
    }

    private void checkPrediction(long whole, List<Audience.Told> justTold) {
      WorldView start = straight.history().at(whole);
      Set<Integer> someInside = new HashSet<>(Set.of(HOME));
      Set<Integer> someOutside = new HashSet<>();
      start.forEach(
          EVERYONE,
          entity -> {
            boolean isInside = start.has(entity, FAMOUS) || isInside(start, entity);
            int village = start.get(entity, VILLAGE);
            (isInside ? someInside : someOutside).add(village);
            // One that becomes famous is predicted from then on.
            if (app.view().isAlive(entity) && (isInside || village != HOME)) {
              int aged = app.view().get(entity, TICKS) - start.get(entity, TICKS);
              if (aged != (isInside ? app.tick() - whole : 0)) {
                throw new AssertionError(start.dump(entity) + " aged by " + aged);
              }
            }
          });
      boolean hasSameHandles = play == Play.SLEEPERS || someOutside.isEmpty();
      List<Map<Long, Long>> predicted = describe(app.view(), hasSameHandles);
      List<Map<Long, Long>> exact = describe(straight.view(), hasSameHandles);
      List<Map<Long, Long>> still = describe(start, hasSameHandles);
      for (int village = 0; village < COUNT; village++) {
        if (!someOutside.contains(village)) {
          assertThat(predicted.get(village)).as("inside").isEqualTo(exact.get(village));
          exactVillages++;
        } else if (!someInside.contains(village)) {
          assertThat(predicted.get(village)).as("outside").isEqualTo(still.get(village));
          stillVillages++;
        }
      }
      for (long tick = whole; hasSameHandles && tick < app.tick(); tick++) {
        assertThat(describe(app.history().log(tick)))
            .isEqualTo(describe(straight.history().log(tick)));
      }
      if (someOutside.isEmpty()) {
        assertThat(rowOrder(app.view())).isEqualTo(rowOrder(straight.view()));
        assertThat(app.view().get(AGES)).isEqualTo(straight.view().get(AGES));
        exactWorlds++;
      } else if (someInside.size() < COUNT) {
        assertThat(app.view().get(AGES)).as("a reduction").isEqualTo(start.get(AGES));
      }
      assertThat(justTold)
          .as("events outside")
          .noneMatch(
              told ->
                  told.type() == FLASH
                      && told.tick() >= whole
                      && !someInside.contains(told.village()));
      if (!changesThePast()) {
        Set<Audience.Told> told = new HashSet<>(audience.open.values());
        assertThat(straightAudience.open.values())
            .as("events inside")
            .filteredOn(each -> each.type() == FLASH && each.tick() < app.tick())
            .allMatch(each -> someOutside.contains(each.village()) || told.contains(each));
      }
    }

    private boolean isInside(WorldView world, long entity) {
      double x = world.numbers().toDouble(X, world.bits(entity, X));
      double y = world.numbers().toDouble(Y, world.bits(entity, Y));
      return areas.values().stream()
          .anyMatch(area -> Math.hypot(x - area.x, y - area.y) <= area.radius + MARGIN);
    }

    /** For each village, a digest of each entity by its name. */
    private List<Map<Long, Long>> describe(WorldView world, boolean withHandles) {
      List<Map<Long, Long>> villages =
          Stream.<Map<Long, Long>>generate(HashMap::new).limit(COUNT).toList();
      world.forEach(
          EVERYONE,
          entity -> {
            long digest = withHandles ? SplitMix.key(entity, world.networkId(entity)) : 0;
            for (Field field : FIELDS) {
              boolean has = world.has(entity, (Component<?>) field.owner());
              digest = SplitMix.key(digest, has ? world.bits(entity, field) : -1);
            }
            if (world.has(entity, MIND)) {
              long friend = world.get(entity, FRIEND);
              digest = SplitMix.key(digest, friend == Entity.NONE ? 0 : name(world, friend));
              digest = SplitMix.key(digest, game.join(world.read(entity, ITEMS)));
            }
            digest += (world.has(entity, RED) ? 1 : 0) + (world.has(entity, FAMOUS) ? 2 : 0);
            villages.get(world.get(entity, VILLAGE)).put(name(world, entity), digest);
          });
      return villages;
    }

    private static long rowOrder(WorldView world) {
      long[] digest = {0};
      world.forEach(EVERYONE, entity -> digest[0] = SplitMix.key(digest[0], entity));
      return digest[0];
    }

    private static List<Object> describe(TickLog log) {
      List<Object> all = new ArrayList<>();
      for (int i = 0; i < log.size(); i++) {
        all.add(List.of(log.change(i), log.entity(i), log.origin(i)));
      }
      for (int i = 0; i < log.events().size(); i++) {
        all.add(List.of(log.events().type(i), log.events().source(i), log.events().target(i)));
      }
      Inbox notes = log.messages(NOTE);
      for (int i = 0; i < notes.size(); i++) {
        all.add(List.of(notes.target(i), notes.get(i, NUMBER)));
      }
      return all;
    }

    @Override
    public void close() {
      both(App::close);
    }
  }
}
