package dev.gatun.host.load;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.Views;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.replication.client.Mirror;
import dev.gatun.replication.client.MirroredEntity;
import dev.gatun.replication.plan.GroupLayout;
import dev.gatun.replication.plan.Quantisation;
import org.jspecify.annotations.Nullable;

/** Compares one group that a client holds with the server's world, within what was declared. */
final class ValueCheck {
  private final WorldView world;

  ValueCheck(WorldView world) {
    this.world = world;
  }

  /**
   * The first field that is wrong, with both values, or null. Singletons are {@link Entity#NONE}.
   */
  @Nullable String difference(long entity, Mirror mirror, MirroredEntity held, GroupLayout group) {
    double errorSquared = 0;
    for (int i = 0; i < group.fields.length; i++) {
      Field field = group.fields[i].field;
      long real = Views.bits(world, entity, field);
      long got = held.bits(group, i);
      Quantisation range = held.isOwn() ? null : group.spec.ranges().get(field);
      boolean right;
      if (range != null && group.spec.maxError() > 0) {
        errorSquared += Math.pow(error(field, range, real, got), 2);
        // A little is allowed for the rounding of a float.
        right = Math.sqrt(errorSquared) <= group.spec.maxError() * 1.02;
      } else {
        right = matches(mirror, field, range, real, got);
      }
      if (!right) {
        return field
            + " is "
            + field.format(real)
            + " on the server, and "
            + field.format(got)
            + " on the client";
      }
    }
    for (GroupLayout.ListLayout list : group.lists) {
      if (!matches(entity, mirror, held, group, list)) {
        return list.field + " has other items on the client";
      }
    }
    return null;
  }

  private boolean matches(
      long entity,
      Mirror mirror,
      MirroredEntity held,
      GroupLayout group,
      GroupLayout.ListLayout list) {
    ListView items = Views.items(world, entity, list.field);
    boolean same = items.size() == held.size(list);
    for (int index = 0; same && index < items.size(); index++) {
      for (int part = 0; part < list.items.length; part++) {
        Field field = list.items[part].field;
        Quantisation range = held.isOwn() ? null : group.spec.ranges().get(field);
        same &=
            matches(mirror, field, range, items.bits(index, field), held.item(list, index, part));
      }
    }
    return same;
  }

  private boolean matches(
      Mirror mirror, Field field, @Nullable Quantisation range, long real, long got) {
    if (field instanceof EntityField) {
      long networkId = world.isAlive(real) ? world.networkId(real) : 0;
      return got == (mirror.find(networkId) == null ? 0 : networkId);
    }
    if (range == null) {
      return got == real;
    }
    // The client's value is rounded once more, to what the field can hold.
    double rounding =
        Math.abs(world.numbers().valueOf(field, got + 1) - world.numbers().valueOf(field, got)) / 2;
    return Math.abs(error(field, range, real, got))
        <= range.step() * 0.5001 + (range.step() % 1 == 0 && range.min() % 1 == 0 ? 0 : rounding);
  }

  private double error(Field field, Quantisation range, long real, long got) {
    double value = world.numbers().valueOf(field, real);
    return world.numbers().valueOf(field, got)
        - (Double.isNaN(value) ? range.min() : Math.clamp(value, range.min(), range.max()));
  }
}
