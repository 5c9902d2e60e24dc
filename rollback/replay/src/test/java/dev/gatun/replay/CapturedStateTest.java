package dev.gatun.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.TickListener;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Saves and hashes of the latest captured state, at moments when the live memory differs. */
class CapturedStateTest {
  record Cart(float x, float speed) {}

  private static final Component<Cart> CART = Component.of(Cart.class);
  private static final FloatField X = CART.floatField("x");
  private static final FloatField SPEED = CART.floatField("speed");
  private static final SystemSpec DRIVE =
      SystemSpec.named("drive")
          .writes(CART)
          .perChunk((chunk, _) -> chunk.write(X).add(chunk.read(SPEED)));

  private final AppBuilder builder =
      App.builder(
          new NamedGame(
              "carts",
              1,
              rules ->
                  rules
                      .systems(DRIVE)
                      .setUp(
                          world ->
                              world.spawn(
                                  Archetype.of(CART),
                                  10_000,
                                  (chunk, _) -> chunk.write(SPEED).fill(1)))));

  private App after(int ticks) {
    App app = builder.build();
    while (app.tick() < ticks) {
      app.step();
    }
    return app;
  }

  @Test
  void aTickThatAwaitsItsCaptureIsLeftOut() {
    try (App app = after(3);
        App straight = after(3)) {
      app.simulate();
      assertThat(app.history().hash(3)).isEqualTo(straight.hash());
      assertThat(Snapshot.of(app, 3).bytes()).isEqualTo(Snapshot.of(straight).bytes());
    }
  }

  @Test
  void aSelectiveRerunSavesTheRowsThatItSkips() {
    builder.selectiveResimulation(true);
    List<byte[]> saves = new ArrayList<>();
    try (App app = after(6)) {
      app.addListener(
          new TickListener() {
            @Override
            public void ran(long tick) {
              saves.add(Snapshot.of(app, tick + 1).bytes());
            }
          });
      app.rerunFrom(2, () -> {});
      assertThat(app.resimulation().rerunShare()).isZero();
    }
    for (int state = 3; state <= 6; state++) {
      try (App straight = after(state)) {
        assertThat(saves.get(state - 3)).isEqualTo(Snapshot.of(straight).bytes());
      }
    }
  }
}
