package dev.gatun.frame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Gamepad;
import dev.gatun.frame.control.Key;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DevicesTest {
  private static List<Object> state(Devices all) {
    Gamepad pad = all.gamepad(3);
    return List.of(
        List.of(all.isHeld(Key.A), all.wasPressed(Key.A), all.wasReleased(Key.A)),
        List.of(all.pointerX(), all.pointerY(), all.movedX(), all.movedY(), all.scrolled()),
        List.of(pad.isConnected(), pad.raw(Gamepad.Axis.LEFT_Y)),
        List.of(pad.isHeld(Gamepad.Button.EAST), pad.wasPressed(Gamepad.Button.EAST)));
  }

  @Test
  void inputThatIsMovedBetweenThreadsEqualsInputThatCameDirectly() {
    Random random = new Random(1);
    Devices direct = new Devices();
    Devices polled = new Devices();
    Devices between = new Devices();
    Devices arrived = new Devices();
    for (int step = 0; step < 2000; step++) {
      int event = random.nextInt(6);
      int value = random.nextInt(100);
      for (Devices each : List.of(direct, polled)) {
        switch (event) {
          case 0 -> each.onKey(Key.A, value < 50);
          case 1 -> each.onPointer(value, value % 7);
          case 2 -> each.onScroll(value);
          case 3 -> each.gamepad(3).onButton(Gamepad.Button.EAST, value < 50);
          case 4 -> each.gamepad(3).onAxis(Gamepad.Axis.LEFT_Y, value / 100.0);
          default -> each.gamepad(3).onConnected(value < 80);
        }
      }
      if (random.nextBoolean()) {
        polled.moveTo(between);
        if (random.nextInt(4) == 0) {
          between.moveTo(arrived);
          assertThat(state(arrived)).as("step %d", step).isEqualTo(state(direct));
          direct.endFrame();
          arrived.endFrame();
        }
      }
    }
  }
}
