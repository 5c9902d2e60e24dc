package dev.gatun.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.AssetType;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldEditor;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Rules;
import dev.gatun.rollback.history.OutsideState;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"ArrayRecordComponent", "SameNameButDifferent"})
class MigrationTest {
  /** The game as it was released. */
  interface Old {
    enum Job {
      FARMER,
      SMITH,
      JESTER
    }

    record Goal(short x, short y) {}

    record Unit(int health, float speed, Job job, Goal[] goals, String name) {}

    record Mana(int left) {}

    record Aura(byte power) {}

    record Clock(int days) {}

    Component<Unit> UNIT = Component.of(Unit.class);
    Component<Mana> MANA = Component.of(Mana.class);
    Component<Aura> AURA = Component.of(Aura.class, Tier.COLD);
    Component<Clock> CLOCK = Component.singleton(Clock.class);
  }

  /** Fields added, removed and reordered, constants reordered, a tier changed, a component gone. */
  interface Grown {
    enum Job {
      KNIGHT,
      JESTER,
      SMITH,
      FARMER
    }

    record Goal(byte floor, short y) {}

    record Unit(String name, int armour, Goal[] goals, Job job, int health) {}

    record Aura(byte power) {}

    record Weather(int rain) {}

    Component<Unit> UNIT = Component.of(Unit.class);
    Component<Aura> AURA = Component.of(Aura.class);
    Component<Weather> WEATHER = Component.singleton(Weather.class);
  }

  /** A type changed, a constant lost, and things renamed. */
  interface Retyped {
    enum Job {
      FARMER,
      SMITH
    }

    record Goal(short x, short y) {}

    record Person(float health, float pace, Job job, Goal[] route) {}

    Component<Person> PERSON = Component.of(Person.class);
  }

  record Cost(int gold) {}

  private static final AssetType<Cost> COST = AssetType.of(Cost.class);

  private final Snapshot save = save();

  @Test
  void aSaveOpensByNameWithDefaultsAndSaysWhatItDropped() {
    Migration migration =
        dropping("Clock", "Mana", "Unit.speed", "Unit.goals.x")
            .defaults(
                values ->
                    values
                        .set(Grown.UNIT.intField("armour"), 3)
                        .set(Grown.WEATHER.intField("rain"), 8));

    try (Loaded loaded =
        save.load(
            game(
                1,
                rules ->
                    rules
                        .components(Grown.UNIT, Grown.AURA, Grown.WEATHER)
                        .asset(COST, "hut", new Cost(6))),
            migration)) {
      assertThat(loaded.app().view().dump())
          .isEqualTo(
              """
          Weather rain=8
          Entity 1#1, spawned by the world in tick 0
            Aura power=4
            Unit name="" armour=3 goals=[] job=SMITH health=0
          Entity 0#1, spawned by the world in tick 0
            Unit name="Ada" armour=3 goals=[{floor=0 y=2}] job=JESTER health=70
          """);
      assertThat(loaded.notes())
          .containsExactlyInAnyOrder(
              "Dropped the component Clock.",
              "Dropped the component Mana.",
              "Dropped the field Unit.speed.",
              "Dropped the field Unit.goals.x.",
              "The field Unit.armour is new, and has its default.",
              "The field Unit.goals.floor is new, and has its default.",
              "Weather is new, and has its defaults.",
              "Since the save, the asset Cost/hut was changed.");
    }
  }

  @Test
  void aChangedTypeOrALostConstantNeedsAMigrationByTheGame() {
    AppBuilder retyped = game(2, rules -> rules.components(Retyped.PERSON));
    Migration migration =
        dropping("Clock", "Mana", "Aura", "Person.name")
            .rename("Unit", Retyped.PERSON)
            .rename("Person.speed", Retyped.PERSON.floatField("pace"))
            .rename("velocity", Retyped.PERSON.floatField("pace"))
            .rename("goals", Retyped.PERSON.listField("route"));
    assertThatThrownBy(() -> save.load(retyped, migration))
        .hasMessageContainingAll("Person.health was saved as int, and is now float", "Migration");

    migration.convert(
        Retyped.PERSON.floatField("health"),
        (version, old) -> Float.floatToRawIntBits((float) old / 100 * version));
    assertThatThrownBy(() -> save.load(retyped, migration)).hasMessageContaining("constant JESTER");

    migration
        .convert(Retyped.PERSON.enumField("job", Retyped.Job.class), (_, _) -> 0)
        .before(2, world -> world.spawn(Archetype.of()))
        .before(1, world -> world.destroyAll(Query.all()));
    try (Loaded loaded = save.load(retyped, migration)) {
      assertThat(loaded.app().view().dump())
          .contains("Person health=0.7 pace=1.5 job=FARMER route=[{x=1 y=2}]", "job=SMITH");
      assertThat(loaded.app().view().count()).isEqualTo(3);
    }
  }

  @Test
  void aComponentThatBecameASingletonMustBeDroppedAndAnotherGameIsRefused() {
    AppBuilder changed = game(1, rules -> rules.components(Component.singleton(Old.Mana.class)));
    AppBuilder other = App.builder(new NamedGame("chess", 1, _ -> {}));

    assertThatThrownBy(() -> save.load(changed))
        .hasMessageContaining("Mana was saved as temporal, and is now singleton");
    assertThatThrownBy(() -> save.load(other))
        .hasMessageContaining("a save of village, not of chess");
    try (Loaded dropped = save.load(changed, droppingAll());
        Loaded renamed = save.load(other, droppingAll().renameGame("village"))) {
      assertThat(dropped.notes()).contains("Dropped the component Mana.");
      assertThat(renamed.app().view().count()).isEqualTo(2);
    }
  }

