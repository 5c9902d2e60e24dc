package dev.gatun.examples.brawl;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.math.MathUtils;
import dev.gatun.examples.brawl.rules.Brawl;
import dev.gatun.examples.brawl.rules.Stage;
import dev.gatun.examples.brawl.view.Canvas;
import dev.gatun.examples.brawl.view.Critter;
import dev.gatun.examples.brawl.view.Scenery;
import java.util.Objects;

/** The first menu. */
final class TitleScreen implements BrawlWindow.Screen {
  private final BrawlWindow window;
  private final Stage backdrop = Stage.load(Stage.NAMES.getFirst());
  private final Menu menu;

  TitleScreen(BrawlWindow window) {
    this.window = window;
    menu =
        new Menu()
            .add("Play here", window::playHere)
            .add("Host online", window::host)
            .add("Join the copied invite", () -> window.join(clipboard()))
            .add("Watch the last round", window::watchLatest)
            .add("Quit", Gdx.app::exit);
  }

  private static String clipboard() {
    return Objects.requireNonNullElse(Gdx.app.getClipboard().getContents(), "");
  }

  @Override
  public void frame(Canvas canvas, long elapsedNanos) {
    Scenery.drawBackdrop(canvas, backdrop, window.seconds());
    canvas.line("Brawl", 225, 7, Canvas.GOLD);
    for (int player = 0; player < Brawl.MAX_PLAYERS; player++) {
      float hop = 6 * Math.abs(MathUtils.sin(3 * window.seconds() + player));
      Critter.of(player).drawPortrait(canvas, Canvas.WIDTH / 2 + 48 * player - 72, 170 + hop, 2);
    }
    menu.frame(canvas, window.devices, 130);
  }
}
