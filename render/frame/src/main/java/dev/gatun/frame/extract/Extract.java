package dev.gatun.frame.extract;

import dev.gatun.ecs.Entity;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Source;
import dev.gatun.frame.layout.InstanceLayout;
import dev.gatun.frame.parts.DrawingContents;
import dev.gatun.rollback.Simulation;
import java.util.ArrayList;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A read-only view of a world's drawable columns, by channel, with a generation that rises when
 * they change.
 */
public final class Extract {
  /** By how many pixels a pick may miss. */
  private static final double PICK_PIXELS = 8;

  public final BlendedStates states;
  public final InstanceWriter writer;
  public final InstanceSlots drawnSlots = new InstanceSlots();
  public final InstanceSlots lightSlots = new InstanceSlots();
  private final List<LayerExtract> layers = new ArrayList<>();
  private final List<LayerExtract> instances;
  private final List<LayerExtract> billboards;
  private final List<LayerExtract> lights;
  private final DisplayCameras cameras;
  private long generation;
  private long frame;

  public Extract(Simulation simulation, DrawingContents drawing, InstanceLayout layout) {
    states = new BlendedStates(simulation, drawing.layers);
    Blends blends = Blends.matching(states.live.kernels());
    writer = new InstanceWriter(states, blends);
    LayoutWriter drawn = new LayoutWriter(layout, blends);
    cameras = new DisplayCameras(drawing, states);
    for (Layer layer : drawing.layers) {
      layers.add(
          layer.kind() == Layer.Kind.LIGHTS
              ? new LayerExtract(
                  layer,
                  states.live,
                  lightSlots,
                  new LayoutWriter(InstanceLayout.STANDARD, blends),
                  drawing)
              : new LayerExtract(layer, states.live, drawnSlots, drawn, drawing));
    }
    instances = channel(Layer.Kind.MESHES);
    billboards = channel(Layer.Kind.BILLBOARDS);
    lights = channel(Layer.Kind.LIGHTS);
  }

  private List<LayerExtract> channel(Layer.Kind kind) {
    return layers.stream().filter(each -> each.layer.kind() == kind).toList();
  }

  /**
   * Begins a frame that is {@code fraction} of the way from the previous state to the current one.
   */
  public void refresh(double fraction) {
    states.update(fraction);
    frame++;
    boolean changed = false;
    for (int i = 0; i < layers.size(); i++) {
      changed |= layers.get(i).refresh(states, frame);
    }

    generation += changed ? 1 : 0;
  }

  public List<LayerExtract> instances() {
    return instances;
  }

  public List<LayerExtract> billboards() {
    return billboards;
  }

  public List<LayerExtract> lights() {
    return lights;
  }

  public DisplayCameras cameras() {
    return cameras;
  }

  public long generation() {
    return generation;
  }

  /** The number of the current frame, from 1. */
  public long frame() {
    return frame;
  }

  public boolean locate(long entity, Vector3d into) {
    int location = states.live.locate(entity);
    for (int i = 0; location != 0 && i < instances.size(); i++) {
      LayerExtract layer = instances.get(i);
      if (layer.match.contains(states.live.tableAt(location))) {
        return states.blend(entity, layer.layer.placement(), into, new Quaterniond());
      }
    }
    return false;
  }

  /**
   * The visible mesh on a ray, or none. A pixel is {@code pixel + pixelPerUnit * distance} wide.
   */
  public long pick(Vector3dc origin, Vector3dc direction, double pixel, double pixelPerUnit) {
    Vector3d position = new Vector3d();
    Quaterniond rotation = new Quaterniond();
    long picked = Entity.NONE;
    double best = Double.POSITIVE_INFINITY;
    boolean hit = false;
    for (LayerExtract layer : instances) {
      for (InstanceBlock block : layer.blocks) {
        for (int row = 0; row < block.rows; row++) {
          long entity = states.live.entityAt(block.location + row);
          if (writer.material(layer, block, row) < 0
              || !states.blend(entity, layer.layer.placement(), position, rotation)) {
            continue;
          }
          double radius = 0;
          for (Source size : layer.layer.size()) {
            double across = states.value(states.live, entity, block.location + row, size);
            radius = Math.max(radius, Math.abs(across) / 2);
          }
          radius = radius == 0 && layer.hasScale ? 0.5 : radius;
          double along = position.sub(origin).dot(direction);
          double aside = position.fma(-along, direction).length();
          // Among true hits the first along the ray wins, and among near misses the nearest to it.
          boolean hits = aside <= radius;
          double score = hits ? along : aside;
          if (along > 0
              && aside <= radius + PICK_PIXELS * (pixel + pixelPerUnit * along)
              && (hits == hit ? score < best : hits)) {
            picked = entity;
            best = score;
            hit = hits;
          }
        }
      }
    }
    return picked;
  }
}
