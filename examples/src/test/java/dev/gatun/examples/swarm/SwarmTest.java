package dev.gatun.examples.swarm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.ecs.math.Q16;
import dev.gatun.ecs.schema.Component;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Bot;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SwarmTest {
  private static final int PLAYERS = 4;
  private static final int ENTITIES = 40_000;
  private static final int TICKS = 150;

  /** Changes only when the rules, the bots or the hash do. */
  private static final String PINNED_HASH = "267d34d4f96cf09f";

  private static final String PINNED_FIXED_HASH = "1974a6bb1257b049";

  @ParameterizedTest
  @CsvSource({
    "1, false, false",
    "2, false, false",
    "4, false, false",
    "1, true, false",
    "1, false, true",
    "4, false, true",
    "1, true, true"
  })
  void theHashIsPinnedOnAnyThreadsAndKernels(int threads, boolean scalar, boolean fixed) {
    AppBuilder builder =
        builder(1).threads(threads).numbers(fixed ? Numbers.fixed() : Numbers.floats());
    try (App app = (scalar ? builder.scalarKernels() : builder).build()) {
      play(app, 1);
      assertThat(app.hasVectorKernels()).isEqualTo(!scalar);
      assertThat(HexFormat.of().toHexDigits(app.hash()))
          .isEqualTo(fixed ? PINNED_FIXED_HASH : PINNED_HASH);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anotherSeedIsAnotherMatchInWhichDronesDieAndChangeSides(boolean fixed) {
    try (App app = builder(2).numbers(fixed ? Numbers.fixed() : Numbers.floats()).build()) {
      play(app, 2);
      WorldView view = app.view();
      int[] sides = new int[Swarm.MAX_PLAYERS];
      for (Component<?> kind : List.of(Drones.TYPE, Wrecks.TYPE)) {
        view.forEach(Query.all(kind), entity -> sides[view.get(entity, Teams.PLAYER)]++);
      }
      assertThat(HexFormat.of().toHexDigits(app.hash())).isNotIn(PINNED_HASH, PINNED_FIXED_HASH);
      assertThat(MatchView.SIDES_DRONES.stream().mapToInt(view::get).toArray()).isEqualTo(sides);
      assertThat(IntStream.of(sides).sum()).isEqualTo(ENTITIES - PLAYERS);
      assertThat(MatchView.SIDES_KILLS.stream().mapToInt(view::get).sum()).isGreaterThan(50);
      assertThat(view.count(Query.all(Shields.TYPE))).isPositive();
    }
  }

  @Test
  void theServerShortensADiagonalAndIgnoresNumbersThatAreNotFinite() {
    try (App app = builder(1).entities(10).build()) {
      Numbers n = app.view().numbers();
      Command command = new Command(SteerView.TYPE);
      command.set(SteerView.MOVE_X, n.of(3)).set(SteerView.MOVE_Y, n.of(4));
      assertThat(Commander.police(0, command, app.view()).get(SteerView.MOVE_X))
          .isEqualTo(n.ratio(3, 5));
      command.set(SteerView.AIM_Y, n.fromDouble(Double.NaN));
      assertThat(Commander.police(0, command, app.view()).sameAs(new Command(SteerView.TYPE)))
          .isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {Integer.MIN_VALUE, 30_000 * Q16.ONE, Integer.MAX_VALUE})
  void theServerIgnoresAFixedPointMoveWhoseLengthWouldWrap(int far) {
    try (App app = builder(1).entities(10).numbers(Numbers.fixed()).build()) {
      Command command = new Command(SteerView.TYPE);
      command.set(SteerView.MOVE_X, far).set(SteerView.MOVE_Y, far);
      assertThat(Commander.police(0, command, app.view()).sameAs(new Command(SteerView.TYPE)))
          .isTrue();
    }
  }

  @Test
  void anArenaTooWideForFixedPointIsRefused() {
    assertThatThrownBy(() -> builder(1).entities(20_000_000).build())
        .hasMessageContaining("up to 16000000 drones");
  }

  private static AppBuilder builder(long seed) {
    return App.builder(new Swarm()).players(PLAYERS).entities(ENTITIES).seed(seed);
  }

  private static void play(App app, long seed) {
    List<Bot> bots =
        IntStream.range(0, PLAYERS)
            .mapToObj(player -> new SwarmBots().create(player, seed))
            .toList();
    while (app.tick() < TICKS) {
      for (int player = 0; player < PLAYERS; player++) {
        bots.get(player).play(app.view(), app.tick(), app.input(player));
      }
      app.step();
    }
  }
}
