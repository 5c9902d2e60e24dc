/** Lockstep, peer rollback and server-corrected matches, and a simulated network. */
module dev.gatun.match {
  requires static transitive org.jspecify;
  requires transitive dev.gatun.replay;

  exports dev.gatun.match;
  exports dev.gatun.match.simulated;
  exports dev.gatun.match.connection to
      dev.gatun.host,
      dev.gatun.quic,
      dev.gatun.replication;
}
