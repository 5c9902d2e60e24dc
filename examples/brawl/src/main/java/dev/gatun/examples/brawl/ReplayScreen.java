package dev.gatun.examples.brawl;

import com.badlogic.gdx.graphics.Color;
import dev.gatun.examples.brawl.play.Button;
import dev.gatun.examples.brawl.play.Devices;
import dev.gatun.examples.brawl.rules.Brawl;
import dev.gatun.examples.brawl.view.Canvas;
import dev.gatun.examples.brawl.view.RoundPicture;
import dev.gatun.examples.brawl.view.Sounds;
import dev.gatun.replay.Playback;
import dev.gatun.replay.Replay;
import dev.gatun.rollback.App;
import java.io.IOException;
import java.nio.file.Path;

/** Plays a recorded round, which holds only its commands, at any speed and from any point. */
final class ReplayScreen implements BrawlWindow.Screen {
  private static final int SEEK_TICKS = 5 * Brawl.TICKS_PER_SECOND;

  private final BrawlWindow window;
  private final Replay replay;
  private final Playback playback;
  private final RoundPicture picture;
  private int percent = 100;
  private boolean isPaused;

  ReplayScreen(BrawlWindow window, Sounds sounds, Path file) throws IOException {
    this.window = window;
    replay = Replay.open(file);
    try {
      playback = replay.play(App.builder(new Brawl()));
    } catch (IOException | RuntimeException failure) {
      replay.close();
      throw failure;
    }
    picture = new RoundPicture(playback.simulation(), sounds);
  }

  @Override
  public void frame(Canvas canvas, long elapsedNanos) throws IOException {
    Devices devices = window.devices;
    isPaused ^= devices.wasPressed(Button.START) || devices.wasPressed(Button.JUMP);
    percent =
        Math.clamp(
            (long) Math.scalb((float) percent, devices.step(Button.DOWN, Button.UP)), 25, 400);
    long skip = (long) SEEK_TICKS * devices.step(Button.LEFT, Button.RIGHT);
    if (skip != 0) {
      playback.seek(Math.clamp(playback.tick() + skip, replay.firstTick(), replay.lastTick()));
    }
    long nanos = isPaused ? 0 : elapsedNanos * percent / 100;
    playback.advanceNanos(nanos);

    picture.draw(canvas, nanos / 1e9f, _ -> "");
    canvas
        .tint(Canvas.GOLD)
        .box(0, 0, Canvas.WIDTH * playback.tick() / Math.max(1, replay.lastTick()), 2);
    canvas.text(
        "Replay " + (isPaused ? "paused" : percent + "%"), 6, Canvas.HEIGHT - 9, 1, Canvas.GOLD);
    canvas.text("Left, right: seek  Up, down: speed", 6, Canvas.HEIGHT - 19, 0.75f, Color.WHITE);
    if (devices.wasPressed(Button.BACK)) {
      window.showTitle();
    }
  }

  @Override
  public void close() throws IOException {
    try (replay) {
      playback.close();
    }
  }
}
