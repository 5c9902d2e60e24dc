package dev.gatun.host.soak;

import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.TickListener;

/** What one more match throws in each round, so that a leak on the way out of a failure shows. */
final class PlantedFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final long TICK = 10;

  private PlantedFailure() {
    super("the soak planted this failure");
  }

  /** Makes a match that is starting throw soon. */
  static void plantIn(Simulation match) {
    match.addListener(
        new TickListener() {
          @Override
          public void ran(long tick) {
            if (tick == TICK) {
              throw new PlantedFailure();
            }
          }
        });
  }
}
