package dev.gatun.examples.brawl;

import dev.gatun.examples.brawl.play.Button;
import dev.gatun.examples.brawl.play.Devices;
import dev.gatun.examples.brawl.view.Canvas;
import java.util.ArrayList;
import java.util.List;

/** A list of things to do, which any device can choose from. */
final class Menu {
  private record Item(String label, Runnable action) {}

  private final List<Item> items = new ArrayList<>();
  private int chosen;

  Menu add(String label, Runnable action) {
    items.add(new Item(label, action));
    return this;
  }

  /** Draws the list from this height down, and then does what was chosen, if anything. */
  void frame(Canvas canvas, Devices devices, float top) {
    chosen = Math.floorMod(chosen + devices.step(Button.UP, Button.DOWN), items.size());
    canvas
        .tint(Canvas.INK, 0.8f)
        .box(Canvas.WIDTH / 2 - 100, top + 2 - 15 * items.size(), 200, 15 * items.size() + 11);
    for (int i = 0; i < items.size(); i++) {
      String label = items.get(i).label();
      canvas.line(
          i == chosen ? "> " + label + " <" : label,
          top - 15 * i,
          1,
          i == chosen ? Canvas.GOLD : Canvas.PALE);
    }
    if (devices.wasPressed(Button.START) || devices.wasPressed(Button.JUMP)) {
      items.get(chosen).action().run();
    }
  }
}
