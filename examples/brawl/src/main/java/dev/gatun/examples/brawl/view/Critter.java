package dev.gatun.examples.brawl.view;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import dev.gatun.ecs.math.Q16;
import dev.gatun.examples.brawl.rules.Bodies;
import dev.gatun.examples.brawl.rules.Fighter;
import dev.gatun.examples.brawl.rules.Fighter.Stance;
import dev.gatun.examples.brawl.rules.Fighters;
import dev.gatun.examples.brawl.rules.Move;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/**
 * How each player's fighter looks: a body with loose fists and feet. The striking limb is drawn on
 * the move's hitbox, so a new move needs no new art, and what you see is what hits.
 */
public enum Critter {
  FOX("f58f3c"),
  FROG("74d45c"),
  OWL("5fb0f5"),
  BUNNY("fba8d0");

  private static final Set<Move> KICKS = EnumSet.of(Move.SWEEP, Move.KICK, Move.FLIP, Move.STOMP);
  private static final float MIDDLE = 12;

  private final int rgba;
  private final String sprite = name().toLowerCase(Locale.ROOT);

  Critter(String colour) {
    rgba = Color.rgba8888(Color.valueOf(colour));
  }

  public static Critter of(int player) {
    return values()[player];
  }

  public Color colour() {
    return new Color(rgba);
  }

  public void drawPortrait(Canvas canvas, float x, float y, float scale) {
    drawBody(canvas.tint(Color.WHITE), "eyes", x, y, scale, scale, 0);
  }

  private void drawBody(
      Canvas canvas, String eyes, float x, float y, float scaleX, float scaleY, float degrees) {
    canvas.sprite(sprite, x, y, scaleX, scaleY, degrees);
    Vector2 face = new Vector2(2 * scaleX, -scaleY).rotateDeg(degrees);
    canvas.sprite(eyes, x + face.x, y + face.y, scaleX, scaleY, degrees);
  }

  /** Draws a fighter whose feet are at {@code x}, {@code y}. */
  void draw(Canvas canvas, Fighters fighter, Bodies body, float x, float y, long tick) {
    Stance stance = fighter.stance();
    int facing = fighter.facing();
    boolean isStunned = stance == Stance.STUNNED;
    boolean attacks = stance == Stance.ATTACKING;
    float opacity = fighter.invulnerable() > 0 && tick / 3 % 2 == 0 ? 0.35f : 1;
    float stride = body.grounded() && body.vx() != 0 ? MathUtils.sin(x / 5) : 0;
    float bob = body.grounded() ? Math.abs(stride) + MathUtils.sin(tick / 9f) / 2 : 0;
    float stretch = 1 + Math.min(0.2f, Math.abs((float) Q16.toDouble(body.vy())) / 30);
    boolean shakes = isStunned && body.freeze() > 0;
    float bodyX = shakes ? x + tick % 2 * 3 - 1.5f : x;

    if (isStunned && !shakes) {
      drawTrail(canvas, body, x, y + MIDDLE);
    }
    canvas.tint(colour(), opacity);
    canvas.sprite("foot", x + facing * (3 + 4 * stride), y + 2 + Math.max(0, stride), facing, 1, 0);
    if (!attacks) {
      canvas.sprite(
          "fist", bodyX + facing * (10 - 2 * stride), y + 10 - bob, facing * 0.85f, 0.85f, 0);
    }
    canvas.tint(shakes ? Color.SALMON : Color.WHITE, opacity);
    String eyes = isStunned ? "hurt" : stance == Stance.FREE ? "eyes" : "angry";
    drawBody(canvas, eyes, bodyX, y + MIDDLE + bob, facing / stretch, stretch, lean(fighter, body));
    canvas.tint(colour(), opacity);
    canvas.sprite(
        "foot", x - facing * (3 + 4 * stride), y + 2 + Math.max(0, -stride), facing, 1, 0);
    canvas.sprite("fist", bodyX - facing * (7 - 2 * stride), y + 8 + bob, facing, 1, 0);

    if (attacks) {
      drawStrike(canvas, fighter, x, y);
    } else if (stance == Stance.SHIELDING) {
      float radius = 7 + 11f * fighter.shield() / Fighter.FULL_SHIELD;
      canvas.tint(colour(), 0.45f).disc(x, y + MIDDLE, radius);
      canvas.tint(Color.WHITE, 0.8f).ring(x, y + MIDDLE, radius);
    }
  }

  /** Smoke behind a fighter who has been sent flying. */
  private static void drawTrail(Canvas canvas, Bodies body, float x, float y) {
    Vector2 speed = new Vector2(body.vx(), body.vy()).scl(1f / Q16.ONE);
    for (int i = 2; i < 9 && speed.len() > 4; i++) {
      canvas.tint(Color.WHITE, 0.7f - i / 14f).disc(x - i * speed.x, y - i * speed.y, 8 - i * 0.7f);
    }
  }

  private static float lean(Fighters fighter, Bodies body) {
    boolean tumbles = fighter.stance() == Stance.STUNNED && !body.grounded();
    boolean spins = fighter.stance() == Stance.ATTACKING && fighter.move() == Move.SPIN;
    if (tumbles || spins || fighter.stance() == Stance.DODGING) {
      return fighter.facing() * fighter.frame() * (tumbles ? 20 : -15);
    }
    return -3 * (float) Q16.toDouble(body.vx());
  }

  private void drawStrike(Canvas canvas, Fighters fighter, float x, float y) {
    Move move = fighter.move();
    int frame = fighter.frame();
    float reach = reach(move.frames, frame);
    int facing = fighter.facing();
    Vector2 limb = new Vector2(facing * move.hitbox.x(), move.hitbox.y() - MIDDLE);
    if (move.frames.isActive(frame)) {
      canvas.tint(Color.WHITE, 0.3f).disc(x + limb.x, y + MIDDLE + limb.y, move.hitbox.radius());
    }
    if (move.hitbox.radius() > MIDDLE) {
      limb.set(move.hitbox.radius() - 4, 0)
          .rotateDeg(-facing * frame * 50f); // It circles the body.
    }
    boolean charges = move.frames.startup() > 10 && reach < 0 && frame / 2 % 2 == 0;
    float size = 1 + Math.abs(reach) * move.power.damage() / 16;
    canvas.tint(charges ? Color.WHITE : colour());
    canvas.sprite(
        KICKS.contains(move) ? "foot" : "fist",
        x + limb.x * reach,
        y + MIDDLE + limb.y * reach,
        size,
        facing * size,
        limb.angleDeg());
  }

  /** Below 0 while the limb winds up, 1 while it can hit, and back to 0 as it recovers. */
  private static float reach(Move.Frames frames, int frame) {
    return frame < frames.startup()
        ? -0.6f * frame / frames.startup()
        : Math.min(1, (float) (frames.total() - frame) / frames.recovery());
  }
}
