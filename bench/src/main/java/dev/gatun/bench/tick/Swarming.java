package dev.gatun.bench.tick;

import dev.gatun.bench.core.Measured;
import dev.gatun.bench.tick.PlainSwarm.Steer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A tick of swarm with its capture, on one thread. The bots are not timed. Iterations are counted
 * in ticks, so that both sides are measured over the same stretch of the same fight.
 */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = Swarming.WARM_UP_BATCHES, batchSize = Swarming.BATCH_TICKS)
@Measurement(iterations = Swarming.MEASURED_BATCHES, batchSize = Swarming.BATCH_TICKS)
@OperationsPerInvocation(Swarming.BATCH_TICKS)
public class Swarming extends Measured {
  static final int BATCH_TICKS = 16;
  static final int WARM_UP_BATCHES = 7;
  static final int MEASURED_BATCHES = 7;
  private static final int TICKS = (WARM_UP_BATCHES + MEASURED_BATCHES) * BATCH_TICKS;

  /** Plays small matches, since a few hundred ticks would leave much of the engine uncompiled. */
  static void practise() {
    for (int seed = 0; seed < 8; seed++) {
      try (BotSwarm practice = new BotSwarm(5000, seed)) {
        while (practice.app.tick() < 500) {
          practice.bots.play();
          practice.app.step();
          long _ = practice.app.hash();
        }
      }
    }
  }

  private static BotSwarm match() {
    return new BotSwarm(ENTITIES, 1);
  }

  private static void checkFight(PlainSwarm plain, long gatunDigest) {
    check(plain.digest() == gatunDigest, "the same values on both sides at tick " + plain.tick);
    check(
        IntStream.of(plain.kills).sum() > plain.tick && plain.drones.size > 0.9 * ENTITIES,
        "a fight that most drones survive");
  }

  @State(Scope.Thread)
  public static class InGatun {
    final BotSwarm game = match();
    private final PlainSwarm twin = game.opening();
    private final List<List<Steer>> commands = new ArrayList<>();

    @Setup
    public void warmUp() {
      practise();
    }

    @Setup(Level.Invocation)
    public void play() {
      game.bots.play();
    }

    @TearDown(Level.Invocation)
    public void record() {
      commands.add(game.latestCommands());
    }

    @TearDown
    public void verify() {
      commands.forEach(twin::step);
      checkFight(twin, game.digest());
      game.close();
    }
  }

  @State(Scope.Thread)
  public static class OnArrays {
    final List<List<Steer>> commands = new ArrayList<>();
    PlainSwarm plain;
    private final long[] digests = new long[TICKS + 1];

    /** Follows Gatun's match tick by tick, and then repeats it until the code is compiled. */
    @Setup
    public void rehearse() {
      try (BotSwarm game = match()) {
        PlainSwarm twin = game.opening();
        while (twin.tick < TICKS) {
          game.bots.play();
          game.app.step();
          commands.add(game.latestCommands());
          twin.step(commands.getLast());
          digests[twin.tick] = game.digest();
          check(twin.digest() == digests[twin.tick], "Gatun's values at tick " + twin.tick);
        }
      }
      try (BotSwarm game = match()) {
        for (int round = 0; round < 5; round++) {
          commands.forEach(game.opening()::step);
        }
        plain = game.opening();
      }
    }

    @TearDown
    public void verify() {
      checkFight(plain, digests[plain.tick]);
    }
  }

  @Benchmark
  public boolean gatun(InGatun state) {
    return state.game.app.step();
  }

  @Benchmark
  public void arrays(OnArrays state) {
    state.plain.step(state.commands.get(state.plain.tick));
  }
}
