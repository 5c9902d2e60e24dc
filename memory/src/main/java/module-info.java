/** Native memory for a world: pooled blocks, the record of what changed, and column kernels. */
module dev.gatun.memory {
  requires static transitive org.jspecify;

  exports dev.gatun.memory;
  exports dev.gatun.memory.kernel to
      dev.gatun.ecs,
      dev.gatun.frame,
      dev.gatun.replay,
      dev.gatun.rollback;
  exports dev.gatun.memory.page to
      dev.gatun.ecs,
      dev.gatun.rollback;
  exports dev.gatun.memory.buffer to
      dev.gatun.ecs,
      dev.gatun.frame,
      dev.gatun.replay,
      dev.gatun.replication,
      dev.gatun.rollback;
}
