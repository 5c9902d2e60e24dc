package dev.gatun.host.server;

import dev.gatun.host.file.Destination;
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
 * @param opener makes a match
 * @param replays names the replay of a match that is starting, if it is to have one
 * @param log takes a match's number and a line for people
 * @param onOutcome is told of each match once it is closed
 */
public record ServerConfig(
    int matches,
    boolean repeats,
    Duration idle,
    IntFunction<Transport> transports,
    Function<HostedMatch.Opening, HostedMatch> opener,
    Function<HostedMatch.Opening, Optional<Destination>> replays,
    BiConsumer<Integer, String> log,
    Consumer<MatchOutcome> onOutcome) {
  /** A time that never passes. */
  public static final Duration FOREVER = Duration.ofNanos(Long.MAX_VALUE);
}
