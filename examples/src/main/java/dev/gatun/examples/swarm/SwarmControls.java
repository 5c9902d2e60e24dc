package dev.gatun.examples.swarm;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.control.Controls;
import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Key;
import dev.gatun.frame.drawing.CameraRig;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Sketch;

/** Keyboard and mouse for one commander, and the cameras that watch it. */
final class SwarmControls implements Controls {
  private static final double FURTHEST_AIM = 20_000;

  private final Drawing drawing;
  private final CameraRig chase;
  private final CameraRig overview;
  private final VolleyOrders volleys;
  private long volleyTick = -1;
  private double zoom = 1;
  private double aimX;
  private double aimY;
  private boolean aiming;

  SwarmControls(Drawing drawing) {
    this.drawing = drawing;
    int player = drawing.player();
    volleys = new VolleyOrders(player);
    chase =
        drawing
            .camera(0)
            .follow(world -> world.get(MatchView.SIDES_COMMANDER.get(player)), SwarmDrawing.FLAT);
    overview = drawing.camera(1);
  }

  @Override
  public void steer(Devices devices, WorldView world, PendingInput input) {
    Numbers n = world.numbers();
    int right = Integer.signum(devices.axis(Key.A, Key.D) + devices.axis(Key.LEFT, Key.RIGHT));
    int up = Integer.signum(devices.axis(Key.S, Key.W) + devices.axis(Key.DOWN, Key.UP));
    // The server cuts a longer stick down to 1, which would cost a rollback for every diagonal.
    double reach = right != 0 && up != 0 ? 0.707 : 1;
    aimX = Math.clamp(devices.groundX(), -FURTHEST_AIM, FURTHEST_AIM);
    aimY = Math.clamp(devices.groundY(), -FURTHEST_AIM, FURTHEST_AIM);
    aiming = true;
    zoom = Math.clamp(zoom * Math.pow(0.85, devices.scrolled()), 0.08, 4);
    input
        .set(SteerView.MOVE_X, n.fromDouble(right * reach))
        .set(SteerView.MOVE_Y, n.fromDouble(up * reach))
        .set(SteerView.AIM_X, n.fromDoubleSaturating(aimX))
        .set(SteerView.AIM_Y, n.fromDoubleSaturating(aimY))
        .set(SteerView.FIRING, devices.isHeld(Key.MOUSE_LEFT))
        .set(SteerView.DASH, devices.wasPressed(Key.SPACE));
    if (devices.wasPressed(Key.MOUSE_RIGHT) && volleyTick != drawing.tick()) {
      // One command has room for one full volley, however many frames pass before its tick.
      volleyTick = drawing.tick();
      volleys.call(world, input, aimX, aimY);
    }
  }

  /** Sets the cameras back as far as the arena's size asks, and marks the aim. */
  void paint(WorldView world, Sketch sketch) {
    double halfSide = world.numbers().toDouble(world.get(MatchView.HALF_SIDE));
    double distance = zoom * (60 + 0.5 * halfSide);
    chase.from(0, 0.72 * distance, 0.7 * distance).lookAt(0, 0, -0.08 * distance);
    overview.from(0, 1.55 * halfSide, 1.45 * halfSide).lookAt(0, 0, 0.22 * halfSide);
    if (aiming) {
      sketch
          .at(aimX, 2, -aimY)
          .size(0.03 * distance, 1, 0.03 * distance)
          .mesh(Shapes.RING, "flash");
    }
  }
}
