package dev.gatun.frame.parts;

import dev.gatun.ecs.WorldView;
import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.CameraRig;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Painter;
import dev.gatun.frame.drawing.Sky;
import dev.gatun.frame.planet.Planets;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.event.VisualEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** What a drawing was given, for the frame body and scenes to read. */
public final class DrawingContents {
  /**
   * A painter, and when it runs.
   *
   * @param painter what paints
   * @param version a number that changes whenever the painter would paint something else, or null
   *     for every frame
   */
  public record Painting(Painter painter, @Nullable ToLongFunction<WorldView> version) {}

  public final NamedAssets<Material> materials =
      new NamedAssets<>(Map.of(Drawing.WHITE, Material.of(0xffffff)), Material.MISSING);
  public final NamedAssets<Mesh> meshes = new NamedAssets<>(Shapes.all(), Shapes.MISSING);
  public final List<Layer> layers = new ArrayList<>();
  public final List<Painting> paintings = new ArrayList<>();
  public final List<Consumer<? super VisualEvent>> listeners = new ArrayList<>();

  /** By display. One that was never made is null. */
  public final @Nullable CameraRig[] cameras = new CameraRig[Drawing.MAX_DISPLAYS];

  public Sky sky = Sky.DAY;
  public @Nullable Planets planets;

  /** What the drawing's frame body draws, once it has one. */
  public @Nullable Simulation simulation;
}
