package dev.gatun.replication.client;

import com.carrotsearch.hppc.LongLongHashMap;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.engine.EntityCopies;
import dev.gatun.ecs.engine.Views;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Values;
import dev.gatun.replication.plan.FieldCodec;
import dev.gatun.replication.plan.GroupLayout;
import dev.gatun.replication.plan.KindEncoding;
import java.util.List;
import java.util.function.Consumer;

/**
 * Keeps a world equal to a mirror. Its entities have the server's network ids and handles of their
 * own. A field that the client is not sent is zero, and so is a handle to an entity out of sight.
 */
public final class Replica {
  private final Mirror mirror;
  private final EntityCopies copies = new EntityCopies();
  private final Consumer<WorldEditor> update = this::update;

  /** For each network id, one more than the number of the encoding that was last written. */
  private final LongLongHashMap encodings = new LongLongHashMap(64);

  /** A replica in a world that has the game's components and no entities. */
  public Replica(Mirror mirror) {
    this.mirror = mirror;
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
      long networkId = mirror.gone(i).networkId;
      copies.destroy(world, networkId);
      encodings.remove(networkId);
    }
    // All exist before any handle field is written.
    for (int i = 0; i < mirror.changedCount(); i++) {
      shape(world, mirror.changed(i));
    }
    for (int i = 0; i < mirror.changedCount(); i++) {
      write(world, mirror.changed(i), handleOf(mirror.changed(i).networkId));
    }
    write(world, mirror.singletons(), Entity.NONE);
  }

  private void shape(WorldEditor world, MirroredEntity entity) {
    KindEncoding encoding = entity.encoding();
    long handle = handleOf(entity.networkId);
    int before = (int) encodings.get(entity.networkId) - 1;
    if (handle == Entity.NONE) {
      handle = copies.spawn(world, entity.networkId, encoding.archetype);
    } else if (before != encoding.number()) {
      forget(world, entity, handle, mirror.plan.encoding(before));
      for (int i = 0; i < encoding.archetype.components().size(); i++) {
        world.add(handle, encoding.archetype.components().get(i));
      }
    } else if (entity.copy().enteredTick == mirror.tick()) {
      forget(world, entity, handle, encoding);
    } else {
      return;
    }
    encodings.put(entity.networkId, encoding.number() + 1L);
    for (int i = 0; i < encoding.groups.length; i++) {
      Component<?> optional = encoding.groups[i].optional;
      if (optional != null && entity.holds(i)) {
        world.add(handle, optional);
      }
    }
  }

  /** Removes or zeroes what an earlier encoding may have given, and the client no longer holds. */
  private static void forget(
      WorldEditor world, MirroredEntity entity, long handle, KindEncoding earlier) {
    for (GroupLayout group : earlier.groups) {
      if (group.optional != null && !entity.has(group.optional)) {
        world.remove(handle, group.optional);
      }
      if (group.optional != null && !world.has(handle, group.optional)) {
        continue;
      }
      for (FieldCodec codec : group.fields) {
        if (!entity.knows(codec.field)) {
          EntityCopies.update(world, handle, codec.field, 0);
        }
      }
      for (GroupLayout.ListLayout list : group.lists) {
        if (!entity.knows(list.field)) {
          EntityCopies.items(world, handle, list.field).clear();
        }
      }
    }
    List<Component<?>> required = earlier.archetype.components();
    for (int i = 0; i < required.size(); i++) {
      if (!entity.has(required.get(i))) {
        world.remove(handle, required.get(i));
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
