package dev.gatun.examples.crowd;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.control.Key;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Sky;

/**
 * Crowd from high above the player's character, where a client shows the edge of its interest.
 * Immutable.
 */
public final class CrowdDrawing implements Drawing.Provider {
  private static final Placement GROUND = Placement.onGround(Positions.X, Positions.Y);
  private static final Query CHARACTERS = Query.all(Avatars.TYPE, Positions.TYPE);
  private static final Query CREATURES = Query.all(Beings.TYPE, Positions.TYPE).none(Avatars.TYPE);
  private static final Query PROPS = Query.all(Models.TYPE, Positions.TYPE).none(Beings.TYPE);

  @Override
  public String game() {
    return "crowd";
  }

  @Override
  public void describe(Drawing drawing) {
    drawing
        .sky(Sky.SPACE)
        .material("character", Material.of(0x40c0ff).glowing(1))
        .material("creature", Material.of(0xff7040).glowing(0.5))
        .material("prop", Material.of(0x509050).glowing(0.3))
        .add(Layer.meshes(CHARACTERS, Shapes.CUBE, GROUND).size(2.5).material("character"))
        .add(Layer.meshes(CREATURES, Shapes.CUBE, GROUND).size(2).material("creature"))
        .add(Layer.meshes(PROPS, Shapes.CUBE, GROUND).size(2, 4, 2).material("prop"))
        .controls(
            (devices, _, input) ->
                SteerView.of(input).x(devices.axis(Key.A, Key.D)).y(devices.axis(Key.S, Key.W)));
    drawing
        .camera(0)
        .follow(world -> characterOf(world, drawing.player()), GROUND)
        .from(0, 420, 260)
        .lookAt(0, 0, 0);
  }

  private static long characterOf(WorldView world, int player) {
    Entities characters = world.select(CHARACTERS);
    for (int i = 0; i < characters.size(); i++) {
      if (world.get(characters.entity(i), Avatars.PLAYER) == player) {
        return characters.entity(i);
      }
    }
    return Entity.NONE;
  }
}
