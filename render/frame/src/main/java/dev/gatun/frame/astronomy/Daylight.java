package dev.gatun.frame.astronomy;

import dev.gatun.frame.planet.Planet;
import org.joml.Vector3dc;
import org.joml.Vector3f;

/**
 * Sunlight and skylight on the ground, from single Rayleigh scattering in air that thins
 * exponentially. Whatever its size, a planet with air is as hazy as the Earth, looking straight up.
 */
public final class Daylight {
  /** The air ends this many of its heights above the radius. */
  public static final double AIR_HEIGHTS = 6;

  private static final double STARLIGHT = 0.012;

  private Daylight() {}

  /** The optical depth, straight up from the radius, of red, green or blue light. */
  public static double zenithDepth(int channel) {
    return channel == 0 ? 0.046 : channel == 1 ? 0.108 : 0.265;
  }

  /** The light at {@code height} above a planet's radius, where Y is up. */
  public static void at(
      Planet planet,
      double height,
      Vector3dc sunDirection,
      int samples,
      Vector3f sun,
      Vector3f ambient) {
    double radius = planet.radius() + height;
    double sine = sunDirection.y();
    // From a height the horizon dips. The sun sets over about a degree.
    double dip = Math.acos(Math.min(1, planet.radius() / radius));
    double risen = Math.clamp((Math.asin(Math.clamp(sine, -1, 1)) + dip) * 60 + 0.5, 0, 1);
    double towardSun = airMass(planet, radius, Math.max(sine, -Math.sin(dip)), samples);
    double overhead = airMass(planet, radius, 1, samples);
    double twilight = Math.clamp(sine * 2 + 0.4, 0, 1);
    for (int channel = 0; channel < 3; channel++) {
      double depth = zenithDepth(channel);
      double scattered = 1 - Math.exp(-2 * depth * overhead);
      sun.setComponent(channel, (float) (risen * Math.exp(-depth * towardSun)));
      ambient.setComponent(
          channel, (float) (STARLIGHT + twilight * scattered * Math.exp(-depth * towardSun / 4)));
    }
  }

  /** The air along a ray, as a multiple of that straight up from the radius. */
  private static double airMass(Planet planet, double radius, double sine, int samples) {
    double top = planet.radius() + AIR_HEIGHTS * planet.airHeight();
    if (planet.airHeight() == 0 || radius >= top) {
      return 0;
    }
    double length = Math.sqrt(top * top - radius * radius * (1 - sine * sine)) - radius * sine;
    double sum = 0;
    for (int i = 0; i < samples; i++) {
      double along = length * (i + 0.5) / samples;
      double height =
          Math.sqrt(radius * radius + along * along + 2 * radius * along * sine) - planet.radius();
      sum += Math.exp(-Math.max(0, height) / planet.airHeight());
    }
    return sum * length / samples / planet.airHeight();
  }
}
