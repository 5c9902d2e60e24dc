package dev.gatun.bench.tick;

import dev.gatun.bench.core.Measured;
import dev.gatun.ecs.input.Command;
import dev.gatun.rollback.App;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A frame of a swarm client that predicts in an area, against one whole tick, on one thread. The
 * frame goes back, runs one confirmed tick whole, and predicts eight. The area holds 2,000
 * entities, and swarm's margin adds more. The bots are not timed.
 */
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 5, batchSize = Predicting.BATCH_TICKS)
@Measurement(iterations = 7, batchSize = Predicting.BATCH_TICKS)
@OperationsPerInvocation(Predicting.BATCH_TICKS)
@State(Scope.Thread)
public class Predicting extends Measured {
  static final int BATCH_TICKS = 8;
  private static final int PREDICTED_TICKS = 8;
  private static final int AREA_ENTITIES = 2000;

  /** The entities. */
  @Param({"100000", "1000000"})
  int variant;

  /** A client, which is eight ticks ahead of the last confirmed one. */
  @State(Scope.Thread)
  public static class Client {
    BotSwarm game;
    private final List<Command> commands = new ArrayList<>();

    @Setup
    public void start(Predicting size) {
      Swarming.practise();
      for (int seed = 0; seed < 4; seed++) {
        try (BotSwarm practice = ahead(new BotSwarm(20_000, seed))) {
          while (practice.app.tick() < 200) {
            practice.bots.play();
            runFrame(practice.app);
          }
        }
      }
      game = ahead(new BotSwarm(size.variant, 1));
      for (int tick = 0; tick < PREDICTED_TICKS; tick++) {
        keepCommands(tick);
      }
    }

    private static BotSwarm ahead(BotSwarm game) {
      game.app.predictionAreas().follow(0, 0, game.radiusHolding(AREA_ENTITIES));
      while (game.app.tick() < PREDICTED_TICKS) {
        game.app.step();
      }
      return game;
    }

    /** The swarms gather and part, so the same radius would not hold the same number. */
    @Setup(Level.Iteration)
    public void resize() {
      game.app.predictionAreas().follow(0, 0, game.radiusHolding(AREA_ENTITIES));
    }

    @Setup(Level.Invocation)
    public void play() {
      game.bots.play();
    }

    @TearDown(Level.Invocation)
    public void record() {
      keepCommands(game.app.tick() - 1);
    }

    private void keepCommands(long tick) {
      for (int player = 0; player < game.app.players(); player++) {
        commands.add(new Command(game.app.commandType()));
        commands.getLast().copyFrom(game.app.command(player, tick));
      }
    }

    @TearDown
    public void verify(Predicting size) {
      App app = game.app;
      long frames = app.confirmedTick();
      check(
          app.statistics().ticks() == PREDICTED_TICKS + frames * (1 + PREDICTED_TICKS),
          "nine ticks in each frame");
      try (BotSwarm straight = new BotSwarm(size.variant, 1)) {
        for (int next = 0; straight.app.tick() < frames; straight.app.step()) {
          for (int player = 0; player < app.players(); player++) {
            straight.app.record(player, commands.get(next++));
          }
        }
        check(straight.app.hash() == app.history().hash(frames), "the state of a straight run");
      }
      game.close();
    }
  }

  /** The same game, run straight through. */
  @State(Scope.Thread)
  public static class Straight {
    BotSwarm game;

    @Setup
    public void start(Predicting size) {
      Swarming.practise();
      game = new BotSwarm(size.variant, 1);
    }

    @Setup(Level.Invocation)
    public void play() {
      game.bots.play();
    }

    @TearDown
    public void verify() {
      check(game.app.statistics().destroyed() > 0, "a fight");
      game.close();
    }
  }

  private static boolean runFrame(App app) {
    app.confirm(app.confirmedTick() + 1);
    return app.step();
  }

  @Benchmark
  public boolean frame(Client client) {
    return runFrame(client.game.app);
  }

  @Benchmark
  public boolean wholeTick(Straight straight) {
    return straight.game.app.step();
  }
}
