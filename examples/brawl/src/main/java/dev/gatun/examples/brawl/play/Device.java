package dev.gatun.examples.brawl.play;

import dev.gatun.ecs.input.PendingInput;
import dev.gatun.examples.brawl.rules.KeysView;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Predicate;

/** One person's keys or gamepad. */
public final class Device {
  private final Predicate<Button> isDown;
  private final Predicate<Button> wentDown;
  private final Set<Button> held = EnumSet.noneOf(Button.class);
  private final Set<Button> pressed = EnumSet.noneOf(Button.class);

  Device(Predicate<Button> isDown) {
    this(isDown, _ -> false);
  }

  /** With {@code wentDown}, a tap that begins and ends between two frames counts too. */
  Device(Predicate<Button> isDown, Predicate<Button> wentDown) {
    this.isDown = isDown;
    this.wentDown = wentDown;
  }

  /** Call it once in each frame. */
  void poll() {
    pressed.clear();
    for (Button button : Button.values()) {
      if (!isDown.test(button) && !wentDown.test(button)) {
        held.remove(button);
      } else if (held.add(button) || wentDown.test(button)) {
        pressed.add(button);
      }
    }
  }

  public boolean wasPressed(Button button) {
    return pressed.contains(button);
  }

  /** Enters this frame's input. The engine keeps each press until a tick has taken it. */
  void steer(PendingInput input) {
    boolean shields = held.contains(Button.SHIELD);
    boolean flicks = wasPressed(Button.LEFT) || wasPressed(Button.RIGHT);
    KeysView.of(input)
        .x(axis(Button.LEFT, Button.RIGHT))
        .y(axis(Button.DOWN, Button.UP))
        .jumpHeld(held.contains(Button.JUMP))
        .shieldHeld(shields)
        .jump(wasPressed(Button.JUMP))
        .attack(wasPressed(Button.ATTACK))
        .heavy(wasPressed(Button.HEAVY))
        .dodge(wasPressed(Button.SHIELD) || (shields && flicks));
  }

  private int axis(Button less, Button more) {
    return (held.contains(more) ? 1 : 0) - (held.contains(less) ? 1 : 0);
  }
}
