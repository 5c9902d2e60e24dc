package dev.gatun.frame;

import dev.gatun.frame.asset.Material;
import dev.gatun.frame.astronomy.Daylight;
import dev.gatun.frame.astronomy.SolarSystem;
import dev.gatun.frame.drawing.Sky;
import dev.gatun.frame.planet.Planet;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.jspecify.annotations.Nullable;

/**
 * The budget, the sun and the sky of one frame, in the scene's axes. Colours are linear. It belongs
 * to the thread that composes frames.
 */
public final class Environment {
  private final Vector3d sunDirection = new Vector3d(0, 1, 0);
  private final Vector3f sun = new Vector3f();
  private final Vector3f ambient = new Vector3f();
  private final Vector3f zenith = new Vector3f();
  private final Vector3f horizon = new Vector3f();
  private final Quaterniond starRotation = new Quaterniond();
  private final Vector3d airCentre = new Vector3d();
  private Quality quality = Quality.LOW;
  private @Nullable Sky fixedSky;
  private boolean stars;
  private double airRadius;
  private double airHeight;
  private int planetMaterial = -1;

  Environment() {}

  void derive(Quality budget, Sky sky) {
    quality = budget;
    if (sky.equals(fixedSky)) {
      return;
    }
    fixedSky = sky;
    sunDirection
        .set(0, 0, -1)
        .rotateX(Math.toRadians(sky.sunElevationDegrees()))
        .rotateY(-Math.toRadians(sky.sunBearingDegrees()));
    Material.linear(sky.sun(), sun);
    Material.linear(sky.ambient(), ambient);
    Material.linear(sky.zenith(), zenith);
    Material.linear(sky.horizon(), horizon);
    stars = sky.stars();
    starRotation.identity();
    airHeight = 0;
    planetMaterial = -1;
  }

  void derive(Quality budget, SolarSystem solarSystem, Vector3dc camera, int material) {
    quality = budget;
    fixedSky = null;
    planetMaterial = material;
    sunDirection.set(solarSystem.sunDirection());
    Daylight.at(
        solarSystem.body(solarSystem.anchor()),
        solarSystem.anchorHeight(),
        sunDirection,
        budget.skySamples(),
        sun,
        ambient);
    zenith.zero();
    horizon.zero();
    stars = true;
    starRotation.set(solarSystem.starRotation());
    airHeight = 0;
    for (int body = 0; body < solarSystem.size(); body++) {
      Planet planet = solarSystem.body(body);
      if (planet.airHeight() > 0
          && (airHeight == 0
              || camera.distance(solarSystem.centre(body)) - planet.radius()
                  < camera.distance(airCentre) - airRadius)) {
        airCentre.set(solarSystem.centre(body));
        airRadius = planet.radius();
        airHeight = planet.airHeight();
      }
    }
  }

  /** The budget for lights and sky samples. */
  public Quality quality() {
    return quality;
  }

  /** Toward the sun. */
  public Vector3dc sunDirection() {
    return sunDirection;
  }

  /** The sunlight that reaches the scene. */
  public Vector3fc sun() {
    return sun;
  }

  /** The light from the sky. */
  public Vector3fc ambient() {
    return ambient;
  }

  /** The background straight up. */
  public Vector3fc zenith() {
    return zenith;
  }

  /** The background at the horizon. */
  public Vector3fc horizon() {
    return horizon;
  }

  /** Whether stars show. */
  public boolean hasStars() {
    return stars;
  }

  /** How the stars are turned. */
  public Quaterniondc starRotation() {
    return starRotation;
  }

  /** The centre of the nearest planet that has air. */
  public Vector3dc airCentre() {
    return airCentre;
  }

  /** That planet's radius. */
  public double airRadius() {
    return airRadius;
  }

  /** The height over which its air thins by a factor of e, or 0 if no planet has air. */
  public double airHeight() {
    return airHeight;
  }

  /**
   * The number of the planets' material, or -1. The sun lights it directly, whatever the hour at
   * the anchor.
   */
  public int planetMaterial() {
    return planetMaterial;
  }
}
