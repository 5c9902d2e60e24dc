package dev.gatun.bench.tick;

import java.util.Arrays;
import java.util.List;

/**
 * The rules of swarm on plain arrays, with no history and no events for a renderer. It gives
 * Gatun's values bit for bit, so it hands out the same handles and keeps rows in the same order.
 */
final class PlainSwarm {
  /** A player's command. */
  record Steer(
      float moveX,
      float moveY,
      float aimX,
      float aimY,
      boolean firing,
      boolean dash,
      List<Volley> volleys) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Volley(float x, float y, long[] drones) {}

  private static final int THINK_EVERY_TICKS = 32;
  private static final float DRONE_SPEED = 24;
  private static final float BOLT_SPEED = 110;
  private static final long GENERATION = 1L << 32;

  /** More than the bolts that 50 ticks can fire, in a world of up to 100,000 drones. */
  private static final int MAX_BOLTS = 1 << 15;

  final SwarmRows commanders;
  final SwarmRows.Drones drones;
  final SwarmRows bolts = new SwarmRows(MAX_BOLTS);
  final SwarmRows wrecks;
  final int[] kills;
  final int[] dronesOwned;
  int tick;

  private final float edge;
  private final EnemyGrid grid;
  private final int[] dashTicks;
  private final int[] volleyTicks;

  private final SwarmRows[] tableByIndex;
  private final int[] rowByIndex;
  private final long[] freeHandles;
  private int freeCount;
  private int indexCount;

  /** Each hit is its victim's row above its bolt's row. */
  private final long[] hits = new long[MAX_BOLTS];

  private final int[] thinkers;
  private final int[] doomed;
  private int doomedCount;

  /** An empty arena. Spawn each player's commander, and then the drones. */
  PlainSwarm(int players, int entities, float edge) {
    this.edge = edge;
    commanders = new SwarmRows(players);
    drones = new SwarmRows.Drones(entities + MAX_BOLTS);
    wrecks = new SwarmRows(entities + MAX_BOLTS);
    grid = new EnemyGrid(drones, edge);
    kills = new int[players];
    dronesOwned = new int[players];
    dashTicks = new int[players];
    volleyTicks = new int[players];
    int indices = entities + 3 * MAX_BOLTS;
    tableByIndex = new SwarmRows[indices];
    rowByIndex = new int[indices];
    freeHandles = new long[indices];
    thinkers = new int[indices];
    doomed = new int[indices];
  }

  void step(List<Steer> commands) {
    // What spawns in a tick does nothing until the next.
    int oldBolts = bolts.size;
    int oldWrecks = wrecks.size;
    grid.build();
    for (int player = 0; player < commanders.size; player++) {
      fire(player, commands.get(player));
    }
    // Drones follow their commander's velocity as the tick began, and bolts meet them where they
    // were then.
    fly();
    bolts.move(oldBolts, edge);
    int hitCount = strike(oldBolts);
    for (int player = 0; player < commanders.size; player++) {
      steer(player, commands.get(player));
    }
    commanders.move(commanders.size, edge);
    drones.move(drones.size, edge);
    suffer(hitCount);
    rise(oldWrecks);
    destroyDoomed();
    tick++;
  }

  private void steer(int player, Steer command) {
    dashTicks[player] = Math.max(0, dashTicks[player] - 1);
    if (dashTicks[player] == 0 && command.dash()) {
      dashTicks[player] = 90;
    }
    float speed = dashTicks[player] > 75 ? 90 : 30;
    commanders.vx[player] = command.moveX() * speed;
    commanders.vy[player] = command.moveY() * speed;
  }

  private void fire(int player, Steer command) {
    if (command.firing()) {
      shoot(commanders, player, command.aimX(), command.aimY());
    }
    volleyTicks[player] = Math.max(0, volleyTicks[player] - 1);
    if (volleyTicks[player] == 0 && !command.volleys().isEmpty()) {
      volleyTicks[player] = 45;
      for (Volley volley : command.volleys()) {
        for (long drone : volley.drones()) {
          int row = rowByIndex[(int) drone];
          if (row < drones.size && drones.handle[row] == drone && drones.team[row] == player) {
            shoot(drones, row, volley.x(), volley.y());
          }
        }
      }
    }
  }

  private void fly() {
    // Picked without a branch, so that their cache misses overlap afterwards.
    int phase = tick % THINK_EVERY_TICKS;
    int count = 0;
    for (int row = 0; row < drones.size; row++) {
      thinkers[count] = row;
      count += ((drones.phase[row] ^ phase) - 1) >>> 31;
    }
    for (int i = 0; i < count; i++) {
      int row = thinkers[i];
      circle(row);
      if (drones.nextInt(row, 12) == 0) {
        int enemy = grid.enemyNear(drones.team[row], drones.x[row], drones.y[row], 7);
        if (enemy >= 0) {
          shoot(drones, row, drones.x[enemy], drones.y[enemy]);
        }
      }
    }
  }

