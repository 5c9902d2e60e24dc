package dev.gatun.rollback.area;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.column.IntColumn;
import dev.gatun.ecs.math.Q16;
import dev.gatun.ecs.math.Q32;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Fixed;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.ChildJvm;
import dev.gatun.rollback.CorrectingServer;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Loopback;
import dev.gatun.rollback.PredictingClient;
import dev.gatun.rollback.PredictionAreas;
import dev.gatun.rollback.Rules;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.engine.StableIds;
import dev.gatun.rollback.event.Bridge;
import dev.gatun.rollback.event.Events;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Carts stand on the x axis, one at each whole number, and count the ticks that run on them. */
class AreasTest {
  record Cart(float x, float y, int laps) {}

  record Driver() {}

  record Ping(int number) {}

  record Seen(int neighbours, int farLaps, int pings) {}

  record Spot(
      byte tiny, int whole, double precise, @Fixed int narrow, @Fixed long wide, int laps) {}

  record Ghost() {}

  private static final Component<Cart> CART = Component.of(Cart.class);
  private static final FloatField X = CART.floatField("x");
  private static final FloatField Y = CART.floatField("y");
  private static final IntField LAPS = CART.intField("laps");
  private static final Component<Driver> DRIVER = Component.of(Driver.class);
  private static final Component<Ghost> GHOST = Component.of(Ghost.class);
  private static final Query CARTS = Query.all(CART).none(DRIVER);
  private static final Archetype ONE_CART = Archetype.of(CART);
  private static final SpatialGrid GRID = new SpatialGrid(CARTS, X, Y, 4);

  private final AtomicInteger visitedRows = new AtomicInteger();
  private long[] carts;
  private long driver;

  /** The rows are in no order of place. */
  private AppBuilder carts(int count, Consumer<Rules> more) {
    carts = new long[count];
    SystemSpec drive =
        SystemSpec.named("drive")
            .writes(CART)
            .perChunk(
                (chunk, _) -> {
                  visitedRows.addAndGet(chunk.size());
                  IntColumn.Writable laps = chunk.write(LAPS);
                  for (int row = 0; row < chunk.size(); row++) {
                    laps.set(row, laps.get(row) + 1);
                  }
                });
    return App.builder(
        rules -> {
          rules
              .components(DRIVER)
              .systems(drive)
              .predictNearby(CARTS, X, Y)
              .playerEntity((_, _) -> driver)
              .setUp(this::setUp);
          more.accept(rules);
        });
  }

  private void setUp(WorldEditor world) {
    for (int row = 0; row < carts.length; row++) {
      int x = (int) (row * 7919L % carts.length);
      carts[x] = world.spawn(ONE_CART);
      world.set(carts[x], X, (float) x);
    }
    driver = world.spawn(Archetype.of(CART, DRIVER));
  }

  private static void step(App app, int ticks) {
    for (int i = 0; i < ticks; i++) {
      app.step();
    }
  }

  private List<Integer> predicted(App app) {
    return IntStream.range(0, carts.length)
        .filter(x -> app.view().get(carts[x], LAPS) == app.tick())
        .boxed()
        .toList();
  }

  @Test
  void aPredictedTickVisitsAndCapturesOnlyWhatTheAreaHolds() {
    try (App app = carts(50_000, rules -> rules.predictionMargin(2)).build()) {
      app.predictionAreas().set(0, 20_000, 0, 8);
      step(app, 2);
      long captured = app.statistics().capturedBytes();
      visitedRows.set(0);
      app.step();
      assertThat(predicted(app)).hasSize(21).startsWith(19_990).endsWith(20_010);
      assertThat(visitedRows).as("with the driver").hasValue(22);
      assertThat(app.statistics().capturedBytes() - captured).isBetween(22L * 4, 22L * 64);

      visitedRows.set(0);
      app.confirm(1);
      assertThat(visitedRows).as("one whole tick, and two predicted").hasValue(50_001 + 2 * 22);
    }
  }

  @Test
  void ticksWhoseCommandsAreKnownRunOnce() {
    try (App app = carts(100, _ -> {}).build()) {
      app.predictionAreas().set(0, 0, 0, 1);
      app.runWholeUntil(5);
      step(app, 5);
      app.confirm(5);
      assertThat(app.statistics().ticks()).isEqualTo(5);
      assertThat(predicted(app)).hasSize(100);
    }
  }

  @Test
  void anAreaFollowsItsPlayerAndStaysWhenTheyDie() {
    try (App app = carts(100, _ -> {}).build()) {
      app.predictionAreas().follow(0, 0, 1);
      step(app, 3);
      assertThat(predicted(app)).containsExactly(0, 1);

      app.amend(0, world -> world.set(driver, X, 50f));
      app.step();
      assertThat(predicted(app)).containsExactly(49, 50, 51);

      app.amend(1, world -> world.destroy(driver));
      app.confirm(2);
      app.step();
      assertThat(predicted(app)).containsExactly(49, 50, 51);
    }
  }

