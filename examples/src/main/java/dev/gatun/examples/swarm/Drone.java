package dev.gatun.examples.swarm;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.Scratch;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.column.IntColumn;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.math.RandomState;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.ecs.view.ComponentRecord;
import dev.gatun.ecs.view.MessageRecord;

/**
 * A drone circles its commander, shoots at enemies nearby, and dies. It thinks on the ticks of its
 * phase, and its orbit spans a share of the arena.
 */
@ComponentRecord(tier = Tier.STATIC)
record Drone(byte phase, @Real int orbit) {
  @ComponentRecord
  record Hull(byte health) {}

  @ComponentRecord
  record Whim(RandomState random) {}

  /** Protects a drone that has just risen. Cold, because it comes and goes. */
  @ComponentRecord(tier = Tier.COLD)
  record Shield(int untilTick) {}

  @MessageRecord(view = "DownedView")
  record Downed(byte winner, byte loser) {}

  static final Archetype ARCHETYPE =
      Archetype.of(
          Drones.TYPE, Hulls.TYPE, Whims.TYPE, Teams.TYPE, Positions.TYPE, Velocities.TYPE);

  static final SpatialGrid GRID =
      new SpatialGrid(
              Query.all(Drones.TYPE, Positions.TYPE, Teams.TYPE), Positions.X, Positions.Y, 4)
          .carrying(Teams.PLAYER);

  static final SystemSpec FLY =
      SystemSpec.named("fly")
          .reads(Drones.TYPE, Teams.TYPE, Positions.TYPE, MatchView.TYPE)
          .writes(Velocities.TYPE, Whims.TYPE)
          .optional(Shields.TYPE)
          .looksUp(Positions.TYPE, Velocities.TYPE)
          .searches(GRID)
          .perChunk(Drone::fly);

  static final SystemSpec SUFFER =
      SystemSpec.named("suffer")
          .reads(Teams.TYPE, Positions.TYPE)
          .writes(Hulls.TYPE, Whims.TYPE)
          .optional(Shields.TYPE)
          .receives(Hits.TYPE)
          .sends(DownedView.TYPE)
          .perChunk(Drone::suffer);

  private static final int THINK_EVERY_TICKS = 32;
  private static final int THOUGHTS_PER_SHOT = 12;
  private static final int SPEED = 24;
  private static final int SIGHT = 7;
  private static final int HEALTH = 2;

  /** Gives a new drone its values, at set-up or through an outbox. */
  static void outfit(
      EntityValues.Writer writer, Numbers n, long drone, int team, int x, int y, long randomBits) {
    writer.set(drone, Teams.PLAYER, team);
    writer.set(drone, Positions.X, x);
    writer.set(drone, Positions.Y, y);
    writer.set(drone, Hulls.HEALTH, HEALTH);
    writer.set(drone, Drones.PHASE, (int) (randomBits >>> 8 & (THINK_EVERY_TICKS - 1)));
    // The root spreads the orbits evenly over a disc.
    writer.set(drone, Drones.ORBIT, n.multiply(n.sqrt(n.fraction(randomBits)), n.ratio(3, 5)));
    Whims.RANDOM.seed(writer, drone, randomBits);
  }

  private static void fly(SystemChunk chunk, Tick tick) {
    IntColumn phases = chunk.read(Drones.PHASE);
    Scratch.Ints leaders = leaders(tick);
    int halfSide = tick.singletons().get(MatchView.HALF_SIDE);
    int phase = (int) (tick.number() % THINK_EVERY_TICKS);
    for (int row = phases.indexOf(phase, 0); row >= 0; row = phases.indexOf(phase, row + 1)) {
      circle(chunk, row, tick.numbers(), leaders, halfSide);
      if (chunk.has(row, Shields.TYPE) && chunk.get(row, Shields.UNTIL_TICK) <= tick.number()) {
        chunk.outbox(row).remove(chunk.entity(row), Shields.TYPE);
      }
      if (Whims.RANDOM.nextInt(chunk, row, THOUGHTS_PER_SHOT) == 0) {
        shoot(chunk, row, tick);
      }
    }
  }

