package dev.gatun.rollback;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class AreaGridTest {
  record Post(float x, float y) {}

  private static final Component<Post> POST = Component.of(Post.class);
  private static final FloatField X = POST.floatField("x");
  private static final FloatField Y = POST.floatField("y");
  private static final SpatialGrid POSTS = new SpatialGrid(Query.all(POST), X, Y, 4);

  @Test
  void aGridIsKeptWhileItsMembersStandStillAndNoneIsLeftOut() {
    AtomicInteger found = new AtomicInteger();
    SystemSpec look =
        SystemSpec.named("look")
            .searches(POSTS)
            .exclusive((_, tick) -> found.set(tick.neighbours(POSTS).within(0f, 0f, 9f).size()));
    Game game =
        rules ->
            rules
                .components(POST)
                .systems(look)
                .predictNearby(Query.all(POST), X, Y)
                .setUp(world -> world.spawn(Archetype.of(POST)));
    try (App app = App.builder(game).build()) {
      app.predictionAreas().set(0, 0, 0, 4);
      while (app.tick() < 5) {
        app.step();
      }
      app.confirm(2);
      assertThat(found).hasValue(1);
      assertThat(app.world.gridBuilds()).isEqualTo(1);

      app.predictionAreas().set(0, 50, 0, 4);
      app.reconcile();
      assertThat(found).hasValue(0);
      app.confirm(5);
      assertThat(found).hasValue(1);
    }
  }
}