  @Test
  void aMisspeltRenameIsRefusedAndAConverterMayNotMakeANan() {
    AppBuilder retyped = game(2, rules -> rules.components(Retyped.PERSON));
    Migration nan =
        droppingAll()
            .drop("Unit.speed")
            .drop("Unit.goals")
            .drop("Unit.name")
            .rename("Unit", Retyped.PERSON)
            .convert(Retyped.PERSON.floatField("health"), (_, _) -> -5);

    assertThatThrownBy(() -> save.load(retyped, nan))
        .hasMessageContaining("no value for Person.health");
    Migration nanDefault =
        droppingAll()
            .defaults(values -> values.set(Retyped.PERSON.floatField("health"), Float.NaN));
    assertThatThrownBy(() -> save.load(retyped, nanDefault))
        .hasMessageContaining("default for Person.health is NaN");
    assertThatThrownBy(() -> save.load(retyped, new Migration().rename("Unti", Retyped.PERSON)))
        .hasMessageContaining("rename(\"Unit\", component)");
    try (Loaded loaded = save.load(retyped, droppingAll().rename("Unti", Retyped.PERSON))) {
      assertThat(loaded.notes()).contains("The save has no Person, under that name or as Unti.");
    }
  }

  @Test
  void aNameThatWasGivenUpAndUsedAgainMeansItsNewComponentAndALaterVersionIsRefused() {
    Consumer<Rules> both =
        rules ->
            rules
                .components(Old.MANA, Old.AURA)
                .setUp(world -> world.spawn(Archetype.of(Old.MANA, Old.AURA)));
    try (App today = game(2, both).build();
        Loaded loaded =
            Snapshot.of(today).load(game(2, both), new Migration().rename("Mana", Old.AURA))) {
      assertThat(loaded.app().view().dump()).isEqualTo(today.view().dump());
      assertThatThrownBy(() -> Snapshot.of(today).load(game(1, both)))
          .hasMessageContaining("save of version 2");
    }
  }

  @Test
  void anOutsideStateOfAnotherVersionNeedsAConverter() {
    long[] value = {0};
    OutsideState second =
        new OutsideState() {
          @Override
          public String name() {
            return "the diary";
          }

          @Override
          public int version() {
            return 2;
          }

          @Override
          public int maxBytes() {
            return 4;
          }

          @Override
          public void save(ByteBuffer out) {
            out.putInt((int) value[0]);
          }

          @Override
          public void restore(ByteBuffer saved) {
            value[0] = saved.getInt();
          }
        };
    Realm.Diary first = new Realm.Diary();
    first.sum = 21;
    try (App old = game(1, rules -> rules.outsideState(first)).build()) {
      AppBuilder current = game(1, rules -> rules.outsideState(second));
      assertThatThrownBy(() -> Snapshot.of(old).load(current))
          .hasMessageContaining("saved as version 1, and is now 2");

      Snapshot.of(old)
          .load(
              current,
              new Migration()
                  .convert(
                      "the diary",
                      (version, saved) ->
                          ByteBuffer.allocate(4)
                              .order(ByteOrder.LITTLE_ENDIAN)
                              .putInt(0, 2 * (int) saved.getLong() + version)))
          .close();

      assertThat(value[0]).isEqualTo(43);
    }
  }

  private static Migration dropping(String... names) {
    Migration migration = new Migration();
    List.of(names).forEach(migration::drop);
    return migration;
  }

  private static Migration droppingAll() {
    return dropping("Unit", "Mana", "Aura", "Clock");
  }

  private static AppBuilder game(int version, Consumer<Rules> definition) {
    return App.builder(new NamedGame("village", version, definition));
  }

  private static Snapshot save() {
    Consumer<WorldEditor> setUp =
        world -> {
          long ada = world.spawn(Archetype.of(Old.UNIT, Old.MANA));
          world.set(ada, Old.UNIT.intField("health"), 70);
          world.set(ada, Old.UNIT.floatField("speed"), 1.5f);
          world.set(ada, Old.UNIT.enumField("job", Old.Job.class), Old.Job.JESTER);
          world.write(ada, Old.UNIT.textField("name")).set("Ada");
          world
              .write(ada, Old.UNIT.listField("goals"))
              .add()
              .set(Old.UNIT.intField("goals.x"), 1)
              .set(Old.UNIT.intField("goals.y"), 2);
          long smith = world.spawn(Archetype.of(Old.UNIT, Old.AURA));
          world.set(smith, Old.UNIT.enumField("job", Old.Job.class), Old.Job.SMITH);
          world.set(smith, Old.AURA.intField("power"), 4);
        };
    try (App app =
        game(
                1,
                rules ->
                    rules
                        .components(Old.UNIT, Old.MANA, Old.AURA, Old.CLOCK)
                        .asset(COST, "hut", new Cost(5))
                        .setUp(setUp))
            .build()) {
      return Snapshot.parse(Snapshot.of(app).bytes());
    }
  }
}