  @Test
  void positionsMayBeOfEveryKindOfNumber() {
    Component<Spot> spot = Component.of(Spot.class);
    IntField laps = spot.intField("laps");
    Map<Field, Long> minusTen =
        Map.of(
            spot.intField("tiny"),
            -10L,
            spot.intField("whole"),
            -10L,
            spot.doubleField("precise"),
            Double.doubleToLongBits(-10),
            spot.q16Field("narrow"),
            (long) Q16.of(-10),
            spot.q32Field("wide"),
            Q32.of(-10));
    SystemSpec mark =
        SystemSpec.named("mark").writes(spot).perChunk((chunk, _) -> chunk.write(laps).fill(1));
    minusTen.forEach(
        (axis, bits) -> {
          long[] spots = new long[2];
          Game game =
              rules ->
                  rules
                      .systems(mark)
                      .predictNearby(Query.all(spot), axis, axis, axis)
                      .setUp(
                          world -> {
                            Arrays.setAll(spots, _ -> world.spawn(Archetype.of(spot)));
                            world.setBits(spots[1], axis, bits);
                          });
          try (App app = App.builder(game).build()) {
            app.predictionAreas().set(0, -10, -10, -11, 1);
            app.step();
            assertThat(LongStream.of(spots).mapToObj(each -> app.view().get(each, laps)))
                .as("%s", axis)
                .containsExactly(0, 1);
            app.predictionAreas().set(0, -10, -10, -12, 1);
            app.reconcile();
            assertThat(app.view().get(spots[1], laps)).isZero();
          }
        });
  }

  @Test
  void anAreaFarFromTheOriginHoldsExactlyTheRowsWithinItsRadius() {
    Component<Spot> spot = Component.of(Spot.class);
    IntField laps = spot.intField("laps");
    IntField x = spot.intField("whole");
    Field y = spot.q32Field("wide");
    // Floats are 64 apart there.
    int far = 1_000_000_007;
    int[] offsets = new SplittableRandom(1).ints(2 * 5000, -60, 61).toArray();
    long[] spots = new long[offsets.length / 2];
    SystemSpec mark =
        SystemSpec.named("mark").writes(spot).perChunk((chunk, _) -> chunk.write(laps).fill(1));
    Game game =
        rules ->
            rules
                .systems(mark)
                .predictNearby(Query.all(spot), x, y)
                .setUp(
                    world -> {
                      for (int i = 0; i < spots.length; i++) {
                        spots[i] = world.spawn(Archetype.of(spot));
                        world.set(spots[i], x, far + offsets[2 * i]);
                        world.setBits(spots[i], y, Q32.of(offsets[2 * i + 1] - far));
                      }
                    });
    try (App app = App.builder(game).build()) {
      app.predictionAreas().set(0, far, -far, 25);
      app.predictionAreas().set(1, far + 40, -far, 5);
      app.step();
      for (int i = 0; i < spots.length; i++) {
        int dx = offsets[2 * i];
        int dy = offsets[2 * i + 1];
        boolean isInside = dx * dx + dy * dy <= 625 || (dx - 40) * (dx - 40) + dy * dy <= 25;
        assertThat(app.view().get(spots[i], laps)).as("%d, %d", dx, dy).isEqualTo(isInside ? 1 : 0);
      }
    }
  }

  @Test
  void whatIsOutsideCanBeLookedUpButIsNotFoundAndGetsNoMessage() {
    Component<Seen> seen = Component.singleton(Seen.class);
    MessageType<Ping> ping = MessageType.of(Ping.class);
    SystemSpec look =
        SystemSpec.named("look")
            .with(DRIVER)
            .looksUp(CART)
            .searches(GRID)
            .sends(ping)
            .perChunk(
                (chunk, tick) -> {
                  Outbox outbox = chunk.outbox(0);
                  int found = tick.neighbours(GRID).within(0f, 0f, 1000f).size();
                  outbox.set(seen.intField("neighbours"), found);
                  outbox.set(seen.intField("farLaps"), tick.start().get(carts[90], LAPS));
                  outbox.send(ping, carts[3]);
                  outbox.send(ping, carts[90]);
                });
    Set<Long> reached = new HashSet<>();
    SystemSpec hear =
        SystemSpec.named("hear")
            .reads(CART)
            .receives(ping)
            .perChunk(
                (chunk, _) -> {
                  for (int i = 0; i < chunk.inbox(ping).size(); i++) {
                    reached.add(chunk.entity(chunk.inbox(ping).row(i)));
                  }
                });
    SystemSpec count =
        SystemSpec.named("count")
            .writes(seen)
            .receives(ping)
            .exclusive((world, tick) -> world.set(seen.intField("pings"), tick.inbox(ping).size()));
    try (App app = carts(100, rules -> rules.systems(look, hear, count)).build()) {
      step(app, 2);
      reached.clear();
      app.predictionAreas().set(0, 0, 0, 4);
      step(app, 5);
      assertThat(seen.fields().stream().map(app.view()::bits)).containsExactly(5L, 2L, 2L);
      assertThat(reached).containsExactly(carts[3]);

      app.confirm(7);
      assertThat(seen.fields().stream().map(app.view()::bits)).containsExactly(100L, 6L, 2L);
    }
  }

