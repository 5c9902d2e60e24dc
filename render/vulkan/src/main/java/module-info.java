/** Draws a frame with Vulkan, in a window or offscreen. */
module dev.gatun.vulkan {
  requires static transitive org.jspecify;
  requires transitive dev.gatun.frame;
  requires java.logging; // For JglTF, whose jars name no modules.
  requires jgltf.impl.v2;
  requires jgltf.model;
  requires org.lwjgl;
  requires org.lwjgl.glfw;
  requires org.lwjgl.nuklear;
  requires org.lwjgl.shaderc;
  requires org.lwjgl.stb;
  requires org.lwjgl.vma;
  requires org.lwjgl.vulkan;
  requires tools.jackson.databind;

  exports dev.gatun.vulkan;
  exports dev.gatun.vulkan.panel to
      dev.gatun.host;

  opens dev.gatun.vulkan.gltf to
      tools.jackson.databind;
}
