package dev.gatun.replay;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;

/**
 * The game of the fixtures {@code nan.save} and {@code nan.replay}, whose first mover got a NaN in
 * tick 2 from a command with an infinity.
 */
final class NanGame implements Game {
  @SuppressWarnings("ArrayRecordComponent")
  record Mover(float x, float y, float speed, float[] trail) {}

  record Sum(float total) {}

  record Heat(float degrees) {}

  record Keys(float kick, @Real int aim, int victim) {}

  record Kicked(float x) {}

  static final Component<Mover> MOVER = Component.of(Mover.class);
  static final Query MOVERS = Query.all(MOVER);
  static final FloatField X = MOVER.floatField("x");
  static final FloatField Y = MOVER.floatField("y");
  static final FloatField SPEED = MOVER.floatField("speed");
  static final ListField TRAIL = MOVER.listField("trail");
  static final FloatField TRAIL_X = MOVER.floatField("trail");
  static final Component<Sum> SUM = Component.singleton(Sum.class);
  static final FloatField TOTAL = SUM.floatField("total");
  static final Component<Heat> HEAT = Component.grid(Heat.class);
  static final FloatField DEGREES = HEAT.floatField("degrees");
  static final CommandType<Keys> KEYS = CommandType.of(Keys.class);
  static final FloatField KICK = KEYS.floatField("kick");
  static final RealField AIM = KEYS.realField("aim");
  static final EventType<Kicked> KICKED = EventType.of(Kicked.class);

  @Override
  public void define(Rules rules) {
    rules
        .commands(KEYS)
        .grid(HEAT, 2, 2)
        .setUp(world -> world.spawn(Archetype.of(MOVER), 3, (all, _) -> all.write(SPEED).fill(1)))
        .systems(
            SystemSpec.named("kick").writes(MOVER).exclusive(NanGame::kick),
            SystemSpec.named("move").writes(MOVER).perChunk((chunk, _) -> move(chunk)),
            SystemSpec.named("note").writes(MOVER, SUM, HEAT).exclusive(NanGame::note));
  }

  private static void kick(LiveWorld world, Tick tick) {
    if (Float.isInfinite(tick.command(0).get(KICK))) {
      // The constant, since the bits of a computed NaN would tie the fixtures to one processor.
      long first = world.select(MOVERS).entity(0);
      world.set(first, X, Float.NaN);
      tick.outbox().emit(KICKED, first, Entity.NONE).set(KICKED.floatField("x"), Float.NaN);
    }
    int victim = tick.command(0).get(KEYS.intField("victim"));
    if (victim > 0) {
      float x = world.get(world.select(MOVERS).entity(0), X);
      world.set(world.select(MOVERS).entity(victim), X, x);
    }
  }

  private static void move(Chunk chunk) {
    chunk.write(X).add(chunk.read(SPEED));
    chunk.write(Y).copy(chunk.read(X));
    for (int row = 0; row < chunk.size(); row++) {
      chunk.write(X).set(row, chunk.get(row, X) + 1);
      chunk.set(row, Y, chunk.get(row, Y) + 1);
    }
    chunk.write(X).segment();
  }

  private static void note(LiveWorld world, Tick tick) {
    long first = world.select(MOVERS).entity(0);
    float x = world.get(first, X);
    world.write(first, TRAIL).insert(0).set(TRAIL_X, x);
    world.write(HEAT).set(1, 1, DEGREES, x);
    world.set(TOTAL, world.get(TOTAL) + x);
    tick.outbox().set(first, Y, x);
  }
}
