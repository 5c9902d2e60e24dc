package dev.gatun.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.math.FixedVector;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.processor.Records.Creature;
import dev.gatun.processor.Records.Stance;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.event.Events;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each accessor reaches the field that the untyped calls find under the same name. */
class FieldsTest {
  private static final Component<Creature> TYPE = Creatures.TYPE;
  private static final Archetype CREATURE = Archetype.of(TYPE);
  private static final int MASS = Float.floatToIntBits(2.5f);

  /** The bits of each plain field that {@link #fill} sets. All others stay as they began. */
  private static final Map<String, Long> FILLED =
      Map.ofEntries(
          Map.entry("awake", 1L),
          Map.entry("tiny", -2L),
          Map.entry("small", 300L),
          Map.entry("letter", (long) 'é'),
          Map.entry("hitStop", 70_000L),
          Map.entry("big", 1L << 40),
          Map.entry("speed", (long) Float.floatToIntBits(1.5f)),
          Map.entry("exact", Double.doubleToLongBits(0.1)),
          Map.entry("mass", (long) MASS),
          Map.entry("q16", 7L),
          Map.entry("q32", 1L << 33),
          Map.entry("owner", 3L),
          Map.entry("type", 2L),
          Map.entry("aim.x", (long) Float.floatToIntBits(3)),
          Map.entry("aim.y", (long) Float.floatToIntBits(4)),
          Map.entry("pose.position.y", 9L),
          Map.entry("pose.rotation.w", 11L),
          Map.entry("legs[1].toes[0]", 5L),
          Map.entry("legs[0].toes[2]", 6L),
          Map.entry("legs[1].stance", 1L));

  private static void fill(Creatures creature) {
    creature.awake(true).tiny(-2).small(300).letter('é').hitStop(70_000).big(1L << 40);
    creature.speed(1.5f).exact(0.1).mass(MASS).q16(7).q32(1L << 33).owner(3).type(Stance.FLY);
    creature.aim(3, 4).posePositionY(9).poseRotation(0, 0, 0, 11);
    creature.legsToes(1, 0, 5).legsToes(0, 2, 6).legsStance(1, Stance.CROUCH).name("Åse");
    creature.path().add(MASS, Stance.CROUCH);
    creature.path().add(0, Stance.FLY);
    creature.bags1Spares().add().set(Creatures.BAGS_1_SPARES_TOES.get(2), 8);
  }

  private static void assertFilled(Creatures creature) {
    assertThat(
            List.of(
                creature.awake(),
                creature.tiny(),
                creature.small(),
                creature.letter(),
                creature.hitStop(),
                creature.big(),
                creature.speed(),
                creature.exact(),
                creature.mass(),
                creature.q16(),
                creature.q32(),
                creature.owner(),
                creature.type(),
                creature.aimY(),
                creature.legsToes(1, 0),
                creature.legsToes(0, 2),
                creature.legsStance(1),
                creature.name().toString(),
                creature.path().size(),
                creature.path().x(0),
                creature.path().stance(1),
                creature.bags0Spares().isEmpty(),
                creature.bags1Spares().toes(0, 2)))
        .isEqualTo(
            List.of(
                true,
                -2,
                300,
                (int) 'é',
                70_000,
                1L << 40,
                1.5f,
                0.1,
                MASS,
                7,
                1L << 33,
                3,
                Stance.FLY,
                4f,
                5,
                6,
                Stance.CROUCH,
                "Åse",
                2,
                MASS,
                Stance.FLY,
                true,
                8));
  }

  @ParameterizedTest
  @ValueSource(strings = {"editor", "exclusive", "row", "outbox", "prefab"})
  void everyKindOfFieldIsWrittenAndReadThroughEverySource(String source) {
    Prefab prefab = Prefab.of("full", CREATURE, editor -> fill(Creatures.of(editor)));
    var system = SystemSpec.named("fill").writes(TYPE);
    try (World world =
        World.builder()
            .prefabs(prefab)
            .systems(
                source.equals("row")
                    ? system.perChunk((chunk, _) -> fill(Creatures.of(chunk, 0)))
                    : system.exclusive(
                        (live, tick) -> {
                          if (source.equals("exclusive")) {
                            fill(Creatures.of(live, first(live)));
                          } else if (source.equals("outbox")) {
                            fill(Creatures.of(tick.outbox(), tick.outbox().spawn(CREATURE)));
                          }
                        }))
            .build()) {
      world.edit(
          editor -> {
            switch (source) {
              case "editor" -> fill(Creatures.of(editor, editor.spawn(CREATURE)));
              case "prefab" -> editor.spawn(prefab);
              case "outbox" -> {}
              default -> editor.spawn(CREATURE);
            }
          });
      world.step();

      WorldView view = world.view();
      long entity = first(view);
      assertThat(
              TYPE.fields().stream().filter(it -> !it.name().matches("path|friends|name|bags.*")))
          .hasSizeGreaterThan(FILLED.size())
          .allSatisfy(
              field ->
                  assertThat(view.bits(entity, field))
                      .as(field.name())
                      .isEqualTo(FILLED.getOrDefault(field.name(), 0L)));
      ListView path = view.read(entity, TYPE.listField("path"));
      assertThat(path.get(0, TYPE.realField("path.x"))).isEqualTo(MASS);
      assertThat(view.read(entity, TYPE.textField("name"))).hasToString("Åse");
      assertFilled(Creatures.of(view, entity));
      view.readChunks(Creatures.ALL, chunk -> assertFilled(Creatures.of(chunk, 0)));
    }
  }

