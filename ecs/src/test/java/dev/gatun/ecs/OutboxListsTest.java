package dev.gatun.ecs;

import static dev.gatun.ecs.Camp.GUIDE;
import static dev.gatun.ecs.Camp.ITEM;
import static dev.gatun.ecs.Camp.ITEMS;
import static dev.gatun.ecs.Camp.MEMBERS;
import static dev.gatun.ecs.Camp.ROSTER;
import static dev.gatun.ecs.Camp.SCOUT;
import static dev.gatun.ecs.Camp.STOPS;
import static dev.gatun.ecs.Camp.STOP_X;
import static dev.gatun.ecs.Camp.WEIGHT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.ListView;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutboxListsTest {
  private static final EntityField MEMBER = ROSTER.entityField("members");

  @AutoClose private final Camp camp = new Camp();
  private final long first = camp.first;

  @Test
  void aRemoveTakesTheFirstItemThatAgreesInTheFieldsThatWereSet() {
    camp.tick(
        (_, tick) -> {
          for (int x : new int[] {1, 2, 3, 2, 0}) {
            tick.outbox().add(first, STOPS).set(STOP_X, x).set(GUIDE, x == 3 ? camp.second : first);
          }
          tick.outbox().remove(first, STOPS).set(STOP_X, 2);
          tick.outbox().remove(first, STOPS).set(STOP_X, 3).set(GUIDE, first);
          tick.outbox().remove(first, STOPS).set(STOP_X, 0);
          tick.outbox().remove(first, STOPS);
        });
    ListView stops = camp.view.read(first, STOPS);
    assertThat(IntStream.range(0, stops.size()).map(i -> stops.get(i, STOP_X)))
        .containsExactly(3, 2);
  }

  @Test
  void aSingletonsListTakesItemsToo() {
    camp.tick(
        (_, tick) -> {
          tick.outbox().add(MEMBERS).set(MEMBER, first);
          tick.outbox().add(MEMBERS).set(MEMBER, tick.outbox().spawn(SCOUT));
          tick.outbox().remove(MEMBERS).set(MEMBER, first);
        });
    assertThat(camp.view.read(MEMBERS).size()).isEqualTo(1);
    assertThat(camp.view.get(camp.view.read(MEMBERS).get(0, MEMBER), WEIGHT)).isEqualTo(5);
  }

  @Test
  void aReplacementMayHoldSpawnsThatAreIssuedWhileItIsFilled() {
    camp.tick(
        (_, tick) -> {
          ListView.Writable stops = tick.outbox().replace(first, STOPS);
          for (int weight = 10; weight < 13; weight++) {
            long guide = tick.outbox().spawn(SCOUT);
            tick.outbox().set(guide, WEIGHT, weight);
            stops.add().set(GUIDE, guide);
          }
        });
    ListView stops = camp.view.read(first, STOPS);
    assertThat(IntStream.range(0, 3).map(i -> camp.view.get(stops.get(i, GUIDE), WEIGHT)))
        .containsExactly(10, 11, 12);
    assertThat(camp.view.count()).isEqualTo(5);
  }

  @Test
  void aSystemMayOverwriteItsOwnReplacementWithAnotherEntitysItems() {
    camp.tick(
        (_, tick) -> {
          tick.outbox().replace(camp.second, ITEMS).add().set(ITEM, 9);
          tick.outbox().replace(camp.second, ITEMS).addAll(tick.start().read(first, ITEMS));
        });
    assertThat(Camp.items(camp.view.read(camp.second, ITEMS))).containsExactly(1, 2, 3);
  }

  @Test
  void twoCopiesOfAListWithAnItemMoreAreRefusedWithTheCure() {
    camp.assertAborts(
        (_, tick) -> {
          for (int i = 0; i < 2; i++) {
            ListView.Writable items = tick.outbox().replace(first, ITEMS);
            items.addAll(tick.start().read(first, ITEMS));
            items.add().set(ITEM, 4);
          }
        },
        IllegalStateException.class,
        "Pack.items of entity 0#1 was replaced twice, by system \"act\" and then by \"act\", which"
            + " would lose the first. Use the outbox's add and remove");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void rowsOfOneNumberInTwoChunksAreTwoRowsOnAnyThreads(int threads) {
    SystemSpec claim =
        SystemSpec.named("claim")
            .reads(Camp.PACK)
            .perChunk(
                (chunk, _) -> {
                  if (chunk.entity(0) % 4096 == 0) {
                    chunk.outbox(0).replace(first, ITEMS).add().set(ITEM, chunk.size());
                  }
                });
    try (World world = World.builder().systems(claim).threads(threads).build()) {
      world.edit(editor -> editor.spawn(Camp.PACKED, 4097, (_, _) -> {}));
      assertThatThrownBy(world::step).hasMessageContaining("was replaced twice");
    }
  }

  @Test
  void aListIsFilledToItsLimitAndNoFurther() {
    camp.assertAborts(
        (_, tick) -> IntStream.range(0, 98).forEach(_ -> tick.outbox().add(first, ITEMS)),
        IllegalStateException.class,
        "system \"act\" failed: Pack.items holds at most 100 items");
    camp.tick((_, tick) -> IntStream.range(0, 97).forEach(_ -> tick.outbox().add(first, ITEMS)));
    assertThat(Camp.items(camp.view.read(first, ITEMS))).hasSize(100).startsWith(1, 2, 3, 0);
  }

  @Test
  void mistakesWithItemsAreNamedWhereTheyAreMade() {
    camp.assertAborts(
        (_, tick) -> tick.outbox().add(first, ITEMS).set(STOP_X, 1),
        IllegalArgumentException.class,
        "not a field of the items of Pack.items");
    camp.assertAborts(
        (_, tick) -> tick.outbox().add(ITEMS), IllegalArgumentException.class, "not a singleton");
    camp.assertAborts(
        (_, tick) -> tick.outbox().add(first, MEMBERS),
        IllegalArgumentException.class,
        "is a singleton");
  }

  @Test
  void whatIsNoHandleAtAllIsStillAMistake() {
    for (long bad : List.of(Entity.NONE, 1L)) {
      camp.assertAborts(
          (_, tick) -> tick.outbox().destroy(bad), StaleHandleException.class, " no ");
    }
  }

  @Test
  void aHandleOfTheDeadNeverReachesTheEntityThatTookItsSlot() {
    camp.tick((_, tick) -> tick.outbox().destroy(first));
    long next = first + (1L << 32);
    camp.tick(
        (_, tick) -> {
          tick.outbox().spawn(SCOUT);
          for (long absent : List.of(first, next)) {
            tick.outbox().set(absent, WEIGHT, 99);
            tick.outbox().add(absent, ITEMS);
            tick.outbox().destroy(absent);
          }
        });
    assertThat(camp.view.get(next, WEIGHT)).isEqualTo(5);
    assertThat(Camp.items(camp.view.read(next, ITEMS))).containsExactly(8);
  }
}
