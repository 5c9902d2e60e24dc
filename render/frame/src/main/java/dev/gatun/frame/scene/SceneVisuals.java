package dev.gatun.frame.scene;

import dev.gatun.frame.asset.Material;
import dev.gatun.frame.drawing.CameraRig;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Painter;
import dev.gatun.frame.drawing.Sky;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * Adds what a scene only shows to a drawing: assets, props, lights, cameras, the sky and planets.
 */
final class SceneVisuals {
  private static final Pattern COLOUR = Pattern.compile("#\\p{XDigit}{6}");

  private SceneVisuals() {}

  static void add(JsonValue root, Path folder, Drawing drawing) {
    root.members("materials").forEach((name, node) -> drawing.material(name, material(node)));
    root.members("meshes").forEach((name, node) -> drawing.mesh(name, meshFile(node, folder)));
    List<String> materials = drawing.contents().materials.names();
    List<String> meshes =
        Stream.concat(
                drawing.contents().meshes.names().stream(), drawing.meshFiles().keySet().stream())
            .distinct()
            .toList();
    List<Painter> painters = new ArrayList<>();
    root.items("props").forEach(node -> painters.add(prop(node, meshes, materials)));
    root.items("lights").forEach(node -> painters.add(light(node, materials)));
    if (!painters.isEmpty()) {
      drawing.scenery((world, sketch) -> painters.forEach(painter -> painter.paint(world, sketch)));
    }
    Set<Integer> displays = new HashSet<>();
    root.items("cameras").forEach(node -> camera(node, displays, drawing));
    root.find("sky").ifPresent(node -> drawing.sky(sky(node, drawing.contents().sky)));
    root.find("planets").ifPresent(node -> drawing.planets(ScenePlanets.read(node)));
  }

  private static Material material(JsonValue node) {
    node.only("colour", "glow", "roughness");
    Material plain = Material.of(colour(node.get("colour")));
    double glow = node.number("glow", 0);
    return node.attempt(
        () -> plain.glowing(glow).rough(node.number("roughness", plain.roughness())));
  }

  private static Path meshFile(JsonValue node, Path folder) {
    Path file = node.attempt(() -> folder.resolve(node.text().replace('\\', '/')));
    if (!Files.isRegularFile(file)) {
      throw node.fault("there is no file " + file + ". Give its path from the scene's folder.");
    }
    return file;
  }

  private static Painter prop(JsonValue node, List<String> meshes, List<String> materials) {
    node.only("mesh", "material", "position", "size", "turn");
    String mesh = node.get("mesh").choice("mesh", meshes);
    String material =
        node.read("material", name -> name.choice("material", materials), Drawing.WHITE);
    Vector3d at = node.read("position", SceneVisuals::vector, new Vector3d());
    Vector3d size = node.read("size", SceneVisuals::size, new Vector3d(1));
    Vector3d turn = node.read("turn", SceneVisuals::vector, new Vector3d()).mul(Math.PI / 180);
    Quaterniond rotation = new Quaterniond().rotationY(turn.y).rotateX(turn.x).rotateZ(turn.z);
    return (_, sketch) ->
        sketch
            .at(at.x, at.y, at.z)
            .size(size.x, size.y, size.z)
            .turned(rotation)
            .mesh(mesh, material);
  }

  private static Painter light(JsonValue node, List<String> materials) {
    node.only("material", "position", "range", "halo");
    String material = node.get("material").choice("material", materials);
    Vector3d at = vector(node.get("position"));
    double range = node.get("range").number();
    double halo = node.number("halo", 0);
    return (_, sketch) -> {
      sketch.at(at.x, at.y, at.z).light(material, range);
      if (halo > 0) {
        sketch.billboard(material, halo, 1);
      }
    };
  }

  private static void camera(JsonValue node, Set<Integer> displays, Drawing drawing) {
    node.only("display", "position", "lookAt", "fieldOfView");
    int display = node.whole("display", 0, Drawing.MAX_DISPLAYS - 1, 0);
    if (!displays.add(display)) {
      throw node.fault(
          "display " + display + " already has a camera. Give each its own \"display\".");
    }
    Vector3d eye = vector(node.get("position"));
    Vector3d target = node.read("lookAt", SceneVisuals::vector, new Vector3d());
    // A new camera, which controls that hold the game's own cannot move.
    CameraRig rig = new CameraRig();
    drawing.contents().cameras[display] = rig;
    node.run(() -> rig.from(eye.x, eye.y, eye.z).lookAt(target.x, target.y, target.z));
    node.find("fieldOfView")
        .ifPresent(degrees -> degrees.run(() -> rig.fieldOfView(degrees.number())));
  }

  private static Sky sky(JsonValue node, Sky usual) {
    node.only("sunElevation", "sunBearing", "sun", "zenith", "horizon", "ambient", "stars");
    return node.attempt(
        () ->
            new Sky(
                node.number("sunElevation", usual.sunElevationDegrees()),
                node.number("sunBearing", usual.sunBearingDegrees()),
                node.read("sun", SceneVisuals::colour, usual.sun()),
                node.read("zenith", SceneVisuals::colour, usual.zenith()),
                node.read("horizon", SceneVisuals::colour, usual.horizon()),
                node.read("ambient", SceneVisuals::colour, usual.ambient()),
                node.read("stars", JsonValue::truth, usual.stars())));
  }

  static int colour(JsonValue node) {
    if (node.value() instanceof String text && COLOUR.matcher(text).matches()) {
      return Integer.parseInt(text.substring(1), 16);
    }
    throw node.mustBe("a colour such as \"#ff8800\"");
  }

  private static Vector3d size(JsonValue node) {
    return node.value() instanceof JsonValue.Items ? vector(node) : new Vector3d(node.number());
  }

  private static Vector3d vector(JsonValue node) {
    if (node.value() instanceof JsonValue.Items items && items.all().size() == 3) {
      return new Vector3d(items.all().stream().mapToDouble(JsonValue::number).toArray());
    }
    throw node.mustBe("three numbers, as [x, y, z]");
  }
}
