package dev.gatun.examples.brawl.view;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import dev.gatun.ecs.math.Q16;
import dev.gatun.examples.brawl.rules.Stage;

/** The sky, the hills and a stage's tiles. */
public final class Scenery {
  static final int TILE = Q16.round(Stage.TILE);

  private static final Color ZENITH = Color.valueOf("3b3486");
  private static final Color HORIZON = Color.valueOf("ffab7e");
  private static final Color SUN = Color.valueOf("ffe9c4");
  private static final Color FAR_HILLS = Color.valueOf("b0689a");
  private static final Color NEAR_HILLS = Color.valueOf("61468c");
  private static final int SKY_BANDS = 18;

  private Scenery() {}

  /** Fills the screen. Further things move less with the camera, which looks at {@code x}. */
  public static void drawSky(Canvas canvas, float x, float seconds) {
    canvas.onScreen();
    Color colour = new Color();
    float band = Canvas.HEIGHT / SKY_BANDS;
    for (int i = 0; i < SKY_BANDS; i++) {
      canvas.tint(colour.set(HORIZON).lerp(ZENITH, Math.max(0, i - 4f) / (SKY_BANDS - 5)));
      canvas.box(0, i * band, Canvas.WIDTH, band);
    }
    canvas.tint(SUN, 0.8f);
    for (int y = -29; y < 30; y += 2) {
      float half = 2 * Math.round(Math.sqrt(30 * 30 - y * y) / 2);
      canvas.box(Canvas.WIDTH * 0.8f - half, 112 + y, 2 * half, 2);
    }
    for (int i = 0; i < 7; i++) {
      float drift = i * 173 + seconds * (2 + i % 3) - x / 10;
      float across = (drift + 1000) % (Canvas.WIDTH + 120) - 60;
      canvas.tint(SUN, 0.3f).sprite("cloud", across, 135 + i * 47 % 110, 2 + i % 2);
    }
    drawHills(canvas.tint(FAR_HILLS), x / 8, 82, 0.021f);
    drawHills(canvas.tint(NEAR_HILLS), x / 4 + 500, 46, 0.016f);
  }

  private static void drawHills(Canvas canvas, float scroll, float height, float steepness) {
    for (int x = (int) scroll / 2 * 2; x < scroll + Canvas.WIDTH; x += 2) {
      float peaks =
          26 * Math.abs(MathUtils.sin(x * steepness)) + 6 * MathUtils.sin(x * steepness * 3.7f);
      canvas.box(x - scroll, 0, 2, 2 * Math.round((height + 16 - peaks) / 2));
    }
  }

  /** Draws a whole stage as the backdrop of a menu. */
  public static void drawBackdrop(Canvas canvas, Stage stage, float seconds) {
    drawSky(canvas, 0, seconds);
    canvas.lookAt(stage.width() * TILE / 2f, 12 * TILE, Canvas.HEIGHT);
    drawTiles(canvas, stage);
    canvas.onScreen();
    canvas.tint(Canvas.INK, 0.55f).box(0, 0, Canvas.WIDTH, Canvas.HEIGHT);
  }

  static void drawTiles(Canvas canvas, Stage stage) {
    canvas.tint(Color.WHITE);
    for (int row = 0; row < stage.height(); row++) {
      for (int column = 0; column < stage.width(); column++) {
        float x = (column + 0.5f) * TILE;
        float y = (row + 0.5f) * TILE;
        if (stage.tile(column, row) == Stage.PLATFORM) {
          canvas.sprite("plank", x, y, 1);
        } else if (stage.tile(column, row) == Stage.SOLID) {
          boolean isTop = stage.tile(column, row + 1) != Stage.SOLID;
          canvas.sprite(isTop ? "grass" : "earth", x, y, column % 3 == row % 2 ? -1 : 1, 1, 0);
          if (isTop && column * 7 % 5 < 2) {
            canvas.sprite("flowers", x, y + 12, column % 2 * 2 - 1, 1, 0);
          }
          if (stage.tile(column, row - 1) != Stage.SOLID) {
            canvas.sprite("roots", x, y - TILE, 1);
          }
        }
      }
    }
  }
}