  private void circle(int row) {
    int leader = drones.team[row];
    float dx = commanders.x[leader] - drones.x[row];
    float dy = commanders.y[leader] - drones.y[row];
    float distance = Math.max(length(dx, dy), 1);
    float inward =
        Math.min(Math.max(distance - drones.orbit[row] * edge, -DRONE_SPEED), DRONE_SPEED);
    float towardX = dx / distance;
    float towardY = dy / distance;
    drones.vx[row] = towardX * inward - towardY * DRONE_SPEED + commanders.vx[leader];
    drones.vy[row] = towardY * inward + towardX * DRONE_SPEED + commanders.vy[leader];
  }

  private void shoot(SwarmRows from, int row, float atX, float atY) {
    float dx = atX - from.x[row];
    float dy = atY - from.y[row];
    float distance = Math.max(length(dx, dy), 1f / 16);
    int bolt = spawn(bolts, from.team[row], from.x[row], from.y[row], 50);
    bolts.vx[bolt] = dx / distance * BOLT_SPEED;
    bolts.vy[bolt] = dy / distance * BOLT_SPEED;
  }

  private static float length(double x, double y) {
    return (float) Math.sqrt(x * x + y * y);
  }

  private int strike(int count) {
    int hitCount = 0;
    for (int row = 0; row < count; row++) {
      int victim = grid.enemyNear(bolts.team[row], bolts.x[row], bolts.y[row], 1.5f);
      if (victim >= 0) {
        hits[hitCount++] = ((long) victim << 32) | row;
      }
      if (--bolts.life[row] == 0 || victim >= 0) {
        doomed[doomedCount++] = (int) bolts.handle[row];
      }
    }
    return hitCount;
  }

  private void suffer(int hitCount) {
    Arrays.sort(hits, 0, hitCount);
    for (int i = 0; i < hitCount; i++) {
      int row = (int) (hits[i] >>> 32);
      if (drones.life[row] > 0 && tick >= drones.exposedFrom[row] && --drones.life[row] == 0) {
        int winner = bolts.team[(int) hits[i]];
        kills[winner]++;
        dronesOwned[winner]++;
        dronesOwned[drones.team[row]]--;
        doomed[doomedCount++] = (int) drones.handle[row];
        int wreck = spawn(wrecks, winner, drones.x[row], drones.y[row], 45);
        wrecks.random[2 * wreck] = drones.nextLong(row);
      }
    }
  }

  private void rise(int count) {
    for (int row = 0; row < count; row++) {
      if (--wrecks.life[row] == 0) {
        long bits = wrecks.random[2 * row];
        int drone = spawn(drones, wrecks.team[row], wrecks.x[row], wrecks.y[row], 2);
        drones.phase[drone] = (byte) ((bits >>> 8) & (THINK_EVERY_TICKS - 1));
        drones.orbit[drone] = (float) Math.sqrt((int) (bits >>> 40) * 0x1p-24) * 0.6f;
        drones.seed(drone, bits);
        // A shield lasts 60 ticks, and then through the drone's next thought.
        int expiry = tick + 60;
        drones.exposedFrom[drone] =
            expiry + Math.floorMod(drones.phase[drone] - expiry, THINK_EVERY_TICKS) + 1;
        doomed[doomedCount++] = (int) wrecks.handle[row];
      }
    }
  }

  /** Adds an entity that stands still, and returns its row. */
  int spawn(SwarmRows table, int team, float x, float y, int life) {
    long handle = freeCount > 0 ? freeHandles[--freeCount] : GENERATION + indexCount++;
    int row = table.size++;
    tableByIndex[(int) handle] = table;
    rowByIndex[(int) handle] = row;
    table.handle[row] = handle;
    table.team[row] = (byte) team;
    table.life[row] = (byte) life;
    table.x[row] = x;
    table.y[row] = y;
    table.vx[row] = 0;
    table.vy[row] = 0;
    return row;
  }

  private void destroyDoomed() {
    Arrays.sort(doomed, 0, doomedCount);
    for (int i = 0; i < doomedCount; i++) {
      SwarmRows table = tableByIndex[doomed[i]];
      int row = rowByIndex[doomed[i]];
      freeHandles[freeCount++] = table.handle[row] + GENERATION;
      table.copy(--table.size, row);
      rowByIndex[(int) table.handle[row]] = row;
    }
    doomedCount = 0;
  }

  /** A digest of the score, and of each row's handle, position and velocity. */
  long digest() {
    long digest = 0;
    for (SwarmRows table : List.of(commanders, drones, bolts, wrecks)) {
      for (int row = 0; row < table.size; row++) {
        digest = fold(digest, table.handle[row]);
        digest = fold(fold(digest, bits(table.x[row])), bits(table.y[row]));
        digest = fold(fold(digest, bits(table.vx[row])), bits(table.vy[row]));
      }
    }
    for (int player = 0; player < kills.length; player++) {
      digest = fold(fold(digest, kills[player]), dronesOwned[player]);
    }
    return digest;
  }

  private static int bits(float value) {
    return Float.floatToRawIntBits(value);
  }

  static long fold(long digest, long value) {
    return Long.rotateLeft(digest + value, 29) * 0x9E3779B97F4A7C15L;
  }
}
