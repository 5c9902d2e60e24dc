package dev.gatun.replay;

import static dev.gatun.replay.NaiveRelations.AIM;
import static dev.gatun.replay.NaiveRelations.FIELDS;
import static dev.gatun.replay.NaiveRelations.LEASH;
import static dev.gatun.replay.NaiveRelations.NONE;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Chunk;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Operations;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.RelationField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Random changes up to one barrier, or of one edit. Making it applies them to the model. */
final class RelationScript {
  private record Write(long entity, Field field, long bits, boolean byColumn) {}

  static final List<Component<?>> COMPONENTS = List.of(Parent.TYPE, AIM, LEASH);
  private static final Query EVERYTHING = Query.all().optional(Parent.TYPE, AIM, LEASH);

  private static final Prefab GUN = Prefab.of("gun", Archetype.of(AIM), _ -> {});
  private static final Prefab TURRET =
      Prefab.of("turret", Archetype.of(), values -> values.addChild(GUN));
  static final Prefab TANK =
      Prefab.of(
          "tank",
          Archetype.of(AIM),
          values -> {
            values.addChild(TURRET);
            values.addChild(GUN);
          });

  /** How many entities died only by a rule. */
  int cascaded;

  private final NaiveRelations model;
  private final SplittableRandom random;
  private final boolean isEdit;
  private final List<Write> chunkWrites = new ArrayList<>();
  private final List<Write> directWrites = new ArrayList<>();
  private final List<Consumer<Operations>> operations = new ArrayList<>();
  private final List<Integer> doomed = new ArrayList<>();

  /** Also what this script's spawns return, once it runs. */
  private final Map<Integer, Long> handles;

  RelationScript(NaiveRelations model, SplittableRandom random, boolean isEdit) {
    this.model = model;
    this.random = random;
    this.isEdit = isEdit;
    handles = new HashMap<>(model.handles);
    for (List<Write> writes : List.of(chunkWrites, directWrites)) {
      for (int i = random.nextInt(6); i > 0; i--) {
        addWrite(writes);
      }
    }
    for (int i = random.nextInt(12); i > 0; i--) {
      addOperation();
    }
    doomed.addAll(model.danglingTargets());
    destroyDoomed();
  }

  private void destroyDoomed() {
    long named = doomed.stream().distinct().filter(model.alive::containsKey).count();
    cascaded += model.destroy(doomed) - (int) named;
    doomed.clear();
  }

  private void addWrite(List<Write> writes) {
    int source = anyAlive();
    RelationField field = any(FIELDS);
    if (source == NONE || !model.alive.get(source).containsKey(field)) {
      return;
    }
    if (field.equals(Parent.ENTITY) && random.nextBoolean()) {
      int order = random.nextInt(-2, 3);
      model.orders.put(source, order);
      writes.add(new Write(handle(source), Parent.ORDER, order, random.nextBoolean()));
    } else {
      int target = anyTarget();
      model.alive.get(source).put(field, target);
      boolean byColumn = !field.owner().equals(LEASH) && random.nextBoolean();
      writes.add(new Write(handle(source), field, handle(target), byColumn));
    }
  }

  private void addOperation() {
    int entity = anyAlive();
    int kind = entity == NONE ? 0 : random.nextInt(12);
    switch (kind) {
      case 0, 1 -> addSpawn();
      case 2 -> addBulkSpawn();
      case 3 -> addPrefabSpawn();
      case 4 -> {
        operations.add(world -> world.destroy(handle(entity)));
        doomed.add(entity);
        if (isEdit) {
          destroyDoomed();
        }
      }
      case 5 -> {
        Component<?> component = any(COMPONENTS);
        model.remove(entity, component);
        operations.add(world -> world.remove(handle(entity), component));
      }
      default -> addLink(entity, kind < 9 ? Parent.ENTITY : any(FIELDS), anyTarget());
    }
  }

