package dev.gatun.examples.arena;

import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.Press;
import dev.gatun.ecs.view.CommandRecord;

/**
 * What a player does in one tick. The look is absolute, so it can be sampled in every frame and
 * survives a lost command. The last two fields are lag compensation's verdict on a shot.
 */
@CommandRecord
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

  static final float HALF_TURN = (float) Math.PI;
  static final float MAX_PITCH = 1.5f;

  /** A command may hold any finite float, so systems read its angles through these. */
  static float yaw(CommandView intent) {
    return Math.clamp(intent.get(IntentView.YAW), -HALF_TURN, HALF_TURN);
  }

  static float pitch(CommandView intent) {
    return Math.clamp(intent.get(IntentView.PITCH), -MAX_PITCH, MAX_PITCH);
  }

  /** The engine's sine has the same bits everywhere, and allocates nothing. */
  static float sin(float radians) {
    return Float.intBitsToFloat(Numbers.floats().sin(Float.floatToIntBits(radians)));
  }

  static float cos(float radians) {
    return Float.intBitsToFloat(Numbers.floats().cos(Float.floatToIntBits(radians)));
  }
}
