package dev.gatun.examples.swarm;

import dev.gatun.ecs.WorldView;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Painter;
import dev.gatun.frame.drawing.Sketch;
import dev.gatun.rollback.event.VisualEvent;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * A short flash for each hit. It comes from an event, so a rollback neither repeats it nor leaves a
 * false one burning.
 */
final class SparkFlashes implements Consumer<VisualEvent>, Painter {
  private static final int MOST = 1024;
  private static final double LIFE_TICKS = 14;

  private final Drawing drawing;
  private final long[] ids = new long[MOST];
  private final double[] startTicks = new double[MOST];
  private final float[] x = new float[MOST];
  private final float[] y = new float[MOST];
  private int next;

  SparkFlashes(Drawing drawing) {
    this.drawing = drawing;
    Arrays.fill(startTicks, Double.NEGATIVE_INFINITY);
  }

  @Override
  public void accept(VisualEvent event) {
    if (event.type() != Sparks.TYPE) {
      return;
    }
    if (event.phase() == VisualEvent.Phase.PREDICTED) {
      ids[next] = event.id();
      startTicks[next] = (double) drawing.tick() - 1;
      x[next] = event.toFloat(Sparks.X);
      y[next] = event.toFloat(Sparks.Y);
      next = (next + 1) % MOST;
    }
    for (int i = 0; event.phase() == VisualEvent.Phase.CANCELLED && i < MOST; i++) {
      if (ids[i] == event.id()) {
        startTicks[i] = Double.NEGATIVE_INFINITY;
      }
    }
  }

  @Override
  public void paint(WorldView world, Sketch sketch) {
    for (int i = 0; i < MOST; i++) {
      double left = 1 - (sketch.ticks() - startTicks[i]) / LIFE_TICKS;
      if (left > 0 && left <= 1) {
        sketch.at(x[i], 2, -y[i]).billboard("flash", 3 + 6 * left, left * left);
      }
    }
  }
}
