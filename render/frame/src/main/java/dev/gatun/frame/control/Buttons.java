package dev.gatun.frame.control;

import java.util.EnumSet;
import java.util.Set;

/** Which keys or buttons are down, and which went down or came up in this frame. */
final class Buttons<B extends Enum<B>> {
  private final Set<B> held;
  private final Set<B> pressed;
  private final Set<B> released;

  Buttons(Class<B> type) {
    held = EnumSet.noneOf(type);
    pressed = EnumSet.noneOf(type);
    released = EnumSet.noneOf(type);
  }

  boolean isHeld(B button) {
    return held.contains(button) || pressed.contains(button);
  }

  boolean wasPressed(B button) {
    return pressed.contains(button);
  }

  boolean wasReleased(B button) {
    return released.contains(button);
  }

  int axis(B negative, B positive) {
    return (isHeld(positive) ? 1 : 0) - (isHeld(negative) ? 1 : 0);
  }

  void set(B button, boolean down) {
    if (down ? held.add(button) : held.remove(button)) {
      (down ? pressed : released).add(button);
    }
  }

  void releaseAll() {
    released.addAll(held);
    held.clear();
  }

  void addTo(Buttons<B> other) {
    other.held.clear();
    other.held.addAll(held);
    other.pressed.addAll(pressed);
    other.released.addAll(released);
  }

  void endFrame() {
    pressed.clear();
    released.clear();
  }
}
