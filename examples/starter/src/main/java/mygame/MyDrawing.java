package mygame;

import dev.gatun.ecs.WorldView;
import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.control.Key;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import java.util.ArrayList;
import java.util.List;

/** How the game looks, and its keys. Nothing here can change the world, but by a command. */
public final class MyDrawing implements Drawing.Provider {
  private static final List<String> COLOURS = List.of("red", "blue", "green", "white");

  @Override
  public String game() {
    return MyGame.NAME;
  }

  @Override
  public void describe(Drawing drawing) {
    drawing
        .material("red", Material.of(0xe04030))
        .material("blue", Material.of(0x3070f0))
        .material("green", Material.of(0x40c060))
        .material("white", Material.of(0xe8e8e8))
        .material("gold", Material.of(0xffc030).glowing(1))
        .material("floor", Material.of(0x303840));
    drawing.add(
        Layer.meshes(Runners.ALL, Shapes.CUBE, Placement.onGround(Runners.X, Runners.Y).raised(0.5))
            .materialBy(Runners.PLAYER, COLOURS));
    drawing.add(
        Layer.meshes(
                Coins.ALL,
                Shapes.SPHERE,
                Placement.onGround(Coins.X, Coins.Y).raised(0.5).snapBeyond(0.5))
            .material("gold"));
    double side = 2 * MyGame.EDGE + 1;
    drawing.scenery(
        (_, sketch) -> sketch.at(0, 0, 0).size(side, 1, side).mesh(Shapes.PLANE, "floor"));
    drawing.camera(0).from(0, 20, 18).lookAt(0, 0, 1);
    drawing.controls(
        (devices, _, input) ->
            KeysView.of(input).x(devices.axis(Key.A, Key.D)).y(devices.axis(Key.S, Key.W)));
    drawing.status(world -> scores(world, drawing.player()));
  }

  private static List<String> scores(WorldView world, int me) {
    List<String> lines = new ArrayList<>(List.of("WASD runs"));
    world.forEach(
        Runners.ALL,
        runner -> {
          int player = Runners.of(world, runner).player();
          String name = COLOURS.get(player % COLOURS.size()) + (player == me ? " (you)" : "");
          lines.add(name + ": " + Runners.of(world, runner).score());
        });
    return lines;
  }
}
