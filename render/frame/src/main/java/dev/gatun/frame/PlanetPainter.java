package dev.gatun.frame;

import dev.gatun.ecs.WorldView;
import dev.gatun.frame.asset.Material;
import dev.gatun.frame.astronomy.PlanetMesh;
import dev.gatun.frame.astronomy.SolarSystem;
import dev.gatun.frame.drawing.Painter;
import dev.gatun.frame.drawing.Sketch;
import dev.gatun.frame.parts.DrawingContents;
import dev.gatun.frame.planet.Planet;
import dev.gatun.frame.planet.Planets;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/**
 * The planets' part in a frame: their meshes, the sky that they give, and the axes that follow
 * them.
 */
final class PlanetPainter implements Painter {
  private static final String MATERIAL = "planet surface";

  final SolarSystem solarSystem;
  private final List<String> meshNames = new ArrayList<>();
  private final int material;

  PlanetPainter(Planets planets, DrawingContents drawing) {
    solarSystem = new SolarSystem(planets);
    drawing.materials.put(MATERIAL, Material.of(0xffffff).rough(1));
    material = drawing.materials.number(MATERIAL);
    for (Planet planet : planets.bodies()) {
      meshNames.add("planet " + planet.name());
      drawing.meshes.put(meshNames.getLast(), PlanetMesh.of(planet));
    }
  }

  @Override
  public void paint(WorldView world, Sketch sketch) {
    for (int body = 0; body < solarSystem.size(); body++) {
      double radius = solarSystem.body(body).radius();
      Vector3dc centre = solarSystem.centre(body);
      sketch
          .at(centre.x(), centre.y(), centre.z())
          .size(radius, radius, radius)
          .turned(solarSystem.rotation(body))
          .mesh(meshNames.get(body), MATERIAL);
    }
  }

  void derive(
      Quality quality,
      CameraView camera,
      @Nullable FreeCamera free,
      FrameView view,
      FrameOutputs outputs) {
    view.environment().derive(quality, solarSystem, camera.position, material);
    outputs.planets = solarSystem.planets();
    outputs.days = solarSystem.days();
    outputs.observerBody = solarSystem.body(solarSystem.anchor());
    int dominant = solarSystem.dominant(camera.position);
    if (free != null && dominant >= 0 && dominant != free.axes.body(solarSystem)) {
      free.axes.rebase(
          solarSystem, dominant, camera.position, free.position, outputs.rebaseRotation);
    }
    outputs.axesBody =
        solarSystem.body(free == null ? solarSystem.anchor() : free.axes.body(solarSystem));
    int nearest = solarSystem.nearest(camera.position);
    outputs.nearestBody = solarSystem.body(nearest);
    outputs.surfaceDistance = solarSystem.altitude(nearest, camera.position);
  }

  static void clear(FrameOutputs outputs) {
    outputs.rebaseRotation.identity();
    outputs.planets = null;
    outputs.observerBody = null;
    outputs.axesBody = null;
    outputs.nearestBody = null;
    outputs.days = 0;
    outputs.surfaceDistance = 0;
  }
}
