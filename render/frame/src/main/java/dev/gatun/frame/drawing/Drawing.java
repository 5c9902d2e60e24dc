package dev.gatun.frame.drawing;

import dev.gatun.ecs.WorldView;
import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.control.Controls;
import dev.gatun.frame.parts.DrawingContents;
import dev.gatun.frame.parts.DrawingContents.Painting;
import dev.gatun.frame.planet.Planets;
import dev.gatun.rollback.event.VisualEvent;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * What one player sees of a game, and how they steer it: the counterpart of {@code Rules}. Fill it
 * in before making a frame body from it. Its cameras and sky may then still change, on the thread
 * that composes, and any thread may name materials and meshes at any time.
 */
public final class Drawing {
  /** Displays are numbered from 0 up to but not including this. */
  public static final int MAX_DISPLAYS = 16;

  /** The name of a plain white material that every drawing starts with. */
  public static final String WHITE = "white";

  /** Describes one game. Hosts find it through {@link ServiceLoader}. */
  public interface Provider {
    /** The name of the game that this draws. */
    String game();

    /**
     * Fills in a new drawing. State that only presentation needs, such as a selection, is made
     * here.
     */
    void describe(Drawing drawing);
  }

  private final int player;
  private final DrawingContents contents = new DrawingContents();
  private final Map<String, Path> meshFiles = new LinkedHashMap<>();
  private Controls controls = (_, _, _) -> {};
  private Function<WorldView, List<String>> status = _ -> List.of();
  private @Nullable ToDoubleFunction<WorldView> predictionRadius;

  private Drawing(int player) {
    this.player = player;
  }

  /** An empty drawing, for the eyes of {@code player}. */
  public static Drawing forPlayer(int player) {
    return new Drawing(player);
  }

  /** Whose view this is. */
  public int player() {
    return player;
  }

  /**
   * The number of the state that is being drawn or steered, or 0 until a frame body has this
   * drawing.
   */
  public long tick() {
    return contents.simulation == null ? 0 : contents.simulation.tick();
  }

  /** Names a material, in place of any that had the name. */
  public Drawing material(String name, Material material) {
    contents.materials.put(name, material);
    return this;
  }

  /** Names a mesh, in place of any that had the name, even one of the {@link Shapes}. */
  public Drawing mesh(String name, Mesh mesh) {
    contents.meshes.put(name, mesh);
    return this;
  }

  /** Names a glTF 2.0 file, which the host reads: see {@link #meshFiles}. */
  public Drawing mesh(String name, Path file) {
    meshFiles.put(name, file);
    return this;
  }

  /** Adds a layer. */
  public Drawing add(Layer layer) {
    contents.layers.add(Objects.requireNonNull(layer, "layer"));
    return this;
  }

  /** Adds a painter that runs in every frame. */
  public Drawing eachFrame(Painter painter) {
    contents.paintings.add(new Painting(painter, null));
    return this;
  }

  /** Adds a painter that always paints the same, so it is written to each buffer only once. */
  public Drawing scenery(Painter painter) {
    return scenery(_ -> 0, painter);
  }

  /** Adds a painter that paints the same until {@code version} gives another number. */
  public Drawing scenery(ToLongFunction<WorldView> version, Painter painter) {
    contents.paintings.add(new Painting(painter, version));
    return this;
  }

  /**
   * The camera of a display. The first call for a number makes that display, which must be below
   * {@link #MAX_DISPLAYS}.
   */
  public CameraRig camera(int display) {
    if (display < 0 || display >= MAX_DISPLAYS) {
      throw new IllegalArgumentException(
          "A display's number must be 0 to " + (MAX_DISPLAYS - 1) + ", not " + display + ".");
    }
    if (contents.cameras[display] == null) {
      contents.cameras[display] = new CameraRig();
    }
    return Objects.requireNonNull(contents.cameras[display]);
  }

  /** Sets the sky. Planets replace it. */
  public Drawing sky(Sky sky) {
    contents.sky = Objects.requireNonNull(sky, "sky");
    return this;
  }

  /** Stands the scene on a planet. */
  public Drawing planets(Planets planets) {
    contents.planets = planets;
    return this;
  }

  /**
   * Adds a listener for visual events, which the frame body attaches: the way to start effects for
   * a painter.
   */
  public Drawing onEvent(Consumer<? super VisualEvent> listener) {
    contents.listeners.add(Objects.requireNonNull(listener, "listener"));
    return this;
  }

  /** Sets how keyboard and mouse become commands. */
  public Drawing controls(Controls controls) {
    this.controls = Objects.requireNonNull(controls, "controls");
    return this;
  }

  /** The controls, for a host to call in each frame. By default they do nothing. */
  public Controls controls() {
    return controls;
  }

  /** Sets the lines that a host shows beside the game: the score, and how to play. */
  public Drawing status(Function<WorldView, List<String>> lines) {
    status = Objects.requireNonNull(lines, "lines");
    return this;
  }

  /** The {@link #status} lines of a state, for a host to show. */
  public List<String> statusOf(WorldView world) {
    return status.apply(world);
  }

  /**
   * Says how far around themselves the player usually sees, in a world as play begins. The player
   * then predicts only so far. The game's rules need {@code predictNearby} and {@code
   * playerEntity}.
   */
  public Drawing predictionRadius(ToDoubleFunction<WorldView> radius) {
    predictionRadius = Objects.requireNonNull(radius, "radius");
    return this;
  }

  /** The {@link #predictionRadius} in a state, if there is one, for a host to set an area by. */
  public OptionalDouble predictionRadiusIn(WorldView world) {
    return predictionRadius == null
        ? OptionalDouble.empty()
        : OptionalDouble.of(predictionRadius.applyAsDouble(world));
  }

  /**
   * The glTF files that a host is to read, and then give to {@link #mesh(String, Mesh)}, by name.
   */
  public Map<String, Path> meshFiles() {
    return Collections.unmodifiableMap(meshFiles);
  }

  /**
   * For the engine only.
   *
   * @hidden
   */
  @SuppressWarnings({"exports", "InvalidBlockTag"})
  public DrawingContents contents() {
    return contents;
  }
}
