/** Saves, replays, and the differences between states. */
module dev.gatun.replay {
  requires static transitive org.jspecify;
  requires transitive dev.gatun.rollback;
  requires chronicle.bytes;
  requires chronicle.core;

  exports dev.gatun.replay;
  exports dev.gatun.replay.file to
      dev.gatun.host,
      dev.gatun.replication;
}
