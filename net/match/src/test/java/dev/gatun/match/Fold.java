package dev.gatun.match;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.LongField;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.ecs.schema.Press;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/**
 * A game whose state is a fold over all commands, so that a lost, doubled or misplaced one shows.
 */
@SuppressWarnings("ArrayRecordComponent")
final class Fold implements Game {
  record Totals(long fold, int jumps, int joins, int leaves, int present) {}

  record Shot(int power) {}

  record Move(@Handle long[] units) {}

  record Keys(int stick, @Press int jump, @Press boolean fire) {}

  static final Component<Totals> TOTALS = Component.singleton(Totals.class);
  static final LongField FOLD = TOTALS.longField("fold");
  static final IntField JUMPS = TOTALS.intField("jumps");
  static final IntField JOINS = TOTALS.intField("joins");
  static final IntField LEAVES = TOTALS.intField("leaves");
  static final IntField PRESENT = TOTALS.intField("present");
  static final Component<Shot> SHOT = Component.of(Shot.class);
  static final IntField POWER = SHOT.intField("power");
  static final Archetype SHOTS = Archetype.of(SHOT);
  static final OrderType<Move> MOVE = OrderType.of(Move.class);
  static final EntityField UNITS = MOVE.entityField("units");
  static final CommandType<Keys> KEYS = CommandType.of(Keys.class, 4, 400, MOVE);
  static final IntField STICK = KEYS.intField("stick");
  static final IntField JUMP = KEYS.intField("jump");
  static final BooleanField FIRE = KEYS.booleanField("fire");

  static final int POISON = -13;
  static final int MAX_STICK = 100;

  int ticksPerSecond = 60;
  int version = 1;
  int firstPower = 5;
  Consumer<Rules> more = _ -> {};

  /** The ticks in which this copy of the game wrongly raises its first entity's power. */
  LongPredicate faulty = _ -> false;

  private long first;

  /** The handles of a list that packing cannot shorten. */
  static long scatteredHandle(int item) {
    return ((item + 1) * 0x9E3779B97F4A7C15L) >>> 1;
  }

  @Override
  public int version() {
    return version;
  }

  @Override
  public void define(Rules rules) {
    int entities = rules.entities(0);
    rules
        .ticksPerSecond(ticksPerSecond)
        .maxStepsPerFrame(Math.max(8, ticksPerSecond / 8))
        .commands(KEYS)
        .setUp(
            world -> {
              first = world.spawn(SHOTS);
              world.set(first, POWER, firstPower);
              for (int i = 0; i < entities; i++) {
                world.set(world.spawn(SHOTS), POWER, i);
              }
            })
        .corrector(
            (_, requested, _) -> {
              requested.set(STICK, Math.min(MAX_STICK, requested.get(STICK)));
              return requested;
            })
        .systems(SystemSpec.named("fold").writes(TOTALS, SHOT).exclusive(this::obey));
    more.accept(rules);
  }

  private void obey(LiveWorld world, Tick tick) {
    for (int player = Tick.HOST; player < tick.players(); player++) {
      CommandView command = tick.command(player);
      if (command.get(STICK) == POISON) {
        throw new IllegalStateException("poison");
      }
      long fold = world.get(FOLD) * 31 + command.get(STICK);
      for (int i = 0; i < command.orderCount(); i++) {
        for (int item = 0; item < command.order(i).items().size(); item++) {
          fold = fold * 31 + command.order(i).items().get(item, UNITS);
        }
      }
      world.set(FOLD, fold).set(JUMPS, world.get(JUMPS) + command.get(JUMP));
      if (command.leaves()) {
        world.set(LEAVES, world.get(LEAVES) + 1).set(PRESENT, world.get(PRESENT) & ~(1 << player));
      }
      if (command.joins()) {
        world.set(JOINS, world.get(JOINS) + 1).set(PRESENT, world.get(PRESENT) | 1 << player);
      }
      if (command.returns()) {
        world.set(FOLD, ~world.get(FOLD));
      }
      if (command.get(FIRE)) {
        tick.outbox().spawnFor(player, SHOTS);
      }
    }
    if (faulty.test(tick.number())) {
      world.set(first, POWER, world.get(first, POWER) + 1);
    }
  }
}
