package dev.gatun.examples.pyramid;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Key;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.jolt.BodyPose;
import java.util.ArrayList;
import java.util.List;
import org.joml.Vector3dc;

/** How pyramid looks from behind a player, who aims with the mouse. */
public final class PyramidDrawing implements Drawing.Provider {
  /** A step runs in tick 0, so the states with new poses are 1, 9, 17 and so on. */
  static final Placement BODIES =
      Placement.at(BodyPose.POSITION)
          .turned(BodyPose.ROTATION)
          .steppedEvery(Pyramid.TICKS_PER_PHYSICS_STEP, 1);

  private static final int[] LAYER_COLOURS = {0xb5713f, 0xc4854a, 0xd29b58, 0xdfb269, 0xf2cf5b};
  private static final int[] PLAYER_COLOURS = {
    0xe5484d, 0x3e7bfa, 0x30a46c, 0x8e4ec6, 0xf76b15, 0x12a5b8, 0xe93d82, 0xf0f0f0
  };

  @Override
  public String game() {
    return "pyramid";
  }

  @Override
  public void describe(Drawing drawing) {
    int player = drawing.player();
    drawing
        .material("floor", Material.of(0x6f7d6a))
        .material("mote", Material.of(0xf4efe2).glowing(0.3))
        .add(
            Layer.meshes(Box.ALL, Shapes.CUBE, BODIES)
                .materialBy(Boxes.LAYER, materials(drawing, "layer", LAYER_COLOURS)))
        .add(
            Layer.meshes(Query.all(Balls.TYPE, BodyPose.TYPE), Shapes.SPHERE, BODIES)
                .size(2 * Ball.RADIUS)
                .materialBy(Balls.PLAYER, materials(drawing, "player", PLAYER_COLOURS)))
        .add(
            Layer.meshes(Motes.ALL, Shapes.DART, Placement.at(Motes.POSITION).raised(-3))
                .size(0.22)
                .material("mote"))
        .scenery(
            (_, sketch) ->
                sketch
                    .at(0, -0.5, 0)
                    .size(2 * Box.FLOOR_HALF_SIDE, 1, 2 * Box.FLOOR_HALF_SIDE)
                    .mesh(Shapes.CUBE, "floor"))
        .controls((devices, _, input) -> steer(player, devices, input))
        .status(world -> status(world, player));
    drawing
        .camera(0)
        .from(1.3 * Ball.standX(player), 6.5, 1.3 * Ball.standZ(player))
        .lookAt(0, 2, 0);
  }

  private static List<String> materials(Drawing drawing, String prefix, int[] colours) {
    List<String> names = new ArrayList<>();
    for (int colour : colours) {
      names.add(prefix + names.size());
      drawing.material(names.getLast(), Material.of(colour).rough(0.6));
    }
    return names;
  }

  /** Aims where the pointer meets the upright plane through the pyramid that faces the player. */
  static void steer(int player, Devices devices, PendingInput input) {
    Vector3dc from = devices.rayOrigin();
    Vector3dc direction = devices.rayDirection();
    double x = Ball.standX(player);
    double z = Ball.standZ(player);
    double distance = -from.dot(x, 0, z) / direction.dot(x, 0, z);
    if (distance > 0
        && Double.isFinite(distance)
        && (devices.isHeld(Key.MOUSE_LEFT) || devices.isHeld(Key.SPACE))) {
      ThrowView.of(input)
          .targetX((float) (from.x() + distance * direction.x()))
          .targetY((float) (from.y() + distance * direction.y()))
          .targetZ((float) (from.z() + distance * direction.z()))
          .release(true);
    }
    ThrowView.of(input).rebuild(devices.wasPressed(Key.R));
  }

  private static List<String> status(WorldView world, int player) {
    return List.of(
        "Hits " + MatchView.of(world).hits(player) + ", boxes " + world.count(Box.ALL),
        "Click or Space: throw at the pointer",
        "R: a new pyramid");
  }
}
