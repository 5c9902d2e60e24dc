package dev.gatun.processor;

import dev.gatun.ecs.math.Q32Transform;
import dev.gatun.ecs.math.RandomState;
import dev.gatun.ecs.math.Transform2;
import dev.gatun.ecs.math.Vector2;
import dev.gatun.ecs.schema.Fixed;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.Length;
import dev.gatun.ecs.schema.MaxLength;
import dev.gatun.ecs.schema.PlayerNumber;
import dev.gatun.ecs.schema.Press;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.Relation;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.ecs.view.CommandRecord;
import dev.gatun.ecs.view.ComponentRecord;
import dev.gatun.ecs.view.EventRecord;
import dev.gatun.ecs.view.GridRecord;
import dev.gatun.ecs.view.MessageRecord;
import dev.gatun.ecs.view.OrderRecord;
import dev.gatun.ecs.view.SingletonRecord;

/** The records whose generated classes the tests use. */
@SuppressWarnings("ArrayRecordComponent")
final class Records {
  enum Stance {
    STAND,
    CROUCH,
    FLY
  }

  record Stop(@Real int x, Stance stance) {}

  record Leg(@Length(3) short[] toes, Stance stance) {}

  record Bag(Leg[] spares) {}

  /** It has every kind of field. */
  @ComponentRecord
  record Creature(
      boolean awake,
      byte tiny,
      short small,
      char letter,
      int hitStop,
      long big,
      float speed,
      double exact,
      @Real int mass,
      @Fixed int q16,
      @Fixed long q32,
      @Handle long prey,
      @PlayerNumber byte owner,
      Stance type,
      Vector2 aim,
      Q32Transform pose,
      RandomState dice,
      @Length(2) Leg[] legs,
      @Length(2) Bag[] bags,
      Stop[] path,
      @Handle long[] friends,
      @MaxLength(16) String name) {}

  @ComponentRecord
  record Body(float x, float y, int hits) {}

  @ComponentRecord(tier = Tier.COLD, name = "mod:Burning", view = "Fires")
  record Burning(int entity, int cursor) {}

  @ComponentRecord(tier = Tier.VOLATILE)
  record Glow(float strength) {}

  @ComponentRecord
  record Weight(@Real int mass) {}

  @ComponentRecord
  record Follower(
      @Relation(value = Relation.Rule.DESTROY_SOURCE, orderedBy = "rank") long leader,
      int rank,
      Transform2 offset) {}

  @ComponentRecord
  record Boss() {}

  @SingletonRecord
  record Score(int total, int[] latest, RandomState dice) {}

  @GridRecord
  record Floor(byte height, @Length(2) boolean[] seen) {}

  @MessageRecord
  record Blow(int damage) {}

  @EventRecord
  record Boom(int radius) {}

  @OrderRecord
  record Greeting(@MaxLength(16) String name) {}

  @OrderRecord
  record March(int pace, Stop[] stops) {}

  @CommandRecord(join = Greeting.class, orders = March.class, maxOrders = 2, maxItems = 8)
  record Keys(byte x, @Press boolean fire) {}

  private Records() {}
}
