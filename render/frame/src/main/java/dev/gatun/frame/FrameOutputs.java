package dev.gatun.frame;

import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.planet.Planet;
import dev.gatun.frame.planet.Planets;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.jspecify.annotations.Nullable;

/**
 * What a host, and no renderer, needs from a frame. Without planets, their parts are null or 0. It
 * belongs to the thread that composes frames.
 */
public final class FrameOutputs {
  final Quaterniond rebaseRotation = new Quaterniond();
  int ticks;
  int displays;
  long bytesWritten;
  RenderSettings settings = RenderSettings.DEFAULT;
  List<String> missingAssets = List.of();
  @Nullable Planets planets;
  @Nullable Planet observerBody;
  @Nullable Planet axesBody;
  @Nullable Planet nearestBody;
  double surfaceDistance;
  double days;

  /** Empty outputs, to compose into again and again. */
  public FrameOutputs() {}

  /** How many ticks the frame ran. */
  public int ticks() {
    return ticks;
  }

  /** The numbers of the displays that exist, in order, as a new list. */
  public List<Integer> displays() {
    return IntStream.range(0, Drawing.MAX_DISPLAYS)
        .filter(display -> (displays >> display & 1) != 0)
        .boxed()
        .toList();
  }

  /** The bytes of instance data that were written to the host's buffer. */
  public long bytesWritten() {
    return bytesWritten;
  }

  /** The settings, of which the host applies vertical sync. */
  public RenderSettings settings() {
    return settings;
  }

  /**
   * The names of the meshes and materials that are in use but that the drawing has not named, and
   * of the images that its meshes lack.
   */
  public List<String> missingAssets() {
    return missingAssets;
  }

  /** The days since the first epoch. */
  public double days() {
    return days;
  }

  /** The epoch, as a Julian date. */
  public double julianDate() {
    return planets == null ? 0 : planets.firstEpoch() + days;
  }

  /** The body that the scene is anchored on. */
  public @Nullable Planet observerBody() {
    return observerBody;
  }

  /** The observer's latitude. */
  public double latitudeDegrees() {
    return planets == null ? 0 : planets.latitudeDegrees();
  }

  /** The observer's longitude, from -180 to 180. */
  public double longitudeDegrees() {
    return planets == null ? 0 : Math.IEEEremainder(planets.longitudeDegrees(), 360);
  }

  /** The body that the leading camera's axes follow. A display's camera stays with the anchor's. */
  public @Nullable Planet axesBody() {
    return axesBody;
  }

  /**
   * How this frame turned the leading free camera's axes: no rotation, unless they moved to another
   * body. The camera's position is already in the new axes. Pass this to {@link FreeCamera#turn}.
   */
  public Quaterniondc rebaseRotation() {
    return rebaseRotation;
  }

  /** The body whose surface is nearest to the leading camera. */
  public @Nullable Planet nearestBody() {
    return nearestBody;
  }

  /** The distance from the leading camera straight down to that surface; negative under it. */
  public double surfaceDistance() {
    return surfaceDistance;
  }
}
