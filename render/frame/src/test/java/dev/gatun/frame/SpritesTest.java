package dev.gatun.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.Field;
import dev.gatun.ecs.schema.Fixed;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.layout.Attribute;
import dev.gatun.rollback.App;
import org.junit.jupiter.api.Test;

class SpritesTest {
  enum Move {
    STAND,
    KICK
  }

  record Fighter(
      @Fixed int x,
      @Fixed int y,
      float angle,
      Move move,
      boolean left,
      int score,
      @Fixed int damage) {}

  record Hidden() {}

  private static final Component<Fighter> FIGHTER = Component.of(Fighter.class);
  private static final Component<Hidden> HIDDEN = Component.of(Hidden.class, Tier.COLD);
  private static final Field X = Stage.field(FIGHTER, "x");
  private static final Field Y = Stage.field(FIGHTER, "y");
  private static final Field ANGLE = Stage.field(FIGHTER, "angle");
  private static final Field MOVE = Stage.field(FIGHTER, "move");
  private static final Field LEFT = Stage.field(FIGHTER, "left");
  private static final Field SCORE = Stage.field(FIGHTER, "score");
  private static final Field DAMAGE = Stage.field(FIGHTER, "damage");

  @Test
  void aSpriteThatCrossesTensOfPixelsInATickIsStillBlended() {
    long[] bullet = new long[1];
    try (App app =
        App.builder(
                rules ->
                    rules
                        .components(FIGHTER)
                        .setUp(world -> bullet[0] = world.spawn(Archetype.of(FIGHTER))))
            .build()) {
      Sprites sprites = new Sprites(app, Query.all(FIGHTER), Placement.at(X, Y));
      app.step();
      app.amend(1, world -> world.setBits(bullet[0], X, 40 << 16));
      assertThat(sprites.extract(0.5).x(0)).isEqualTo(20);
    }
  }

  @Test
  void spritesHaveBlendedPosesAndExactFieldsAndLeaveOutWhatDoesNotMatch() {
    try (App app =
        App.builder(
                rules ->
                    rules
                        .components(FIGHTER, HIDDEN)
                        .setUp(world -> world.spawn(Archetype.of(FIGHTER), 2, (_, _) -> {})))
            .build()) {
      Query shown = Query.all(FIGHTER).none(HIDDEN);
      Sprites sprites =
          new Sprites(
              app,
              shown,
              Placement.at(X, Y).turned(ANGLE),
              Attribute.of(MOVE),
              Attribute.of(LEFT),
              Attribute.of(SCORE),
              Attribute.of(DAMAGE).blended());
      assertThat(sprites.extract().size()).isEqualTo(2);
      long first = sprites.entity(0);
      long second = sprites.entity(1);
      app.amend(0, world -> world.setBits(second, ANGLE, Float.floatToRawIntBits(3)));
      app.step();
      app.amend(
          1,
          world -> {
            world.add(first, HIDDEN);
            world.setBits(second, X, 4 << 16);
            world.setBits(second, Y, -8 << 16);
            world.setBits(second, ANGLE, Float.floatToRawIntBits(-3));
            world.setBits(second, MOVE, 1);
            world.setBits(second, LEFT, 1);
            world.setBits(second, SCORE, 123_456_789);
            world.setBits(second, DAMAGE, 10 << 16);
          });
      assertThat(sprites.extract(0.75).size()).isEqualTo(1);
      assertThat(sprites.entity(0)).isEqualTo(second);
      assertThat(sprites.networkId(0)).isEqualTo(app.view().networkId(second));
      assertThat(new float[] {sprites.x(0), sprites.y(0), sprites.get(0, DAMAGE)})
          .containsExactly(3, -6, 7.5f);
      assertThat(sprites.angle(0)).isCloseTo((float) (-3 - (Math.TAU - 6) / 4), within(1e-5f));
      assertThat(
              new int[] {
                sprites.getInt(0, MOVE), sprites.getInt(0, LEFT), sprites.getInt(0, SCORE)
              })
          .containsExactly(1, 1, 123_456_789);
      assertThatThrownBy(() -> sprites.get(0, X)).hasMessageContaining("lack Fighter.x");
      assertThatThrownBy(() -> sprites.x(1)).isInstanceOf(IndexOutOfBoundsException.class);

      Sprites arrows = new Sprites(app, shown, Placement.at(X, Y).facing(X, Y));
      assertThat(arrows.extract(1).angle(0)).isCloseTo((float) Math.atan2(-8, 4), within(1e-6f));
    }
  }
}
