package dev.gatun.vulkan;

import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_DEPTH_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_UNDEFINED;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_FAMILY_IGNORED;
import static org.lwjgl.vulkan.VK13.VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT;
import static org.lwjgl.vulkan.VK13.VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT;
import static org.lwjgl.vulkan.VK13.VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT;
import static org.lwjgl.vulkan.VK13.VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
import static org.lwjgl.vulkan.VK13.VK_ACCESS_2_NONE;
import static org.lwjgl.vulkan.VK13.VK_ACCESS_2_TRANSFER_READ_BIT;
import static org.lwjgl.vulkan.VK13.VK_ACCESS_2_TRANSFER_WRITE_BIT;
import static org.lwjgl.vulkan.VK13.VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
import static org.lwjgl.vulkan.VK13.VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT;
import static org.lwjgl.vulkan.VK13.VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT;
import static org.lwjgl.vulkan.VK13.VK_PIPELINE_STAGE_2_TRANSFER_BIT;
import static org.lwjgl.vulkan.VK13.vkCmdPipelineBarrier2;

import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.KHRSwapchain;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK13;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDependencyInfo;
import org.lwjgl.vulkan.VkImageMemoryBarrier2;

/** The uses that an image is put to, and the barrier between two of them. */
enum ImageUse {
  COLOUR(
      VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
      VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT,
      VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT),
  DEPTH(
      VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
      VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT,
      VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT
          | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT),
  COPY_FROM(
      VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
      VK_PIPELINE_STAGE_2_TRANSFER_BIT,
      VK_ACCESS_2_TRANSFER_READ_BIT),
  COPY_TO(
      VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
      VK_PIPELINE_STAGE_2_TRANSFER_BIT,
      VK_ACCESS_2_TRANSFER_WRITE_BIT),
  SAMPLE(
      VK10.VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
      VK13.VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT,
      VK13.VK_ACCESS_2_SHADER_READ_BIT),
  /** The semaphores on either side of presenting wait and signal at the transfer stage. */
  PRESENT(
      KHRSwapchain.VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
      VK_PIPELINE_STAGE_2_TRANSFER_BIT,
      VK_ACCESS_2_NONE);

  final int layout;
  private final long stages;
  private final long access;

  ImageUse(int layout, long stages, long access) {
    this.layout = layout;
    this.stages = stages;
    this.access = access;
  }

  /** Orders this use of an image before the next, and keeps its content. */
  void then(ImageUse next, VkCommandBuffer commands, long image) {
    record(layout, next, commands, image, 0, VK10.VK_REMAINING_MIP_LEVELS);
  }

  /** Does so for one mip level. */
  void thenLevel(ImageUse next, VkCommandBuffer commands, long image, int level) {
    record(layout, next, commands, image, level, 1);
  }

  /** Orders this use, perhaps by an earlier frame, before the next, which overwrites everything. */
  void thenOverwrite(ImageUse next, VkCommandBuffer commands, long image) {
    record(VK_IMAGE_LAYOUT_UNDEFINED, next, commands, image, 0, VK10.VK_REMAINING_MIP_LEVELS);
  }

  private void record(
      int oldLayout, ImageUse next, VkCommandBuffer commands, long image, int level, int levels) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkImageMemoryBarrier2.Buffer barrier =
          VkImageMemoryBarrier2.calloc(1, stack)
              .sType$Default()
              .srcStageMask(stages)
              .srcAccessMask(access)
              .dstStageMask(next.stages)
              .dstAccessMask(next.access)
              .oldLayout(oldLayout)
              .newLayout(next.layout)
              .srcQueueFamilyIndex(VK_QUEUE_FAMILY_IGNORED)
              .dstQueueFamilyIndex(VK_QUEUE_FAMILY_IGNORED)
              .image(image);
      barrier
          .subresourceRange()
          .set(
              next == DEPTH ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT,
              level,
              levels,
              0,
              1);
      vkCmdPipelineBarrier2(
          commands, VkDependencyInfo.calloc(stack).sType$Default().pImageMemoryBarriers(barrier));
    }
  }
}
