/** Push replication, client prediction and lag compensation. */
module dev.gatun.replication {
  requires static transitive org.jspecify;
  requires transitive dev.gatun.match;
  requires com.carrotsearch.hppc;

  exports dev.gatun.replication;
  exports dev.gatun.replication.client to
      dev.gatun.host;
  exports dev.gatun.replication.plan to
      dev.gatun.host;
  exports dev.gatun.replication.prediction to
      dev.gatun.host;
  exports dev.gatun.replication.server to
      dev.gatun.host;
  exports dev.gatun.replication.wire to
      dev.gatun.host;
}
