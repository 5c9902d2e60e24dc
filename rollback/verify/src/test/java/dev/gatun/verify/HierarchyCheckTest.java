package dev.gatun.verify;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.math.Transform2;
import dev.gatun.ecs.math.Transform2Field;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import org.junit.jupiter.api.Test;

class HierarchyCheckTest {
  static final class Windmills implements Game {
    static final Component<Transform2> LOCAL = Component.of(Transform2.class).named("Local");
    static final Component<Transform2> WORLD = LOCAL.named("World");
    static final FloatField ANGLE = LOCAL.floatField("angle");
    static final Query MILLS = Query.all(LOCAL).none(Parent.TYPE);
    static final Prefab SAIL =
        Prefab.of(
            "sail", Archetype.of(LOCAL, WORLD), it -> it.set(LOCAL.floatField("position.x"), 1));
    static final Prefab MILL =
        Prefab.of("mill", Archetype.of(LOCAL, WORLD), it -> it.addChild(SAIL));
    static final SystemSpec PLACE =
        SystemSpec.named("place")
            .worldTransforms(Transform2Field.of(LOCAL, ""), Transform2Field.of(WORLD, ""));

    @Override
    public void define(Rules rules) {
      rules
          .prefabs(MILL)
          .systems(
              SystemSpec.named("turn").reads(Parent.TYPE).writes(LOCAL).exclusive(Windmills::turn),
              PLACE)
          .setUp(world -> world.spawn(MILL, 3, (_, _) -> {}));
    }

    private static void turn(LiveWorld world, Tick tick) {
      long first = world.select(MILLS).entity(0);
      long second = world.select(MILLS).entity(1);
      world.set(second, ANGLE, tick.seconds() * (float) Parent.childCount(world, second));
      Parent.set(tick.outbox(), Parent.child(world, first, 0), second);
      tick.outbox().destroy(first);
      tick.outbox().spawn(MILL);
    }
  }

  @Test
  void aGameWithHierarchiesPassesTheCheckerAndTheSyncTest() {
    Checker.check(new Windmills()).assertPassed();
    SyncTest.of(App.builder(new Windmills())).run(40).assertPassed();
  }
}
