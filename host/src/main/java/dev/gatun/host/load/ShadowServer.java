package dev.gatun.host.load;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.engine.EngineWorld;
import dev.gatun.ecs.engine.EntityCopies;
import dev.gatun.ecs.engine.Views;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.ecs.schema.Values;
import dev.gatun.replication.Detection;
import dev.gatun.replication.Replication;
import dev.gatun.replication.client.PortableEvent;
import dev.gatun.replication.plan.Plan;
import dev.gatun.replication.server.Replicator;
import dev.gatun.replication.server.Viewer;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.engine.EngineHistory;
import dev.gatun.rollback.history.History;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A copy of another world, tick by tick, which is replicated to one viewer. It allocates freely.
 */
final class ShadowServer implements AutoCloseable {
  /** Changes a copy on its way. Handles are the original's. */
  interface Forgery {
    Forgery NONE = new Forgery() {};

    default boolean has(long entity, Component<?> component, boolean really) {
      return really;
    }

    /** A list is the {@code holder} of its items' fields, and its own bits are its length. */
    default long bits(long entity, Field holder, Field field, long real) {
      return real;
    }

    default boolean emits(TickLog.Emitted events, int event) {
      return true;
    }
  }

  final World world;
  final History history;
  final Viewer viewer;

  private final EngineWorld engine;
  private final Replicator replicator;
  private final List<Component<?>> components;

  /** From the original's handles, including those that its latest tick destroyed. */
  private final Map<Long, Long> copies = new HashMap<>();

  ShadowServer(Simulation server, Replication replication, int player) {
    world = EngineHistory.of(server).world().definition().build();
    engine = new EngineWorld(world);
    history = History.of(world, 2);
    components =
        world.view().components().stream()
            .filter(each -> !each.isGrid() && each.tier() != Tier.VOLATILE)
            .toList();
    Plan plan = new Plan(replication, world.view());
    replicator =
        new Replicator(
            world.view(), history, server.settings(), plan, Detection.TRACKED, 0, _ -> {});
    viewer = replicator.newViewer(player);
  }

  /** Runs a tick that leads to the original's state and has its events. */
  void copy(WorldView original, TickLog.Emitted events, Forgery forgery) {
    engine.stepWithoutSystems(
        editor -> EntityCopies.change(editor, open -> copy(original, events, forgery, open)));
    history.capture();
    replicator.publish();
  }

  private void copy(WorldView from, TickLog.Emitted events, Forgery forgery, WorldEditor to) {
    // In the order of their network ids, so that a copy of this copy has the same handles.
    Map<Long, Long> born = new TreeMap<>();
    from.forEach(
        Query.all(),
        each -> {
          if (!copies.containsKey(each)) {
            born.put(from.networkId(each), each);
          }
        });
    born.values().forEach(each -> copies.put(each, spawn(from, each, to)));
    from.forEach(Query.all(), entity -> copyEntity(from, entity, forgery, to));
    copyEntity(from, Entity.NONE, forgery, to);
    PortableEvent copied = new PortableEvent();
    for (int event = 0; event < events.size(); event++) {
      boolean isEngines =
          events.type(event) == EventType.SPAWNED || events.type(event) == EventType.DESTROYED;
      if (!isEngines && forgery.emits(events, event)) {
        copied.copy(world.tick(), events, event);
        copied.resolve(copyOf(events.source(event)), copyOf(events.target(event)), this::copyOf);
        engine.emit(copied, 0);
      }
    }
    for (long gone : copies.keySet().stream().filter(each -> !from.isAlive(each)).toList()) {
      to.destroy(copyOf(gone));
      copies.remove(gone);
    }
  }

  private long spawn(WorldView from, long entity, WorldEditor to) {
    return to.spawn(
        Archetype.of(
            components.stream()
                .filter(each -> !each.isSingleton() && from.has(entity, each))
                .toArray(Component<?>[]::new)));
  }

  private long copyOf(long entity) {
    return copies.getOrDefault(entity, Entity.NONE);
  }

  private void copyEntity(WorldView from, long entity, Forgery forgery, WorldEditor to) {
    long copy = copyOf(entity);
    for (Component<?> component : components) {
      if (component.isSingleton() != (entity == Entity.NONE)) {
        continue;
      }
      boolean really = entity == Entity.NONE || from.has(entity, component);
      if (entity != Entity.NONE && !forgery.has(entity, component, really)) {
        to.remove(copy, component);
        continue;
      } else if (entity != Entity.NONE) {
        to.add(copy, component);
      }
      for (Field field : really ? component.fields() : List.<Field>of()) {
        if (field instanceof GrowingField list) {
          copyList(Views.items(from, entity, list), entity, list, forgery, to);
        } else {
          long bits = forgery.bits(entity, field, field, Views.bits(from, entity, field));
          EntityCopies.update(to, copy, field, local(field, bits));
        }
      }
    }
  }

  private void copyList(
      ListView items, long entity, GrowingField list, Forgery forgery, WorldEditor to) {
    ListView.Writable copy = EntityCopies.items(to, copyOf(entity), list);
    copy.clear();
    int size = (int) forgery.bits(entity, list, list, items.size());
    for (int index = 0; index < size; index++) {
      Values.Writer item = copy.add();
      for (Field field : list.itemFields()) {
        item.setBits(
            field, local(field, forgery.bits(entity, list, field, items.bits(index, field))));
      }
    }
  }

  private long local(Field field, long bits) {
    return field instanceof EntityField ? copyOf(bits) : bits;
  }

  /** The viewer's bytes of the latest tick. */
  byte[] snapshot(boolean canReceive, long credit) {
    viewer.canReceive = canReceive;
    viewer.credit = credit;
    byte[][] written = new byte[1][];
    replicator.writeSnapshots(
        1,
        _ -> viewer,
        (snapshot, _) -> {
          written[0] = new byte[(int) snapshot.size()];
          snapshot.copyTo(written[0], 0);
        });
    byte[] bytes = written[0];
    return bytes;
  }

  @Override
  public void close() {
    viewer.release();
    replicator.close();
    world.close();
  }
}
