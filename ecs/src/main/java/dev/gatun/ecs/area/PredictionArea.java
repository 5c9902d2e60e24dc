package dev.gatun.ecs.area;

/** A ball around a point. Where it or a position has no third coordinate, that does not count. */
public final class PredictionArea {
  public final double[] centre = new double[3];

  /** How many coordinates count. With none, the area holds nothing. */
  public int dimensions;

  public double radius;
}
