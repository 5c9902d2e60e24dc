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
import dev.gatun.ecs.math.RandomField;
import dev.gatun.ecs.math.RandomState;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityValues;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.schema.Tier;

/** Drones circle their commander, shoot at enemies nearby, and die. */
final class Drones {
  /**
   * A drone's nature: the ticks on which it thinks, and the share of the arena that its orbit
   * spans.
   */
  record Drone(byte phase, @Real int orbit) {
    static final Component<Drone> TYPE = Component.of(Drone.class, Tier.STATIC);
    static final IntField PHASE = TYPE.intField("phase");
    static final RealField ORBIT = TYPE.realField("orbit");
  }

  record Hull(byte health) {
    static final Component<Hull> TYPE = Component.of(Hull.class);
    static final IntField HEALTH = TYPE.intField("health");
  }

  record Whim(RandomState random) {
    static final Component<Whim> TYPE = Component.of(Whim.class);
    static final RandomField RANDOM = RandomField.of(TYPE, "random");
  }

  /** Protects a drone that has just risen. Cold, because it comes and goes. */
  record Shield(int untilTick) {
    static final Component<Shield> TYPE = Component.of(Shield.class, Tier.COLD);
    static final IntField UNTIL_TICK = TYPE.intField("untilTick");
  }

  record Downed(byte winner, byte loser) {
    static final MessageType<Downed> TYPE = MessageType.of(Downed.class);
    static final IntField WINNER = TYPE.intField("winner");
    static final IntField LOSER = TYPE.intField("loser");
  }

  static final Archetype ARCHETYPE =
      Archetype.of(Drone.TYPE, Hull.TYPE, Whim.TYPE, Team.TYPE, Position.TYPE, Velocity.TYPE);

  static final SpatialGrid GRID =
      new SpatialGrid(Query.all(Drone.TYPE, Position.TYPE, Team.TYPE), Position.X, Position.Y, 4)
          .carrying(Team.PLAYER);

  static final SystemSpec FLY =
      SystemSpec.named("fly")
          .reads(Drone.TYPE, Team.TYPE, Position.TYPE, Match.TYPE)
          .writes(Velocity.TYPE, Whim.TYPE)
          .optional(Shield.TYPE)
          .looksUp(Position.TYPE, Velocity.TYPE)
          .searches(GRID)
          .perChunk(Drones::fly);

  static final SystemSpec SUFFER =
      SystemSpec.named("suffer")
          .reads(Team.TYPE, Position.TYPE)
          .writes(Hull.TYPE, Whim.TYPE)
          .optional(Shield.TYPE)
          .receives(Bolts.Hit.TYPE)
          .sends(Downed.TYPE)
          .perChunk(Drones::suffer);

  private static final int THINK_EVERY_TICKS = 32;
  private static final int THOUGHTS_PER_SHOT = 12;
  private static final int SPEED = 24;
  private static final int SIGHT = 7;
  private static final int HEALTH = 2;

  private Drones() {}

  /** Gives a new drone its values, at set-up or through an outbox. */
  static void outfit(
      EntityValues.Writer writer, Numbers n, long drone, int team, int x, int y, long randomBits) {
    writer.set(drone, Team.PLAYER, team);
    writer.set(drone, Position.X, x);
    writer.set(drone, Position.Y, y);
    writer.set(drone, Hull.HEALTH, HEALTH);
    writer.set(drone, Drone.PHASE, (int) (randomBits >>> 8 & (THINK_EVERY_TICKS - 1)));
    // The root spreads the orbits evenly over a disc.
    writer.set(drone, Drone.ORBIT, n.multiply(n.sqrt(n.fraction(randomBits)), n.ratio(3, 5)));
    Whim.RANDOM.seed(writer, drone, randomBits);
  }

  private static void fly(SystemChunk chunk, Tick tick) {
    IntColumn phases = chunk.read(Drone.PHASE);
    Scratch.Ints leaders = leaders(tick);
    int halfSide = tick.singletons().get(Match.HALF_SIDE);
    int phase = (int) (tick.number() % THINK_EVERY_TICKS);
    for (int row = phases.indexOf(phase, 0); row >= 0; row = phases.indexOf(phase, row + 1)) {
      circle(chunk, row, tick.numbers(), leaders, halfSide);
      if (chunk.has(row, Shield.TYPE) && chunk.get(row, Shield.UNTIL_TICK) <= tick.number()) {
        chunk.outbox(row).remove(chunk.entity(row), Shield.TYPE);
      }
      if (Whim.RANDOM.nextInt(chunk, row, THOUGHTS_PER_SHOT) == 0) {
        shoot(chunk, row, tick);
      }
    }
  }

