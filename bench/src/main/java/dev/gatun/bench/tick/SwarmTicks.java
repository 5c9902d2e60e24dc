package dev.gatun.bench.tick;

import dev.gatun.bench.core.Measured;
import java.util.HashSet;
import java.util.Set;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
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
@State(Scope.Thread)
public class SwarmTicks extends Measured {
  /** The entities. Swarm's arena grows with its drones, so every size has the same density. */
  @Param({"100000", "1000000"})
  int variant;

  private final Set<Long> hashes = new HashSet<>();
  private BotSwarm game;

  @Setup
  public void start() {
    // So few ticks would leave the smaller world less compiled than the larger.
    Swarming.practise();
    game = new BotSwarm(variant, 1);
  }

  @Setup(Level.Iteration)
  public void play() {
    hashes.add(game.app.hash());
    game.bots.play();
  }

  @Benchmark
  public long tick() {
    game.app.step();
    return game.app.hash();
  }

  @TearDown
  public void verify() {
    check(hashes.size() == game.app.tick(), "each tick to give a new state");
    check(
        game.app.statistics().destroyed() > 0 && game.app.view().count() > 0.9 * variant,
        "a fight that most drones survive");
    game.close();
  }
}
