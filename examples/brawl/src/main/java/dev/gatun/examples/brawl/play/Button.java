package dev.gatun.examples.brawl.play;

import com.badlogic.gdx.Input.Keys;

/** What a keyboard or a gamepad can say, with its key on each half of the keyboard. */
public enum Button {
  LEFT(Keys.A, Keys.LEFT),
  RIGHT(Keys.D, Keys.RIGHT),
  UP(Keys.W, Keys.UP),
  DOWN(Keys.S, Keys.DOWN),
  JUMP(Keys.SPACE, Keys.M),
  ATTACK(Keys.F, Keys.COMMA),
  HEAVY(Keys.G, Keys.PERIOD),
  SHIELD(Keys.H, Keys.SLASH),
  START(Keys.ENTER, Keys.NUMPAD_ENTER),
  BACK(Keys.ESCAPE, Keys.BACKSPACE);

  final int leftKey;
  final int rightKey;

  Button(int leftKey, int rightKey) {
    this.leftKey = leftKey;
    this.rightKey = rightKey;
  }
}
