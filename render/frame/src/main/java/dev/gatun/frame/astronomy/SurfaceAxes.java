package dev.gatun.frame.astronomy;

import dev.gatun.frame.planet.Planet;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Axes that stand on a body's terrain, with Y up, X east and Z south, and move and turn with it.
 */
public final class SurfaceAxes {
  private static final int SCENE = -1;

  // Both in the body's own axes.
  final Vector3d origin = new Vector3d();
  final Quaterniond rotation = new Quaterniond();

  private final Quaterniond turn = new Quaterniond();
  private int body = SCENE;

  /** Makes these the scene's own axes. */
  public void reset() {
    body = SCENE;
  }

  public int body(SolarSystem solarSystem) {
    return body == SCENE ? solarSystem.anchor() : body;
  }

  void standOn(int index, Planet planet, double latitude, double longitude) {
    body = index;
    rotation.rotationY(longitude).rotateX(Math.PI / 2 - latitude).transform(0, 1, 0, origin);
    origin.mul(planet.radius() + planet.terrain().heightAt(origin.x, origin.y, origin.z));
  }

  /** Converts a pose in these axes to the scene's, in place. */
  public void toScene(SolarSystem solarSystem, Vector3d position, Quaterniond facing) {
    if (body != SCENE) {
      solarSystem
          .rotation(body)
          .transform(rotation.transform(position).add(origin))
          .add(solarSystem.centre(body));
      facing.premul(rotation).premul(solarSystem.rotation(body));
    }
  }

  /**
   * Moves these axes to the ground under a camera, on another body.
   *
   * @param camera the camera's place in the scene
   * @param position gets the same place in the new axes, so its offset from the body is kept
   * @param rebase gets the rotation that takes a facing in the old axes to the new
   */
  public void rebase(
      SolarSystem solarSystem, int onto, Vector3dc camera, Vector3d position, Quaterniond rebase) {
    toScene(solarSystem, position, rebase.identity());
    Vector3dc up = solarSystem.directionFrom(onto, camera);
    standOn(
        onto,
        solarSystem.body(onto),
        Math.asin(Math.clamp(up.y(), -1, 1)),
        Math.atan2(up.x(), up.z()));
    position.set(0, solarSystem.altitude(onto, camera), 0);
    rebase.premul(solarSystem.rotation(onto).mul(rotation, turn).conjugate());
  }
}
