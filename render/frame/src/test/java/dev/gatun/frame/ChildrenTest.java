package dev.gatun.frame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.math.Transform;
import dev.gatun.ecs.math.TransformField;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.frame.Stage.Pose;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import org.junit.jupiter.api.Test;

class ChildrenTest {
  private static final Component<Transform> LOCAL = Component.of(Transform.class);
  private static final FloatField LOCAL_X = LOCAL.floatField("position.x");
  private static final Placement PLAIN = Placement.of(Pose.AT);
  private static final Game GAME =
      rules -> {
        Stage.GAME.define(rules);
        rules.systems(
            SystemSpec.named("place").worldTransforms(TransformField.of(LOCAL, ""), Pose.AT));
      };

  @Test
  void childrenAreDrawnWithTheirParentAsItMovesAndAsItTeleports() {
    Drawing drawing =
        Drawing.forPlayer(0)
            .add(Layer.meshes(Query.all(Stage.Speed.TYPE), Shapes.CUBE, Stage.PLACEMENT))
            .add(Layer.meshes(Query.all(Parent.TYPE), Shapes.CUBE, PLAIN));
    try (Stage stage = new Stage(App.builder(GAME).build(), drawing)) {
      long root = stage.spawn(0, 2);
      long other = stage.spawn(100, 2);
      long grandchild = spawnChild(stage, spawnChild(stage, root));
      spawnChild(stage, other);
      stage.drawing.camera(0).follow(_ -> grandchild, PLAIN).from(0, 0, 1);
      stage.play(1.5);
      assertThat(stage.drawnX()).containsExactly(1f, 101f, 11f, 21f, 111f);

      stage.edit(world -> world.set(root, Pose.JUMPS, 1));
      assertThat(stage.play(0).cameras().getFirst().position().x()).isEqualTo(22);
      assertThat(stage.drawnX()).containsExactly(2f, 101f, 12f, 22f, 111f);
    }
  }

  private static long spawnChild(Stage stage, long parent) {
    long[] child = new long[1];
    stage.edit(
        world -> {
          child[0] = world.spawn(Archetype.of(LOCAL, Pose.TYPE));
          Parent.set(world, child[0], parent);
          world.set(child[0], LOCAL_X, 10f);
        });
    return child[0];
  }
}
