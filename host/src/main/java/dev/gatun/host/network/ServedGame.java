package dev.gatun.host.network;

import dev.gatun.match.Refusal;

/** The host's end of a game, in any mode. {@link ServeConfig#serve} opens one. */
public sealed interface ServedGame extends Peer permits MatchPeer, ReplicationHost {

  /** The packets, commands and guests that it refused for this reason. */
  long refused(Refusal reason);

  /** Begins to end a game that has started. Frames go on until it {@link #isOver}. */
  void end();
}