  private static long first(WorldView view) {
    return view.select(Creatures.ALL).entity(0);
  }

  private static void withCreature(Consumer<Creatures> action) {
    try (World world = World.builder().components(TYPE).build()) {
      world.edit(editor -> action.accept(Creatures.of(editor, editor.spawn(CREATURE))));
    }
  }

  @Test
  void aListIsEditedInPlaceHoweverOftenItIsUsed() {
    withCreature(
        creature -> {
          var friends = creature.friends();
          for (int i = 0; i < 100; i++) {
            friends.add(0);
          }
          friends.set(99, creature.prey(creature.entity()).prey());
          friends.remove(0);
          assertThat(friends.get(98)).isEqualTo(creature.entity());
          friends.truncate(5);
          assertThat(friends.size()).isEqualTo(5);
          friends.clear();
          assertThat(creature.friends().isEmpty()).isTrue();
        });
  }

  @Test
  void anIndexPastAnInnerArrayDoesNotReachTheNextElement() {
    withCreature(
        creature ->
            assertThatThrownBy(() -> creature.legsToes(0, 3))
                .isInstanceOf(IndexOutOfBoundsException.class));
  }

  @Test
  void aVectorLoadsFromAViewsCursor() {
    withCreature(
        creature -> {
          creature.posePosition(1, 2, 3);
          new FixedVector()
              .load(creature.cursor(), Creatures.POSE_POSITION)
              .store(creature.cursor(), Creatures.POSE.scale());
          assertThat(creature.poseScaleZ()).isEqualTo(3);
        });
  }

  @Test
  void aGeneratorDrawsWhatItsFieldDraws() {
    try (World world = World.builder().components(TYPE, ScoreView.TYPE).build()) {
      world.edit(
          editor -> {
            var dice = Creatures.of(editor, editor.spawn(CREATURE)).dice();
            dice.seed(7);
            ScoreView.DICE.seed(editor, 7);
            for (int i = 0; i < 20; i++) {
              assertThat(
                      List.of(
                          dice.nextLong(),
                          dice.between(-3, 9),
                          dice.nextFloat(),
                          dice.nextBoolean()))
                  .isEqualTo(
                      List.of(
                          ScoreView.DICE.nextLong(editor),
                          ScoreView.DICE.between(editor, -3, 9),
                          ScoreView.DICE.nextFloat(editor),
                          ScoreView.DICE.nextBoolean(editor)));
            }
          });
    }
  }

  @Test
  void aMarkGivesTheTierAndNamesAndAFieldWinsOverAHelperOfItsName() {
    assertThat(Fires.TYPE.name()).isEqualTo("mod:Burning");
    assertThat(Fires.TYPE.tier()).isEqualTo(Tier.COLD);
    assertThat(Creatures.TYPE_FIELD.name()).isEqualTo("type");
    try (World world = World.builder().components(Fires.TYPE, Glows.TYPE, BossView.TYPE).build()) {
      world.edit(
          editor ->
              Fires.of(editor, editor.spawn(Archetype.of(BossView.TYPE, Fires.TYPE)))
                  .entity(4)
                  .cursor(5));
      long boss = world.view().select(BossView.ALL).entity(0);
      Glows.of(world.presentation(), boss).strength(2);

      assertThat(Fires.of(world.view(), boss).entity()).isEqualTo(4);
      assertThat(world.view().get(boss, Fires.CURSOR)).isEqualTo(5);
      assertThat(Glows.of(world.view(), boss).strength()).isEqualTo(2);
    }
  }

  @Test
  void aRelationThatIsSetThroughAViewIsIndexedAndKeepsItsRule() {
    Archetype follower = Archetype.of(Followers.TYPE);
    try (World world = World.builder().components(Followers.TYPE).build()) {
      long[] all = new long[3];
      world.edit(
          editor -> {
            all[0] = editor.spawn(follower);
            all[1] = Followers.of(editor, editor.spawn(follower)).leader(all[0]).rank(2).entity();
            all[2] = Followers.of(editor, editor.spawn(follower)).leader(all[0]).rank(1).entity();
          });
      assertThat(world.view().source(all[0], Followers.LEADER, 0)).isEqualTo(all[2]);
      assertThat(Followers.OFFSET.angle()).isSameAs(Followers.OFFSET_ANGLE);

      world.edit(editor -> editor.destroy(all[0]));
      assertThat(world.view().count()).isZero();
    }
  }

