package dev.gatun.host.server;

import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.Transport;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The host's side of one match, of whatever kind, as a {@link Server} drives it. */
public interface HostedMatch extends AutoCloseable {
  /**
   * What a new match is given.
   *
   * @param number the match's place on the server
   * @param round how many matches that place has had before
   * @param onStart must get the simulation before its first tick
   * @param log takes lines for people
   * @param onRefusal takes the number of a peer that was turned away, and the reason
   */
  record Opening(
      int number,
      long round,
      Transport transport,
      Consumer<Simulation> onStart,
      Consumer<String> log,
      BiConsumer<Integer, String> onRefusal) {}

  /** What a match has counted since it opened, and the memory that its world holds now. */
  record Totals(long rollbacks, long desyncs, long refusals, long memoryBytes) {
    static final Totals NONE = new Totals(0, 0, 0, 0);
  }

  /** Serves the guests, and runs the ticks that are due. */
  void frame(long elapsedNanos);

  /** The guests that were let in and have not left. */
  int guests();

  /** The figures so far. */
  Totals totals();

  /** Begins to end a match that has started. Frames go on until it {@link #isOver}. */
  void end();

  /** Whether it has ended, or failed. */
  boolean isOver();

  /** Why it could not go on, if so. */
  Optional<String> failure();

  /** Where it got to, for JSON. One that has started has a {@code confirmedTick} and a hash. */
  Map<String, Object> facts();

  /** Frees the world, and closes the transport. */
  @Override
  void close();
}
