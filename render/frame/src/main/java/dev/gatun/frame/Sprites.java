package dev.gatun.frame;

import com.carrotsearch.hppc.IntArrayList;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.layout.Attribute;
import dev.gatun.frame.layout.Format;
import dev.gatun.frame.layout.InstanceLayout;
import dev.gatun.frame.parts.FieldValues;
import dev.gatun.rollback.Simulation;
import java.util.List;
import java.util.Objects;

/**
 * The entities of a query as a 2D host draws them: blended positions and angles, and any fields. It
 * needs no drawing, camera or mesh. Extract on the thread that drives the simulation. The values
 * are copies, so this may then cross to another thread, in a {@link FrameExchange}.
 */
public final class Sprites {
  private static final InstanceLayout POSE =
      InstanceLayout.byColumn(32)
          .add(Attribute.X, 0, Format.FLOAT)
          .add(Attribute.Y, 4, Format.FLOAT)
          .add(Attribute.ANGLE, 8, Format.FLOAT)
          .add(Attribute.MATERIAL, 12, Format.INT32)
          .add(Attribute.ENTITY, 16, Format.INT64)
          .add(Attribute.NETWORK_ID, 24, Format.INT64);

  private static final InstanceLayout.Entry X = POSE.entry(Attribute.X);
  private static final InstanceLayout.Entry Y = POSE.entry(Attribute.Y);
  private static final InstanceLayout.Entry ANGLE = POSE.entry(Attribute.ANGLE);
  private static final InstanceLayout.Entry MATERIAL = POSE.entry(Attribute.MATERIAL);
  private static final InstanceLayout.Entry ENTITY = POSE.entry(Attribute.ENTITY);
  private static final InstanceLayout.Entry NETWORK_ID = POSE.entry(Attribute.NETWORK_ID);

  private final Simulation simulation;
  private final FrameBody body;
  private final List<InstanceLayout.Entry> fields;
  private final InstanceBuffer buffer = InstanceBuffer.growing();
  private final FrameView view = new FrameView();

  /** Each sprite's instance in the buffer. */
  private final IntArrayList instances = new IntArrayList();

  /**
   * Follows the entities that match a query and have the placement's fields.
   *
   * @param attributes the fields to read besides, each at most once
   */
  public Sprites(Simulation simulation, Query query, Placement placement, Attribute... attributes) {
    InstanceLayout layout =
        new InstanceLayout(
            POSE.instanceBytes() + Long.BYTES * attributes.length,
            POSE.blockInstances(),
            POSE.entries());
    for (int i = 0; i < attributes.length; i++) {
      Field field = attributes[i].field();
      if (field == null
          || layout.entries().stream().anyMatch(each -> field.equals(each.attribute().field()))) {
        throw new IllegalArgumentException(
            "These sprites already have " + attributes[i] + ". Name only fields, and each once.");
      }
      // Whole numbers stay exact.
      boolean whole =
          attributes[i].equals(Attribute.of(field))
              && (attributes[i].isId() || FieldValues.isWhole(field));
      int offset = POSE.instanceBytes() + Long.BYTES * i;
      layout = layout.add(attributes[i], offset, whole ? Format.INT64 : Format.FLOAT);
    }
    this.simulation = simulation;
    fields = layout.entries().subList(POSE.entries().size(), layout.entries().size());
    Drawing drawing = Drawing.forPlayer(0).add(Layer.meshes(query, Shapes.PLANE, placement));
    body = new FrameBody(simulation, drawing, layout);
  }

  /** Reads the world, between its last two states by the simulation's own clock. Returns this. */
  public Sprites extract() {
    return extract(simulation.fraction());
  }

  /** The same, from 0 for the previous state to 1 for the current one. */
  public Sprites extract(double fraction) {
    body.extract(fraction, buffer, view);
    instances.elementsCount = 0;
    Batches batches = view.instances();
    for (int batch = 0; batch < batches.size(); batch++) {
      int end = batches.first(batch) + batches.count(batch);
      for (int instance = batches.first(batch); instance < end; instance++) {
        if (buffer.bits(instance, MATERIAL) >= 0) {
          instances.add(instance);
        }
      }
    }
    return this;
  }

  /** The number of sprites. They come in the query's order, which changes as entities do. */
  public int size() {
    return instances.size();
  }

  /** A sprite's x. */
  public float x(int sprite) {
    return value(sprite, X);
  }

  /** A sprite's y. */
  public float y(int sprite) {
    return value(sprite, Y);
  }

  /** A sprite's angle in radians, or 0 if the placement does not turn. */
  public float angle(int sprite) {
    return value(sprite, ANGLE);
  }

  /** A sprite's handle, in the state that was extracted. */
  public long entity(int sprite) {
    return bits(sprite, ENTITY);
  }

  /** A sprite's network id, which stays its own through rollbacks. */
  public long networkId(int sprite) {
    return bits(sprite, NETWORK_ID);
  }

  /** The value of one of the attributes, or 0 if the entity lacks the field. */
  public float get(int sprite, Field field) {
    return value(sprite, entryOf(field));
  }

  /** The same, rounded down: an integer, an enum's ordinal, a boolean's 0 or 1, or a handle. */
  public long getLong(int sprite, Field field) {
    InstanceLayout.Entry entry = entryOf(field);
    return entry.format().isInteger()
        ? bits(sprite, entry)
        : (long) Math.floor(value(sprite, entry));
  }

  /** The same for what fits an int. */
  public int getInt(int sprite, Field field) {
    return Math.toIntExact(getLong(sprite, field));
  }

  private InstanceLayout.Entry entryOf(Field field) {
    for (int i = 0; i < fields.size(); i++) {
      if (field.equals(fields.get(i).attribute().field())) {
        return fields.get(i);
      }
    }
    throw new IllegalArgumentException(
        "These sprites lack " + field + ". Give their constructor Attribute.of that field.");
  }

  private float value(int sprite, InstanceLayout.Entry entry) {
    return (float) entry.format().decode(bits(sprite, entry));
  }

  private long bits(int sprite, InstanceLayout.Entry entry) {
    return buffer.bits(instances.get(Objects.checkIndex(sprite, size())), entry);
  }
}
