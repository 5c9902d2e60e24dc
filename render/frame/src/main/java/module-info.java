/** One frame from a world, with no GPU and no window; scenes and view models. */
module dev.gatun.frame {
  requires static transitive org.jspecify;
  requires transitive dev.gatun.rollback;
  requires transitive org.joml;
  requires com.carrotsearch.hppc;
  requires tools.jackson.core;

  exports dev.gatun.frame;
  exports dev.gatun.frame.asset;
  exports dev.gatun.frame.control;
  exports dev.gatun.frame.drawing;
  exports dev.gatun.frame.layout;
  exports dev.gatun.frame.model;
  exports dev.gatun.frame.planet;
  exports dev.gatun.frame.scene;
}
