package dev.gatun.examples.outpost;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.control.Controls;
import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Key;
import dev.gatun.frame.drawing.CameraRig;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Sketch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.joml.Vector3d;

/** Selecting, marching and buying by mouse and keyboard, and the camera over the board. */
final class OutpostControls implements Controls {
  private static final List<Key> BUY_KEYS =
      List.of(Key.DIGIT_1, Key.DIGIT_2, Key.DIGIT_3, Key.DIGIT_4);
  private static final List<Integer> BOUGHT =
      List.of(Kind.SCOUT, Kind.SOLDIER, Kind.RAM, Kind.TOWER);
  private static final double CELLS_PER_TICK = 0.02;

  // What one command has room for, however many frames pass before its tick.
  private static final int MARCHES_PER_TICK = 2;
  private static final int PURCHASES_PER_TICK = 6;

  private final Drawing drawing;
  private final int player;
  private final CameraRig camera;
  private final Vector3d place = new Vector3d();

  /** By network id, because a rollback can give a handle to another unit. */
  private final Set<Long> selection = new HashSet<>();

  private double centreX = (Level.SIDE - 1) / 2.0;
  private double centreY = Level.SIDE / 2.0 - 3;
  private double distance = 46;
  private long steeredTick;
  private int marches;
  private int purchases;
  private double anchorX;
  private double anchorY;
  private double pointerX;
  private double pointerY;
  private boolean dragging;
  private boolean hasJoined;

  OutpostControls(Drawing drawing) {
    this.drawing = drawing;
    player = drawing.player();
    camera = drawing.camera(0);
    aimCamera();
  }

  @Override
  public void steer(Devices devices, WorldView world, PendingInput input) {
    if (drawing.tick() != steeredTick) {
      marches = 0;
      purchases = 0;
    }
    pan(devices);
    steeredTick = drawing.tick();
    if (Player.isPlaying(world, player)) {
      hasJoined = true;
    } else if (!hasJoined || devices.wasPressed(Key.ENTER)) {
      Hellos.of(input.join()).name("Player " + player);
    }
    pointerX = devices.groundX();
    pointerY = devices.groundY();
    select(devices, world);
    int x = Math.clamp(Math.round(pointerX), 0, Level.SIDE - 1);
    int y = Math.clamp(Math.round(pointerY), 0, Level.SIDE - 1);
    if (devices.wasPressed(Key.MOUSE_RIGHT) && marches++ < MARCHES_PER_TICK) {
      march(world, Marches.add(input).x(x).y(y).queued(devices.isHeld(Key.SHIFT)));
    }
    for (int i = 0; i < BUY_KEYS.size(); i++) {
      if (devices.wasPressed(BUY_KEYS.get(i)) && purchases++ < PURCHASES_PER_TICK) {
        Buys.add(input).kind(BOUGHT.get(i)).x(x).y(y);
      }
    }
  }

  private void pan(Devices devices) {
    double step = CELLS_PER_TICK * distance * Math.clamp(drawing.tick() - steeredTick, 0, 8);
    centreX = Math.clamp(centreX + step * devices.axis(Key.A, Key.D), 0, Level.SIDE);
    centreY = Math.clamp(centreY + step * devices.axis(Key.S, Key.W), 0, Level.SIDE);
    distance = Math.clamp(distance * Math.pow(0.85, devices.scrolled()), 8, 80);
    aimCamera();
  }

  private void aimCamera() {
    camera.from(centreX, 0.82 * distance, 0.57 * distance - centreY).lookAt(centreX, 0, -centreY);
  }

  private void select(Devices devices, WorldView world) {
    if (devices.wasPressed(Key.MOUSE_LEFT)) {
      anchorX = pointerX;
      anchorY = pointerY;
    }
    dragging = devices.isHeld(Key.MOUSE_LEFT);
    boolean all = devices.wasPressed(Key.SPACE);
    if (!dragging && !all) {
      return;
    }
    selection.clear();
    Entities units = world.select(Units.ALL);
    for (int i = 0; i < units.size() && selection.size() < Orders.MAX_SELECTED; i++) {
      long unit = units.entity(i);
      var at = Places.of(world, unit);
      boolean inside = isBetween(at.x(), anchorX, pointerX) && isBetween(at.y(), anchorY, pointerY);
      if (Pieces.of(world, unit).owner() == player && (all || inside)) {
        selection.add(world.networkId(unit));
      }
    }
  }

  private static boolean isBetween(int cell, double a, double b) {
    return cell + 0.5 >= Math.min(a, b) && cell - 0.5 <= Math.max(a, b);
  }

  private void march(WorldView world, Marches march) {
    Entities units = world.select(Units.ALL);
    for (int i = 0; i < units.size(); i++) {
      if (selection.contains(world.networkId(units.entity(i)))) {
        march.units().add(units.entity(i));
      }
    }
  }

  String describeSelection(WorldView world) {
    int selected = 0;
    int marching = 0;
    Entities units = world.select(Units.ALL);
    for (int i = 0; i < units.size(); i++) {
      if (selection.contains(world.networkId(units.entity(i)))) {
        selected++;
        marching += world.read(units.entity(i), Units.GOALS).isEmpty() ? 0 : 1;
      }
    }
    return selected + " selected, " + marching + " marching";
  }

  /** Rings the selected units, and outlines the drag. */
  void paint(WorldView world, Sketch sketch) {
    Entities units = world.select(Units.ALL);
    for (int i = 0; i < units.size() && !selection.isEmpty(); i++) {
      if (selection.contains(world.networkId(units.entity(i)))) {
        sketch.locate(units.entity(i), OutpostDrawing.CELL, place);
        sketch.at(place.x, 0.05, place.z).mesh(Shapes.RING, "marker");
      }
    }
    for (int side = 0; dragging && side < 2; side++) {
      sketch
          .at((anchorX + pointerX) / 2, 0.1, -(side == 0 ? anchorY : pointerY))
          .size(pointerX - anchorX, 0.06, 0.06)
          .mesh(Shapes.CUBE, "marker");
      sketch
          .at(side == 0 ? anchorX : pointerX, 0.1, -(anchorY + pointerY) / 2)
          .size(0.06, 0.06, pointerY - anchorY)
          .mesh(Shapes.CUBE, "marker");
    }
  }
}
