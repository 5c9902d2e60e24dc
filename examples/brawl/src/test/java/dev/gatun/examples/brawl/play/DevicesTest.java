package dev.gatun.examples.brawl.play;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input;
import com.badlogic.gdx.controllers.Controller;
import com.badlogic.gdx.controllers.ControllerMapping;
import dev.gatun.examples.brawl.rules.Brawl;
import dev.gatun.examples.brawl.rules.KeysView;
import dev.gatun.rollback.App;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Gamepads, by stand-ins for libGDX's. */
class DevicesTest {
  private static final ControllerMapping MAP =
      new ControllerMapping(0, 1, 2, 3, 0, 1, 2, 3, 4, 6, 9, -1, 10, -1, 7, 8, 11, 12, 13, 14) {};

  private static final class Pad {
    final Set<Integer> buttons = new HashSet<>();
    final float[] axes = new float[4];
    boolean connected = true;
    final Controller controller =
        standIn(
            Controller.class,
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "getMapping" -> MAP;
                  case "getButton" -> buttons.contains((Integer) arguments[0]);
                  case "getAxis" -> axes[(int) arguments[0]];
                  case "isConnected" -> connected;
                  case "equals" ->
                      System.identityHashCode(self) == System.identityHashCode(arguments[0]);
                  default -> throw new UnsupportedOperationException(method.getName());
                });
  }

  private final Devices devices = new Devices();

  private static <T> T standIn(Class<T> type, InvocationHandler calls) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, calls));
  }

  @BeforeEach
  void holdNoKey() {
    Gdx.input = standIn(Input.class, (_, _, _) -> false);
  }

  @Test
  void aGamepadSteersAndEachPressCountsOnce() {
    Pad pad = new Pad();
    pad.axes[MAP.axisLeftX] = 0.2f;
    pad.axes[MAP.axisLeftY] = -1;
    pad.buttons.add(MAP.buttonB);
    try (App app = App.builder(new Brawl()).players(2).build()) {
      for (int frame = 0; frame < 4; frame++) {
        devices.poll(List.of(pad.controller));
        devices.all().getLast().steer(app.input(0));
        app.advanceNanos(8_400_000);
      }
      var first = KeysView.of(app.command(0, 0));
      assertThat(List.<Object>of(first.x(), first.y(), first.heavy())).containsExactly(0, 1, true);
      assertThat(KeysView.of(app.command(0, 1)).heavy()).isFalse();
    }
  }

  @Test
  void aGamepadThatIsPluggedInAgainIsTheSameDevice() {
    Pad before = new Pad();
    devices.poll(List.of(before.controller));
    Device device = devices.all().getLast();
    before.connected = false;
    Pad after = new Pad();
    after.buttons.add(MAP.buttonA);
    devices.poll(List.of(after.controller));
    assertThat(device.wasPressed(Button.JUMP)).isTrue();
  }
}
