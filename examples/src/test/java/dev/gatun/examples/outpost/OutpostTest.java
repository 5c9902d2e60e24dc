package dev.gatun.examples.outpost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Order;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Bot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OutpostTest {
  private static final int PLAYERS = 4;
  private static final int TICKS = 900;

  @Test
  void clearingTheCachesAndRollingBackAtRandomTicksChangesNoHash() {
    SplittableRandom random = new SplittableRandom(5);
    List<Bot> bots =
        IntStream.range(0, PLAYERS)
            .mapToObj(player -> new OutpostBots().create(player, 1))
            .toList();
    Bot host = new OutpostBots().createHost(1);
    try (App straight = start(160);
        App troubled = App.builder(new Outpost()).players(PLAYERS).threads(2).build()) {
      while (straight.tick() < TICKS) {
        long tick = straight.tick();
        for (int player = Tick.HOST; player < PLAYERS; player++) {
          (player == Tick.HOST ? host : bots.get(player))
              .play(straight.view(), tick, straight.input(player));
        }
        straight.step();
        for (int player = Tick.HOST; player < PLAYERS; player++) {
          troubled.record(player, straight.command(player, tick));
        }
        troubled.step();
        if (random.nextInt(3) == 0) {
          troubled.invalidateDerived();
        } else if (tick > 8 && random.nextInt(8) == 0) {
          troubled.restore(tick - random.nextInt(8));
          while (troubled.tick() <= tick) {
            troubled.step();
          }
        }
        assertThat(troubled.hash()).as("state %d", tick + 1).isEqualTo(straight.hash());
      }
      assertThat(Long.toHexString(straight.hash())).isEqualTo("72a6365576e43e27");
    }
  }

  /** Both timelines change the ground once, so its version cannot tell their paths apart. */
  @Test
  void aPathThatWasPlannedOnAMispredictedTimelineIsForgotten() {
    try (App corrected = start(0);
        App straight = start(0)) {
      buildTowerAndSendScout(corrected, 4, 8);
      buildTowerAndSendScout(straight, 6, 4);
      List<Integer> mispredicted = routeOfScout(corrected.view());
      corrected.correct(0, 9, straight.command(0, 9));
      corrected.reconcile();

      assertThat(mispredicted).contains(Paths.cell(6, 4));
      assertThat(routeOfScout(corrected.view())).isNotEmpty().doesNotContain(Paths.cell(6, 4));
      assertThat(corrected.hash()).isEqualTo(straight.hash());
    }
  }

  @Test
  void inABotMatchTowersAndKeepsFallAndTheirPlayersComeBack() {
    List<Bot> bots =
        IntStream.range(0, PLAYERS)
            .mapToObj(player -> new OutpostBots().create(player, 1))
            .toList();
    Bot host = new OutpostBots().createHost(1);
    Set<Integer> knockedOut = new HashSet<>();
    List<String> news = new ArrayList<>();
    try (App app = start(160)) {
      WorldView view = app.view();
      while (app.tick() < 3000) {
        long tick = app.tick();
        host.play(view, tick, app.input(Tick.HOST));
        for (int player = 0; player < PLAYERS; player++) {
          bots.get(player).play(view, tick, app.input(player));
        }
        List<Long> before = WarView.PLAYERS.stream().map(view::get).toList();
        app.step();
        ListView losses = view.read(WarView.LOSSES);
        for (int i = 0; i < losses.size(); i++) {
          // The buildings of a player who is gone were not lost in battle.
          int owner = losses.get(i, WarView.LOSSES_OWNER);
          if (losses.get(i, WarView.LOSSES_TICK) == tick && before.get(owner) != Entity.NONE) {
            boolean keep = losses.get(i, WarView.LOSSES_KIND) == Kind.KEEP;
            news.add(keep ? "keep" : "tower");
            if (keep) {
              assertThat(view.isAlive(before.get(owner))).isFalse();
              knockedOut.add(owner);
            }
          }
        }
        for (int player = 0; player < PLAYERS; player++) {
          if (Player.isPlaying(view, player) && knockedOut.remove(player)) {
            news.add("return");
          }
        }
      }
    }

    assertThat(Stream.of("tower", "keep", "return"))
        .allMatch(kind -> Collections.frequency(news, kind) >= 3, "happened three times");
  }

  @Test
  void ordersThatMakeNoSenseChangeNothing() {
    try (App troubled = start(16);
        App quiet = start(16)) {
      for (App app : List.of(troubled, quiet)) {
        app.input(0).join();
        app.input(1).join();
        IntStream.range(0, 10).forEach(_ -> app.step());
      }
      PendingInput input = troubled.input(0);
      for (int[] buy :
          new int[][] {
            {0, 5, 5},
            {Kind.KEEP, 5, 5},
            {Kind.SCOUT, -1, 5},
            {Kind.TOWER, 4, 4},
            {Kind.TOWER, 30, 30}
          }) {
        input.addOrder(Buys.TYPE).set(Buys.KIND, buy[0]).set(Buys.X, buy[1]).set(Buys.Y, buy[2]);
      }
      input.addOrder(Supplies.TYPE).set(Supplies.GOLD, 500);
      input.join();
      troubled.input(2).leave();
      Order march = input.addOrder(Marches.TYPE);
      Entities units = troubled.view().select(Units.ALL);
      long enemy = units.entity(units.size() - 1);
      for (long unit :
          new long[] {
            Entity.NONE, Long.MAX_VALUE, enemy, troubled.view().get(WarView.PLAYERS.get(0))
          }) {
        march.addItem().set(Marches.UNITS_ITEM, unit);
      }
      troubled.step();
      quiet.step();

      assertThat(troubled.hash()).isEqualTo(quiet.hash());
    }
  }

  @Test
  void aUnitWalksItsQueuedGoalsInOrderByShortestPathsAndLiftsTheFog() {
    try (App app = start(PLAYERS)) {
      WorldView view = app.view();
      app.input(0).join().write(Hellos.NAME).set("Åse 🐙");
      app.step();
      app.step();
      long scout = view.select(Units.ALL).entity(0);
      int shortest =
          steps(view, cellOf(view, scout), Paths.cell(18, 18))
              + steps(view, Paths.cell(18, 18), Paths.cell(39, 0));
      for (int[] goal : new int[][] {{18, 18}, {39, 0}}) {
        Order order = app.input(0).addOrder(Marches.TYPE);
        order.set(Marches.X, goal[0]).set(Marches.Y, goal[1]).set(Marches.QUEUED, true);
        order.addItem().set(Marches.UNITS_ITEM, scout);
      }

      List<Integer> walked = new ArrayList<>(List.of(cellOf(view, scout)));
      while (app.tick() < 300) {
        app.step();
        if (cellOf(view, scout) != walked.getLast()) {
          walked.add(cellOf(view, scout));
        }
      }

      assertThat(walked)
          .contains(Paths.cell(18, 18))
          .endsWith(Paths.cell(39, 0))
          .hasSize(shortest + 1);
      assertThat(view.read(view.get(WarView.PLAYERS.get(0)), Players.NAME)).hasToString("Åse 🐙");
      FogView fog = FogView.of(view);
      assertThat(
              List.of(
                  Fog.sees(fog, 2, 38, 2, 300),
                  Fog.sees(fog, 1, 38, 2, 300),
                  Fog.sees(fog, 0, 18, 18, 300)))
          .containsExactly(true, false, false);
    }
  }

  @Test
  void aFallenKeepOpensItsGroundAndPutsItsPlayerOut() {
    try (App app = start(40)) {
      app.input(0).join();
      app.step();
      app.step();
      assertThat(Ground.isOpen(GroundView.of(app.view()), 4, 4)).isFalse();

      app.amend(
          2, world -> world.destroy(world.get(world.get(WarView.PLAYERS.get(0)), Players.KEEP)));
      app.step();

      assertThat(Ground.isOpen(GroundView.of(app.view()), 4, 4)).isTrue();
      assertThat(app.view().count()).isZero();
      assertThat(app.view().read(WarView.LOSSES).get(0, WarView.LOSSES_KIND)).isEqualTo(Kind.KEEP);
    }
  }

  private static void buildTowerAndSendScout(App app, int x, int y) {
    app.input(0).join();
    IntStream.range(0, 9).forEach(_ -> app.step());
    app.input(0).addOrder(Buys.TYPE).set(Buys.KIND, Kind.TOWER).set(Buys.X, x).set(Buys.Y, y);
    app.step();
    app.input(0).addOrder(Buys.TYPE).set(Buys.KIND, Kind.SCOUT).set(Buys.X, 9).set(Buys.Y, 4);
    app.step();
    app.step();
  }

  private static List<Integer> routeOfScout(WorldView view) {
    ListView route = view.read(view.select(Units.ALL).entity(0), Units.ROUTE);
    return IntStream.range(0, route.size()).mapToObj(i -> route.get(i, Units.ROUTE_ITEM)).toList();
  }

  private static App start(int entities) {
    return App.builder(new Outpost()).players(PLAYERS).entities(entities).build();
  }

  private static int cellOf(WorldView view, long unit) {
    return Paths.cell(view.get(unit, Places.X), view.get(unit, Places.Y));
  }

  /** By breadth-first search. */
  private static int steps(WorldView view, int from, int to) {
    Map<Integer, Integer> steps = new HashMap<>(Map.of(from, 0));
    for (Deque<Integer> queue = new ArrayDeque<>(List.of(from)); !queue.isEmpty(); ) {
      int cell = queue.removeFirst();
      for (int[] side : new int[][] {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
        int x = Paths.x(cell) + side[0];
        int y = Paths.y(cell) + side[1];
        if (Ground.isOpen(GroundView.of(view), x, y)
            && steps.putIfAbsent(Paths.cell(x, y), steps.get(cell) + 1) == null) {
          queue.addLast(Paths.cell(x, y));
        }
      }
    }
    return steps.get(to);
  }
}
