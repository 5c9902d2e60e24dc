package dev.gatun.examples.brawl.view;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.PixmapIO;
import java.nio.file.Path;
import java.util.zip.Deflater;

/** Saves what the window shows. */
public final class Screenshot {
  private Screenshot() {}

  /** Another thread writes the file, since the other players would have to wait for this one. */
  public static void save(Path file) {
    Graphics window = Gdx.graphics;
    Pixmap pixels =
        Pixmap.createFromFrameBuffer(
            0, 0, window.getBackBufferWidth(), window.getBackBufferHeight());
    Thread.ofPlatform().name("screenshot").start(() -> write(pixels, file));
  }

  private static void write(Pixmap pixels, Path file) {
    // Blending has left the alpha channel uneven.
    for (int alpha = 3; alpha < pixels.getPixels().limit(); alpha += 4) {
      pixels.getPixels().put(alpha, (byte) -1);
    }
    try {
      PixmapIO.writePNG(new FileHandle(file.toFile()), pixels, Deflater.DEFAULT_COMPRESSION, true);
      IO.println("Saved " + file);
    } finally {
      pixels.dispose();
    }
  }
}