  @Test
  void aPrefabRefusesToGoBackToAListRatherThanLoseIt() {
    assertThatThrownBy(
            () ->
                Prefab.of(
                    "mixed",
                    CREATURE,
                    editor -> {
                      Creatures.of(editor).friends().add(0);
                      Creatures.of(editor).name("Åse").friends().add(0);
                    }))
        .hasMessageContaining("has gone on from Creature.friends");
  }

  @Test
  void columnsReadAndWriteEveryChunkAndOfferTheirKernels() {
    SystemSpec move =
        SystemSpec.named("move")
            .writes(Bodies.TYPE)
            .perChunk(
                (chunk, _) -> {
                  var bodies = Bodies.write(chunk);
                  bodies.y().addScaled(Bodies.read(chunk).x(), 2);
                  for (int row = 0; row < chunk.size(); row++) {
                    bodies.hits(row, bodies.hits(row) + (int) bodies.y(row));
                  }
                });
    try (World world = World.builder().systems(move).threads(2).build()) {
      world.edit(
          editor ->
              editor.spawn(
                  Archetype.of(Bodies.TYPE),
                  10_000,
                  (chunk, before) -> {
                    for (int row = 0; row < chunk.size(); row++) {
                      Bodies.of(chunk, row).x(before + row);
                    }
                  }));
      world.step();
      world.step();

      var all = world.view().select(Bodies.ALL);
      for (int i = 0; i < 10_000; i++) {
        assertThat(world.view().get(all.entity(i), Bodies.HITS)).isEqualTo(6 * i);
      }
    }
  }

  @Test
  void anOrderCanBeAddedToAWholeCommand() {
    Command command = new Command(KeysView.TYPE);
    Marches.add(command).pace(5);
    Marches.add(command).pace(6);
    assertThat(command.orderCount()).isEqualTo(2);
    assertThat(command.order(0).get(Marches.PACE)).isEqualTo(5);
    assertThat(command.order(1).get(Marches.PACE)).isEqualTo(6);
  }

  @Test
  void commandsOrdersMessagesEventsSingletonsAndGridsHaveViews() {
    List<Object> seen = new ArrayList<>();
    SystemSpec obey =
        SystemSpec.named("obey")
            .writes(ScoreView.TYPE, FloorView.TYPE)
            .sends(Blows.TYPE)
            .exclusive(
                (world, tick) -> {
                  CommandView command = tick.command(0);
                  var march = Marches.of(world, command.order(0));
                  seen.add(Greetings.of(tick, command.joinPayload()).name().toString());
                  seen.addAll(List.of(KeysView.of(command).fire(), march.stops().stance(1)));
                  FloorView.of(world).height(2, 1, march.pace());
                  FloorView.of(world).seen(2, 1, 1, true);
                  ScoreView.of(world).total(KeysView.of(command).x());
                  ScoreView.of(tick.outbox()).latest().add(6);
                  Blows.send(tick.outbox(), 0).damage(12);
                });
    SystemSpec suffer =
        SystemSpec.named("suffer")
            .receives(Blows.TYPE)
            .exclusive(
                (_, tick) ->
                    Booms.emit(tick.outbox(), 0, 0)
                        .radius(Blows.of(tick.inbox(Blows.TYPE), 0).damage())
                        .tag(9));
    Game game =
        rules -> rules.commands(KeysView.TYPE).grid(FloorView.TYPE, 3, 2).systems(obey, suffer);
    try (App app = App.builder(game).players(1).build();
        Events events = Events.of(app)) {
      events.addListener(
          event -> seen.addAll(List.of(Booms.of(event).radius(), event.get(EventType.TAG))));
      KeysView.of(app.input(0)).x(-1).fire(true);
      Greetings.of(app.input(0).join()).name("Åse");
      var stops = Marches.add(app.input(0)).pace(5).stops();
      stops.add(0, Stance.CROUCH);
      stops.add(0, Stance.FLY);
      app.step();

      WorldView view = app.view();
      assertThat(seen).startsWith("Åse", true, Stance.FLY, 12, 9);
      assertThat(view.get(ScoreView.TYPE.intField("total"))).isEqualTo(-1);
      assertThat(ScoreView.of(view).latest().get(0)).isEqualTo(6);
      assertThat(view.read(FloorView.TYPE).get(2, 1, FloorView.TYPE.intField("height")))
          .isEqualTo(5);
      assertThat(FloorView.of(view).seen(2, 1, 1)).isTrue();
      assertThat(FloorView.of(view).seen(2, 1, 0)).isFalse();
    }
  }
}
