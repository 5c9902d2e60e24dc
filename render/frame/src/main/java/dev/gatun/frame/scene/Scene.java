package dev.gatun.frame.scene;

import dev.gatun.frame.drawing.Drawing;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * A game with a scene in it: its rules, whose set-up adds the scene's entities, and its drawing,
 * with the scene's scenery. Immutable.
 */
public final class Scene {
  /** How deep objects and arrays may nest. */
  public static final int MAX_DEPTH = 32;

  /** The most entities that one scene spawns. */
  public static final int MAX_ENTITIES = 1_000_000;

  private static final int FORMAT = 1;

  private final JsonValue root;
  private final Path folder;
  private final Game game;
  private final Consumer<? super Drawing> describer;

  private Scene(JsonValue root, Path folder, Game game, Consumer<? super Drawing> describer) {
    this.root = root;
    this.folder = folder;
    this.game = game;
    this.describer = describer;
  }

  /**
   * Loads a scene for a game. Names of components, fields and prefabs are checked when an app is
   * built from {@link #game}, which then throws and leaves no world. All else is checked here.
   *
   * @param describer the game's own drawing, such as that of a {@link Drawing.Provider}
   * @throws SceneException if the text has a fault
   */
  public static Scene load(SceneText text, Game game, Consumer<? super Drawing> describer) {
    JsonValue root =
        requireKnownFormat(Json.parse(text))
            .only(
                "format",
                "entities",
                "singletons",
                "grids",
                "materials",
                "meshes",
                "props",
                "lights",
                "cameras",
                "sky",
                "planets");
    Scene scene = new Scene(root, text.folder, game, describer);
    scene.drawing(0);
    return scene;
  }

  /** Comes first, since a later format's keys would otherwise be taken for typing errors. */
  private static JsonValue requireKnownFormat(JsonValue root) {
    JsonValue given = root.members().get("format");
    long format = given == null ? FORMAT : given.whole(1, Integer.MAX_VALUE);
    if (given != null && format > FORMAT) {
      throw given.fault(
          "this scene is of format "
              + format
              + ", and this release reads up to "
              + FORMAT
              + ". Use a later release of Gatun.");
    }
    return root;
  }

  /**
   * The game, under its own name and version. The scene's entities are spawned after the game's own
   * set-up.
   */
  public Game game() {
    return new Game() {
      @Override
      public void define(Rules rules) {
        game.define(rules);
        rules.setUp(world -> new SceneEntities(world).add(root));
      }

      @Override
      public String name() {
        return game.name();
      }

      @Override
      public int version() {
        return game.version();
      }

      @Override
      public boolean isFixedOnly() {
        return game.isFixedOnly();
      }
    };
  }

  /** A new drawing for a player. */
  public Drawing drawing(int player) {
    Drawing drawing = Drawing.forPlayer(player);
    describer.accept(drawing);
    SceneVisuals.add(root, folder, drawing);
    return drawing;
  }
}
