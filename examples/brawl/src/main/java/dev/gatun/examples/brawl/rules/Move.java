package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.math.Q16;

/** Each attack's frame data. */
@SuppressWarnings("ImmutableEnumChecker") // Its fields are records of ints.
public enum Move {
  JAB(new Frames(3, 3, 9), new Hitbox(16, 10, 7), new Power(4, 35, 22, 14), 0, 0),
  UPPERCUT(new Frames(5, 5, 14), new Hitbox(7, 25, 11), new Power(8, 85, 40, 36), 0, 0),
  SWEEP(new Frames(5, 4, 13), new Hitbox(16, 3, 8), new Power(7, 70, 42, 18), 3, 0),
  SPIN(new Frames(4, 12, 10), new Hitbox(0, 10, 17), new Power(6, 50, 28, 24), 0, 0),
  KICK(new Frames(7, 5, 14), new Hitbox(18, 8, 8), new Power(10, 35, 30, 42), 0, 0),
  FLIP(new Frames(5, 6, 11), new Hitbox(2, 27, 11), new Power(8, 88, 34, 40), 0, 0),
  STOMP(new Frames(11, 5, 16), new Hitbox(0, -5, 9), new Power(12, -80, 30, 36), 0, 0),
  HAYMAKER(new Frames(17, 5, 25), new Hitbox(19, 10, 10), new Power(17, 38, 36, 54), 5, 0),
  /** The way back to the stage. It works once between two landings or hits. */
  ROCKET(new Frames(6, 12, 22), new Hitbox(4, 24, 10), new Power(9, 80, 52, 30), 1, 7),
  SLAM(new Frames(14, 12, 22), new Hitbox(0, 3, 21), new Power(14, 62, 44, 46), 0, -8);

  /** The ticks before a move can hit, those in which it can, and those until the next action. */
  public record Frames(int startup, int active, int recovery) {
    public int total() {
      return startup + active + recovery;
    }

    public boolean isActive(int frame) {
      return frame >= startup && frame < startup + active;
    }
  }

  /** A circle in whole pixels, from the feet of a fighter who faces right. */
  public record Hitbox(int x, int y, int radius) {}

  /**
   * What a hit does. The victim flies off at {@code degrees} above the horizon. Its speed, in
   * tenths of a pixel a tick, is {@code base}, and {@code growth} more for each 100 of its damage.
   */
  public record Power(int damage, int degrees, int base, int growth) {}

  public final Frames frames;
  public final Hitbox hitbox;
  public final Power power;

  /** The speeds that the fighter takes as the move turns active. With 0 it keeps its own. */
  final int lungeX;

  final int lungeY;

  Move(Frames frames, Hitbox hitbox, Power power, int lungeX, int lungeY) {
    this.frames = frames;
    this.hitbox = hitbox;
    this.power = power;
    this.lungeX = Q16.of(lungeX);
    this.lungeY = Q16.of(lungeY);
  }

  static Move light(int x, int y, boolean grounded) {
    if (grounded) {
      return y > 0 ? UPPERCUT : y < 0 ? SWEEP : JAB;
    }
    return y > 0 ? FLIP : y < 0 ? STOMP : x != 0 ? KICK : SPIN;
  }

  static Move heavy(int y) {
    return y > 0 ? ROCKET : y < 0 ? SLAM : HAYMAKER;
  }
}
