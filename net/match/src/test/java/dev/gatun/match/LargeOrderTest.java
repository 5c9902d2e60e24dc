package dev.gatun.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.Order;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.match.simulated.SimulatedNetwork;
import dev.gatun.rollback.Game;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@SuppressWarnings("ArrayRecordComponent")
class LargeOrderTest {
  record Keys() {}

  record Move(long x, long y, @Handle long target, @Handle long[] units) {}

  record Sum(long units) {}

  private static final int UNITS_ORDERED = 3500;
  private static final OrderType<Move> MOVE = OrderType.of(Move.class);
  private static final EntityField UNITS = MOVE.entityField("units");
  private static final CommandType<Keys> KEYS = CommandType.of(Keys.class, 1, UNITS_ORDERED, MOVE);
  private static final Component<Sum> SUM = Component.singleton(Sum.class);
  private static final LongField TOTAL = SUM.longField("units");
  private static final Game GAME =
      rules ->
          rules
              .commands(KEYS)
              .systems(
                  SystemSpec.named("sum")
                      .writes(SUM)
                      .exclusive(
                          (world, tick) ->
                              world.set(TOTAL, world.get(TOTAL) + sum(tick.command(1)))));

  private static long sum(CommandView command) {
    long sum = 0;
    for (int item = 0; command.orderCount() > 0 && item < UNITS_ORDERED; item++) {
      sum += command.order(0).items().get(item, UNITS);
    }
    return sum;
  }

  @ParameterizedTest
  @EnumSource
  void aGuestOrdersThousandsOfScatteredUnitsThreeTimesASecond(Mode mode) {
    SimulatedNetwork network = new SimulatedNetwork(1, Table.STEADY);
    SplittableRandom random = new SplittableRandom(1);
    List<SessionEvent> events = new ArrayList<>();
    long ordered = 0;
    try (Session host =
            Session.builder(GAME)
                .onEvent(events::add)
                .host(network.host(), network::nanoTime, MatchSettings.of("game", mode, 2));
        Session guest = Session.builder(GAME).join(network.addGuest(), network::nanoTime)) {
      for (int frame = 0; frame < 720; frame++) {
        network.advanceNanos(Table.FRAME_NANOS);
        if (frame % 20 == 0 && frame >= 60 && frame < 660) {
          Order order = guest.match().input(1).addOrder(MOVE);
          for (int item = 0; item < UNITS_ORDERED; item++) {
            long unit = random.nextLong(1, 1000) << 32 | random.nextInt(1_000_000);
            order.addItem().set(UNITS, unit);
            ordered += unit;
          }
        }
        for (Session session : List.of(host, guest)) {
          if (session.match() == null) {
            session.poll();
          } else {
            session.match().advanceNanos(Table.FRAME_NANOS);
          }
        }
      }
      assertThat(events).noneMatch(SessionEvent.Dropped.class::isInstance);
      assertThat(host.match().view().get(TOTAL)).isEqualTo(ordered);
    }
  }
}
