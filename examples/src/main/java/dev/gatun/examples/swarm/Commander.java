package dev.gatun.examples.swarm;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.input.OrderView;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.schema.Values;
import dev.gatun.ecs.view.ComponentRecord;

/** The entities that players steer, and the score. */
@ComponentRecord
record Commander(int dashTicks, int volleyTicks) {
  static final Archetype ARCHETYPE = Archetype.of(Commanders.TYPE, Positions.TYPE, Velocities.TYPE);

  static final SystemSpec OBEY =
      SystemSpec.named("obey")
          .reads(MatchView.TYPE, Positions.TYPE, Teams.TYPE)
          .writes(Commanders.TYPE, Velocities.TYPE)
          .exclusive(
              (world, tick) -> {
                for (int player = 0; player < tick.players(); player++) {
                  obey(world, tick, player);
                }
              });

  static final SystemSpec SCORE =
      SystemSpec.named("score")
          .receives(DownedView.TYPE)
          .writes(MatchView.TYPE)
          .exclusive(
              (world, tick) -> {
                Inbox downed = tick.inbox(DownedView.TYPE);
                for (int i = 0; i < downed.size(); i++) {
                  add(world, MatchView.SIDES_KILLS.get(downed.get(i, DownedView.WINNER)), 1);
                  add(world, MatchView.SIDES_DRONES.get(downed.get(i, DownedView.WINNER)), 1);
                  add(world, MatchView.SIDES_DRONES.get(downed.get(i, DownedView.LOSER)), -1);
                }
              });

  /** On each axis: outside any arena, but near enough that a distance to it fits in Q16.16. */
  private static final int FURTHEST_POINT = 12_000;

  private static final int SPEED = 30;
  private static final int DASH_SPEED = 90;
  private static final int DASH_TICKS = 15;
  private static final int DASH_REST_TICKS = 75;
  private static final int VOLLEY_REST_TICKS = 45;

  private static void obey(LiveWorld world, Tick tick, int player) {
    Numbers n = tick.numbers();
    CommandView command = tick.command(player);
    long self = world.get(MatchView.SIDES_COMMANDER.get(player));

    int dashTicks = Math.max(0, world.get(self, Commanders.DASH_TICKS) - 1);
    if (dashTicks == 0 && command.get(SteerView.DASH)) {
      dashTicks = DASH_TICKS + DASH_REST_TICKS;
    }
    int speed = n.of(dashTicks > DASH_REST_TICKS ? DASH_SPEED : SPEED);
    world.set(self, Commanders.DASH_TICKS, dashTicks);
    world.set(self, Velocities.X, n.multiply(command.get(SteerView.MOVE_X), speed));
    world.set(self, Velocities.Y, n.multiply(command.get(SteerView.MOVE_Y), speed));

    if (command.get(SteerView.FIRING)) {
      shoot(world, tick, player, self, command.get(SteerView.AIM_X), command.get(SteerView.AIM_Y));
    }

    int volleyTicks = Math.max(0, world.get(self, Commanders.VOLLEY_TICKS) - 1);
    if (volleyTicks == 0 && command.orderCount() > 0) {
      volleyTicks = VOLLEY_REST_TICKS;
      for (int i = 0; i < command.orderCount(); i++) {
        volley(world, tick, player, command.order(i));
      }
    }
    world.set(self, Commanders.VOLLEY_TICKS, volleyTicks);
  }

  private static void volley(LiveWorld world, Tick tick, int player, OrderView order) {
    for (int i = 0; i < order.items().size(); i++) {
      // The player chose these from a predicted world, so by now they may be anyone's, or nobody's.
      long drone = order.items().get(i, Volleys.DRONES_ITEM);
      if (world.isAlive(drone)
          && world.has(drone, Drones.TYPE)
          && world.get(drone, Teams.PLAYER) == player) {
        shoot(world, tick, player, drone, order.get(Volleys.X), order.get(Volleys.Y));
      }
    }
  }

  private static void shoot(
      LiveWorld world, Tick tick, int player, long shooter, int atX, int atY) {
    Outbox outbox = tick.outbox();
    Bolt.aim(
        outbox,
        tick.numbers(),
        outbox.spawnFor(player, Bolt.ARCHETYPE),
        player,
        world.get(shooter, Positions.X),
        world.get(shooter, Positions.Y),
        atX,
        atY);
  }

  private static void add(LiveWorld world, IntField counter, int amount) {
    world.set(counter, world.get(counter) + amount);
  }

  /** The server's rules: every number is within bounds, and steering is at most of length 1. */
  static CommandView police(int player, Command requested, WorldView world) {
    Numbers n = world.numbers();
    boolean sane =
        isSane(n, requested, SteerView.MOVE_X, SteerView.MOVE_Y)
            && isSane(n, requested, SteerView.AIM_X, SteerView.AIM_Y);
    for (int i = 0; i < requested.orderCount(); i++) {
      sane &= isSane(n, requested.order(i), Volleys.X, Volleys.Y);
    }
    if (!sane) {
      requested.clear();
    }
    int length = n.length(requested.get(SteerView.MOVE_X), requested.get(SteerView.MOVE_Y));
    if (n.less(n.of(1), length)) {
      requested
          .set(SteerView.MOVE_X, n.divide(requested.get(SteerView.MOVE_X), length))
          .set(SteerView.MOVE_Y, n.divide(requested.get(SteerView.MOVE_Y), length));
    }
    return requested;
  }

  private static boolean isSane(Numbers n, Values values, RealField x, RealField y) {
    return isNear(n, values.get(x)) && isNear(n, values.get(y));
  }

  /** Only compares, since arithmetic on what a client sent could overflow. */
  private static boolean isNear(Numbers n, int coordinate) {
    return n.less(n.of(-FURTHEST_POINT), coordinate) && n.less(coordinate, n.of(FURTHEST_POINT));
  }
}
