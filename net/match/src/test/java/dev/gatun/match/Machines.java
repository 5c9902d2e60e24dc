package dev.gatun.match;

import dev.gatun.match.simulated.Conditions;
import dev.gatun.match.simulated.SimulatedNetwork;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Players on a simulated network, each with its own frame rate, vsync and clock. */
final class Machines implements AutoCloseable {
  final class Machine {
    final int player = all.size();
    final Session session;
    final double clockRate;
    final long frameNanos;
    long nextFrameNanos;

    /** The frames that ran no tick, or several. */
    int unevenFrames;

    Consumer<Match> eachFrame = _ -> {};
    private long lastFrameNanos;

    Machine(int framesPerSecond, double clockRate, Consumer<SessionBuilder> choices) {
      this.clockRate = clockRate;
      frameNanos = Math.ceilDiv(1_000_000_000, framesPerSecond);
      nextFrameNanos = network.nanoTime() + random.nextLong(frameNanos);
      SessionBuilder builder = Session.builder(new Fold()).playAs(player);
      choices.accept(builder);
      LongSupplier clock = this::clock;
      session =
          player == 0
              ? builder.host(network.host(), clock, settings)
              : builder.join(network.addGuest(), clock);
    }

    private long clock() {
      return (long) (network.nanoTime() * clockRate);
    }

    Match match() {
      return session.match();
    }

    private void frame() {
      if (match() == null) {
        session.poll();
      } else {
        eachFrame.accept(match());
        int ran = match().advanceNanos(clock() - lastFrameNanos);
        unevenFrames += ran == 1 ? 0 : 1;
      }
      lastFrameNanos = clock();
      nextFrameNanos += (long) (frameNanos / clockRate);
    }
  }

  final SimulatedNetwork network;
  final SplittableRandom random;
  final List<Machine> all = new ArrayList<>();
  private final MatchSettings settings;

  Machines(long seed, Conditions conditions, Mode mode, int players) {
    network = new SimulatedNetwork(seed, conditions);
    random = new SplittableRandom(seed);
    settings = MatchSettings.of("fold", mode, players);
  }

  Machine add(int framesPerSecond, double clockRate, Consumer<SessionBuilder> choices) {
    all.add(new Machine(framesPerSecond, clockRate, choices));
    return all.getLast();
  }

  /** Fills the seats with machines of 60 frames a second, and runs until all play. */
  Machines start(Consumer<SessionBuilder> choices) {
    while (all.size() < settings.players()) {
      add(60, 1, choices);
    }
    for (int waits = 0; all.stream().anyMatch(machine -> machine.match() == null); waits++) {
      if (waits == 200) {
        throw new AssertionError("The match did not start.");
      }
      run(50);
    }
    return this;
  }

  Match match(int player) {
    return all.get(player).match();
  }

  void run(long millis) {
    long end = network.nanoTime() + millis * 1_000_000;
    Comparator<Machine> soonest = Comparator.comparingLong(machine -> machine.nextFrameNanos);
    for (Machine next = Collections.min(all, soonest);
        next.nextFrameNanos <= end;
        next = Collections.min(all, soonest)) {
      network.advanceNanos(next.nextFrameNanos - network.nanoTime());
      next.frame();
    }
    network.advanceNanos(end - network.nanoTime());
  }

  /** Has the players move in turn, and gives the mean ticks that each reran for each other one. */
  double[][] depths(int moves, int windowMillis) {
    double[][] depths = new double[all.size()][all.size()];
    for (int move = 0; move < moves * all.size(); move++) {
      int mover = move % all.size();
      all.forEach(each -> depths[each.player][mover] -= each.match().figures().rerunTicks());
      match(mover).input(mover).set(Fold.STICK, 1 + move % Fold.MAX_STICK);
      run(windowMillis + random.nextInt(34));
      all.forEach(each -> depths[each.player][mover] += each.match().figures().rerunTicks());
    }
    for (double[] row : depths) {
      Arrays.setAll(row, mover -> row[mover] / moves);
    }
    return depths;
  }

  @Override
  public void close() {
    all.forEach(machine -> machine.session.close());
  }
}
