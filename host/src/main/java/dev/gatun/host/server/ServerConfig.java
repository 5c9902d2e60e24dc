package dev.gatun.host.server;

import dev.gatun.host.file.Destination;
import dev.gatun.host.network.ServeConfig;
import dev.gatun.rollback.Transport;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * What a {@link Server} hosts. Its functions are called from every match's thread.
 *
 * @param matches how many run at once, numbered from 0
 * @param repeats whether a new match opens in place of each that is over
 * @param idle how long a match that has started may be without guests before it is ended
 * @param transports opens the host's end for a number
 * @param games describes a new match, in a new object each time
 * @param replays names the replay of a match that is starting, if it is to have one
 * @param log takes a match's number and a line for people
 * @param onOutcome is told of each match once it is closed
 */
public record ServerConfig(
    int matches,
    boolean repeats,
    Duration idle,
    IntFunction<Transport> transports,
    Function<MatchId, ServeConfig> games,
    Function<MatchId, Optional<Destination>> replays,
    BiConsumer<Integer, String> log,
    Consumer<MatchOutcome> onOutcome) {
  /**
   * One match of a server.
   *
   * @param number its place on the server
   * @param round how many matches that place has had before
   */
  public record MatchId(int number, long round) {}

  /** A time that never passes. */
  public static final Duration FOREVER = Duration.ofNanos(Long.MAX_VALUE);
}
