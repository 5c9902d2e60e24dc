package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Length;
import dev.gatun.match.Table.Peer;
import dev.gatun.match.simulated.Conditions;
import dev.gatun.rollback.Rules;
import dev.gatun.rollback.TickListener;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Matches in which each peer predicts only around its player. */
@SuppressWarnings("ArrayRecordComponent")
class PredictionRadiusTest {
  record Cart(int x, int y, int laps) {}

  record Garage(@Length(4) @Handle long[] carts) {}

  private static final int PLAYERS = 3;
  private static final Component<Cart> CART = Component.of(Cart.class);
  private static final IntField X = CART.intField("x");
  private static final IntField LAPS = CART.intField("laps");
  private static final Component<Garage> GARAGE = Component.singleton(Garage.class);

  /** One for each player, and one that is far from all. */
  private static final List<EntityField> CARTS = GARAGE.array("carts", GARAGE::entityField);

  private static final SystemSpec DRIVE =
      SystemSpec.named("drive")
          .writes(CART)
          .perChunk(
              (chunk, _) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  chunk.set(row, LAPS, chunk.get(row, LAPS) + 1);
                }
              });

  /** The corrector reads the far cart, which only a whole tick has right. */
  private static void addCarts(Rules rules) {
    rules
        .components(GARAGE)
        .systems(DRIVE)
        .predictNearby(Query.all(CART), X, CART.intField("y"))
        .playerEntity((world, player) -> world.get(CARTS.get(player)))
        .corrector(
            (_, requested, world) -> {
              requested.set(Fold.STICK, 1 + laps(world, PLAYERS));
              return requested;
            })
        .setUp(
            world -> {
              for (int i = 0; i < CARTS.size(); i++) {
                world.set(CARTS.get(i), world.spawn(Archetype.of(CART)));
                world.set(world.get(CARTS.get(i)), X, 100 * i);
              }
            });
  }

  private static int laps(WorldView world, int cart) {
    return world.get(world.get(CARTS.get(cart)), LAPS);
  }

  private static Table table(Conditions conditions, Mode mode) {
    Table table = new Table(1, conditions, mode, PLAYERS);
    table.moreRules = PredictionRadiusTest::addCarts;
    table.everyone = builder -> builder.timeout(Duration.ofSeconds(2)).predictionRadius(10);
    table.someAreSelective = false;
    return table;
  }

  private static List<Integer> predictedCarts(Peer peer) {
    Match match = peer.match();
    return IntStream.range(0, CARTS.size())
        .filter(cart -> laps(match.view(), cart) == match.tick())
        .boxed()
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void peersAgreeThroughALateJoinAndAnOutageAndTheCorrectorSeesWholeStates(Mode mode) {
    try (Table table = table(Table.ROUGH, mode)) {
      table.add((builder, _) -> builder.startWith(2));
      table.add();
      table.until(() -> table.host().match() != null);
      Match host = table.host().match();
      host.addListener(
          new TickListener() {
            @Override
            public void confirmed(long tick) {
              assertThat(host.command(0, tick).get(Fold.STICK)).isEqualTo(1 + tick);
            }
          });
      table.run(100);
      table.add();
      table.addSpectator();
      table.run(100);
      table.network.setOutage(1, true);
      table.run(150);
      table.network.setOutage(1, false);
      table.run(200);
      table.finish();
      assertThat(host.confirmedTick()).isGreaterThan(100);
      assertThat(table.host().events(SessionEvent.Desynced.class)).isEmpty();
    }
  }

  @Test
  void theCorrectorSeesWholeStatesThoughAListenerRemovesTheLastArea() {
    Conditions slow = Conditions.PERFECT.withLatency(Duration.ofMillis(300), Duration.ZERO);
    try (Table table = table(slow, Mode.ROLLBACK).start()) {
      Match host = table.host().match();
      host.addListener(
          new TickListener() {
            private int calls;

            @Override
            public void settled(long state) {
              if (++calls % 23 == 0) {
                host.predictionAreas().remove(0);
              } else {
                host.predictionAreas().follow(0, 0, 10);
              }
            }

            @Override
            public void confirmed(long tick) {
              assertThat(host.command(0, tick).get(Fold.STICK)).isEqualTo(1 + tick);
            }
          });
      table.run(300);
      table.finish();
      assertThat(host.confirmedTick()).isGreaterThan(100);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"ROLLBACK", "SERVER"})
  void theAreaGoesWithTheSeat(Mode mode) {
    try (Table table = table(Table.STEADY, mode)) {
      table.add((builder, _) -> builder.startWith(2));
      Peer guest = table.add();
      table.run(120);
      assertThat(predictedCarts(guest)).containsExactly(1);
      guest.session.takeSeat(2);
      table.run(120);
      assertThat(predictedCarts(guest)).containsExactly(1, 2);
      guest.session.giveUpSeat(1);
      table.run(120);
      assertThat(predictedCarts(guest)).containsExactly(2);
      table.finish();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"ROLLBACK", "SERVER"})
  void aGuestThatDivergedIsRepaired(Mode mode) {
    try (Table table = table(Table.STEADY, mode).start()) {
      Peer guest = table.peer(1);
      guest.game.faulty = tick -> tick == 80;
      table.until(() -> !guest.events(SessionEvent.Desynced.class).isEmpty());
      guest.hashes.clear();
      table.run(100);
      assertThat(predictedCarts(guest)).containsExactly(1);
      table.finish();
      assertThat(guest.events(SessionEvent.Desynced.class)).hasSize(1);
    }
  }

  @Test
  void aGameThatDeclaresNothingIsRefusedAtOnce() {
    try (Table table = table(Table.STEADY, Mode.ROLLBACK)) {
      table.moreRules = _ -> {};
      assertThatThrownBy(table::add).hasMessageContaining("Call predictNearby");
    }
  }
}
