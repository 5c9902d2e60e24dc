package dev.gatun.examples.swarm;

import dev.gatun.ecs.ChunkView;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.column.IntColumn;
import dev.gatun.ecs.column.RealColumn;
import dev.gatun.ecs.input.Order;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.math.Numbers;
import java.util.function.Consumer;

/** Writes a player's orders for a volley, whether a person or a bot calls for it. */
final class VolleyOrders implements Consumer<ChunkView> {
  private static final Query DRONES = Query.all(Drones.TYPE, Teams.TYPE, Positions.TYPE);
  private static final double RANGE = 70;

  private final int player;
  private final long[] gunners = new long[Steer.MAX_VOLLEY];
  private Numbers n = Numbers.floats();
  private int gunnerCount;
  private double aimX;
  private double aimY;

  VolleyOrders(int player) {
    this.player = player;
  }

  /** Has the player's drones near a point fire at it. */
  void call(WorldView world, PendingInput input, double x, double y) {
    n = world.numbers();
    aimX = x;
    aimY = y;
    gunnerCount = 0;
    world.readChunks(DRONES, this);
    Order volley = input.addOrder(Volleys.TYPE);
    volley.set(Volleys.X, n.fromDoubleSaturating(x));
    volley.set(Volleys.Y, n.fromDoubleSaturating(y));
    for (int i = 0; i < gunnerCount; i++) {
      volley.addItem().set(Volleys.DRONES_ITEM, gunners[i]);
    }
  }

  /** Selects the player's drones near the aim. */
  @Override
  public void accept(ChunkView chunk) {
    RealColumn x = chunk.read(Positions.X);
    RealColumn y = chunk.read(Positions.Y);
    IntColumn team = chunk.read(Teams.PLAYER);
    for (int row = 0; row < chunk.size() && gunnerCount < gunners.length; row++) {
      double dx = n.toDouble(x.get(row)) - aimX;
      double dy = n.toDouble(y.get(row)) - aimY;
      if (team.get(row) == player && dx * dx + dy * dy < RANGE * RANGE) {
        gunners[gunnerCount++] = chunk.entity(row);
      }
    }
  }
}
