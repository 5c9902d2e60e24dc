package dev.gatun.examples.brawl.play;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.controllers.Controller;
import com.badlogic.gdx.controllers.ControllerMapping;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntFunction;

/** Both halves of the keyboard, and each gamepad that is plugged in. */
public final class Devices {
  private static final float STICK_THRESHOLD = 0.45f;

  private final List<Device> all =
      new ArrayList<>(
          List.of(keyboard(button -> button.leftKey), keyboard(button -> button.rightKey)));
  private final List<Controller> gamepads = new ArrayList<>();

  private static Device keyboard(ToIntFunction<Button> keys) {
    return new Device(
        button -> Gdx.input.isKeyPressed(keys.applyAsInt(button)),
        button -> Gdx.input.isKeyJustPressed(keys.applyAsInt(button)));
  }

  /** Reads every device. Call it once in each frame, with the gamepads that there are now. */
  public void poll(Iterable<Controller> plugged) {
    for (Controller gamepad : plugged) {
      if (!gamepads.contains(gamepad)) {
        plugIn(gamepad);
      }
    }
    all.forEach(Device::poll);
  }

  /** A gamepad takes the place of one that was unplugged, and with it that player's seat. */
  private void plugIn(Controller gamepad) {
    int place = (int) gamepads.stream().takeWhile(Controller::isConnected).count();
    if (place < gamepads.size()) {
      gamepads.set(place, gamepad);
    } else {
      gamepads.add(gamepad);
      all.add(new Device(button -> isDown(gamepads.get(place), button)));
    }
  }

  private static boolean isDown(Controller pad, Button button) {
    if (!pad.isConnected()) {
      return false;
    }
    ControllerMapping map = pad.getMapping();
    return switch (button) {
      case LEFT ->
          pad.getButton(map.buttonDpadLeft) || pad.getAxis(map.axisLeftX) < -STICK_THRESHOLD;
      case RIGHT ->
          pad.getButton(map.buttonDpadRight) || pad.getAxis(map.axisLeftX) > STICK_THRESHOLD;
      case UP -> pad.getButton(map.buttonDpadUp) || pad.getAxis(map.axisLeftY) < -STICK_THRESHOLD;
      case DOWN ->
          pad.getButton(map.buttonDpadDown) || pad.getAxis(map.axisLeftY) > STICK_THRESHOLD;
      case JUMP -> pad.getButton(map.buttonA) || pad.getButton(map.buttonY);
      case ATTACK -> pad.getButton(map.buttonX);
      case HEAVY -> pad.getButton(map.buttonB);
      case SHIELD -> pad.getButton(map.buttonL1) || pad.getButton(map.buttonR1);
      case START -> pad.getButton(map.buttonStart);
      case BACK -> pad.getButton(map.buttonBack);
    };
  }

  public List<Device> all() {
    return Collections.unmodifiableList(all);
  }

  /** Whether anybody pressed it in this frame. */
  public boolean wasPressed(Button button) {
    return all.stream().anyMatch(device -> device.wasPressed(button));
  }

  /** 1 or -1 if anybody pressed one of the two in this frame, and otherwise 0. */
  public int step(Button less, Button more) {
    return (wasPressed(more) ? 1 : 0) - (wasPressed(less) ? 1 : 0);
  }
}
