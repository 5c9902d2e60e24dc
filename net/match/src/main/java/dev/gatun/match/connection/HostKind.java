package dev.gatun.match.connection;

/** What a host offers. The ordinal is part of a HELLO. */
public enum HostKind {
  /** Matches, in which every peer runs the game. A guest that loses its host dials again. */
  MATCH("host", "guest", ConnectionOptions.MAX_LOCAL_PLAYERS),
  /** A replicated game. A client dials until it is let in, and never after that. */
  REPLICATION("server", "client", 1);

  // What messages call the two ends.
  final String host;
  final String guest;
  final int seatsPerGuest;

  HostKind(String host, String guest, int seatsPerGuest) {
    this.host = host;
    this.guest = guest;
    this.seatsPerGuest = seatsPerGuest;
  }
}
