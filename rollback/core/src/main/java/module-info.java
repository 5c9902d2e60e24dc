/** History, the state hash, inputs, the clock, {@code App}, reconciliation and events. */
module dev.gatun.rollback {
  requires static transitive org.jspecify;
  requires transitive dev.gatun.ecs;
  requires com.carrotsearch.hppc;
  requires com.dynatrace.hash4j;
  requires static jdk.jfr;

  exports dev.gatun.rollback;
  exports dev.gatun.rollback.event;
  exports dev.gatun.rollback.history;
  exports dev.gatun.rollback.inprocess to
      dev.gatun.match;
  exports dev.gatun.rollback.reconcile to
      dev.gatun.frame,
      dev.gatun.replication;
  exports dev.gatun.rollback.wire to
      dev.gatun.host,
      dev.gatun.match,
      dev.gatun.replication;
  exports dev.gatun.rollback.engine to
      dev.gatun.frame,
      dev.gatun.host,
      dev.gatun.match,
      dev.gatun.replay,
      dev.gatun.replication,
      dev.gatun.verify;
}
