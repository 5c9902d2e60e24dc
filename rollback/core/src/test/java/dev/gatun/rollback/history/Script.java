package dev.gatun.rollback.history;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Blueprint;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.Operations;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.DoubleField;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.GrowingField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.RealField;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.memory.page.Pages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Random changes, made to a model as they are drawn, and kept so that any world can repeat them.
 */
final class Script {
  private final NaiveWorld model;
  private final SplittableRandom random;
  private final boolean deferred;
  private final List<Consumer<LiveWorld>> writes = new ArrayList<>();
  private final List<Consumer<Operations>> operations = new ArrayList<>();

  /** What the world called each spawn: a handle in an edit, a provisional reference in a tick. */
  private final Map<Long, Long> references = new HashMap<>();

  private final Set<Long> doomed = new HashSet<>();
  private final Set<Long> unnamed = new HashSet<>();
  private long latestSpawn = Entity.NONE;

  /**
   * {@code crowd} is for an edit of an empty world: that many entities of one archetype come first.
   */
  Script(NaiveWorld model, SplittableRandom random, boolean deferred, int crowd) {
    this.model = model;
    this.random = random;
    this.deferred = deferred;
    Map<Long, NaiveWorld.Thing> before = model.copy().things;
    if (deferred) {
      model.beginTick();
    }
    if (crowd > 0) {
      spawnMany(Archetype.of(NaiveWorld.CHANGEABLE.getFirst()), crowd);
    }
    for (int i = random.nextInt(4); i > 0 && crowd == 0 && !model.things.isEmpty(); i--) {
      drawWrites();
    }
    for (int i = random.nextInt(3); i > 0; i--) {
      drawSingletonOrCells();
    }
    for (int i = random.nextInt(3) * random.nextInt(12); i > 0; i--) {
      drawOperation();
    }
    model.destroy(doomed);
    model.changes.values().forEach(changes -> changes.finish(before, model.things));
    if (deferred) {
      model.endTick();
    }
  }

  void run(LiveWorld world, Operations target) {
    references.clear();
    writes.forEach(write -> write.accept(world));
    operations.forEach(operation -> operation.accept(target));
  }

  private void drawWrites() {
    Component<?> component = pick(NaiveWorld.CHANGEABLE);
    List<Long> holders = model.having(component);
    if (component.fields().isEmpty() || holders.isEmpty()) {
      return;
    }
    Field field = pick(component.fields());
    if (field instanceof GrowingField list) {
      for (int i = random.nextInt(12); i >= 0; i--) {
        // Mostly the same few, so that lists grow long and are written twice in one system.
        int among = random.nextBoolean() ? holders.size() : Math.min(3, holders.size());
        writes.add(drawListWrite(holders.get(random.nextInt(among)), list));
      }
      return;
    }
    if (random.nextInt(4) == 0 && component.tier() != Tier.COLD) {
      long bits = bitsFor(field);
      Component<?> skipped =
          component.equals(NaiveWorld.CHANGEABLE.getLast())
              ? NaiveWorld.STATIC
              : NaiveWorld.CHANGEABLE.getLast();
      holders.stream()
          .map(model.things::get)
          .filter(thing -> !thing.components().contains(skipped))
          .forEach(thing -> thing.values().put(field, bits));
      writes.add(
          world ->
              world.writeChunks(
                  Query.all(component).none(skipped),
                  chunk -> {
                    for (int row = 0; row < chunk.size(); row++) {
                      Pages.write(
                          chunk.writableColumn(field).segment(),
                          (long) row * field.bytes(),
                          field.bytes(),
                          bits);
                    }
                  }));
      return;
    }
    boolean neighbours = random.nextBoolean();
    for (int i = random.nextInt(1 << random.nextInt(10)), start = random.nextInt(holders.size());
        i >= 0;
        i--) {
      long handle = neighbours ? holders.get((start + i) % holders.size()) : pick(holders);
      long bits = bitsFor(field);
      model.things.get(handle).values().put(field, bits);
      writes.add(world -> world.setBits(handle, field, bits));
    }
  }

