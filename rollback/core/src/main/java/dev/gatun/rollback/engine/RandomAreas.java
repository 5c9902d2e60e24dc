package dev.gatun.rollback.engine;

import dev.gatun.rollback.PredictionAreas;
import java.util.random.RandomGenerator;

/** Moves prediction areas at random, for the tools that test a game without knowing its scale. */
public final class RandomAreas {
  private static final int AREAS = 3;

  /** Lengths go up to 2 to this power, and each power is as likely as another. */
  private static final int LENGTH_BITS = 13;

  private RandomAreas() {}

  /** Sets, moves or removes one area of a game that can have them. */
  public static void change(PredictionAreas areas, int players, RandomGenerator random) {
    int area = random.nextInt(AREAS);
    double scale = Math.scalb(1.0, random.nextInt(LENGTH_BITS + 1));
    double radius = random.nextInt(8) == 0 ? 0 : random.nextDouble(scale);
    if (random.nextInt(3) == 0) {
      areas.remove(area);
    } else if (areas.canFollow() && random.nextBoolean()) {
      areas.follow(area, random.nextInt(players), radius);
    } else {
      areas.set(area, random.nextDouble(-scale, scale), random.nextDouble(-scale, scale), radius);
    }
  }
}
