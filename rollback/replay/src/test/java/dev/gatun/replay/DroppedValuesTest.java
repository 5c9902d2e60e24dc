package dev.gatun.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Rules;
import dev.gatun.rollback.history.OutsideState;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A load loses no stored value unless its migration says so. */
@SuppressWarnings({"ArrayRecordComponent", "SameNameButDifferent"})
class DroppedValuesTest {
  interface Old {
    record Purse(int coins) {}

    record Stop(int x, int y) {}

    record Route(Stop home, Stop[] stops) {}

    record Crown() {}
  }

  interface Renamed {
    record Purse(int gold) {}

    record Stop(int x) {}

    record Route(Stop[] stops) {}
  }

  interface Reused {
    record Purse(int gold, int coins) {}
  }

  private static final Component<Old.Purse> PURSE = Component.singleton(Old.Purse.class);
  private static final Snapshot RICH =
      save(rules -> rules.components(PURSE).setUp(world -> world.set(PURSE.intField("coins"), 20)));

  @Test
  void aRenamedFieldIsRefusedUntilItIsRenamedOrDropped() {
    Component<?> purse = Component.singleton(Renamed.Purse.class);
    AppBuilder game = game(rules -> rules.components(purse));

    assertThatThrownBy(() -> RICH.load(game))
        .hasMessageContainingAll("rename(\"coins\", field)", "drop(\"Purse.coins\")");
    assertThatThrownBy(() -> RICH.load(game, new Migration().drop("Purse")))
        .hasMessageContaining("Purse.coins");
    assertThat(dump(RICH, game, new Migration().rename("coins", purse.intField("gold"))))
        .contains("gold=20");
    assertThat(dump(RICH, game, new Migration().drop("Purse.coins"))).contains("gold=0");
  }

  @Test
  void aFieldNameThatWasUsedAgainDoesNotKeepItsOldValue() {
    Component<?> purse = Component.singleton(Reused.Purse.class);
    AppBuilder game = game(rules -> rules.components(purse));
    Migration migration = new Migration().rename("coins", purse.intField("gold"));

    assertThatThrownBy(() -> RICH.load(game, migration))
        .hasMessageContaining("no value for Purse.coins");
    migration.defaults(values -> values.set(purse.intField("coins"), 1));
    assertThat(dump(RICH, game, migration)).contains("gold=20 coins=1");
  }

  @ParameterizedTest
  @EnumSource(names = {"TEMPORAL", "STATIC", "COLD"})
  void aComponentThatIsGoneOrVolatileIsRefusedOnlyIfAnEntityHadIt(Tier tier) {
    Component<?> purse = Component.of(Old.Purse.class, tier);
    Component<?> crown = Component.of(Old.Crown.class);
    Snapshot unused = save(rules -> rules.components(purse, crown));
    Snapshot used =
        save(
            rules ->
                rules
                    .components(purse, crown)
                    .setUp(world -> world.spawn(Archetype.of(purse, crown))));
    AppBuilder game = game(rules -> rules.components(Component.of(Old.Purse.class, Tier.VOLATILE)));

    unused.load(game).close();
    assertThatThrownBy(() -> used.load(game))
        .hasMessageContainingAll("drop(\"Purse\")", "drop(\"Crown\")");
    assertThat(dump(used, game, new Migration().drop("Purse").drop("Crown"))).contains("Entity 0");
  }

  @Test
  void aFieldOfItemsCountsOnlyIfAListHadItemsAndARecordIsDroppedByOneName() {
    Component<?> route = Component.of(Old.Route.class);
    Snapshot empty =
        save(rules -> rules.components(route).setUp(world -> world.spawn(Archetype.of(route))));
    Snapshot filled =
        save(
            rules ->
                rules
                    .components(route)
                    .setUp(
                        world ->
                            world
                                .write(world.spawn(Archetype.of(route)), route.listField("stops"))
                                .add()
                                .set(route.intField("stops.x"), 4)));
    AppBuilder game = game(rules -> rules.components(Component.of(Renamed.Route.class)));
    Migration migration = new Migration().drop("Route.home");

    assertThatThrownBy(() -> empty.load(game)).hasMessageContainingAll("home.x", "home.y");
    assertThat(dump(empty, game, migration)).contains("stops=[]");
    assertThatThrownBy(() -> filled.load(game, migration)).hasMessageContaining("Route.stops.y");
    assertThat(dump(filled, game, migration.drop("Route.stops.y"))).contains("x=4");
  }

  @Test
  void aGridShrinksPastBlankCellsButPastValuesOnlyIfCropped() {
    Component<?> grid = Component.grid(Old.Purse.class);
    Snapshot save =
        save(
            rules ->
                rules
                    .grid(grid, 5, 4)
                    .setUp(world -> world.write(grid).set(3, 1, grid.intField("coins"), 7)));

    save.load(game(rules -> rules.grid(grid, 4, 2))).close();
    for (AppBuilder small :
        List.of(game(rules -> rules.grid(grid, 3, 9)), game(rules -> rules.grid(grid, 9, 1)))) {
      assertThatThrownBy(() -> save.load(small)).hasMessageContainingAll("(3, 1)", "crop(grid)");
      save.load(small, new Migration().crop(grid)).close();
    }
    assertThatThrownBy(() -> save.load(game(_ -> {}))).hasMessageContaining("drop(\"Purse\")");
  }

  @Test
  void anOutsideStateIsRefusedUntilItIsRenamedOrDropped() {
    Snapshot save = save(rules -> rules.outsideState(new Counter("old", new int[] {9})));
    int[] value = {0};
    AppBuilder game = game(rules -> rules.outsideState(new Counter("new", value)));

    assertThatThrownBy(() -> save.load(game)).hasMessageContaining("renameOutsideState(\"old\"");
    save.load(game, new Migration().drop("old")).close();
    assertThat(value[0]).isZero();
    save.load(game, new Migration().renameOutsideState("old", "new")).close();
    assertThat(value[0]).isEqualTo(9);
  }

  @Test
  void editsRunInTheOrderOfTheirVersionsAndNoRuleReplacesAnother() {
    List<Integer> ran = new ArrayList<>();
    Migration migration = new Migration().before(3, _ -> ran.add(3)).before(2, _ -> ran.add(2));
    RICH.load(game(rules -> rules.components(PURSE)), migration).close();
    assertThat(ran).containsExactly(2, 3);

    migration.convert("diary", (_, bytes) -> bytes).rename("Bag", PURSE);
    assertThatThrownBy(() -> migration.convert("diary", (_, bytes) -> bytes))
        .hasMessageContaining("has a converter already");
    assertThatThrownBy(() -> migration.rename("Bag", Component.of(Old.Crown.class)))
        .hasMessageContaining("renamed to Purse already");
  }

  private record Counter(String name, int[] value) implements OutsideState {
    @Override
    public int version() {
      return 1;
    }

    @Override
    public int maxBytes() {
      return 4;
    }

    @Override
    public void save(ByteBuffer out) {
      out.putInt(value[0]);
    }

    @Override
    public void restore(ByteBuffer saved) {
      value[0] = saved.getInt();
    }
  }

  private static AppBuilder game(Consumer<Rules> definition) {
    return App.builder(new NamedGame("bank", 1, definition));
  }

  private static Snapshot save(Consumer<Rules> definition) {
    try (App app = game(definition).build()) {
      return Snapshot.parse(Snapshot.of(app).bytes());
    }
  }

  private static String dump(Snapshot save, AppBuilder game, Migration migration) {
    try (Loaded loaded = save.load(game, migration)) {
      return loaded.app().view().dump();
    }
  }
}
