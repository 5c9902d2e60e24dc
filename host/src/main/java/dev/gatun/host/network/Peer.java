package dev.gatun.host.network;

import dev.gatun.host.cli.Output;
import dev.gatun.rollback.Simulation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  /** Where it got to, for JSON. One that has started has a {@code confirmedTick}. */
  default Map<String, Object> facts() {
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("ended", isOver() && failure().isEmpty());
    Simulation simulation = simulation();
    if (simulation != null) {
      facts.put("players", players());
      facts.put("confirmedTick", confirmedTick());
      addFigures(simulation, facts);
    }
    return facts;
  }

  /** Adds the facts that depend on the mode. */
  default void addFigures(Simulation simulation, Map<String, Object> facts) {
    facts.put("hash", Output.hex(simulation.history().hash(confirmedTick())));
    facts.put("rollbacks", rollbacks());
  }

  /** The facts as a sentence. */
  static String summary(Map<String, Object> facts) {
    if (!facts.containsKey("confirmedTick")) {
      return "No match began.";
    }
    return "Confirmed state "
        + facts.get("confirmedTick")
        + (facts.containsKey("hash")
            ? ", with hash " + facts.get("hash") + "."
            : ", with %s snapshots, %s corrections and %s late inputs."
                .formatted(
                    facts.get("snapshots"), facts.get("corrections"), facts.get("lateInputs")));
  }

  /** Frees the world, and closes the transport. */
  @Override
  void close();
}
