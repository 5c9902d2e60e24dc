package dev.gatun.ecs;

import static dev.gatun.ecs.Camp.GUIDE;
import static dev.gatun.ecs.Camp.HEIGHT;
import static dev.gatun.ecs.Camp.ITEM;
import static dev.gatun.ecs.Camp.ITEMS;
import static dev.gatun.ecs.Camp.MEMBERS;
import static dev.gatun.ecs.Camp.NAME;
import static dev.gatun.ecs.Camp.PACK;
import static dev.gatun.ecs.Camp.PACKED;
import static dev.gatun.ecs.Camp.ROSTER;
import static dev.gatun.ecs.Camp.STOPS;
import static dev.gatun.ecs.Camp.STOP_X;
import static dev.gatun.ecs.Camp.TILES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.schema.ListView;
import dev.gatun.memory.MemoryBudgetException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Each mistake names its cause, and aborts its tick whole. */
class BadDataTest {
  record Speed(int value) {}

  @AutoClose private final Camp camp = new Camp(World.builder().poolBytes(4096).scratchBytes(1024));
  private final long first = camp.first;

  @Test
  void anIndexOutsideAListIsRefusedByEveryOperation() {
    List<ObjIntConsumer<ListView.Writable>> operations =
        List.of(
            (list, i) -> list.get(i, ITEM),
            (list, i) -> list.set(i, ITEM, 0),
            ListView.Writable::remove,
            ListView.Writable::insert,
            ListView.Writable::truncate);
    for (int index : new int[] {-1, 4, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
      for (ObjIntConsumer<ListView.Writable> operation : operations) {
        camp.assertAborts(
            (world, _) -> operation.accept(world.write(first, ITEMS), index),
            IndexOutOfBoundsException.class,
            "Pack.items");
      }
    }
    camp.assertAborts(
        (world, _) -> world.read(first, ITEMS).get(3, ITEM),
        IndexOutOfBoundsException.class,
        "has 3 items, so none is number 3");
    camp.assertAborts(
        (world, _) -> world.read(first, NAME).byteAt(0),
        IndexOutOfBoundsException.class,
        "Pack.name has 0");
  }

  @Test
  void aListOrTextPastItsLimitIsRefused() {
    camp.tick((world, _) -> IntStream.range(3, 100).forEach(_ -> world.write(first, ITEMS).add()));

    camp.assertAborts(
        (world, _) -> world.write(first, ITEMS).add(),
        IllegalStateException.class,
        "at most 100 items, not 101");
    camp.assertAborts(
        (world, tick) -> {
          ListView.Writable list = tick.outbox().replace(first, ITEMS);
          list.add();
          list.addAll(world.read(first, ITEMS));
        },
        IllegalStateException.class,
        "at most 100 items, not 101");
    camp.assertAborts(
        (world, _) -> world.write(first, NAME).set("é".repeat(33)),
        IllegalStateException.class,
        "64 bytes of UTF-8, not 66");
  }

  @Test
  void anExhaustedPoolAbortsTheTickAndCountsOnlyItemsThatAreThere() {
    // 12 bytes of items, and 255 stops of 16 bytes, leave 4.
    camp.tick((world, _) -> IntStream.range(0, 255).forEach(_ -> world.write(first, STOPS).add()));

    camp.assertAborts((_, _) -> {}, IllegalStateException.class, "The pool is exhausted");
    camp.tick((world, _) -> world.write(first, NAME).set("four"));
    assertThatThrownBy(() -> camp.world.edit(editor -> editor.write(first, NAME).set("five!")))
        .hasMessageContaining("4097 bytes, and the limit is 4096");
    camp.tick((_, tick) -> tick.outbox().destroy(first));
    camp.tick(
        (world, _) -> IntStream.range(0, 256).forEach(_ -> world.write(camp.second, STOPS).add()));
    assertThat(camp.view.read(camp.second, STOPS).size()).isEqualTo(256);
  }

  @Test
  void anEditThatCatchesASpentMemoryBudgetIsStillUndone() {
    try (Camp small = new Camp(World.builder().memoryBudgetBytes(8 << 20))) {
      String before = small.view.dump();
      assertThatThrownBy(
              () ->
                  small.world.edit(
                      editor -> {
                        editor.spawn(PACKED, 2000, (_, _) -> {});
                        Entities all = editor.select(Query.all());
                        assertThatThrownBy(
                                () ->
                                    IntStream.range(0, 2_000_000)
                                        .forEach(
                                            i ->
                                                editor
                                                    .write(all.entity(i / 1000), STOPS)
                                                    .add()
                                                    .set(STOP_X, 1)))
                            .isInstanceOf(MemoryBudgetException.class);
                      }))
          .isInstanceOf(MemoryBudgetException.class);
      assertThat(small.view.dump()).isEqualTo(before);
    }
  }

  @Test
  void anUnknownAssetOrPrefabIsNamed() {
    AssetType<Speed> speeds = AssetType.of(Speed.class);
    camp.assertAborts(
        (_, tick) -> tick.assets().get(speeds, "fast"),
        IllegalArgumentException.class,
        "no Speed named \"fast\"");
    camp.assertAborts(
        (_, tick) -> tick.assets().get(speeds, 7),
        IllegalArgumentException.class,
        "no Speed with the id 7");
    camp.assertAborts(
        (_, tick) -> tick.assets().prefab("ogre"),
        IllegalArgumentException.class,
        "no prefab named \"ogre\". It has [scout]");
    camp.assertAborts(
        (_, tick) -> tick.outbox().spawn(Prefab.of("ogre", PACKED, _ -> {})),
        IllegalArgumentException.class,
        "no prefab named");
    camp.assertAborts(
        (_, tick) -> tick.outbox().spawn(Prefab.of("scout", PACKED, _ -> {}), 3, (_, _) -> {}),
        IllegalArgumentException.class,
        "another prefab named \"scout\"");
  }

  @Test
  void malformedTextIsRefusedWithItsPlace() {
    camp.assertAborts(
        (world, _) ->
            world
                .write(first, NAME)
                .setUtf8(ByteBuffer.wrap(new byte[] {'a', (byte) 0xC0, (byte) 0x80})),
        IllegalArgumentException.class,
        "at byte 1 is malformed");
    camp.assertAborts(
        (_, tick) -> tick.outbox().replace(first, NAME).set("ab\uD83D"),
        IllegalArgumentException.class,
        "as at character 2");
  }

  @Test
  void aCellOutsideTheGridOrAValueThatDoesNotFitIsRefused() {
    for (int[] cell : new int[][] {{8, 0}, {0, 4}, {-1, 1}, {1, -1}}) {
      camp.assertAborts(
          (world, _) -> world.read(TILES).get(cell[0], cell[1], HEIGHT),
          IndexOutOfBoundsException.class,
          "is 8 by 4");
      camp.assertAborts(
          (world, _) -> world.write(TILES).fillBits(cell[0], cell[1], 1, 1, HEIGHT, 1),
          IndexOutOfBoundsException.class,
          "is 8 by 4");
    }
    camp.assertAborts(
        (world, _) -> world.write(TILES).fillBits(1, 0, Integer.MAX_VALUE, 1, HEIGHT, 1),
        IndexOutOfBoundsException.class,
        "is 8 by 4");
    camp.assertAborts(
        (world, _) -> world.write(TILES).set(0, 0, HEIGHT, 128),
        IllegalArgumentException.class,
        "-128 to 127");
    camp.assertAborts(
        (world, _) -> world.write(first, STOPS).add().set(STOP_X, 1 << 15),
        IllegalArgumentException.class,
        "Pack.stops.x holds");
  }

  @Test
  void aFieldUsedInTheWrongWayIsToldTheRightOne() {
    camp.assertAborts(
        (world, _) -> world.read(first, ITEMS).get(0, STOP_X),
        IllegalArgumentException.class,
        "not a field of the items");
    camp.assertAborts(
        (world, _) -> world.get(first, ITEM),
        IllegalArgumentException.class,
        "belongs to the items of a list");
    camp.assertAborts(
        (world, _) -> world.setBits(first, ITEMS, 0),
        IllegalArgumentException.class,
        "no bits to set");
    camp.assertAborts(
        (world, _) -> world.writeChunks(Query.all(PACK), chunk -> chunk.writableColumn(ITEMS)),
        IllegalArgumentException.class,
        "has no column");
    camp.assertAborts(
        (world, _) -> world.read(ITEMS), IllegalArgumentException.class, "not a singleton");
    camp.assertAborts(
        (world, _) -> world.write(first, MEMBERS),
        IllegalArgumentException.class,
        "is a singleton");
    camp.assertAborts(
        (world, _) -> world.write(Entity.NONE, MEMBERS), StaleHandleException.class, "NONE");
    camp.assertAborts(
        (_, tick) -> tick.outbox().replace(first, MEMBERS),
        IllegalArgumentException.class,
        "is a singleton");
    camp.assertAborts((world, _) -> world.get(HEIGHT), IllegalArgumentException.class, "is a grid");
    camp.assertAborts(
        (world, _) -> world.read(ROSTER), IllegalArgumentException.class, "is no grid");
    camp.assertAborts(
        (world, tick) -> world.write(first, STOPS).add().set(GUIDE, tick.outbox().spawn(PACKED)),
        IllegalArgumentException.class,
        "provisional");
    camp.assertAborts(
        (_, tick) -> ((ListView.Writable) tick.start().read(first, ITEMS)).add(),
        IllegalStateException.class,
        "only reads");
    camp.assertAborts(
        (_, tick) -> tick.start().read(MEMBERS),
        IllegalStateException.class,
        "Roster to looksUp(...)");
    camp.assertAborts(
        (_, tick) -> tick.changes(ROSTER), IllegalStateException.class, "Roster to watches(...)");
    camp.assertAborts(
        (world, _) -> world.changes(PACK), IllegalStateException.class, "Use tick.changes");
  }

  @Test
  void scratchMemoryPastItsLimitsIsRefused() {
    camp.assertAborts(
        (_, tick) -> tick.scratch().ints(257), IllegalStateException.class, "raise scratchBytes");
    camp.assertAborts(
        (_, tick) -> IntStream.range(0, 65).forEach(_ -> tick.scratch().ints(0)),
        IllegalStateException.class,
        "64 arrays at once");
    camp.assertAborts(
        (_, tick) -> tick.scratch().floats(-1), IllegalArgumentException.class, "cannot have -1");
    camp.assertAborts(
        (_, tick) -> tick.scratch().longs(2).get(2),
        IndexOutOfBoundsException.class,
        "has 2 values");
    camp.assertAborts(
        (_, tick) -> tick.scratch().longs(2).sort(-1),
        IndexOutOfBoundsException.class,
        "has 2 values");
  }
}
