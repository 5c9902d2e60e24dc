package dev.gatun.examples.outpost;

import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.OrderView;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.MaxLength;
import dev.gatun.ecs.view.CommandRecord;
import dev.gatun.ecs.view.OrderRecord;

/**
 * All that players and the host can say, and how it is carried out. Nothing in an order is trusted.
 */
@CommandRecord(
    join = Orders.Hello.class,
    orders = {Orders.March.class, Orders.Buy.class, Orders.Supply.class},
    maxOrders = 8,
    maxItems = 2 * Orders.MAX_SELECTED)
@SuppressWarnings("ArrayRecordComponent")
record Orders() {
  @OrderRecord
  record Hello(@MaxLength(MAX_NAME_BYTES) String name) {}

  /** Sends a selection somewhere: at once, or after all that it was told before. */
  @OrderRecord
  record March(int x, int y, boolean queued, @Handle long[] units) {}

  /**
   * Buys a tower on a cell that the team sees, or a unit that sets out from the keep toward one.
   */
  @OrderRecord
  record Buy(int kind, int x, int y) {}

  /** The host's gift to every player. */
  @OrderRecord
  record Supply(int gold) {}

  static final int MAX_NAME_BYTES = 32;
  static final int MAX_SELECTED = 200;

  static final SystemSpec OBEY =
      SystemSpec.named("obey")
          .reads(WarView.TYPE, Pieces.TYPE, GroundView.TYPE, FogView.TYPE)
          .writes(Units.TYPE, Players.TYPE)
          .exclusive(Orders::obey);

  private static void obey(LiveWorld world, Tick tick) {
    for (int player = 0; player < tick.players(); player++) {
      CommandView command = tick.command(player);
      for (int i = 0; i < command.orderCount() && Player.isPlaying(world, player); i++) {
        OrderView order = command.order(i);
        if (order.type() == Marches.TYPE) {
          march(world, player, Marches.of(tick, order));
        } else if (order.type() == Buys.TYPE) {
          var buy = Buys.of(tick, order);
          buy(world, tick, player, buy.kind(), buy.x(), buy.y());
        }
      }
    }
  }

  private static void march(LiveWorld world, int player, Marches march) {
    if (!GroundView.of(world).contains(march.x(), march.y())) {
      return;
    }
    for (int i = 0; i < march.units().size(); i++) {
      long entity = march.units().get(i);
      if (world.isAlive(entity)
          && world.has(entity, Units.TYPE)
          && Pieces.of(world, entity).owner() == player) {
        var unit = Units.of(world, entity);
        if (!march.queued()) {
          unit.goals().clear();
          unit.route().clear();
        }
        if (unit.goals().size() < Unit.MAX_GOALS) {
          unit.goals().add(march.x(), march.y());
        }
      }
    }
  }

  private static void buy(LiveWorld world, Tick tick, int player, int kindId, int x, int y) {
    if (!tick.assets().has(Kind.TYPE, kindId)
        || kindId == Kind.KEEP
        || !Ground.isOpen(GroundView.of(world), x, y)) {
      return;
    }
    Kind kind = tick.assets().get(Kind.TYPE, kindId);
    var buyer = Players.of(world, WarView.of(world).players(player));
    if (buyer.gold() < kind.cost()
        || !(kind.walks() || Fog.sees(FogView.of(world), player, x, y, tick.number()))) {
      return;
    }
    buyer.gold(buyer.gold() - kind.cost());
    if (kind.walks()) {
      Level level = tick.assets().get(Level.TYPE, Level.NAME);
      long unit = Piece.spawn(tick, player, kindId, level.keepX(player), level.keepY(player));
      Units.of(tick.outbox(), unit).goals().add(x, y);
    } else {
      Building.raise(tick, player, kindId, x, y);
    }
  }
}
