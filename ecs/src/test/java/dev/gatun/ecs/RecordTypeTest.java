package dev.gatun.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.Length;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.OrderType;
import dev.gatun.ecs.schema.Press;
import dev.gatun.ecs.schema.Real;
import dev.gatun.ecs.schema.Tier;
import java.util.List;
import org.junit.jupiter.api.Test;

@SuppressWarnings("ArrayRecordComponent")
class RecordTypeTest {
  enum Mood {
    CALM,
    ANGRY
  }

  record Point(float x, float y) {}

  record Everything(
      boolean flag,
      byte tiny,
      short small,
      char letter,
      int whole,
      long big,
      float single,
      double wide,
      @Real int real,
      @Handle long other,
      Mood mood,
      Point aim,
      @Length(3) int[] slots,
      @Length(2) Point[] path) {}

  record Named(StringBuilder name) {}

  record Unsized(int[] values) {}

  record Chain(Chain next) {}

  record WrongReal(@Real float value) {}

  record Pressed(@Press boolean jump) {}

  record Huge(@Length(1025) byte[] values) {}

  record Health(int other) {}

  private static final Component<Everything> TYPE = Component.of(Everything.class);

  @Test
  void nestedRecordsAndArraysFlattenIntoNamedFields() {
    assertThat(TYPE.fields().stream().skip(11).map(Field::name))
        .containsExactly(
            "aim.x",
            "aim.y",
            "slots[0]",
            "slots[1]",
            "slots[2]",
            "path[0].x",
            "path[0].y",
            "path[1].x",
            "path[1].y");
    assertThat(TYPE.array("path.y", TYPE::floatField))
        .containsExactly(TYPE.floatField("path[0].y"), TYPE.floatField("path[1].y"));
  }

  @Test
  void everyKindOfFieldKeepsItsExtremesFromColumnToHandle() {
    try (World world = World.builder().components(TYPE).build()) {
      world.edit(
          editor ->
              editor.spawn(
                  Archetype.of(TYPE),
                  3,
                  (chunk, _) -> {
                    chunk.write(TYPE.booleanField("flag")).set(1, true);
                    chunk.write(TYPE.intField("tiny")).set(1, -128);
                    chunk.write(TYPE.intField("small")).set(1, -32_768);
                    chunk.write(TYPE.intField("letter")).set(1, 65_535);
                    chunk.write(TYPE.longField("big")).set(1, Long.MIN_VALUE);
                    chunk.write(TYPE.doubleField("wide")).set(1, Double.MIN_VALUE);
                    chunk.write(TYPE.realField("real")).set(1, editor.numbers().ratio(-3, 4));
                    chunk.write(TYPE.entityField("other")).set(1, chunk.entity(2));
                    chunk.write(TYPE.enumField("mood", Mood.class)).set(1, Mood.ANGRY);
                  }));
      WorldView view = world.view();
      List<Long> all = Parts.handles(view, Query.all(TYPE));
      long entity = all.get(1);
      assertThat(view.get(entity, TYPE.booleanField("flag"))).isTrue();
      assertThat(view.get(entity, TYPE.intField("tiny"))).isEqualTo(-128);
      assertThat(view.get(entity, TYPE.intField("small"))).isEqualTo(-32_768);
      assertThat(view.get(entity, TYPE.intField("letter"))).isEqualTo(65_535);
      assertThat(view.get(entity, TYPE.longField("big"))).isEqualTo(Long.MIN_VALUE);
      assertThat(view.get(entity, TYPE.doubleField("wide"))).isEqualTo(Double.MIN_VALUE);
      assertThat(view.numbers().toDouble(view.get(entity, TYPE.realField("real"))))
          .isEqualTo(-0.75);
      assertThat(view.get(entity, TYPE.entityField("other"))).isEqualTo(all.get(2));
      assertThat(view.get(entity, TYPE.enumField("mood", Mood.class))).isEqualTo(Mood.ANGRY);
      assertThat(TYPE.fields())
          .allMatch(
              field -> view.bits(all.get(0), field) == 0 && view.bits(all.get(2), field) == 0);
    }
  }

  @Test
  void aValueThatDoesNotFitIsRefusedAndNotTruncated() {
    try (World world = World.builder().components(TYPE).build()) {
      assertThatThrownBy(
              () ->
                  world.edit(
                      editor ->
                          editor.set(editor.spawn(Archetype.of(TYPE)), TYPE.intField("tiny"), 128)))
          .hasMessageContaining("Everything.tiny holds -128 to 127, not 128");
    }
  }

  @Test
  void aRecordThatCannotBeStoredIsRefusedByItsField() {
    assertThatThrownBy(() -> Component.of(Named.class))
        .hasMessageContaining("Named.name has the unsupported type StringBuilder");
    assertThatThrownBy(() -> MessageType.of(Unsized.class))
        .hasMessageContainingAll("Unsized.values", "@Length");
    assertThatThrownBy(() -> Component.of(Chain.class))
        .hasMessageContaining("contains its own record");
    assertThatThrownBy(() -> Component.of(WrongReal.class))
        .hasMessageContaining("Declare it as an int");
    assertThatThrownBy(() -> Component.of(Pressed.class)).hasMessageContaining("only in a command");
    assertThatThrownBy(() -> Component.of(Huge.class)).hasMessageContaining("limit of 1024 fields");
  }

  @Test
  void aWrongNameOrKindSaysWhatThereIs() {
    assertThatThrownBy(() -> Parts.POSITION.floatField("z"))
        .hasMessage("Position has no field \"z\". Its fields are [x, y].");
    assertThatThrownBy(() -> TYPE.intField("real")).hasMessageContaining("Use realField(\"real\")");
    assertThatThrownBy(() -> TYPE.enumField("mood", Tier.class))
        .hasMessageContaining("holds Mood, not Tier");
    assertThatThrownBy(() -> Parts.builder().components(Component.of(Health.class)).build())
        .hasMessageContainingAll("Two types are named Health", "named(\"mod:Health\")");
  }

  @Test
  void aGivenNameKeepsTheKindAndIsOneThatEveryFormatCanHold() {
    Component<Health> cold = Component.of(Health.class, Tier.COLD).named("mod:Health");
    assertThat(cold.tier()).isEqualTo(Tier.COLD);
    assertThat(cold.intField("other")).hasToString("mod:Health.other");
    assertThat(Component.grid(Health.class).named("Tiles").isGrid()).isTrue();
    for (String bad : List.of("", "mod.Health", "two words", "a#b", "x".repeat(129))) {
      assertThatThrownBy(() -> cold.named(bad)).hasMessageContaining("cannot be named");
    }
  }

  @Test
  void ordersAndMessagesOfOneNameAreToldApartInTheSameWay() {
    OrderType<Health> order = OrderType.of(Health.class);
    assertThatThrownBy(() -> CommandType.of(Health.class, 1, 0, order, OrderType.of(Health.class)))
        .hasMessageContaining("Two types are named Health");
    CommandType.of(Health.class, 1, 0, order, order.named("Heal"));
    SystemSpec send =
        SystemSpec.named("send")
            .sends(Parts.HIT, Parts.HIT.named("mod:Hit"))
            .exclusive((_, _) -> {});
    Parts.builder(send).build().close();
  }
}
