package dev.gatun.frame;

import com.carrotsearch.hppc.IntArrayList;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Sketch;
import dev.gatun.frame.extract.Extract;
import dev.gatun.frame.extract.InstanceSlots;
import dev.gatun.frame.extract.LayoutWriter;
import dev.gatun.frame.layout.Attribute;
import dev.gatun.frame.layout.InstanceLayout;
import dev.gatun.frame.parts.DrawingContents;
import dev.gatun.memory.buffer.LittleEndian;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Quaterniond;
import org.joml.Quaterniondc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * One painter's sketch, which writes straight into blocks of the buffers, and keeps them from frame
 * to frame.
 */
final class Canvas implements Sketch {
  private static final int MAX_MARKS = 1 << 24;

  /** What one painter draws of one mesh, or as billboards or lights. */
  private static final class InstanceGroup {
    final int mesh;
    final InstanceSlots pool;
    final IntArrayList slots = new IntArrayList();
    int count;

    InstanceGroup(int mesh, InstanceSlots pool) {
      this.mesh = mesh;
      this.pool = pool;
    }

    void releaseUnused() {
      while (slots.size() > Math.ceilDiv(count, InstanceSlots.ROWS)) {
        pool.release(slots.removeLast());
      }
    }

    void addTo(Batches batches) {
      for (int i = 0; i < slots.size(); i++) {
        batches.add(
            mesh, slots.get(i), Math.min(InstanceSlots.ROWS, count - i * InstanceSlots.ROWS));
      }
    }
  }

  private final DrawingContents.Painting painting;
  private final Extract extract;
  private final DrawingContents drawing;
  private final InstanceBuffer lightBuffer;
  private final Map<String, InstanceGroup> byMesh = new HashMap<>();
  private final List<InstanceGroup> groups = new ArrayList<>();
  private final InstanceGroup billboards;
  private final InstanceGroup lights;
  private final InstanceLayout layout;

  /**
   * What is drawn next: by the standard layout's columns, and the host's fields by their entries.
   */
  private final double[] mark = new double[InstanceBuffer.COLUMNS];

  private final double[] fields;
  private final Quaterniond unusedRotation = new Quaterniond();
  private @Nullable InstanceBuffer target;
  private long version;
  private long changedFrame;
  private long marks;

  Canvas(
      DrawingContents.Painting painting,
      Extract extract,
      InstanceLayout layout,
      DrawingContents drawing,
      InstanceBuffer lightBuffer) {
    this.painting = painting;
    this.extract = extract;
    this.layout = layout;
    fields = new double[layout.entries().size()];
    this.drawing = drawing;
    this.lightBuffer = lightBuffer;
    billboards = newGroup(-1, extract.drawnSlots);
    lights = newGroup(-1, extract.lightSlots);
  }

  private InstanceGroup newGroup(int mesh, InstanceSlots pool) {
    groups.add(new InstanceGroup(mesh, pool));
    return groups.getLast();
  }

  /**
   * Paints, unless both buffers already hold this picture, and returns the bytes written to {@code
   * buffer}.
   */
  long paint(InstanceBuffer buffer) {
    WorldView world = extract.states.world;
    long wanted =
        painting.version() == null ? extract.frame() : painting.version().applyAsLong(world);
    if (wanted != version || changedFrame == 0) {
      version = wanted;
      changedFrame = extract.frame();
    }
    if (changedFrame <= Math.min(buffer.heldFrame, lightBuffer.heldFrame)) {
      return 0;
    }
    for (int i = 0; i < groups.size(); i++) {
      groups.get(i).count = 0;
    }
    marks = 0;
    target = buffer;
    try {
      painting.painter().paint(world, at(0, 0, 0));
    } finally {
      target = null;
    }
    for (int i = 0; i < groups.size(); i++) {
      groups.get(i).releaseUnused();
    }
    return (marks - lights.count) * layout.instanceBytes();
  }

  void addBatches(FrameView view, Batches lightBatches) {
    for (int i = 0; i < groups.size(); i++) {
      if (groups.get(i).mesh >= 0) {
        groups.get(i).addTo(view.instances());
      }
    }
    billboards.addTo(view.billboards());
    lights.addTo(lightBatches);
  }