  private void addLink(int source, RelationField field, int target) {
    model.add(source, (Component<?>) field.owner());
    model.alive.get(source).put(field, target);
    operations.add(
        world -> {
          world.add(handle(source), (Component<?>) field.owner());
          world.set(handle(source), field, handle(target));
        });
  }

  private void addSpawn() {
    List<Component<?>> components = COMPONENTS.stream().filter(_ -> random.nextBoolean()).toList();
    int entity = model.spawn(components);
    handles.put(entity, Entity.NONE);
    Archetype archetype = Archetype.of(components.toArray(Component<?>[]::new));
    operations.add(world -> handles.put(entity, world.spawn(archetype)));
  }

  /** An initializer cannot use a provisional reference, so its target is an older entity. */
  private void addBulkSpawn() {
    RelationField field = any(FIELDS);
    int chosen = anyTarget();
    int target = model.handles.containsKey(chosen) ? chosen : NONE;
    int count = random.nextInt(1, 20);
    for (int i = 0; i < count; i++) {
      model.alive.get(model.spawn(List.of((Component<?>) field.owner()))).put(field, target);
    }
    operations.add(
        world ->
            world.spawn(
                Archetype.of((Component<?>) field.owner()),
                count,
                (chunk, _) -> {
                  for (int row = 0; row < chunk.size(); row++) {
                    chunk.set(row, field, handle(target));
                  }
                }));
  }

  private void addPrefabSpawn() {
    int count = random.nextInt(1, 3);
    List<Integer> tanks = new ArrayList<>();
    while (tanks.size() < count) {
      tanks.add(model.spawn(List.of(AIM)));
    }
    for (int tank : tanks) {
      spawnChild(spawnChild(tank, List.of(Parent.TYPE)), List.of(Parent.TYPE, AIM));
      spawnChild(tank, List.of(Parent.TYPE, AIM));
    }
    operations.add(
        count == 1 ? world -> world.spawn(TANK) : world -> world.spawn(TANK, count, (_, _) -> {}));
  }

  private int spawnChild(int parent, List<Component<?>> components) {
    int child = model.spawn(components);
    model.alive.get(child).put(Parent.ENTITY, parent);
    return child;
  }

  private int anyAlive() {
    List<Integer> known = model.alive.keySet().stream().filter(handles::containsKey).toList();
    return known.isEmpty() ? NONE : any(known);
  }

  /** Often one of the oldest, so that some have many sources, and now and then a dead entity. */
  private int anyTarget() {
    List<Integer> known = model.alive.keySet().stream().filter(handles::containsKey).toList();
    int kind = random.nextInt(12);
    if (kind == 0 && !model.handles.isEmpty()) {
      return any(List.copyOf(model.handles.keySet()));
    }
    return kind == 1 || known.isEmpty()
        ? NONE
        : any(kind < 6 ? known.subList(0, Math.min(3, known.size())) : known);
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private long handle(int entity) {
    return entity == NONE ? Entity.NONE : handles.get(entity);
  }

  void writeChunk(Chunk chunk, List<Component<?>> components) {
    for (int row = 0; row < chunk.size(); row++) {
      for (Write write : chunkWrites) {
        if (write.entity != chunk.entity(row) || !components.contains(write.field.owner())) {
          continue;
        }
        if (!write.byColumn) {
          chunk.setBits(row, write.field, write.bits);
        } else if (write.field instanceof RelationField relation) {
          chunk.write(relation).set(row, write.bits);
        } else {
          chunk.write(Parent.ORDER).set(row, (int) write.bits);
        }
      }
    }
  }

  void run(LiveWorld world, Operations outbox) {
    directWrites.forEach(write -> world.setBits(write.entity, write.field, write.bits));
    operations.forEach(operation -> operation.accept(outbox));
  }

  void edit(WorldEditor world) {
    world.writeChunks(EVERYTHING, chunk -> writeChunk(chunk, COMPONENTS));
    run(world, world);
  }
}
