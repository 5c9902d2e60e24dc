package dev.gatun.ecs.spatial;

/** A reused point, in a grid's steps. In two dimensions z is 0. */
final class Point {
  double x;
  double y;
  double z;

  void set(double x, double y, double z) {
    this.x = x;
    this.y = y;
    this.z = z;
  }
}
