package dev.gatun.examples.brawl.view;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.Scaling;
import com.badlogic.gdx.utils.ScreenUtils;
import java.util.Locale;

/** Draws sprites, boxes and text, on the stage or on the screen. */
public final class Canvas implements Disposable {
  /** The screen's size in the units of menus and the HUD. A window of another shape gets bars. */
  public static final float WIDTH = 480;

  public static final float HEIGHT = 270;

  public static final Color INK = Color.valueOf("1b1430");
  public static final Color GOLD = Color.valueOf("ffd84a");
  public static final Color PALE = Color.valueOf("c4c8e0");

  private static final int LETTER_WIDTH = 6;

  private final Atlas atlas = new Atlas("art/sprites.txt", "art/font.txt");
  private final SpriteBatch batch = new SpriteBatch();
  private final Matrix4 projection = new Matrix4();

  public void begin() {
    int width = Gdx.graphics.getBackBufferWidth();
    int height = Gdx.graphics.getBackBufferHeight();
    Vector2 fit = Scaling.fit.apply(WIDTH, HEIGHT, width, height);
    ScreenUtils.clear(Color.BLACK);
    Gdx.gl.glViewport(
        (width - (int) fit.x) / 2, (height - (int) fit.y) / 2, (int) fit.x, (int) fit.y);
    batch.begin();
  }

  public void end() {
    batch.end();
  }

  /** From now on, (0, 0) is the screen's bottom left corner. */
  public void onScreen() {
    lookAt(WIDTH / 2, HEIGHT / 2, HEIGHT);
  }

  /** From now on, this point is in the middle of the screen, which is so many units high. */
  void lookAt(float x, float y, float height) {
    float width = height * WIDTH / HEIGHT;
    batch.setProjectionMatrix(
        projection.setToOrtho2D(x - width / 2, y - height / 2, width, height));
  }

  public Canvas tint(Color colour) {
    return tint(colour, 1);
  }

  public Canvas tint(Color colour, float opacity) {
    batch.setColor(colour.r, colour.g, colour.b, Math.clamp(opacity, 0, 1));
    return this;
  }

  /** Draws a sprite around its middle. */
  public void sprite(String name, float x, float y, float scale) {
    sprite(name, x, y, scale, scale, 0);
  }

  void sprite(String name, float x, float y, float scaleX, float scaleY, float degrees) {
    TextureRegion sprite = atlas.get(name);
    float width = sprite.getRegionWidth();
    float height = sprite.getRegionHeight();
    float middleX = width / 2;
    float middleY = height / 2;
    batch.draw(
        sprite, x - middleX, y - middleY, middleX, middleY, width, height, scaleX, scaleY, degrees);
  }

  void disc(float x, float y, float radius) {
    sprite("disc", x, y, radius / 8);
  }

  void ring(float x, float y, float radius) {
    sprite("ring", x, y, radius / 8);
  }

  public void box(float left, float bottom, float width, float height) {
    batch.draw(atlas.get("pixel"), left, bottom, width, height);
  }

  /** Writes a line in capitals, with a shadow. The letters are 7 × {@code scale} high. */
  public void text(String text, float left, float middleY, float scale, Color colour) {
    String capitals = text.toUpperCase(Locale.ROOT);
    float shadow = Math.max(scale / 2, Math.min(1, scale));
    tint(INK).letters(capitals, left + shadow, middleY - shadow, scale);
    tint(colour).letters(capitals, left, middleY, scale);
  }

  public void centred(String text, float middleX, float middleY, float scale, Color colour) {
    text(text, middleX - text.length() * LETTER_WIDTH * scale / 2, middleY, scale, colour);
  }

  /** Writes a line in the middle of the screen's width. */
  public void line(String text, float middleY, float scale, Color colour) {
    centred(text, WIDTH / 2, middleY, scale, colour);
  }

  private void letters(String text, float left, float y, float scale) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) != ' ') {
        sprite(text.substring(i, i + 1), left + (i * LETTER_WIDTH + 2.5f) * scale, y, scale);
      }
    }
  }

  @Override
  public void dispose() {
    batch.dispose();
    atlas.dispose();
  }
}
