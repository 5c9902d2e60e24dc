package dev.gatun.jolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Phase;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldView;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DeclarationTest extends NeedsJolt {
  @SuppressWarnings("ImmutableEnumChecker")
  enum Question {
    IS_AWAKE((physics, world) -> assertThat(physics.isAwake(world, 1)).isFalse()),
    AWAKE_COUNT((physics, world) -> assertThat(physics.awakeCount(world)).isZero()),
    CAST(
        (physics, world) ->
            assertThat(physics.cast(0, 0, 0).along(world, 1, 0, 0).size()).isZero());

    final BiConsumer<Physics, WorldView> ask;

    Question(BiConsumer<Physics, WorldView> ask) {
      this.ask = ask;
    }
  }

  @Test
  void physicsInAPhaseFollowsASystemOfAnEarlierOne() {
    Phase input = new Phase("input");
    Phase move = new Phase("move");
    try (Physics physics = Physics.builder().in(move).build()) {
      SystemSpec early =
          SystemSpec.named("early")
              .in(input)
              .uses(physics)
              .exclusive((_, _) -> assertThat(physics.revision()).isZero());
      try (World world =
          World.builder().phases(input, move).systems(physics.system(), early).build()) {
        world.step();
      }
      assertThat(physics.revision()).isOne();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSystemMayAskOnlyThePhysicsThatItDeclares(Question question) {
    try (Physics declared = Physics.builder().build();
        Physics other = Physics.builder().build()) {
      SystemSpec aim =
          SystemSpec.named("aim")
              .uses(declared)
              .exclusive(
                  (live, tick) -> question.ask.accept(tick.number() == 0 ? declared : other, live));
      try (World world = World.builder().systems(aim).build()) {
        world.step();
        assertThatThrownBy(world::step)
            .cause()
            .hasMessage(
                "System \"aim\" used physics without declaring that. Make it exclusive, and add uses(physics).");
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void theStartOfATickIsNoWayAroundTheDeclaration(Question question) {
    try (Physics physics = Physics.builder().build()) {
      SystemSpec aim =
          SystemSpec.named("aim")
              .exclusive((_, tick) -> question.ask.accept(physics, tick.start()));
      try (World world = World.builder().systems(aim).build()) {
        assertThatThrownBy(world::step).cause().hasMessageContaining("physics has no past");
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void theHostMayAskAboutThePresentButNotThePast(Question question) {
    Physics[] physics = new Physics[1];
    Game game =
        rules -> {
          physics[0] = Physics.builder().addTo(rules);
          rules.systems(physics[0].system());
        };
    try (App app = App.builder(game).build()) {
      app.step();
      question.ask.accept(physics[0], app.view());
      assertThatThrownBy(() -> question.ask.accept(physics[0], app.history().at(0)))
          .hasMessageContaining("physics has no past");
    }
  }
}
