package dev.gatun.examples.swarm;

import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.Press;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.view.CommandRecord;
import dev.gatun.ecs.view.OrderRecord;

/** A player's command: where to fly, where to shoot, and a dash. */
@CommandRecord(orders = Steer.Volley.class, maxOrders = 2, maxItems = Steer.MAX_VOLLEY)
record Steer(
    @Real int moveX,
    @Real int moveY,
    @Real int aimX,
    @Real int aimY,
    boolean firing,
    @Press boolean dash) {
  /** An order for some of the player's drones to fire at a point, all at once. */
  @SuppressWarnings("ArrayRecordComponent")
  @OrderRecord
  record Volley(@Real int x, @Real int y, @Handle long[] drones) {}

  static final int MAX_VOLLEY = 200;
}