  private Consumer<LiveWorld> drawListWrite(long handle, GrowingField field) {
    NaiveWorld.Thing thing = model.things.get(handle);
    ListScript list = drawList(thing, field, thing.items(field));
    if (random.nextBoolean()) {
      return world ->
          list.run(each -> world.write(handle, each), each -> world.write(handle, each));
    }
    return world ->
        world.writeChunks(
            Query.all((Component<?>) field.owner()),
            chunk ->
                IntStream.range(0, chunk.size())
                    .filter(row -> chunk.entity(row) == handle)
                    .forEach(
                        row ->
                            list.run(
                                each -> chunk.write(row, each), each -> chunk.write(row, each))));
  }

  private void drawReplacement(long handle, GrowingField field) {
    ListScript list = drawList(model.things.get(handle), field, List.of());
    operations.add(
        target ->
            list.run(
                each -> target.replace(reference(handle), each),
                each -> target.replace(reference(handle), each)));
  }

  /** Its handles are often of the latest spawn, for which an outbox has a provisional reference. */
  private ListScript drawList(NaiveWorld.Thing thing, GrowingField field, List<List<Long>> before) {
    long friend = latestSpawn;
    ListScript list =
        new ListScript(
            field,
            before,
            random,
            part -> part instanceof EntityField && random.nextBoolean() ? friend : bitsFor(part),
            handle -> friend == Entity.NONE ? handle : reference(handle));
    thing.values().put(field, list.items);
    return list;
  }

  private void drawSingletonOrCells() {
    Field field = pick((random.nextBoolean() ? NaiveWorld.TOTALS : NaiveWorld.TILES).fields());
    if (field instanceof GrowingField growing) {
      ListScript list = drawList(model.singletons, growing, model.singletons.items(growing));
      writes.add(world -> list.run(world::write, world::write));
      return;
    }
    long bits = random.nextInt(5) == 0 ? 0 : bitsFor(field);
    if (field.owner().equals(NaiveWorld.TOTALS)) {
      model.singletons.values().put(field, bits);
      writes.add(world -> world.setBits(field, bits));
      return;
    }
    int x = random.nextInt(NaiveWorld.WIDTH);
    int y = random.nextInt(NaiveWorld.HEIGHT);
    boolean one = random.nextBoolean();
    int width = one ? 1 : random.nextInt(NaiveWorld.WIDTH - x + 1);
    int height = one ? 1 : random.nextInt(NaiveWorld.HEIGHT - y + 1);
    for (int row = y; row < y + height; row++) {
      Arrays.fill(
          model.cells.get(field),
          row * NaiveWorld.WIDTH + x,
          row * NaiveWorld.WIDTH + x + width,
          bits);
    }
    writes.add(
        one
            ? world -> world.write(NaiveWorld.TILES).setBits(x, y, field, bits)
            : world -> world.write(NaiveWorld.TILES).fillBits(x, y, width, height, field, bits));
  }

  /** Changes a value between structural operations. */
  private void drawLateWrite(long handle, Component<?> component) {
    if (!model.things.get(handle).components().contains(component)
        || component.fields().isEmpty()) {
      Field total = NaiveWorld.TOTALS.fields().getFirst();
      long bits = bitsFor(total);
      model.singletons.values().put(total, bits);
      operations.add(target -> target.setBits(total, bits));
      return;
    }
    Field field = pick(component.fields());
    if (!(field instanceof GrowingField list)) {
      long bits = bitsFor(field);
      model.things.get(handle).values().put(field, bits);
      operations.add(target -> target.setBits(reference(handle), field, bits));
    } else if (deferred || random.nextBoolean()) {
      drawReplacement(handle, list);
    } else {
      Consumer<LiveWorld> write = drawListWrite(handle, list);
      operations.add(target -> write.accept((LiveWorld) target));
    }
  }

  private void drawOperation() {
    List<Long> known = model.order().stream().filter(handle -> !unnamed.contains(handle)).toList();
    Component<?> component = pick(NaiveWorld.CHANGEABLE);
    int choice = known.isEmpty() ? 0 : random.nextInt(130);
    if (choice >= 100) {
      drawLateWrite(pick(known), component);
    } else if (choice < 25) {
      spawnOne();
    } else if (choice < 31 && model.things.size() < 1800) {
      spawnMany(drawBlueprint(), random.nextInt(1 << random.nextInt(8, 12)));
    } else if (choice < 60) {
      long handle = pick(known);
      destroy(List.of(handle));
      operations.add(target -> target.destroy(reference(handle)));
    } else if (choice < 96) {
      long handle = pick(known);
      boolean present = random.nextBoolean();
      model.setPresent(handle, component, present);
      operations.add(
          present
              ? target -> target.add(reference(handle), component)
              : target -> target.remove(reference(handle), component));
    } else if (choice < 97) {
      destroy(model.having(component));
      operations.add(target -> target.destroyAll(Query.all(component)));
    } else {
      Component<?> selector = pick(NaiveWorld.ALL);
      boolean present = random.nextBoolean();
      model.having(selector).forEach(handle -> model.setPresent(handle, component, present));
      operations.add(
          present
              ? target -> target.addAll(Query.all(selector), component)
              : target -> target.removeAll(Query.all(selector), component));
    }
  }

