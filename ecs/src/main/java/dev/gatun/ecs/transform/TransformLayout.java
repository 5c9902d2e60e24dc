package dev.gatun.ecs.transform;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.math.Transform2Field;
import dev.gatun.ecs.math.TransformField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Tier;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a local and a world transform, as numbered parts. A 2D one may lack some.
 *
 * <pre>
 * 3D  | position x y z | rotation x y z w | scale x y z |
 * 2D  | position x y   | angle            | scale x y   |
 * </pre>
 */
public final class TransformLayout {
  static final int PARTS_3D = 10;
  static final int PARTS_2D = 5;

  public final Component<?> local;
  public final Component<?> world;

  /** The entities that have a world transform. */
  public final Query placed;

  final @Nullable Field[] localParts;
  final @Nullable Field[] worldParts;

  /** The first field, whose kind of number all share. */
  public final Field worldX;

  private TransformLayout(
      Field localX, @Nullable Field[] localParts, Field worldX, @Nullable Field[] worldParts) {
    this.localParts = localParts;
    this.worldParts = worldParts;
    this.worldX = worldX;
    local = owner(localX, localParts, true);
    world = owner(worldX, worldParts, false);
    if (local.equals(world)) {
      throw new IllegalArgumentException(
          "The local and the world transform are both in " + local + ". Give each a component.");
    }
    for (int part = 0; part < localParts.length; part++) {
      if ((localParts[part] == null) != (worldParts[part] == null)) {
        throw new IllegalArgumentException(
            "Only one of %s and %s has an angle, or a scale. Declare them alike."
                .formatted(local, world));
      }
      requireKind(localParts[part]);
      requireKind(worldParts[part]);
    }
    placed = Query.all(world);
  }

  public static TransformLayout of(TransformField<?> local, TransformField<?> world) {
    return new TransformLayout(
        local.position().x(), parts(local), world.position().x(), parts(world));
  }

  public static TransformLayout of(Transform2Field<?> local, Transform2Field<?> world) {
    return new TransformLayout(
        local.position().x(), parts(local), world.position().x(), parts(world));
  }

  public List<Field> localFields() {
    return Stream.of(localParts).<Field>flatMap(Stream::ofNullable).toList();
  }

  private static @Nullable Field[] parts(TransformField<?> it) {
    return new @Nullable Field[] {
      it.position().x(),
      it.position().y(),
      it.position().z(),
      it.rotation().x(),
      it.rotation().y(),
      it.rotation().z(),
      it.rotation().w(),
      it.scale().x(),
      it.scale().y(),
      it.scale().z()
    };
  }

  private static @Nullable Field[] parts(Transform2Field<?> it) {
    return new @Nullable Field[] {
      it.position().x(),
      it.position().y(),
      it.hasAngle() ? it.angle() : null,
      it.hasScale() ? it.scale().x() : null,
      it.hasScale() ? it.scale().y() : null
    };
  }

  private static Component<?> owner(Field first, @Nullable Field[] parts, boolean mayBeStatic) {
    if (!(first.owner() instanceof Component<?> owner)
        || owner.isSingleton()
        || first.role() == Field.Role.ITEM
        || !(owner.tier() == Tier.TEMPORAL || (mayBeStatic && owner.tier() == Tier.STATIC))) {
      throw new IllegalArgumentException(
          "The transform at "
              + first
              + " is not in the columns of entities. Keep it in a temporal component; a local one may also be static.");
    }
    for (Field part : parts) {
      if (part != null && !part.owner().equals(owner)) {
        throw new IllegalArgumentException(
            first + " and " + part + " are parts of one transform. Keep them in one component.");
      }
    }
    return owner;
  }

  private void requireKind(@Nullable Field part) {
    if (part != null && (part.getClass() != worldX.getClass() || part instanceof DoubleField)) {
      throw new IllegalArgumentException(
          "World transforms cannot be computed from "
              + part
              + " to "
              + worldX
              + ". Declare all fields of both as floats, all as reals, or all as one kind of @Fixed.");
    }
  }
}
