package dev.gatun.bench.scale;

import dev.gatun.bench.core.Measured;
import dev.gatun.bench.tick.Swarming;
import dev.gatun.examples.swarm.Swarm;
import dev.gatun.examples.swarm.SwarmBots;
import dev.gatun.rollback.App;
import dev.gatun.rollback.BotPlayers;
import java.util.HashSet;
import java.util.Set;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A tick of swarm with its capture and hash, on one thread. The bots are not timed. Each iteration
 * is one tick, so that both sizes are measured over the same stretch of the game.
 */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 48)
@Measurement(iterations = 25)
public class SwarmTicks extends Measured {
  /** Swarm's arena grows with its drones, so every size has the same density. */
  @State(Scope.Thread)
  public abstract static class Playing {
    private final App app;
    private final BotPlayers bots;
    private final Set<Long> hashes = new HashSet<>();
    private final int entities;

    Playing(int entities) {
      this.entities = entities;
      // So few ticks would leave the smaller world less compiled than the larger.
      Swarming.practise();
      app = App.builder(new Swarm()).players(4).entities(entities).seed(1).threads(1).build();
      bots = new BotPlayers(new SwarmBots(), app);
    }

    @Setup(Level.Iteration)
    public void play() {
      hashes.add(app.hash());
      bots.play();
    }

    long tick() {
      app.step();
      return app.hash();
    }

    @TearDown
    public void verify() {
      check(hashes.size() == app.tick(), "each tick to give a new state");
      check(
          app.statistics().destroyed() > 0 && app.view().count() > 0.9 * entities,
          "a fight that most drones survive");
      app.close();
    }
  }

  public static class Standard extends Playing {
    public Standard() {
      super(100_000);
    }
  }

  public static class Million extends Playing {
    public Million() {
      super(1_000_000);
    }
  }

  @Benchmark
  public long standard(Standard game) {
    return game.tick();
  }

  @Benchmark
  public long million(Million game) {
    return game.tick();
  }
}
