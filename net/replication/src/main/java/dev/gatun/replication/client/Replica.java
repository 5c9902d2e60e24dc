package dev.gatun.replication.client;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.engine.EntityCopies;
import dev.gatun.ecs.engine.Views;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Values;
import dev.gatun.replication.plan.GroupLayout;
import java.util.List;
import java.util.function.Consumer;

/**
 * Keeps a world equal to a mirror. Its entities have the server's network ids and handles of their
 * own. A field that the client is not sent has its initial value, and a handle to an entity out of
 * sight is none.
 */
public final class Replica {
  private final Mirror mirror;
  private final EntityCopies copies = new EntityCopies();
  private final Consumer<WorldEditor> update = this::update;

  private final List<Component<?>> components;

  /** A replica in a world that has the game's components and no entities. */
  public Replica(Mirror mirror) {
    this.mirror = mirror;
    components = mirror.plan.components().stream().filter(each -> !each.isSingleton()).toList();
  }

  /** The local handle of a network id, or {@link Entity#NONE}. */
  public long handleOf(long networkId) {
    return copies.handleOf(networkId);
  }

  /** Follows each snapshot, on the world as the last call left it. */
  public void apply(WorldEditor editor) {
    EntityCopies.change(editor, update);
  }

  private void update(WorldEditor world) {
    for (int i = 0; i < mirror.goneCount(); i++) {
      copies.destroy(world, mirror.gone(i).networkId);
    }
    // All exist before any handle field is written.
    for (int i = 0; i < mirror.changedCount(); i++) {
      if (mirror.changed(i).reshapedTick == mirror.tick()) {
        shape(world, mirror.changed(i));
      }
    }
    for (int i = 0; i < mirror.changedCount(); i++) {
      write(world, mirror.changed(i), handleOf(mirror.changed(i).networkId));
    }
    write(world, mirror.singletons(), Entity.NONE);
  }

  /** Gives an entity the components that the client holds, and clears what it no longer knows. */
  private void shape(WorldEditor world, MirroredEntity entity) {
    long handle = handleOf(entity.networkId);
    if (handle == Entity.NONE) {
      handle = copies.spawn(world, entity.networkId, entity.encoding().archetype);
    }
    for (int i = 0; i < components.size(); i++) {
      Component<?> component = components.get(i);
      if (!entity.has(component)) {
        world.remove(handle, component);
        continue;
      }
      world.add(handle, component);
      for (int f = 0; f < component.fields().size(); f++) {
        Field field = component.fields().get(f);
        if (field instanceof GrowingField list && !entity.knows(list)) {
          EntityCopies.items(world, handle, list).clear();
        } else if (!entity.knows(field)) {
          EntityCopies.update(world, handle, field, field.initialBits());
        }
      }
    }
  }

  /** Writes only what differs, so that history and drawing pay for no more. */
  private void write(WorldEditor world, MirroredEntity entity, long handle) {
    for (int groups = entity.copy().groups; groups != 0; groups &= groups - 1) {
      GroupLayout group = entity.encoding().groups[Integer.numberOfTrailingZeros(groups)];
      for (int i = 0; i < group.fields.length; i++) {
        Field field = group.fields[i].field;
        EntityCopies.update(world, handle, field, local(field, entity.bits(group, i)));
      }
      for (GroupLayout.ListLayout list : group.lists) {
        if (!isSame(Views.items(world, handle, list.field), entity, list)) {
          replace(EntityCopies.items(world, handle, list.field), entity, list);
        }
      }
    }
  }

  private boolean isSame(ListView items, MirroredEntity entity, GroupLayout.ListLayout list) {
    boolean same = items.size() == entity.size(list);
    for (int index = 0; same && index < items.size(); index++) {
      for (int part = 0; part < list.items.length; part++) {
        Field field = list.items[part].field;
        same &= items.bits(index, field) == local(field, entity.item(list, index, part));
      }
    }
    return same;
  }

  private void replace(
      ListView.Writable items, MirroredEntity entity, GroupLayout.ListLayout list) {
    items.clear();
    for (int index = 0; index < entity.size(list); index++) {
      Values.Writer item = items.add();
      for (int part = 0; part < list.items.length; part++) {
        Field field = list.items[part].field;
        item.setBits(field, local(field, entity.item(list, index, part)));
      }
    }
  }

  private long local(Field field, long bits) {
    return field instanceof EntityField ? handleOf(bits) : bits;
  }
}
