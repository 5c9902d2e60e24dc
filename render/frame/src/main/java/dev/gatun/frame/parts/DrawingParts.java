package dev.gatun.frame.parts;

import dev.gatun.ecs.WorldView;
import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.control.Controls;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Painter;
import dev.gatun.frame.drawing.Sky;
import dev.gatun.frame.planet.Planets;
import dev.gatun.rollback.event.VisualEvent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A drawing, with access to its layers, painters and cameras for the frame body. */
public final class DrawingParts implements Drawing {
  /**
   * A painter, and when it runs.
   *
   * @param painter what paints
   * @param version a number that changes whenever the painter would paint something else, or null
   *     for every frame
   */
  public record Painting(Painter painter, @Nullable ToLongFunction<WorldView> version) {}

  public final NamedAssets<Material> materials =
      new NamedAssets<>(Map.of(WHITE, Material.of(0xffffff)));
  public final NamedAssets<Mesh> meshes = new NamedAssets<>(Shapes.all());
  public final List<LayerParts> layers = new ArrayList<>();
  public final List<Painting> paintings = new ArrayList<>();
  public final List<Consumer<? super VisualEvent>> listeners = new ArrayList<>();
  private final int player;
  private final Map<String, Path> meshFiles = new LinkedHashMap<>();
  private final @Nullable CameraParts[] cameras = new CameraParts[MAX_DISPLAYS];
  private @Nullable LongSupplier ticks;
  private Sky sky = Sky.DAY;
  private @Nullable Planets planets;
  private Controls controls = (_, _, _) -> {};
  private Function<WorldView, List<String>> status = _ -> List.of();

  public DrawingParts(int player) {
    this.player = player;
  }

  @Override
  public int player() {
    return player;
  }

  @Override
  public long tick() {
    return ticks == null ? 0 : ticks.getAsLong();
  }

  /**
   * For the frame body: where {@link #tick} comes from. A drawing serves one body, so a second call
   * throws.
   */
  public void tickFrom(LongSupplier source) {
    if (ticks != null) {
      throw new IllegalStateException(
          "This drawing already has a frame body. Describe a new drawing for each.");
    }
    ticks = Objects.requireNonNull(source, "source");
  }

  @Override
  public Drawing material(String name, Material material) {
    materials.put(name, material);
    return this;
  }

  @Override
  public Drawing mesh(String name, Mesh mesh) {
    meshes.put(name, mesh);
    return this;
  }

  @Override
  public Drawing mesh(String name, Path file) {
    meshFiles.put(name, file);
    return this;
  }

  @Override
  public Drawing add(Layer layer) {
    layers.add((LayerParts) Objects.requireNonNull(layer, "layer"));
    return this;
  }

  @Override
  public Drawing eachFrame(Painter painter) {
    paintings.add(new Painting(painter, null));
    return this;
  }

  @Override
  public Drawing scenery(ToLongFunction<WorldView> version, Painter painter) {
    paintings.add(new Painting(painter, version));
    return this;
  }

  @Override
  public CameraParts camera(int display) {
    CameraParts rig = findCamera(display);
    return rig != null ? rig : replaceCamera(display);
  }

  /** The camera of a display, or null if that was never made. */
  public @Nullable CameraParts findCamera(int display) {
    if (display < 0 || display >= MAX_DISPLAYS) {
      throw new IllegalArgumentException(
          "A display's number must be 0 to " + (MAX_DISPLAYS - 1) + ", not " + display + ".");
    }
    return cameras[display];
  }

  /** Gives a display a new camera, which those who hold the old one cannot move. */
  public CameraParts replaceCamera(int display) {
    CameraParts rig = new CameraParts();
    cameras[display] = rig;
    return rig;
  }

  @Override
  public Drawing sky(Sky sky) {
    this.sky = Objects.requireNonNull(sky, "sky");
    return this;
  }

  /** The sky. */
  public Sky sky() {
    return sky;
  }

  @Override
  public Drawing planets(Planets planets) {
    this.planets = planets;
    return this;
  }

  /** The planets, or null. */
  public @Nullable Planets planets() {
    return planets;
  }

  @Override
  public Drawing onEvent(Consumer<? super VisualEvent> listener) {
    listeners.add(Objects.requireNonNull(listener, "listener"));
    return this;
  }

  @Override
  public Drawing controls(Controls controls) {
    this.controls = Objects.requireNonNull(controls, "controls");
    return this;
  }

  @Override
  public Controls controls() {
    return controls;
  }

  @Override
  public Drawing status(Function<WorldView, List<String>> lines) {
    status = Objects.requireNonNull(lines, "lines");
    return this;
  }

  @Override
  public List<String> statusOf(WorldView world) {
    return status.apply(world);
  }

  @Override
  public Map<String, Path> meshFiles() {
    return Collections.unmodifiableMap(meshFiles);
  }
}
