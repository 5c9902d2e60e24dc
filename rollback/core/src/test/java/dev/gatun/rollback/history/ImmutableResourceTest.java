package dev.gatun.rollback.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Derived;
import dev.gatun.ecs.DerivedResource;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldView;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ImmutableResourceTest {
  private record Table(int value, List<String> calls) implements DerivedResource {
    @Override
    public void invalidate() {
      calls.add("invalidate");
    }

    @Override
    public void refresh(WorldView start) {
      calls.add("refresh");
    }
  }

  private final List<String> calls = new ArrayList<>();
  private final Derived<Table> table =
      Derived.immutable(
          "table",
          _ -> {
            calls.add("create");
            return new Table(7, calls);
          });

  @Test
  void anImmutableResourceIsMadeOnceAndThenOnlyRead() {
    SystemSpec read =
        SystemSpec.named("read")
            .writes(Stage.UNIT)
            .consults(table)
            .perChunk((chunk, tick) -> chunk.write(Stage.VALUE).fill(tick.derived(table).value()));
    try (Stage stage = new Stage(3, World.builder().systems(read))) {
      stage.idle(3);
      stage.history.restore(0);
      stage.world.invalidateDerived();
      stage.idle(1);
      assertThat(stage.view.get(stage.units[2], Stage.VALUE)).isEqualTo(7);
    }
    assertThat(calls).containsExactly("create");
  }

  @Test
  void noSystemMayChangeOne() {
    assertThatThrownBy(() -> SystemSpec.named("change").uses(table).exclusive((_, _) -> {}))
        .hasMessageContaining("Declare consults");
  }
}
