package dev.gatun.frame.control;

import dev.gatun.ecs.engine.Ranges;
import java.util.List;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The keyboard, the mouse and the gamepads in one frame. A host feeds it events, and calls {@link
 * #endFrame} after composing. A press counts even if the key came up again within the frame. It
 * belongs to the thread that composes frames.
 */
public final class Devices {
  /** The most gamepads that are read at once. */
  public static final int MAX_GAMEPADS = 8;

  /** How far off the pointer meets the ground when it points at the sky. */
  private static final double HORIZON = 10_000;

  private final Buttons<Key> keys = new Buttons<>(Key.class);
  private final List<Gamepad> gamepads = Stream.generate(Gamepad::new).limit(MAX_GAMEPADS).toList();
  private final Vector3d rayOrigin = new Vector3d();
  private final Vector3d rayDirection = new Vector3d(0, -1, 0);
  private double pointerX;
  private double pointerY;
  private double movedX;
  private double movedY;
  private double scrolled;
  private boolean hasPointer;
  private boolean captureAsked;
  private boolean wantsCapture;

  /** Devices at rest. */
  public Devices() {}

  /** Whether the key is down, or was at some time in this frame. */
  public boolean isHeld(Key key) {
    return keys.isHeld(key);
  }

  /** Whether the key went down in this frame. */
  public boolean wasPressed(Key key) {
    return keys.wasPressed(key);
  }

  /** Whether the key came up in this frame. */
  public boolean wasReleased(Key key) {
    return keys.wasReleased(key);
  }

  /** -1, 0 or 1, from two opposed keys. */
  public int axis(Key negative, Key positive) {
    return keys.axis(negative, positive);
  }

  /** A gamepad, from 0. Each keeps its number for as long as it is plugged in. */
  public Gamepad gamepad(int number) {
    return gamepads.get(Ranges.require("A gamepad's number", number, 0, MAX_GAMEPADS - 1));
  }

  /** The pointer, in pixels from the picture's left edge. */
  public double pointerX() {
    return pointerX;
  }

  /** The pointer, in pixels from the picture's top edge. */
  public double pointerY() {
    return pointerY;
  }

  /** How many pixels the pointer moved right in this frame. */
  public double movedX() {
    return movedX;
  }

  /** How many pixels the pointer moved down in this frame. */
  public double movedY() {
    return movedY;
  }

  /** How many notches the wheel turned away from the person in this frame. */
  public double scrolled() {
    return scrolled;
  }

  /** Where the ray under the pointer starts, in the scene. */
  public Vector3dc rayOrigin() {
    return rayOrigin;
  }

  /** That ray's direction, of length 1. */
  public Vector3dc rayDirection() {
    return rayDirection;
  }

  /** The x at which the pointer meets the ground, as in {@code Placement.onGround}. */
  public double groundX() {
    return rayOrigin.x + rayDirection.x * distanceToGround();
  }

  /** The flat game's y at which the pointer meets the ground. */
  public double groundY() {
    return -(rayOrigin.z + rayDirection.z * distanceToGround());
  }

  private double distanceToGround() {
    double distance = -rayOrigin.y / rayDirection.y;
    return distance >= 0 && Double.isFinite(distance) ? distance : HORIZON;
  }

  /**
   * Asks the host to hide the pointer and let it move without bounds, for looking around. Ask in
   * every frame for as long as that should last.
   */
  public void capturePointer() {
    captureAsked = true;
  }

  /** For the host: whether the frame that last ended asked to {@link #capturePointer}. */
  public boolean wantsCapture() {
    return wantsCapture;
  }

  /** For the host: a key went down or came up. */
  public void onKey(Key key, boolean down) {
    keys.set(key, down);
  }

  /** For the host: the pointer is now here. */
  public void onPointer(double x, double y) {
    if (hasPointer) {
      movedX += x - pointerX;
      movedY += y - pointerY;
    }
    hasPointer = true;
    pointerX = x;
    pointerY = y;
  }

  /** For the host: the wheel turned. */
  public void onScroll(double notches) {
    scrolled += notches;
  }

  /** For the host: the ray under the pointer, which a camera view gives. */
  public void onRay(Vector3dc origin, Vector3dc direction) {
    rayOrigin.set(origin);
    rayDirection.set(direction);
  }

  /**
   * For a host whose window and game have a thread each: adds this frame's presses, releases and
   * motion to other devices, gives them what is held, and ends this frame. Keep a third between the
   * two threads, and move to it and from it under one lock.
   */
  public void moveTo(Devices other) {
    keys.addTo(other.keys);
    for (int number = 0; number < MAX_GAMEPADS; number++) {
      gamepads.get(number).addTo(other.gamepads.get(number));
    }
    other.hasPointer = hasPointer;
    other.pointerX = pointerX;
    other.pointerY = pointerY;
    other.movedX += movedX;
    other.movedY += movedY;
    other.scrolled += scrolled;
    endFrame();
  }

  /** For the host: forgets presses, releases and motion. What is held stays held. */
  public void endFrame() {
    wantsCapture = captureAsked;
    captureAsked = false;
    keys.endFrame();
    for (int number = 0; number < MAX_GAMEPADS; number++) {
      gamepads.get(number).buttons.endFrame();
    }
    movedX = 0;
    movedY = 0;
    scrolled = 0;
  }
}
