package dev.gatun.vulkan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Gamepad;
import dev.gatun.frame.control.Gamepad.Axis;
import dev.gatun.frame.control.Gamepad.Button;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.lwjgl.glfw.GLFW;
import org.lwjgl.glfw.GLFWGamepadState;

/** Gamepads as GLFW reports them, from a stand-in for the hardware. */
class GamepadReaderTest {
  static {
    Lwjgl.configure();
  }

  private final Map<Integer, GLFWGamepadState> plugged = new HashMap<>();
  private final Devices devices = new Devices();
  private final Gamepad first = devices.gamepad(0);
  private final GamepadReader reader =
      new GamepadReader(
          (joystick, into) -> {
            GLFWGamepadState state = plugged.get(joystick);
            if (state != null) {
              into.set(state);
            }
            return state != null;
          });

  private GLFWGamepadState plug(int joystick) {
    GLFWGamepadState state = GLFWGamepadState.create();
    plugged.put(joystick, state);
    state.axes().put(new float[] {0, 0, 0, 0, -1, -1});
    return state;
  }

  private void frame() {
    devices.endFrame();
    reader.poll(devices);
  }

  @Test
  void eachButtonOfGlfwIsTheOneInItsPlace() {
    GLFWGamepadState state = plug(0);
    Map.ofEntries(
            Map.entry(GLFW.GLFW_GAMEPAD_BUTTON_A, Button.SOUTH),
            Map.entry(GLFW.GLFW_GAMEPAD_BUTTON_B, Button.EAST),
            Map.entry(GLFW.GLFW_GAMEPAD_BUTTON_X, Button.WEST),
            Map.entry(GLFW.GLFW_GAMEPAD_BUTTON_Y, Button.NORTH),
            Map.entry(GLFW.GLFW_GAMEPAD_BUTTON_LEFT_BUMPER, Button.LEFT_BUMPER),
            Map.entry(GLFW.GLFW_GAMEPAD_BUTTON_RIGHT_BUMPER, Button.RIGHT_BUMPER),
            Map.entry(GLFW.GLFW_GAMEPAD_BUTTON_BACK, Button.BACK),
            Map.entry(GLFW.GLFW_GAMEPAD_BUTTON_START, Button.START),
            Map.entry(GLFW.GLFW_GAMEPAD_BUTTON_GUIDE, Button.GUIDE),
            Map.entry(GLFW.GLFW_GAMEPAD_BUTTON_LEFT_THUMB, Button.LEFT_STICK),
            Map.entry(GLFW.GLFW_GAMEPAD_BUTTON_RIGHT_THUMB, Button.RIGHT_STICK),
            Map.entry(GLFW.GLFW_GAMEPAD_BUTTON_DPAD_UP, Button.UP),
            Map.entry(GLFW.GLFW_GAMEPAD_BUTTON_DPAD_RIGHT, Button.RIGHT),
            Map.entry(GLFW.GLFW_GAMEPAD_BUTTON_DPAD_DOWN, Button.DOWN),
            Map.entry(GLFW.GLFW_GAMEPAD_BUTTON_DPAD_LEFT, Button.LEFT))
        .forEach(
            (code, button) -> {
              state.buttons().put(code, (byte) 1);
              frame();
              assertThat(Stream.of(Button.values()).filter(first::wasPressed))
                  .containsExactly(button);
              frame();
              assertThat(first.isHeld(button) && !first.wasPressed(button)).isTrue();
              state.buttons().put(code, (byte) 0);
              frame();
              assertThat(first.wasReleased(button) && !first.isHeld(button)).isTrue();
            });
  }

  @Test
  void aStickAtRestIsZeroUpIsPositiveAndACornerIsNoLongerThanOne() {
    GLFWGamepadState state = plug(0);
    state.axes().put(new float[] {0.1f, -0.1f, 0.05f, 0, -1, -0.9f});
    frame();
    assertThat(Stream.of(Axis.values()).map(first::axis)).containsOnly(0.0);
    assertThat(first.raw(Axis.LEFT_Y)).isCloseTo(0.1, within(1e-6));

    state.axes().put(new float[] {1, -1, 0, 0.575f, 1, 0.15f});
    frame();
    assertThat(Stream.of(Axis.values()).mapToDouble(first::axis).toArray())
        .containsExactly(
            new double[] {Math.sqrt(0.5), Math.sqrt(0.5), 0, -0.5, 1, 0.5}, within(1e-6));
  }

  @Test
  void aTriggerThatTheGamepadLacksIsAtRestAndARealOneCanBeHalfway() {
    GLFWGamepadState state = plug(0);
    state.axes().put(GLFW.GLFW_GAMEPAD_AXIS_LEFT_TRIGGER, 0);
    frame();
    state.axes().put(GLFW.GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER, 0);
    frame();
    assertThat(first.raw(Axis.LEFT_TRIGGER)).isZero();
    assertThat(first.raw(Axis.RIGHT_TRIGGER)).isEqualTo(0.5);

    plugged.clear();
    frame();
    plugged.put(0, state);
    frame();
    assertThat(first.raw(Axis.RIGHT_TRIGGER)).as("it may be another gamepad").isZero();
  }

  @Test
  void aGamepadKeepsItsNumberAndAnUnpluggedOneLetsGo() {
    GLFWGamepadState early = plug(3);
    early.buttons().put(GLFW.GLFW_GAMEPAD_BUTTON_A, (byte) 1);
    early.axes().put(0, 1);
    frame();
    plug(1).buttons().put(GLFW.GLFW_GAMEPAD_BUTTON_B, (byte) 1);
    frame();
    assertThat(first.isHeld(Button.SOUTH) && devices.gamepad(1).isHeld(Button.EAST)).isTrue();

    plugged.remove(3);
    frame();
    assertThat(first.isConnected() || first.isHeld(Button.SOUTH)).isFalse();
    assertThat(first.wasReleased(Button.SOUTH)).isTrue();
    assertThat(first.axis(Axis.LEFT_X)).isZero();
    assertThat(devices.gamepad(1).isHeld(Button.EAST)).isTrue();

    for (int joystick = 4; joystick <= GLFW.GLFW_JOYSTICK_LAST; joystick++) {
      plug(joystick);
    }
    frame();
    assertThat(first.isConnected() && devices.gamepad(7).isConnected()).isTrue();
    assertThat(devices.gamepad(1).isHeld(Button.EAST)).isTrue();
    assertThatThrownBy(() -> devices.gamepad(8)).hasMessageContaining("0 to 7, not 8");
  }
}
