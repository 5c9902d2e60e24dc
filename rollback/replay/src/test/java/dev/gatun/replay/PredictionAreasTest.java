package dev.gatun.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Saves and replays of an app that predicts only in an area. */
class PredictionAreasTest {
  record Cart(int x, int y, int laps) {}

  private static final Component<Cart> CART = Component.of(Cart.class);
  private static final IntField X = CART.intField("x");
  private static final IntField LAPS = CART.intField("laps");
  private static final Query CARTS = Query.all(CART);
  private static final SystemSpec DRIVE =
      SystemSpec.named("drive")
          .writes(CART)
          .perChunk(
              (chunk, _) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  chunk.set(row, LAPS, chunk.get(row, LAPS) + 1);
                }
              });

  private final AppBuilder builder =
      App.builder(
          new NamedGame(
              "carts",
              1,
              rules ->
                  rules
                      .systems(DRIVE)
                      .predictNearby(CARTS, X, CART.intField("y"))
                      .setUp(
                          world -> {
                            world.set(world.spawn(Archetype.of(CART)), X, 500);
                            world.spawn(Archetype.of(CART));
                          })));

  private static App run(App app, long state) {
    while (app.tick() < state) {
      app.step();
    }
    return app;
  }

  private App withArea() {
    App app = builder.build();
    app.predictionAreas().set(0, 0, 0, 10);
    return app;
  }

  private static List<Integer> laps(App app) {
    List<Integer> laps = new ArrayList<>();
    app.view().forEach(CARTS, cart -> laps.add(app.view().get(cart, LAPS)));
    return laps;
  }

  @Test
  void onlyAWholeStateIsSavedAndItsBytesAreThoseOfAStraightRun() {
    try (App app = run(withArea(), 8);
        App straight = run(builder.build(), 5)) {
      app.confirm(5);
      assertThatThrownBy(() -> Snapshot.of(app)).hasMessageContaining("only in areas");
      assertThatThrownBy(() -> new Snapshot.Encoder().encode(app, 6))
          .hasMessageContaining("only in areas");
      assertThat(Snapshot.of(app, 5).bytes()).isEqualTo(Snapshot.of(straight).bytes());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 30})
  void predictionStartsAnewFromALoadedState(int state) {
    try (App app = run(withArea(), 8);
        App straight = run(builder.build(), state)) {
      app.confirm(5);
      Snapshot.of(straight).loadInto(app);
      assertThat(app.hash()).isEqualTo(straight.hash());
      assertThat(laps(run(app, state + 3))).containsExactly(state, state + 3);
      app.confirm(app.tick());
      assertThat(app.hash()).isEqualTo(run(straight, state + 3).hash());
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aReplayHoldsWholeStatesWhicheverClosesFirst(boolean appFirst, @TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("carts.replay");
    App app = withArea();
    try (app;
        var _ = Recorder.start(app, file, 7)) {
      run(app, 40);
      if (appFirst) {
        app.close();
      }
    }
    try (Replay replay = Replay.open(file);
        App straight = run(builder.build(), 40)) {
      assertThat(replay.lastTick()).isEqualTo(40);
      assertThat(replay.checkpoint(40).hash()).isEqualTo(straight.hash());
    }
  }
}
