package dev.gatun.frame.astronomy;

import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.planet.Planet;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** A planet's mesh: a cube's six faces, blown up to its terrain and coloured by height. */
public final class PlanetMesh {
  private static final int CELLS = 96;

  /** The share of the greatest height over which the lowest colour gives way to the next. */
  private static final double SHORE = 0.08;

  private PlanetMesh() {}

  /** The mesh, in the planet's own axes and in units of its radius. */
  public static Mesh of(Planet planet) {
    int side = CELLS + 1;
    Vector3d[] points = new Vector3d[6 * side * side];
    Arrays.setAll(points, i -> surface(planet, i / (side * side), i % side, i / side % side));
    double highest = Stream.of(points).mapToDouble(Vector3d::length).max().orElse(1) - 1;
    Mesh.Builder mesh = Mesh.builder();
    for (int i = 0; i < points.length; i++) {
      int face = i / (side * side);
      int u = i % side;
      int v = i / side % side;
      Vector3d across = surface(planet, face, u + 0.5, v).sub(points[i]);
      Vector3d normal = across.cross(surface(planet, face, u, v + 0.5).sub(points[i])).normalize();
      mesh.colour(colour(planet.colours(), (points[i].length() - 1) / Math.max(highest, 1e-6)));
      mesh.vertex(new Vector3f().set(points[i]), new Vector3f().set(normal));
      if (u > 0 && v > 0) {
        mesh.triangle(i - side - 1, i - side, i).triangle(i - side - 1, i, i - 1);
      }
    }
    return mesh.build();
  }

  private static Vector3d surface(Planet planet, int face, double u, double v) {
    double sign = face < 3 ? 1 : -1;
    Vector3d point =
        new Vector3d()
            .setComponent(face % 3, sign)
            .setComponent((face + 1) % 3, sign * Math.tan((u / CELLS - 0.5) * Math.PI / 2))
            .setComponent((face + 2) % 3, Math.tan((v / CELLS - 0.5) * Math.PI / 2))
            .normalize();
    return point.mul(1 + planet.terrain().heightAt(point.x, point.y, point.z) / planet.radius());
  }

  private static Vector3f colour(List<Integer> colours, double height) {
    int last = colours.size() - 1;
    double place =
        last == 0 ? 0 : Math.clamp(height / SHORE, 0, 1) + Math.clamp(height, 0, 1) * (last - 1);
    Vector3f above = Material.linear(colours.get(Math.min(last, (int) place + 1)), new Vector3f());
    return Material.linear(colours.get((int) place), new Vector3f())
        .lerp(above, (float) (place % 1));
  }
}