  /** Each commander's position and velocity, looked up once for all rows of a chunk. */
  private static Scratch.Ints leaders(Tick tick) {
    Scratch.Ints leaders = tick.scratch().ints(4 * tick.players());
    for (int player = 0; player < tick.players(); player++) {
      long commander = tick.singletons().get(Match.COMMANDERS.get(player));
      leaders.set(4 * player, tick.start().get(commander, Position.X));
      leaders.set(4 * player + 1, tick.start().get(commander, Position.Y));
      leaders.set(4 * player + 2, tick.start().get(commander, Velocity.X));
      leaders.set(4 * player + 3, tick.start().get(commander, Velocity.Y));
    }
    return leaders;
  }

  /**
   * Flies along with the commander and around it, and leans in or out toward the drone's own orbit.
   */
  private static void circle(
      SystemChunk chunk, int row, Numbers n, Scratch.Ints leaders, int halfSide) {
    int leader = 4 * chunk.get(row, Team.PLAYER);
    int dx = n.subtract(leaders.get(leader), chunk.get(row, Position.X));
    int dy = n.subtract(leaders.get(leader + 1), chunk.get(row, Position.Y));
    int distance = n.max(n.length(dx, dy), n.of(1));
    int orbit = n.multiply(chunk.get(row, Drone.ORBIT), halfSide);
    int inward = n.clamp(n.subtract(distance, orbit), n.of(-SPEED), n.of(SPEED));
    int towardX = n.divide(dx, distance);
    int towardY = n.divide(dy, distance);
    int aroundX = n.subtract(n.multiply(towardX, inward), n.multiply(towardY, n.of(SPEED)));
    int aroundY = n.add(n.multiply(towardY, inward), n.multiply(towardX, n.of(SPEED)));
    chunk.set(row, Velocity.X, n.add(aroundX, leaders.get(leader + 2)));
    chunk.set(row, Velocity.Y, n.add(aroundY, leaders.get(leader + 3)));
  }

  private static void shoot(SystemChunk chunk, int row, Tick tick) {
    int team = chunk.get(row, Team.PLAYER);
    int x = chunk.get(row, Position.X);
    int y = chunk.get(row, Position.Y);
    Neighbours enemy = enemyNear(tick, team, x, y, tick.numbers().of(SIGHT));
    if (enemy.size() > 0) {
      Outbox outbox = chunk.outbox(row);
      Bolts.aim(
          outbox,
          tick.numbers(),
          outbox.spawn(Bolts.ARCHETYPE),
          team,
          x,
          y,
          enemy.get(0, Position.X),
          enemy.get(0, Position.Y));
    }
  }

  /** The first drone of another team within {@code radius}, if there is any. */
  static Neighbours enemyNear(Tick tick, int team, int x, int y, int radius) {
    return tick.search(GRID)
        .fromReals(x, y)
        .whereNot(Team.PLAYER, team)
        .limit(1)
        .withinReals(radius);
  }

  private static void suffer(SystemChunk chunk, Tick tick) {
    Inbox.OfChunk hits = chunk.inbox(Bolts.Hit.TYPE);
    for (int i = 0; i < hits.size(); i++) {
      int row = hits.row(i);
      int health = chunk.get(row, Hull.HEALTH);
      if (health > 0 && !chunk.has(row, Shield.TYPE)) {
        chunk.set(row, Hull.HEALTH, health - 1);
        if (health == 1) {
          die(chunk, row, hits.get(i, Bolts.Hit.BY));
        }
      }
    }
  }

  private static void die(SystemChunk chunk, int row, int winner) {
    Outbox outbox = chunk.outbox(row);
    outbox.destroy(chunk.entity(row));
    Blast.shotDown(chunk, row, winner);
    outbox
        .send(Downed.TYPE, Entity.NONE)
        .set(Downed.WINNER, winner)
        .set(Downed.LOSER, chunk.get(row, Team.PLAYER));
    Wrecks.leave(
        outbox,
        winner,
        chunk.get(row, Position.X),
        chunk.get(row, Position.Y),
        Whim.RANDOM.nextLong(chunk, row));
  }
}
