/** Components, entities, queries, systems and the barrier. */
module dev.gatun.ecs {
  requires static transitive org.jspecify;
  requires transitive dev.gatun.memory;
  requires com.carrotsearch.hppc;
  requires static jdk.jfr;

  exports dev.gatun.ecs;
  exports dev.gatun.ecs.column;
  exports dev.gatun.ecs.input;
  exports dev.gatun.ecs.math;
  exports dev.gatun.ecs.schema;
  exports dev.gatun.ecs.view;
  exports dev.gatun.ecs.area to
      dev.gatun.rollback;
  exports dev.gatun.ecs.baked to
      dev.gatun.replay,
      dev.gatun.rollback;
  exports dev.gatun.ecs.schedule to
      dev.gatun.rollback;
  exports dev.gatun.ecs.storage to
      dev.gatun.rollback;
  exports dev.gatun.ecs.trace to
      dev.gatun.rollback;
  exports dev.gatun.ecs.engine to
      dev.gatun.frame,
      dev.gatun.host,
      dev.gatun.jolt,
      dev.gatun.match,
      dev.gatun.quic,
      dev.gatun.replay,
      dev.gatun.replication,
      dev.gatun.rollback,
      dev.gatun.verify;
}
