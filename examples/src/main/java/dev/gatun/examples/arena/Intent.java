package dev.gatun.examples.arena;

import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Press;

/**
 * What a player does in one tick. The look is absolute, so it can be sampled in every frame and
 * survives a lost command. The last two fields are lag compensation's verdict on a shot.
 */
record Intent(
    byte forward,
    byte right,
    float yaw,
    float pitch,
    @Press boolean jump,
    @Press boolean fire,
    @Press boolean lob,
    @Press boolean judged,
    @Handle long victim) {
  static final CommandType<Intent> TYPE = CommandType.of(Intent.class);
  static final IntField FORWARD = TYPE.intField("forward");
  static final IntField RIGHT = TYPE.intField("right");
  static final FloatField YAW = TYPE.floatField("yaw");
  static final FloatField PITCH = TYPE.floatField("pitch");
  static final BooleanField JUMP = TYPE.booleanField("jump");
  static final BooleanField FIRE = TYPE.booleanField("fire");
  static final BooleanField LOB = TYPE.booleanField("lob");
  static final BooleanField JUDGED = TYPE.booleanField("judged");
  static final EntityField VICTIM = TYPE.entityField("victim");

  static final float HALF_TURN = (float) Math.PI;
  static final float MAX_PITCH = 1.5f;

  /** A command may hold any finite float, so systems read its angles through these. */
  static float yaw(CommandView intent) {
    return Math.clamp(intent.get(YAW), -HALF_TURN, HALF_TURN);
  }

  static float pitch(CommandView intent) {
    return Math.clamp(intent.get(PITCH), -MAX_PITCH, MAX_PITCH);
  }

  /** The engine's sine has the same bits everywhere, and allocates nothing. */
  static float sin(float radians) {
    return Float.intBitsToFloat(Numbers.floats().sin(Float.floatToIntBits(radians)));
  }

  static float cos(float radians) {
    return Float.intBitsToFloat(Numbers.floats().cos(Float.floatToIntBits(radians)));
  }
}
