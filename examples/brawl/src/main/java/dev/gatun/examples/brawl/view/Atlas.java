package dev.gatun.examples.brawl.view;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.PixmapPacker;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.utils.Disposable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One texture with all the sprites, made from the text files in {@code art/}. */
final class Atlas implements Disposable {
  private final PixmapPacker packer = new PixmapPacker(256, 256, Pixmap.Format.RGBA8888, 2, true);
  private final Map<Character, Integer> colours = new HashMap<>();
  private final Map<String, TextureRegion> sprites = new HashMap<>();
  private final TextureAtlas atlas;

  Atlas(String... files) {
    for (String file : files) {
      String text = Gdx.files.classpath(file).readString("UTF-8");
      for (String paragraph : text.split("\\R\\R", -1)) {
        read(paragraph.lines().map(line -> line.split(" +", -1)).toList());
      }
    }
    Texture.TextureFilter crisp = Texture.TextureFilter.Nearest;
    atlas = packer.generateTextureAtlas(crisp, crisp, false);
    atlas.getRegions().forEach(region -> sprites.put(region.name, region));
  }

  private void read(List<String[]> lines) {
    for (String[] words : lines) {
      for (int i = 1; i < words.length && words[0].equals("="); i += 2) {
        colours.put(words[i].charAt(0), Color.rgba8888(Color.valueOf(words[i + 1])));
      }
    }
    String[] names = lines.getFirst();
    for (int i = 1; i < names.length && names[0].equals("@"); i++) {
      int column = i - 1;
      pack(names[i], lines.stream().skip(1).map(words -> words[column]).toList());
    }
  }

  private void pack(String name, List<String> rows) {
    Pixmap pixels = new Pixmap(rows.getFirst().length(), rows.size(), Pixmap.Format.RGBA8888);
    for (int y = 0; y < pixels.getHeight(); y++) {
      for (int x = 0; x < pixels.getWidth(); x++) {
        pixels.drawPixel(x, y, colours.getOrDefault(rows.get(y).charAt(x), 0));
      }
    }
    packer.pack(name, pixels);
    pixels.dispose();
  }

  /** The sprite of that name, or else a question mark. */
  TextureRegion get(String name) {
    return Objects.requireNonNull(sprites.getOrDefault(name, sprites.get("?")));
  }

  @Override
  public void dispose() {
    atlas.dispose();
    packer.dispose();
  }
}
