package dev.gatun.examples.arena;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.control.Controls;
import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Key;
import dev.gatun.frame.drawing.CameraRig;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Sketch;
import org.joml.Vector3d;

/**
 * Keyboard and mouse for one fighter, and the camera in its head. The look turns the camera in the
 * very frame in which it is sampled, whether or not a tick runs. Movement waits for a tick.
 */
final class ArenaControls implements Controls {
  private static final double RADIANS_PER_PIXEL = 0.0025;
  private static final double KEY_RADIANS_PER_TICK = 2.0 / Arena.TICKS_PER_SECOND;

  private final int player;
  private final CameraRig eyes;
  private final Vector3d ahead = new Vector3d();
  private final Vector3d eye = new Vector3d();
  private double yaw;
  private double pitch;
  private int life;
  private int turnKeys;
  private int tiltKeys;
  private double shownTicks;
  private boolean steered;

  ArenaControls(Drawing drawing) {
    player = drawing.player();
    eyes =
        drawing
            .camera(0)
            .follow(world -> Fighter.of(world, player), ArenaDrawing.PLACE)
            .from(0, Fighter.EYE_HEIGHT, 0)
            .fieldOfView(70);
  }

  @Override
  public void steer(Devices devices, WorldView world, PendingInput input) {
    steered = true;
    long self = Fighter.of(world, player);
    if (self == Entity.NONE) {
      input.join();
    } else if (world.get(self, Fighters.LIVES) != life) {
      life = world.get(self, Fighters.LIVES);
      yaw = Math.atan2(-world.get(self, Positions.X), -world.get(self, Positions.Z));
      pitch = 0;
    }
    devices.capturePointer();
    turn(-RADIANS_PER_PIXEL * devices.movedX(), -RADIANS_PER_PIXEL * devices.movedY());
    turnKeys = devices.axis(Key.RIGHT, Key.LEFT);
    tiltKeys = devices.axis(Key.DOWN, Key.UP);
    IntentView.of(input)
        .yaw((float) yaw)
        .pitch((float) pitch)
        .forward(devices.axis(Key.S, Key.W))
        .right(devices.axis(Key.A, Key.D))
        .jump(devices.wasPressed(Key.SPACE))
        .fire(devices.isHeld(Key.MOUSE_LEFT) || devices.isHeld(Key.F))
        .lob(devices.wasPressed(Key.MOUSE_RIGHT) || devices.wasPressed(Key.G));
  }

  private void turn(double left, double up) {
    yaw = Math.IEEEremainder(yaw + left, Math.TAU);
    pitch = Math.clamp(pitch + up, -Intent.MAX_PITCH, Intent.MAX_PITCH);
  }

  /** Aims the camera, and draws the crosshair. While a bot plays, the look is the fighter's. */
  void paint(WorldView world, Sketch sketch) {
    double keyRadians = KEY_RADIANS_PER_TICK * Math.clamp(sketch.ticks() - shownTicks, 0, 32);
    shownTicks = sketch.ticks();
    turn(turnKeys * keyRadians, tiltKeys * keyRadians);
    long self = Fighter.of(world, player);
    if (self == Entity.NONE) {
      return;
    }
    if (!steered) {
      yaw = world.get(self, Looks.YAW);
      pitch = world.get(self, Looks.PITCH);
    }
    ahead.set(Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch));
    eyes.lookAt(ahead.x, ahead.y + Fighter.EYE_HEIGHT, ahead.z);
    sketch.locate(self, ArenaDrawing.PLACE, eye).add(0, Fighter.EYE_HEIGHT, 0).fma(0.35, ahead);
    sketch.at(eye.x, eye.y, eye.z).size(0.003, 0.003, 0.003).mesh(Shapes.SPHERE, "crosshair");
  }
}
