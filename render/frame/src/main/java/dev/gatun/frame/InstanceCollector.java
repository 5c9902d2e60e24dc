package dev.gatun.frame;

import dev.gatun.frame.extract.Extract;
import dev.gatun.frame.extract.InstanceBlock;
import dev.gatun.frame.extract.LayerExtract;
import dev.gatun.frame.layout.InstanceLayout;
import dev.gatun.frame.parts.DrawingContents;
import java.util.List;

/** Converts the extract's instances, billboards and lights into a view. */
final class InstanceCollector {
  private static final int MAX_PASSES = 8;

  private final Extract extract;
  private final InstanceLayout layout;
  private final List<Canvas> canvases;

  // Lights are read back to choose among them, so they must not lie in a GPU's memory.
  private final InstanceBuffer lightBuffer = InstanceBuffer.growing();
  private final Batches lightBatches = new Batches();

  InstanceCollector(
      Extract extract,
      InstanceLayout layout,
      DrawingContents drawing,
      List<DrawingContents.Painting> paintings) {
    this.extract = extract;
    this.layout = layout;
    canvases =
        paintings.stream()
            .map(painting -> new Canvas(painting, extract, layout, drawing, lightBuffer))
            .toList();
  }

  /** Returns the bytes written to the buffer. */
  long convert(InstanceBuffer buffer, FrameView view) {
    buffer.claimFor(this, layout);
    view.instances().clear();
    view.billboards().clear();
    lightBatches.clear();
    long bytes = paint(buffer);
    bytes += write(extract.instances(), buffer, view.instances());
    bytes += write(extract.billboards(), buffer, view.billboards());
    write(extract.lights(), lightBuffer, lightBatches);
    for (int i = 0; i < canvases.size(); i++) {
      canvases.get(i).addBatches(view, lightBatches);
    }
    buffer.heldFrame = extract.frame();
    lightBuffer.heldFrame = extract.frame();
    view.buffer = buffer;

    return bytes;
  }

  /** Painters go first, because only they can turn out to need more room. */
  private long paint(InstanceBuffer buffer) {
    for (int pass = 0; pass < MAX_PASSES; pass++) {
      buffer.reserve(extract.drawnSlots.count());
      lightBuffer.reserve(extract.lightSlots.count());
      long bytes = 0;
      for (int i = 0; i < canvases.size(); i++) {
        bytes += canvases.get(i).paint(buffer);
      }
      if (buffer.holds(extract.drawnSlots.count())
          && lightBuffer.holds(extract.lightSlots.count())) {
        return bytes;
      }
    }
    throw new IllegalStateException(
        "A painter draws more each time that it is called for one frame. Make it depend on the world and on sketch.ticks().");
  }

  private long write(List<LayerExtract> layers, InstanceBuffer buffer, Batches batches) {
    long bytes = 0;
    for (int i = 0; i < layers.size(); i++) {
      LayerExtract layer = layers.get(i);
      for (int j = 0; j < layer.blocks.size(); j++) {
        InstanceBlock block = layer.blocks.get(j);
        bytes += extract.writer.write(layer, block, buffer.memory(), buffer.heldFrame);
        batches.add(layer.meshId, block.slot, block.rows);
      }
    }
    return bytes;
  }

  void selectLights(FrameView view, CameraView camera) {
    view.lights()
        .select(
            lightBatches, lightBuffer, camera.position, view.environment().quality().maxLights());
  }
}
