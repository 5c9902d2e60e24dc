package dev.gatun.frame.astronomy;

import dev.gatun.frame.planet.Orbit;
import dev.gatun.frame.planet.Planet;
import dev.gatun.frame.planet.Planets;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** The planets at one moment, in the scene's axes and in doubles. */
public final class SolarSystem {
  /** Beyond this many of its radii, no body is dominant. */
  private static final double DOMINANT_RADII = 10;

  private final Planets planets;
  private final int[] parents;
  private final int anchor;
  private final SurfaceAxes scene = new SurfaceAxes();
  private final Vector3d[] centres;
  private final Quaterniond[] rotations;
  private final Vector3d sunDirection = new Vector3d();
  private final Vector3d origin = new Vector3d();
  private final Quaterniond toScene = new Quaterniond();
  private final Vector3d direction = new Vector3d();
  private double days;

  public SolarSystem(Planets planets) {
    this.planets = planets;
    List<String> names = planets.bodies().stream().map(Planet::name).toList();
    parents =
        planets.bodies().stream()
            .mapToInt(
                body -> body.orbit().around() == null ? -1 : names.indexOf(body.orbit().around()))
            .toArray();
    anchor = names.indexOf(planets.anchor());
    centres = Stream.generate(Vector3d::new).limit(names.size()).toArray(Vector3d[]::new);
    rotations = Stream.generate(Quaterniond::new).limit(names.size()).toArray(Quaterniond[]::new);
    scene.standOn(
        anchor,
        planets.bodies().get(anchor),
        Math.toRadians(planets.latitudeDegrees()),
        Math.toRadians(planets.longitudeDegrees()));
  }

  public void moveTo(double ticks) {
    days = ticks * planets.daysPerTick();
    for (int i = 0; i < centres.length; i++) {
      Orbit orbit = body(i).orbit();
      centres[i]
          .set(0, 0, orbit.distance())
          .rotateY(Math.toRadians(orbit.phaseDegrees()) + angle(orbit.periodDays()))
          .rotateX(Math.toRadians(orbit.inclinationDegrees()));
      if (parents[i] >= 0) {
        centres[i].add(centres[parents[i]]);
      }
      rotations[i].rotationY(angle(body(i).spinDays()));
    }
    // So far the sun is the origin. Now the anchor becomes it.
    rotations[anchor].transform(scene.origin, origin).add(centres[anchor]);
    rotations[anchor].mul(scene.rotation, toScene).conjugate();
    toScene.transform(origin.negate(sunDirection).normalize());
    for (int i = 0; i < centres.length; i++) {
      toScene.transform(centres[i].sub(origin));
      rotations[i].premul(toScene);
    }
  }

  private double angle(double periodDays) {
    return periodDays == 0 ? 0 : Math.TAU * (days / periodDays % 1);
  }

  public Planets planets() {
    return planets;
  }

  public int size() {
    return centres.length;
  }

  public Planet body(int index) {
    return planets.bodies().get(index);
  }

  public int anchor() {
    return anchor;
  }

  /** The terrain's height at the anchor. */
  public double anchorHeight() {
    return scene.origin.length() - body(anchor).radius();
  }

  public double days() {
    return days;
  }

  public Vector3dc centre(int body) {
    return centres[body];
  }

  /** From the body's own axes to the scene's. */
  public Quaterniondc rotation(int body) {
    return rotations[body];
  }

  /** From the sun's axes, in which the stars stand still, to the scene's. */
  public Quaterniondc starRotation() {
    return toScene;
  }

  public Vector3dc sunDirection() {
    return sunDirection;
  }

  /**
   * The direction of a point of the scene from a body's centre, in the body's own axes. The result
   * is reused.
   */
  Vector3dc directionFrom(int body, Vector3dc point) {
    rotations[body].transformInverse(point.sub(centres[body], direction));
    return direction.lengthSquared() > 0 ? direction.normalize() : direction.set(0, 1, 0);
  }

  /** How far a point is above the terrain straight below it; negative under ground. */
  public double altitude(int body, Vector3dc point) {
    Vector3dc up = directionFrom(body, point);
    return point.distance(centres[body])
        - body(body).radius()
        - body(body).terrain().heightAt(up.x(), up.y(), up.z());
  }

  /** The body with the lowest altitude, landable or not. */
  public int nearest(Vector3dc point) {
    return lowest(point, false);
  }

  /** The landable body with the lowest altitude, among those within ten of their radii, or -1. */
  public int dominant(Vector3dc point) {
    return lowest(point, true);
  }

  private int lowest(Vector3dc point, boolean onlyDominant) {
    int lowest = -1;
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < centres.length; i++) {
      double altitude = altitude(i, point);
      boolean counts =
          !onlyDominant || (body(i).landable() && altitude <= DOMINANT_RADII * body(i).radius());
      if (counts && (altitude < least || lowest < 0)) {
        lowest = i;
        least = altitude;
      }
    }
    return lowest;
  }
}
