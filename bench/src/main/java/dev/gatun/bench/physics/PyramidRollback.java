package dev.gatun.bench.physics;

import dev.gatun.bench.core.Measured;
import dev.gatun.examples.pyramid.Pyramid;
import dev.gatun.examples.pyramid.PyramidBots;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Bot;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A rollback of the whole game: a restore, and a rerun to the present with its captures. Rollbacks
 * come one tick apart, so from every phase, and all while two bots are knocking the pyramid down.
 */
@State(Scope.Thread)
public class PyramidRollback extends Measured {
  private static final int FIRST_TICK = 512;
  private static final int LAST_TICK = 1280;

  @Param({"5", "12"})
  int ticks;

  private App app;
  private List<Bot> bots;
  private long hash;

  @Setup(Level.Iteration)
  public void start() {
    app = App.builder(new Pyramid()).players(2).build();
    bots = List.of(new PyramidBots().create(0, 0), new PyramidBots().create(1, 0));
    while (app.tick() < FIRST_TICK) {
      play();
    }
  }

  @Setup(Level.Invocation)
  public void advance() {
    if (app.tick() == LAST_TICK) {
      stop();
      start();
    }
    play();
    hash = app.hash();
  }

  private void play() {
    for (int player = 0; player < bots.size(); player++) {
      bots.get(player).play(app.view(), app.tick(), app.input(player));
    }
    app.step();
  }

  @TearDown(Level.Invocation)
  public void verify() {
    check(app.hash() == hash, "the rerun to end in the same state");
  }

  @TearDown(Level.Iteration)
  public void stop() {
    app.close();
  }

  @Benchmark
  public void rollBack() {
    app.restore(app.tick() - ticks);
    for (int tick = 0; tick < ticks; tick++) {
      app.step();
    }
  }
}
