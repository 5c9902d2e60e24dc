package dev.gatun.host.network;

import dev.gatun.host.cli.Output;
import dev.gatun.host.cli.Report;
import dev.gatun.rollback.Simulation;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One end of a networked game, with bots in its seats. One thread at a time may call it. */
public sealed interface Peer extends AutoCloseable permits ServedGame, JoinedGame {
  /** Does the network's work, and runs the ticks that are due. */
  void frame(long elapsedNanos);

  /** The game, or null until it has started here. It can still be read when it is over. */
  @Nullable Simulation simulation();

  /** The players at this peer. */
  List<Integer> players();

  /** How often it went back for a wrong guess. */
  long rollbacks();

  /** Whether the game has ended, or this peer has lost it for good. */
  boolean isOver();

  /** Why it is over without a proper end, if it is. */
  Optional<String> failure();

  /** The latest state that is certain here, or -1 before the start. */
  default long confirmedTick() {
    Simulation simulation = simulation();
    return simulation == null ? -1 : simulation.confirmedTick();
  }

  /** Where it got to. One that has started has a {@code confirmedTick}. */
  default Report report() {
    Report report = new Report().put("ended", isOver() && failure().isEmpty());
    Simulation simulation = simulation();
    if (simulation == null) {
      report.text("No match began.");
    } else {
      addFigures(
          simulation, report.put("players", players()).put("confirmedTick", confirmedTick()));
    }
    return report.require(failure().isEmpty());
  }

  /** Adds what depends on the mode. */
  default void addFigures(Simulation simulation, Report report) {
    report.put("hash", Output.hex(simulation.history().hash(confirmedTick())));
    report.put("rollbacks", rollbacks());
    report.line("Confirmed state %d, with hash {hash}.", confirmedTick());
  }

  /** Frees the world, and closes the transport. */
  @Override
  void close();
}
