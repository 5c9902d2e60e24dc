package dev.gatun.host.network;

import dev.gatun.host.cli.Report;
import dev.gatun.match.LinkFigures;
import dev.gatun.rollback.Simulation;
import java.util.List;
import java.util.Optional;

/** A player's or spectator's end of a game, in any mode. {@link PeerConfig#join} opens one. */
public sealed interface JoinedGame extends Peer permits MatchPeer, ReplicationGuest {
  /**
   * Lets the bots enter their input, for a caller that advances the simulation itself. Returns
   * whether there are any.
   */
  boolean playBots();

  /** Whether it has caught up, and is connected. */
  boolean isPlaying();

  /**
   * Gives up a seat if it has it, and otherwise asks for it. Returns whether it could ask, which
   * only a connected peer of a match can.
   */
  default boolean toggleSeat(int seat) {
    return false;
  }

  /** The same for its first seat or, if it has none, for any free one. */
  default boolean toggleSeat() {
    return false;
  }

  /** Whether it came for a match, and found a server that replicates. */
  default boolean foundReplicatingServer() {
    return false;
  }

  /** How the connection to the host is doing, if there is one. */
  Optional<LinkFigures> link();

  /** Two lines for a screen, once the game has started: the connection, and what else is new. */
  List<String> status();

  /** What its world has done, once the game has started. */
  WorkDone work();

  /** How it differs from a simulation that stands at its {@link #confirmedTick}. */
  Optional<String> differenceFrom(Simulation truth);

  /** The round trip and the loss, to follow a word in a status line. */
  default String describeLink() {
    return link()
        .map(
            link ->
                Report.format(
                    ", %d ms, %.0f%% lost", link.roundTrip().toMillis(), 100 * link.loss()))
        .orElse("");
  }
}