  /** Each commander's position and velocity, looked up once for all rows of a chunk. */
  private static Scratch.Ints leaders(Tick tick) {
    Scratch.Ints leaders = tick.scratch().ints(4 * tick.players());
    for (int player = 0; player < tick.players(); player++) {
      long commander = tick.singletons().get(MatchView.SIDES_COMMANDER.get(player));
      leaders.set(4 * player, tick.start().get(commander, Positions.X));
      leaders.set(4 * player + 1, tick.start().get(commander, Positions.Y));
      leaders.set(4 * player + 2, tick.start().get(commander, Velocities.X));
      leaders.set(4 * player + 3, tick.start().get(commander, Velocities.Y));
    }
    return leaders;
  }

  /**
   * Flies along with the commander and around it, and leans in or out toward the drone's own orbit.
   */
  private static void circle(
      SystemChunk chunk, int row, Numbers n, Scratch.Ints leaders, int halfSide) {
    int leader = 4 * chunk.get(row, Teams.PLAYER);
    int dx = n.subtract(leaders.get(leader), chunk.get(row, Positions.X));
    int dy = n.subtract(leaders.get(leader + 1), chunk.get(row, Positions.Y));
    int distance = n.max(n.length(dx, dy), n.of(1));
    int orbit = n.multiply(chunk.get(row, Drones.ORBIT), halfSide);
    int inward = n.clamp(n.subtract(distance, orbit), n.of(-SPEED), n.of(SPEED));
    int towardX = n.divide(dx, distance);
    int towardY = n.divide(dy, distance);
    int aroundX = n.subtract(n.multiply(towardX, inward), n.multiply(towardY, n.of(SPEED)));
    int aroundY = n.add(n.multiply(towardY, inward), n.multiply(towardX, n.of(SPEED)));
    chunk.set(row, Velocities.X, n.add(aroundX, leaders.get(leader + 2)));
    chunk.set(row, Velocities.Y, n.add(aroundY, leaders.get(leader + 3)));
  }

  private static void shoot(SystemChunk chunk, int row, Tick tick) {
    int team = chunk.get(row, Teams.PLAYER);
    int x = chunk.get(row, Positions.X);
    int y = chunk.get(row, Positions.Y);
    Neighbours enemy = enemyNear(tick, team, x, y, tick.numbers().of(SIGHT));
    if (enemy.size() > 0) {
      Outbox outbox = chunk.outbox(row);
      Bolt.aim(
          outbox,
          tick.numbers(),
          outbox.spawn(Bolt.ARCHETYPE),
          team,
          x,
          y,
          enemy.get(0, Positions.X),
          enemy.get(0, Positions.Y));
    }
  }

  /** The first drone of another team within {@code radius}, if there is any. */
  static Neighbours enemyNear(Tick tick, int team, int x, int y, int radius) {
    return tick.search(GRID)
        .fromReals(x, y)
        .whereNot(Teams.PLAYER, team)
        .limit(1)
        .withinReals(radius);
  }

  private static void suffer(SystemChunk chunk, Tick tick) {
    Inbox.OfChunk hits = chunk.inbox(Hits.TYPE);
    for (int i = 0; i < hits.size(); i++) {
      int row = hits.row(i);
      int health = chunk.get(row, Hulls.HEALTH);
      if (health > 0 && !chunk.has(row, Shields.TYPE)) {
        chunk.set(row, Hulls.HEALTH, health - 1);
        if (health == 1) {
          die(chunk, row, hits.get(i, Hits.BY));
        }
      }
    }
  }

  private static void die(SystemChunk chunk, int row, int winner) {
    Outbox outbox = chunk.outbox(row);
    outbox.destroy(chunk.entity(row));
    Blast.shotDown(chunk, row, winner);
    outbox
        .send(DownedView.TYPE, Entity.NONE)
        .set(DownedView.WINNER, winner)
        .set(DownedView.LOSER, chunk.get(row, Teams.PLAYER));
    Wreck.leave(
        outbox,
        winner,
        chunk.get(row, Positions.X),
        chunk.get(row, Positions.Y),
        Whims.RANDOM.nextLong(chunk, row));
  }
}
