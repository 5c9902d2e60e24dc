package dev.gatun.vulkan;

import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Gamepad;
import dev.gatun.frame.control.Gamepad.Axis;
import dev.gatun.frame.control.Gamepad.Button;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.glfw.GLFWGamepadState;

/**
 * Copies GLFW's gamepads into {@link Devices}. GLFW also numbers joysticks that are no gamepads, so
 * each gamepad takes the lowest free number of ours, and keeps it until it is unplugged.
 */
final class GamepadReader {
  /** The form of {@code glfwGetGamepadState}. */
  interface Source {
    boolean read(int joystick, GLFWGamepadState into);
  }

  /** In the order of GLFW's numbers. */
  private static final List<Button> BUTTONS = List.of(Button.values());

  private static final int FREE = -1;

  private final Source source;
  private final GLFWGamepadState state = GLFWGamepadState.create();
  private final int[] joysticks = new int[Devices.MAX_GAMEPADS];
  private final BitSet numbered = new BitSet();

  /** By joystick and axis: the triggers that have given any value but 0. */
  private final boolean[][] hasTrigger =
      new boolean[GLFW.GLFW_JOYSTICK_LAST + 1][GLFW.GLFW_GAMEPAD_AXIS_LAST + 1];

  GamepadReader(Source source) {
    this.source = source;
    Arrays.fill(joysticks, FREE);
  }

  void poll(Devices devices) {
    for (int number = 0; number < joysticks.length; number++) {
      if (joysticks[number] != FREE && !read(joysticks[number], devices.gamepad(number))) {
        numbered.clear(joysticks[number]);
        joysticks[number] = FREE;
      }
    }
    int joystick = -1;
    for (int number = 0; number < joysticks.length; number++) {
      while (joysticks[number] == FREE && ++joystick <= GLFW.GLFW_JOYSTICK_LAST) {
        if (!numbered.get(joystick) && read(joystick, devices.gamepad(number))) {
          numbered.set(joystick);
          joysticks[number] = joystick;
        }
      }
    }
  }

  private boolean read(int joystick, Gamepad gamepad) {
    gamepad.onConnected(source.read(joystick, state));
    if (!gamepad.isConnected()) {
      Arrays.fill(hasTrigger[joystick], false);
      return false;
    }
    for (int code = 0; code < BUTTONS.size(); code++) {
      gamepad.onButton(BUTTONS.get(code), state.buttons(code) == GLFW.GLFW_PRESS);
    }
    // In GLFW, Y points down.
    gamepad.onAxis(Axis.LEFT_X, state.axes(GLFW.GLFW_GAMEPAD_AXIS_LEFT_X));
    gamepad.onAxis(Axis.LEFT_Y, -state.axes(GLFW.GLFW_GAMEPAD_AXIS_LEFT_Y));
    gamepad.onAxis(Axis.RIGHT_X, state.axes(GLFW.GLFW_GAMEPAD_AXIS_RIGHT_X));
    gamepad.onAxis(Axis.RIGHT_Y, -state.axes(GLFW.GLFW_GAMEPAD_AXIS_RIGHT_Y));
    gamepad.onAxis(Axis.LEFT_TRIGGER, trigger(joystick, GLFW.GLFW_GAMEPAD_AXIS_LEFT_TRIGGER));
    gamepad.onAxis(Axis.RIGHT_TRIGGER, trigger(joystick, GLFW.GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER));
    return true;
  }

  /** GLFW gives -1 to 1. For a trigger that the gamepad lacks it gives 0, which is not halfway. */
  private double trigger(int joystick, int axis) {
    hasTrigger[joystick][axis] |= state.axes(axis) != 0;
    return hasTrigger[joystick][axis] ? (state.axes(axis) + 1) / 2 : 0;
  }
}
