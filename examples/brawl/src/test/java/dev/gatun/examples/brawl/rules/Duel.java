package dev.gatun.examples.brawl.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.math.Q16;
import dev.gatun.rollback.App;
import dev.gatun.rollback.event.Events;
import dev.gatun.rollback.event.VisualEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Two fighters on the meadow, after the countdown. Lengths here are plain pixels. */
final class Duel implements AutoCloseable {
  static final int FLOOR = 128;
  static final int LEFT_EDGE = 176;
  static final int MIDDLE = 320;

  final App app;
  final List<Cue.Kind> cues = new ArrayList<>();

  Duel(Map<String, String> options) {
    app = App.builder(new Brawl()).players(2).options(options).build();
    run(Round.COUNTDOWN_TICKS + 1);
    Events.of(app)
        .addListener(
            event -> {
              if (event.type() == Cues.TYPE && event.phase() == VisualEvent.Phase.PREDICTED) {
                cues.add(Cues.of(event).kind());
              }
            });
  }

  KeysView keys(int player) {
    return KeysView.of(app.input(player));
  }

  long entity(int player) {
    return Fighter.of(app.view(), player);
  }

  Fighters fighter(int player) {
    return Fighters.of(app.view(), entity(player));
  }

  Bodies body(int player) {
    return Bodies.of(app.view(), entity(player));
  }

  double x(int player) {
    return Q16.toDouble(Places.of(app.view(), entity(player)).positionX());
  }

  double y(int player) {
    return Q16.toDouble(Places.of(app.view(), entity(player)).positionY());
  }

  void put(int player, int x, int y) {
    long entity = entity(player);
    app.amend(
        app.tick(),
        world -> {
          Places.of(world, entity).position(Q16.of(x), Q16.of(y));
          Bodies.of(world, entity).vx(0).vy(0).grounded(y == FLOOR);
          Fighters.of(world, entity).airTicks(y == FLOOR ? 0 : 30);
        });
  }

  void edit(int player, Consumer<Fighters> change) {
    long entity = entity(player);
    app.amend(app.tick(), world -> change.accept(Fighters.of(world, entity)));
  }

  void run(int ticks) {
    for (int i = 0; i < ticks; i++) {
      app.step();
    }
  }

  /** Returns how many ticks it took. */
  int runUntil(BooleanSupplier condition) {
    int ticks = 0;
    for (; !condition.getAsBoolean(); ticks++) {
      assertThat(ticks).as("ticks of waiting").isLessThan(600);
      app.step();
    }
    return ticks;
  }

  @Override
  public void close() {
    app.close();
  }
}
