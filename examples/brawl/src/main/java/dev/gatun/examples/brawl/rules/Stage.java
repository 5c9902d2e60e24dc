package dev.gatun.examples.brawl.rules;

import dev.gatun.ecs.AssetType;
import dev.gatun.ecs.Assets;
import dev.gatun.ecs.math.Q16;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * A tile map, top row first: {@code #} is solid, {@code =} is a platform that can be jumped
 * through, and a digit is where that player starts. Whoever leaves the map is knocked out.
 */
public record Stage(List<String> rows) {
  public static final List<String> NAMES = List.of("meadow", "towers", "bridge");
  public static final char SOLID = '#';
  public static final char PLATFORM = '=';

  /** The side of a tile. */
  public static final int TILE = Q16.of(16);

  static final AssetType<Stage> TYPE = AssetType.of(Stage.class);
  static final String ASSET = "stage";
  private static final int ID = TYPE.id(ASSET);

  /** The stage of a match. */
  public static Stage of(Assets assets) {
    return assets.get(TYPE, ID);
  }

  /** Reads one of the {@link #NAMES} from its text file. */
  public static Stage load(String name) {
    if (!NAMES.contains(name)) {
      throw new IllegalArgumentException(
          "There is no stage \"%s\". Choose one of %s.".formatted(name, NAMES));
    }
    try (InputStream file = Stage.class.getResourceAsStream("/stages/" + name + ".txt")) {
      return new Stage(new String(file.readAllBytes(), StandardCharsets.UTF_8).lines().toList());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The column or row that a coordinate lies in. */
  static int cell(int coordinate) {
    return Math.floorDiv(coordinate, TILE);
  }

  public int width() {
    return rows.getFirst().length();
  }

  public int height() {
    return rows.size();
  }

  /** Rows count from the bottom. All around the map is air. */
  public char tile(int column, int row) {
    return contains(column, row) ? rows.get(height() - 1 - row).charAt(column) : '.';
  }

  boolean contains(int column, int row) {
    return column >= 0 && column < width() && row >= 0 && row < height();
  }

  /** Whether a box overlaps such a tile. Its right and top edges are not part of it. */
  boolean touches(char kind, int left, int bottom, int right, int top) {
    for (int row = cell(bottom); row <= cell(top - 1); row++) {
      for (int column = cell(left); column <= cell(right - 1); column++) {
        if (tile(column, row) == kind) {
          return true;
        }
      }
    }
    return false;
  }

  int centre() {
    return width() * TILE / 2;
  }

  void putAtStart(Places place, int player) {
    for (int row = 0; row < height(); row++) {
      int column = rows.get(height() - 1 - row).indexOf('1' + player);
      if (column >= 0) {
        place.position(column * TILE + TILE / 2, row * TILE);
      }
    }
  }
}
