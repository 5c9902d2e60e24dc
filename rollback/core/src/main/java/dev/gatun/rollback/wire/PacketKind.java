package dev.gatun.rollback.wire;

/** The first byte of every packet: one more than the ordinal. New kinds go at the end. */
public enum PacketKind {
  /** A guest asks to enter. Its protocol version comes first, in every version. */
  HELLO,
  /** Either end closes a connection, and says why. Every version can read it. */
  DISMISS,
  /** The host lets a guest in. */
  WELCOME,
  /** The host says what became of a member. */
  MEMBER,
  /** The host names the game: the settings of a round, or what it replicates. */
  OFFER,
  /** A guest has built that game. */
  ACCEPT,
  /** The host brings a guest into the round, from state 0 or from a checkpoint. */
  BEGIN,
  /** The host announces a checkpoint for a guest that has diverged. */
  REPAIR,
  /** The next bytes of a checkpoint, or of a stream of replicated frames. */
  PIECE,
  /** A guest has reached the present. */
  CAUGHT_UP,
  /** The host names the tick from which a guest supplies commands. */
  SEAT,
  /** Commands that did not fit in a datagram. */
  COMMANDS,
  /** A guest asks for a pause, or for its end. */
  PAUSE,
  /** The host names the state at which all stop, or lifts that. */
  STOP,
  /** A guest has the host's hash of the last state. */
  FINISHED,
  /** All have. */
  ENDED,
  /** A guest's hash of a state is not the host's. */
  DESYNC,
  /** A guest says what differed. */
  REPORT,
  /** Bytes outside the simulation. */
  CHAT,
  /** A datagram between host and guest: times, acknowledgements, hashes and commands. */
  PULSE,
  /** A datagram between guests: commands that the host has yet to agree to. */
  HINT
}
