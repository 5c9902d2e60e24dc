package dev.gatun.frame.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.AssetType;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.schema.Component;
import dev.gatun.rollback.App;
import org.junit.jupiter.api.Test;

class WorldModelTest {
  record Unit(int kind, int health) {}

  /** Public, since a world copies its assets by reflection. */
  public record Kind(int speed) {}

  private static final Component<Unit> UNIT = Component.of(Unit.class);
  private static final AssetType<Kind> KINDS = AssetType.of(Kind.class);

  @Test
  void anAssetsIdIsShownWithItsNameAndAnyOtherNumberAsItIs() {
    try (App app =
        App.builder(rules -> rules.components(UNIT).asset(KINDS, "scout", new Kind(7))).build()) {
      app.amend(
          0,
          world -> {
            long unit = world.spawn(Archetype.of(UNIT));
            world.set(unit, UNIT.intField("kind"), KINDS.id("scout"));
            world.set(unit, UNIT.intField("health"), KINDS.id("scout") + 1);
          });
      EntityModel unit =
          new WorldModel(app.view()).entity(app.view().select(Query.all(UNIT)).entity(0));
      assertThat(unit.text(UNIT.intField("kind"))).isEqualTo("scout (" + KINDS.id("scout") + ")");
      assertThat(unit.text(UNIT.intField("health"))).isEqualTo("" + (KINDS.id("scout") + 1));
    }
  }
}
