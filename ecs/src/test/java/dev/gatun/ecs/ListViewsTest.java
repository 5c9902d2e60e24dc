package dev.gatun.ecs;

import static dev.gatun.ecs.Camp.DAY;
import static dev.gatun.ecs.Camp.GUIDE;
import static dev.gatun.ecs.Camp.HEIGHT;
import static dev.gatun.ecs.Camp.ITEM;
import static dev.gatun.ecs.Camp.ITEMS;
import static dev.gatun.ecs.Camp.LEADER;
import static dev.gatun.ecs.Camp.NAME;
import static dev.gatun.ecs.Camp.PACK;
import static dev.gatun.ecs.Camp.PACKED;
import static dev.gatun.ecs.Camp.SCOUT;
import static dev.gatun.ecs.Camp.STOPS;
import static dev.gatun.ecs.Camp.STOP_X;
import static dev.gatun.ecs.Camp.TILES;
import static dev.gatun.ecs.Camp.WEIGHT;
import static dev.gatun.ecs.Camp.items;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListViewsTest {
  @AutoClose private final Camp camp = new Camp();
  private final long first = camp.first;

  @Test
  void twoViewsOfOneListAgreeAndTheStartKeepsItsItems() {
    camp.tick(
        (world, tick) -> {
          ListView reader = world.read(first, ITEMS);
          ListView.Writable writer = world.write(first, ITEMS);
          writer.remove(0);
          writer.addAll(tick.start().read(first, ITEMS));
          assertThat(items(reader)).containsExactly(2, 3, 1, 2, 3);
        });

    assertThat(items(camp.view.read(first, ITEMS))).containsExactly(2, 3, 1, 2, 3);
  }

  @Test
  void aViewKeptPastItsCallOrPastFourOthersThrows() {
    List<ListView> kept = new ArrayList<>(List.of(camp.view.read(first, ITEMS)));
    camp.world.edit(editor -> kept.add(editor.write(first, ITEMS)));
    camp.tick(
        (world, tick) ->
            kept.addAll(
                List.of(
                    world.write(first, ITEMS),
                    tick.start().read(first, ITEMS),
                    tick.outbox().replace(first, STOPS))));
    camp.tick(
        (_, _) ->
            kept.forEach(
                view -> assertThatThrownBy(view::size).hasMessageContaining("kept past its call")));

    ListView oldest = camp.view.read(first, ITEMS);
    IntStream.range(1, ListView.MAX_HELD).forEach(_ -> camp.view.read(camp.second, ITEMS));
    assertThat(items(oldest)).containsExactly(1, 2, 3);
    camp.view.read(camp.second, ITEMS);
    assertThatThrownBy(oldest::size).hasMessageContaining("past 4 later views");
  }

  @Test
  void theWriterOfANewItemEndsWhenTheListChangesItsSize() {
    camp.assertAborts(
        (world, _) -> {
          ListView.Writable list = world.write(first, ITEMS);
          Values.Writer added = list.insert(0);
          list.remove(0);
          added.set(ITEM, 9);
        },
        IllegalStateException.class,
        "was kept after Pack.items changed its size");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 64, 128, 2048})
  void theWriterOfANewItemNeverFillsALaterOne(int later) {
    camp.assertAborts(
        (world, _) -> {
          ListView.Writable list = world.write(first, ITEMS);
          Values.Writer added = list.add();
          for (int i = 0; i < later; i++) {
            list.remove(list.size() - 1);
            list.add();
          }
          added.set(ITEM, 9);
        },
        IllegalStateException.class,
        "was kept after Pack.items changed its size");
  }

  @Test
  void theWriterOfANewItemNeverFillsAnotherEntitysList() {
    camp.assertAborts(
        (world, _) -> {
          ListView.Writable list = world.write(first, ITEMS);
          Values.Writer added = list.add();
          // Until the same view comes round for the other entity.
          while (!list.equals(world.write(camp.second, ITEMS))) {}
          added.set(ITEM, 9);
        },
        IllegalStateException.class,
        "past its view");
  }

  @Test
  void aHeldViewFollowsItsComponentWhenThatIsRemovedAndAddedAgain() {
    ListView hosts = camp.view.read(first, ITEMS);
    camp.world.edit(
        editor -> {
          ListView.Writable held = editor.write(first, ITEMS);
          editor.remove(first, PACK);
          editor.add(first, PACK);
          held.add().set(ITEM, 7);
        });

    assertThat(items(hosts)).containsExactly(7);
    assertThat(items(camp.view.changes(PACK).removed().read(0, ITEMS))).containsExactly(1, 2, 3);
  }

  @Test
  void aHeldViewOfADestroyedEntityThrows() {
    camp.world.edit(
        editor -> {
          ListView held = editor.read(first, ITEMS);
          editor.destroy(first);
          assertThatThrownBy(held::size).isInstanceOf(StaleHandleException.class);
        });
  }

  @Test
  void spawningPrefabsDoesNotUseUpTheViewsThatTheCallerHolds() {
    camp.world.edit(
        editor -> {
          ListView.Writable held = editor.write(first, ITEMS);
          editor.spawn(SCOUT, 29, (_, _) -> {});
          held.add().set(ITEM, 4);
        });

    assertThat(items(camp.view.read(first, ITEMS))).containsExactly(1, 2, 3, 4);
  }

  @Test
  void anOutboxsReplacementEndsWhenTheNextIsAskedFor() {
    camp.assertAborts(
        (_, tick) -> {
          ListView.Writable earlier = tick.outbox().replace(first, ITEMS);
          tick.outbox().replace(camp.second, ITEMS);
          earlier.add();
        },
        IllegalStateException.class,
        "Fill it when it is asked for");
  }

  @Test
  void aPrefabsReplacementEndsWhenTheNextIsAskedFor() {
    assertThatThrownBy(
            () ->
                Prefab.of(
                    "late",
                    PACKED,
                    prefab -> {
                      ListView.Writable items = prefab.replace(ITEMS);
                      prefab.replace(STOPS);
                      items.add();
                    }))
        .hasMessageContaining("Fill it when it is asked for");
  }

  @Test
  void aSelectionIsACopyInQueryOrderSoEntitiesMayGoMeanwhile() {
    camp.world.edit(
        editor -> {
          editor.spawn(SCOUT, 5000, (_, _) -> {});
          List<Long> visited = new ArrayList<>();
          editor.forEach(Query.all(PACK), visited::add);
          Entities selected = editor.select(Query.all(PACK));
          for (int row = 0; row < selected.size(); row++) {
            assertThat(selected.entity(row)).isEqualTo(visited.get(row));
            editor.destroy(selected.entity(row));
          }
          assertThat(
                  List.of(
                      selected.size(), selected.rowOf(camp.second), selected.rowOf(Entity.NONE)))
              .containsExactly(5002, 1, -1);
          assertThatThrownBy(() -> selected.entity(5002))
              .hasMessageContaining("matched 5002 entities");
        });

    assertThat(camp.view.select(Query.all(PACK)).size()).isZero();
  }

  @Test
  void theOutboxWritesASingletonAtTheBarrierWithAProvisionalReferenceResolved() {
    camp.tick(
        (world, tick) -> {
          tick.outbox().set(DAY, 2).set(LEADER, tick.outbox().spawn(SCOUT));
          world.set(DAY, 1);
        });

    assertThat(camp.view.get(DAY)).isEqualTo(2);
    assertThat(camp.view.read(camp.view.get(LEADER), NAME)).hasToString("Scout");
    camp.assertAborts(
        (_, tick) -> tick.outbox().set(WEIGHT, 1),
        IllegalArgumentException.class,
        "not a singleton");
  }

  @Test
  void theDumpShowsEveryKindOfFieldOneComponentToALine() {
    camp.tick(
        (world, _) -> {
          world.write(first, STOPS).add().set(STOP_X, -4).set(GUIDE, camp.second);
          world.write(first, NAME).set("Å\"\\\n\r\u001b");
          world.write(TILES).fillBits(1, 1, 3, 2, HEIGHT, 5);
          IntStream.range(0, 34).forEach(_ -> world.write(camp.second, ITEMS).add());
          assertThat(world.dump(camp.second)).contains("0, ... 2 more]");
          world.write(camp.second, ITEMS).clear();
        });

    assertThat(camp.view.dump())
        .isEqualTo(
            """
            Roster day=0 leader=NONE members=[]
            Tile 8x4, height set in 6 cells
            Entity 0#1, spawned by the world in tick 0
              Pack weight=0 items=[1, 2, 3] stops=[{x=-4 guide=1#1}] name="Å\\"\\\\\\n\\x0d\\x1b"
            Entity 1#1, spawned by the world in tick 0
              Pack weight=0 items=[] stops=[] name=""
            """);
    assertThatThrownBy(() -> camp.view.dump(Entity.NONE)).isInstanceOf(StaleHandleException.class);
  }
}