  @Override
  public double ticks() {
    return extract.states.ticks();
  }

  @Override
  public Vector3d locate(long entity, Placement placement, Vector3d into) {
    requirePainting();
    if (!extract.states.blend(entity, placement, into, unusedRotation)) {
      throw new IllegalArgumentException(
          "Entity "
              + Entity.toString(entity)
              + " is not alive, or lacks a field of the placement. Test isAlive and has first.");
    }
    return into;
  }

  @Override
  public Sketch at(double x, double y, double z) {
    set(InstanceBuffer.POSITION, x, y, z);
    set(InstanceBuffer.ROTATION, 0, 0, 0);
    mark[InstanceBuffer.ROTATION + 3] = 1;
    Arrays.fill(fields, 0);
    return size(1, 1, 1);
  }

  @Override
  public Sketch size(double x, double y, double z) {
    set(InstanceBuffer.SIZE, x, y, z);
    return this;
  }

  @Override
  public Sketch turned(Quaterniondc rotation) {
    set(InstanceBuffer.ROTATION, rotation.x(), rotation.y(), rotation.z());
    mark[InstanceBuffer.ROTATION + 3] = rotation.w();
    return this;
  }

  @Override
  public Sketch with(Attribute attribute, double value) {
    if (attribute.field() == null || attribute.isId()) {
      throw new IllegalArgumentException(
          "A painter cannot set " + attribute + ". Only a numeric field's attribute can be set.");
    }
    int entry = layout.indexOf(attribute);
    if (entry >= 0) {
      fields[entry] = value;
    }
    return this;
  }

  @Override
  public void mesh(String mesh, String material) {
    InstanceGroup group = byMesh.get(mesh);
    if (group == null) {
      group = newGroup(drawing.meshes.number(mesh), extract.drawnSlots);
      byMesh.put(mesh, group);
    }
    add(group, requirePainting(), material);
  }

  @Override
  public void billboard(String material, double size, double brightness) {
    size(size, size, brightness);
    add(billboards, requirePainting(), material);
  }

  @Override
  public void light(String material, double range) {
    requirePainting();
    size(range, range, range);
    add(lights, lightBuffer, material);
  }

  private void set(int column, double x, double y, double z) {
    mark[column] = x;
    mark[column + 1] = y;
    mark[column + 2] = z;
  }

  private void add(InstanceGroup group, InstanceBuffer buffer, String material) {
    if (++marks > MAX_MARKS) {
      throw new IllegalStateException(
          "One painter draws at most " + MAX_MARKS + " things. Draw entities with a Layer.");
    }
    if (group.count == group.slots.size() * InstanceSlots.ROWS) {
      group.slots.add(group.pool.take());
    }
    int slot = group.slots.get(group.count / InstanceSlots.ROWS);
    int instance = slot * InstanceSlots.ROWS + group.count++ % InstanceSlots.ROWS;
    // What does not fit is painted again, once the buffer has grown.
    if (!buffer.holds(slot + 1)) {
      return;
    }
    mark[InstanceBuffer.MATERIAL] = drawing.materials.number(material);
    List<InstanceLayout.Entry> entries = buffer.layout().entries();
    for (int i = 0; i < entries.size(); i++) {
      InstanceLayout.Entry entry = entries.get(i);
      LittleEndian.write(
          buffer.memory(),
          buffer.layout().offset(instance, entry),
          entry.format().bytes(),
          LayoutWriter.encode(entry, valueOf(entry.attribute().kind(), i)));
    }
  }

  @SuppressWarnings("EnumOrdinal")
  private double valueOf(Attribute.Kind kind, int entry) {
    return switch (kind) {
      case ANGLE ->
          2 * Math.atan2(mark[InstanceBuffer.ROTATION + 1], mark[InstanceBuffer.ROTATION + 3]);
      case ENTITY, NETWORK_ID, FIELD -> fields[entry];
      default -> mark[kind.ordinal()];
    };
  }

  private InstanceBuffer requirePainting() {
    if (target == null) {
      throw new IllegalStateException(
          "A sketch was kept past its painter's call. Use it only in the call that received it.");
    }
    return target;
  }
}
