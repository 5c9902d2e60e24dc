package dev.gatun.examples.brawl.view;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Interpolation;
import com.badlogic.gdx.math.MathUtils;
import dev.gatun.ecs.math.Q16;
import dev.gatun.examples.brawl.rules.Bomb;
import dev.gatun.examples.brawl.rules.Cue;
import dev.gatun.examples.brawl.rules.Cues;

/** The particles of one cue. They follow from its age, so taking it back is only forgetting it. */
final class Burst {
  private final Cue.Kind kind;
  private final float x;
  private final float y;
  private final float lifetime;
  private float age;

  Burst(Cues cue) {
    kind = cue.kind();
    x = (float) Q16.toDouble(cue.x());
    y = (float) Q16.toDouble(cue.y());
    lifetime = kind == Cue.Kind.KNOCK_OUT ? 0.9f : kind == Cue.Kind.EXPLOSION ? 0.55f : 0.3f;
  }

  /** Returns whether it is over. */
  boolean grow(float seconds) {
    age += seconds / lifetime;
    return age >= 1;
  }

  /** How far it shakes the camera now. */
  float shake() {
    float strength =
        switch (kind) {
          case SMASH, SHIELD_BREAK -> 2;
          case EXPLOSION, KNOCK_OUT -> 5;
          default -> 0;
        };
    return strength * (1 - age) * (1 - age);
  }

  void draw(Canvas canvas) {
    switch (kind) {
      case JUMP, LAND, DODGE -> {
        canvas.tint(Color.WHITE, 0.7f - age / 2);
        canvas.disc(x - 5 - 10 * age, y + 2 + 3 * age, 3 * (1 - age));
        canvas.disc(x + 5 + 10 * age, y + 2 + 3 * age, 3 * (1 - age));
      }
      case HIT, PICK_UP -> scatter(canvas.tint(Color.WHITE), "spark", 5, 18, 0.8f);
      case BLOCK, SHIELD_BREAK -> scatter(canvas.tint(Color.CYAN), "spark", 8, 24, 0.7f);
      case SMASH -> {
        canvas.tint(Color.WHITE, 1 - 2 * age).ring(x, y + 10, 12 + 30 * age);
        scatter(canvas.tint(Canvas.GOLD), "spark", 9, 36, 1.4f);
      }
      case EXPLOSION -> {
        canvas.tint(Canvas.GOLD, 0.9f - 3 * age).disc(x, y + 5, Q16.round(Bomb.BLAST_RADIUS));
        scatter(canvas.tint(Color.SCARLET), "disc", 11, 42, 1.3f);
        scatter(canvas.tint(Color.ORANGE), "disc", 8, 28, 1.2f);
        scatter(canvas.tint(Color.WHITE), "disc", 5, 14, 0.9f);
      }
      case KNOCK_OUT -> {
        canvas.tint(Color.WHITE, 0.8f - 2 * age).disc(x, y, 30 + 200 * age);
        scatter(canvas.tint(Canvas.GOLD), "spark", 30, 190, 3);
      }
      default -> {} // The others are only heard.
    }
  }

  /** Draws sprites that fly apart, slow down and shrink. */
  private void scatter(Canvas canvas, String sprite, int count, float distance, float size) {
    for (int i = 0; i < count; i++) {
      float angle = x + i * MathUtils.PI2 / count;
      float out = distance * (1 - i % 3 / 5f) * Interpolation.pow3Out.apply(0.1f + 0.9f * age);
      canvas.sprite(
          sprite,
          x + out * MathUtils.cos(angle),
          y + 10 + out * MathUtils.sin(angle),
          size * (1 - age));
    }
  }
}