  @Test
  void aSystemThatReliesOnWhatIsOutsideHasEverythingPredicted() {
    SystemSpec strict =
        SystemSpec.named("strict")
            .reads(CART)
            .exclusive(
                (world, tick) -> {
                  if (tick.number() == 6
                      || (tick.number() == 2 && world.get(carts[90], LAPS) != 3)) {
                    throw new IllegalStateException("late");
                  }
                });
    try (App app = carts(100, rules -> rules.systems(strict)).build()) {
      app.predictionAreas().set(0, 0, 0, 4);
      step(app, 2);
      assertThat(predicted(app)).hasSize(5);
      step(app, 2);
      assertThat(predicted(app)).hasSize(100);

      app.confirm(3);
      step(app, 2);
      assertThat(predicted(app)).hasSize(5);
      assertThatThrownBy(app::step).isInstanceOf(TickAbortedException.class);
      assertThat(app.tick()).isEqualTo(6);
      app.confirm(6);
      assertThat(predicted(app)).hasSize(100);
    }
  }

  @Test
  void anAbandonedTickLeavesTheAreaAsItWas() {
    try (App app = carts(100, _ -> {}).build()) {
      app.predictionAreas().set(0, 0, 0, 4);
      for (int i = 0; i < 3; i++) {
        app.simulate();
        app.abandon();
        app.step();
      }
      assertThat(predicted(app)).containsExactly(0, 1, 2, 3, 4);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aStableIdIsForgottenOnceAnAmendmentHasDestroyedItsEntity(int amended) {
    SystemSpec spawn =
        SystemSpec.named("spawn")
            .reads(DRIVER)
            .perChunk((chunk, _) -> chunk.outbox(0).spawn(Archetype.of(GHOST)));
    try (App app = carts(10, rules -> rules.components(GHOST).systems(spawn)).build()) {
      StableIds ids = EngineHistory.of(app).stableIds();
      app.predictionAreas().set(0, 0, 0, 4);
      step(app, 3);
      app.confirm(1);
      List<Long> ghosts = new ArrayList<>();
      app.view().forEach(Query.all(GHOST), ghosts::add);
      long destroyed = app.view().networkId(ghosts.get(0));
      long spared = app.view().networkId(ghosts.get(1));
      long stable = ids.of(spared);
      assertThat(ids.of(destroyed)).isNotEqualTo(destroyed);

      app.amend(amended, world -> world.destroy(ghosts.get(0)));
      app.confirm(2);
      assertThat(ids.of(destroyed)).isEqualTo(destroyed);
      assertThat(ids.of(spared)).isEqualTo(stable).isNotEqualTo(spared);
    }
  }

  @Test
  void aPredictingClientAgreesWithItsServerWhateverAreasTheyHave() {
    Loopback link = new Loopback(Duration.ofMillis(100));
    AppBuilder builder =
        App.builder(new Villages(Villages.COUNT)).seed(3).players(Villages.PLAYERS).entities(100);
    App app = builder.build();
    App serverApp = builder.build();
    app.predictionAreas().set(0, 0, 0, 150);
    serverApp.predictionAreas().set(0, 0, 0, 10);
    try (PredictingClient client = new PredictingClient(app, link.client(), 0);
        CorrectingServer server = new CorrectingServer(serverApp, link.server(), 0)) {
      for (int frame = 0; frame < 40; frame++) {
        server.input(1).set(Villages.STICK, frame / 3 % 4);
        client.advanceNanos(16_666_667);
        server.advanceNanos(16_666_667);
        link.advanceNanos(16_666_667);
      }
      long confirmed = client.confirmedTick();
      assertThat(confirmed).isGreaterThan(20);
      assertThat(client.history().hash(confirmed)).isEqualTo(server.history().hash(confirmed));
      assertThatThrownBy(client::hash).hasMessageContaining("only in areas");
    }
  }

  @Test
  void misuseIsRefusedWithItsCure() {
    try (App app = carts(10, _ -> {}).build()) {
      PredictionAreas areas = app.predictionAreas();
      refuses(() -> areas.set(64, 0, 0, 1), "numbered 0 to 63");
      refuses(() -> areas.remove(-1), "numbered 0 to 63");
      refuses(() -> areas.set(0, 0, 0, -1), "0 or more");
      refuses(() -> areas.follow(0, 0, Double.NaN), "0 or more");
      refuses(() -> areas.set(0, Double.NaN, 0, 1), "must be finite");
      refuses(() -> areas.follow(0, 1, 1), "no player 1");
      assertThat(areas.isEmpty()).isTrue();
    }
    try (App app = carts(10, _ -> {}).selectiveResimulation(true).build()) {
      refuses(() -> app.predictionAreas().set(0, 0, 0, 1), "without selectiveResimulation");
    }
    try (App app = App.builder(rules -> rules.components(CART)).build()) {
      refuses(() -> app.predictionAreas().follow(0, 0, 1), "Call predictNearby");
    }
    try (App app =
        App.builder(rules -> rules.components(CART, DRIVER).predictNearby(CARTS, X, Y)).build()) {
      refuses(() -> app.predictionAreas().follow(0, 0, 1), "playerEntity");
    }
    try (App app = carts(10, _ -> {}).build()) {
      app.amend(0, world -> world.remove(driver, CART));
      app.predictionAreas().follow(0, 0, 1);
      refuses(app::step, "Have playerEntity give one");
    }
    Query cold = CARTS.none(Component.of(Ghost.class, Tier.COLD));
    refusesRules(rules -> rules.predictNearby(cold, X, Y), "only temporal and static");
    refusesRules(rules -> rules.predictNearby(Query.all(DRIVER), X, Y), "Add it to Query.all");
    refusesRules(
        rules -> rules.predictNearby(Query.all(Villages.MIND), Villages.FLAG, Villages.FLAG),
        "is no coordinate");
    refusesRules(rules -> rules.predictionMargin(-1), "0 or more");
  }

  private void refusesRules(Consumer<Rules> misuse, String words) {
    refuses(() -> carts(10, misuse).build().close(), words);
  }

  private static void refuses(Runnable misuse, String words) {
    assertThatThrownBy(misuse::run).hasMessageContaining(words);
  }

  @Test
  void aWarmFrameWithAreasEventsAndABridgeAllocatesNothing(@TempDir Path folder) throws Exception {
    assertThat(ChildJvm.run(folder, Frames.class, "-XX:TieredStopAtLevel=1"))
        .isEqualTo("0 bytes, and objects were rebound: true");
  }

  /** In each tick one cart in 16 is replaced by a new one. */
  static final class Frames implements Bridge.Host<String> {
    private static final MessageType<Ping> PING = MessageType.of(Ping.class);

    private boolean rebound;

    public static void main(String[] arguments) {
      SystemSpec replace =
          SystemSpec.named("replace")
              .reads(CART)
              .without(DRIVER)
              .searches(GRID)
              .sends(PING)
              .perChunk(Frames::replace);
      SystemSpec hear =
          SystemSpec.named("hear")
              .reads(CART)
              .receives(PING)
              .perChunk((chunk, _) -> chunk.inbox(PING));
      var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
      Frames host = new Frames();
      try (App app = new AreasTest().carts(160, rules -> rules.systems(replace, hear)).build()) {
        Events.of(app).bridge(CARTS, host);
        app.predictionAreas().follow(0, 0, 10);
        long bytes = -1;
        for (int round = 0; round < 10 && bytes != 0; round++) {
          long before = threads.getCurrentThreadAllocatedBytes();
          for (int frame = 0; frame < 200; frame++) {
            app.predictionAreas().set(1, 60 + frame % 20, 0, 20);
            app.confirm(Math.max(0, app.tick() - 3));
            app.step();
          }
          bytes = threads.getCurrentThreadAllocatedBytes() - before;
        }
        IO.print(bytes + " bytes, and objects were rebound: " + host.rebound);
      }
    }

    private static void replace(SystemChunk chunk, Tick tick) {
      for (int row = 0; row < chunk.size(); row++) {
        float x = chunk.get(row, X);
        if (((int) x + tick.number()) % 16 == 0) {
          Outbox outbox = chunk.outbox(row);
          outbox.send(PING, tick.search(GRID).from(x + 1, 0f).nearest(5f));
          outbox.set(outbox.spawn(ONE_CART), X, x);
          outbox.destroy(chunk.entity(row));
        }
      }
    }

    @Override
    public String create(WorldView world, long entity) {
      return "cart";
    }

    @Override
    public void release(String object) {}

    @Override
    public boolean rebind(String object, WorldView world, long entity) {
      rebound = true;
      return true;
    }
  }
}
