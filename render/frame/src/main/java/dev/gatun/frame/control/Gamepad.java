package dev.gatun.frame.control;

import java.util.Arrays;

/**
 * One gamepad in one frame, laid out like an Xbox controller. One that is not connected is at rest,
 * so controls need not ask. It belongs to the thread of its {@link Devices}.
 */
public final class Gamepad {
  /** A stick or trigger rests somewhere within this share of its travel, and there reads as 0. */
  public static final double DEAD_ZONE = 0.15;

  /** A button, by its place. Immutable. */
  public enum Button {
    /** The lower face button: A on Xbox, the cross on PlayStation. */
    SOUTH,
    /** The right face button: B, or the circle. */
    EAST,
    /** The left face button: X, or the square. */
    WEST,
    /** The upper face button: Y, or the triangle. */
    NORTH,
    /** The left shoulder button. */
    LEFT_BUMPER,
    /** The right shoulder button. */
    RIGHT_BUMPER,
    /** Back, Select or Share. */
    BACK,
    /** Start or Options. */
    START,
    /** The button with the maker's logo, which the system may keep for itself. */
    GUIDE,
    /** A press on the left stick. */
    LEFT_STICK,
    /** A press on the right stick. */
    RIGHT_STICK,
    /** Up on the directional pad. */
    UP,
    /** Right on the directional pad. */
    RIGHT,
    /** Down on the directional pad. */
    DOWN,
    /** Left on the directional pad. */
    LEFT
  }

  /** One direction of a stick, from -1 to 1, or a trigger, from 0 to 1. Immutable. */
  public enum Axis {
    /** The left stick, to the right. */
    LEFT_X,
    /** The left stick, up. */
    LEFT_Y,
    /** The right stick, to the right. */
    RIGHT_X,
    /** The right stick, up. */
    RIGHT_Y,
    /** The left trigger. */
    LEFT_TRIGGER,
    /** The right trigger. */
    RIGHT_TRIGGER
  }

  final Buttons<Button> buttons = new Buttons<>(Button.class);
  private final double[] axes = new double[Axis.values().length];
  private boolean connected;

  Gamepad() {}

  /** Whether a gamepad of this number is plugged in. */
  public boolean isConnected() {
    return connected;
  }

  /** Whether the button is down, or was at some time in this frame. */
  public boolean isHeld(Button button) {
    return buttons.isHeld(button);
  }

  /** Whether the button went down in this frame. */
  public boolean wasPressed(Button button) {
    return buttons.wasPressed(button);
  }

  /** Whether the button came up in this frame. */
  public boolean wasReleased(Button button) {
    return buttons.wasReleased(button);
  }

  /** -1, 0 or 1, from two opposed buttons. */
  public int axis(Button negative, Button positive) {
    return buttons.axis(negative, positive);
  }

  /**
   * How far a stick or trigger is moved. It rises evenly from the edge of the {@link #DEAD_ZONE}. A
   * stick keeps its direction, and its two axes together are never longer than 1.
   */
  public double axis(Axis axis) {
    double travel =
        switch (axis) {
          case LEFT_X, LEFT_Y -> Math.hypot(raw(Axis.LEFT_X), raw(Axis.LEFT_Y));
          case RIGHT_X, RIGHT_Y -> Math.hypot(raw(Axis.RIGHT_X), raw(Axis.RIGHT_Y));
          case LEFT_TRIGGER, RIGHT_TRIGGER -> Math.abs(raw(axis));
        };
    return travel <= DEAD_ZONE
        ? 0
        : raw(axis) / travel * Math.min(1, (travel - DEAD_ZONE) / (1 - DEAD_ZONE));
  }

  /** The axis as the device reports it, for a game with a dead zone of its own. */
  public double raw(Axis axis) {
    return axes[index(axis)];
  }

  /** For the host: it was plugged in, or unplugged, which lets go of everything. */
  public void onConnected(boolean connected) {
    this.connected = connected;
    if (!connected) {
      buttons.releaseAll();
      Arrays.fill(axes, 0);
    }
  }

  /** For the host: a button went down or came up. */
  public void onButton(Button button, boolean down) {
    buttons.set(button, down);
  }

  /** For the host: an axis is now here, with no dead zone applied. */
  public void onAxis(Axis axis, double value) {
    if (!Double.isFinite(value)) {
      throw new IllegalArgumentException(axis + " must be -1 to 1, not " + value + ".");
    }
    axes[index(axis)] = value;
  }

  void addTo(Gamepad other) {
    buttons.addTo(other.buttons);
    System.arraycopy(axes, 0, other.axes, 0, axes.length);
    other.connected = connected;
  }

  @SuppressWarnings("EnumOrdinal")
  private static int index(Axis axis) {
    return axis.ordinal();
  }
}
