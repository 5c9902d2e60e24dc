package dev.gatun.bench.core;

import dev.gatun.ecs.ResimulationReport;
import dev.gatun.ecs.input.Command;
import dev.gatun.rollback.App;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Correcting the command of eight ticks ago, and rerunning. The tick between two is not timed. */
@State(Scope.Thread)
public class Corrections extends Measured {
  /** Whom a correction reaches, and whether only they are rerun. */
  public enum Variant {
    NEAR,
    NEAR_IN_FULL,
    ALL,
    ALL_IN_FULL
  }

  private static final int DEPTH = 8;

  @Param Variant variant = Variant.NEAR;

  private final Drift game = new Drift();
  private final SplittableRandom random = new SplittableRandom(1);
  private final Command correction = new Command(PushView.TYPE);
  private boolean near;
  private App app;

  @Setup
  public void start() {
    near = variant == Variant.NEAR || variant == Variant.NEAR_IN_FULL;
    boolean selective = variant == Variant.NEAR || variant == Variant.ALL;
    app = App.builder(game).selectiveResimulation(selective).build();
    while (app.tick() < DEPTH) {
      app.step();
    }
  }

  @Setup(Level.Invocation)
  public void step() {
    app.step();
    correction
        .set(PushView.SPEED, 2 + random.nextFloat())
        .set(PushView.FIRST, near ? random.nextInt(ENTITIES - Drift.NEAR) : Drift.EVERYONE);
  }

  @Benchmark
  public boolean correct() {
    return app.correct(0, app.tick() - DEPTH, correction) && app.reconcile();
  }

  @TearDown
  public void verify() {
    ResimulationReport report = app.resimulation();
    check(
        report.corrections() > 0 && report.ticks() == DEPTH * report.corrections(),
        "eight ticks rerun for each correction");
    check(
        variant == Variant.NEAR ? report.rerunShare() >= 0.01 : report.rerunShare() == 1,
        "the correction to reach its entities");
    long last = game.handles[near ? correction.get(PushView.FIRST) + Drift.NEAR - 1 : 0];
    float place = app.view().get(last, Positions.X);
    long hash = app.hash();
    long present = app.tick();
    app.restore(present - DEPTH);
    while (app.tick() < present) {
      app.step();
    }
    check(
        app.hash() == hash && app.view().get(last, Positions.X) == place,
        "the result of a full rerun");
    app.close();
  }
}