  private void spawnOne() {
    Blueprint blueprint = drawBlueprint();
    int client = random.nextInt(-1, 3);
    long handle = spawn(client, blueprint);
    latestSpawn = handle;
    operations.add(target -> references.put(handle, target.spawnFor(client, blueprint)));
    for (Field field :
        blueprint.archetype().components().stream()
            .flatMap(type -> type.fields().stream())
            .filter(_ -> random.nextBoolean())
            .toList()) {
      if (field instanceof GrowingField list) {
        drawReplacement(handle, list);
        continue;
      }
      long bits = field instanceof EntityField ? handle : bitsFor(field);
      model.things.get(handle).values().put(field, bits);
      operations.add(
          target ->
              target.setBits(
                  reference(handle),
                  field,
                  field instanceof EntityField ? reference(handle) : bits));
    }
  }

  private long spawn(int client, Blueprint blueprint) {
    long handle = model.spawn(client, blueprint.archetype());
    if (blueprint instanceof Prefab) {
      model.things.get(handle).values().putAll(FullPrefab.VALUES);
    }
    return handle;
  }

  /** Each entity gets its number in some fields, and every seventh appends it to some lists. */
  private void spawnMany(Blueprint blueprint, int count) {
    List<Field> fields =
        blueprint.archetype().components().stream()
            .flatMap(type -> type.fields().stream())
            .filter(
                field ->
                    field instanceof GrowingField list
                        ? list instanceof ListField && list.itemFields().size() == 1
                        : field.bytes() > 1)
            .filter(_ -> random.nextInt(4) > 0)
            .toList();
    for (long i = 0; i < count; i++) {
      long handle = spawn(NetworkId.WORLD, blueprint);
      NaiveWorld.Thing thing = model.things.get(handle);
      unnamed.add(handle);
      for (Field field : fields) {
        if (!(field instanceof GrowingField list)) {
          thing.values().put(field, i);
        } else if (i % 7 == 0) {
          thing
              .values()
              .put(
                  field, Stream.concat(thing.items(list).stream(), Stream.of(List.of(i))).toList());
        }
      }
    }
    operations.add(
        target ->
            target.spawn(
                blueprint,
                count,
                (chunk, before) -> {
                  for (int row = 0; row < chunk.size(); row++) {
                    for (Field field : fields) {
                      if (!(field instanceof ListField list)) {
                        chunk.setBits(row, field, (long) before + row);
                      } else if ((before + row) % 7 == 0) {
                        chunk
                            .write(row, list)
                            .add()
                            .setBits(list.itemFields().getFirst(), (long) before + row);
                      }
                    }
                  }
                }));
  }

  private void destroy(List<Long> handles) {
    if (deferred) {
      doomed.addAll(handles);
    } else {
      model.destroy(handles);
    }
  }

  private long reference(long handle) {
    return references.getOrDefault(handle, handle);
  }

  private Blueprint drawBlueprint() {
    if (random.nextInt(5) == 0) {
      return FullPrefab.PREFAB;
    }
    return Archetype.of(
        NaiveWorld.ALL.stream().filter(_ -> random.nextInt(3) > 0).toArray(Component<?>[]::new));
  }

  private long bitsFor(Field field) {
    return bitsFor(field, random);
  }

  static long bitsFor(Field field, SplittableRandom random) {
    long bits = random.nextLong();
    if (field instanceof FloatField || field instanceof DoubleField || field instanceof RealField) {
      bits &= ~(1L << 56); // One bit of either width's exponent, which a NaN has all of.
    }
    return field instanceof BooleanField
        ? bits & 1
        : field instanceof EntityField ? bits >>> 1 : bits >> (64 - 8 * field.bytes());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
