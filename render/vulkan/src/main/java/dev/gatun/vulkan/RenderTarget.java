package dev.gatun.vulkan;

import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_LOAD_OP_CLEAR;
import static org.lwjgl.vulkan.VK10.VK_ATTACHMENT_STORE_OP_DONT_CARE;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_D32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_SRGB;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdCopyImageToBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdSetScissor;
import static org.lwjgl.vulkan.VK10.vkCmdSetViewport;
import static org.lwjgl.vulkan.VK12.VK_RESOLVE_MODE_AVERAGE_BIT;
import static org.lwjgl.vulkan.VK13.VK_ACCESS_2_HOST_READ_BIT;
import static org.lwjgl.vulkan.VK13.VK_ACCESS_2_TRANSFER_WRITE_BIT;
import static org.lwjgl.vulkan.VK13.VK_PIPELINE_STAGE_2_HOST_BIT;
import static org.lwjgl.vulkan.VK13.VK_PIPELINE_STAGE_2_TRANSFER_BIT;
import static org.lwjgl.vulkan.VK13.vkCmdBeginRendering;
import static org.lwjgl.vulkan.VK13.vkCmdEndRendering;
import static org.lwjgl.vulkan.VK13.vkCmdPipelineBarrier2;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDependencyInfo;
import org.lwjgl.vulkan.VkMemoryBarrier2;
import org.lwjgl.vulkan.VkRect2D;
import org.lwjgl.vulkan.VkRenderingAttachmentInfo;
import org.lwjgl.vulkan.VkRenderingInfo;
import org.lwjgl.vulkan.VkViewport;

/**
 * The images that every frame is drawn into. A window and a picture both copy from the same one.
 */
final class RenderTarget implements AutoCloseable {
  static final int COLOUR_FORMAT = VK_FORMAT_R8G8B8A8_SRGB;
  static final int DEPTH_FORMAT = VK_FORMAT_D32_SFLOAT;

  final int width;
  final int height;
  final int samples;

  private final Gpu gpu;
  private final List<GpuImage> images = new ArrayList<>();
  private final GpuImage colour;
  private final GpuImage depth;
  private final @Nullable GpuImage multisampled;

  RenderTarget(Gpu gpu, int width, int height, int samples) {
    this.gpu = gpu;
    this.width = width;
    this.height = height;
    this.samples = samples;
    try {
      colour =
          create(
              COLOUR_FORMAT,
              1,
              VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
      depth = create(DEPTH_FORMAT, samples, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
      multisampled =
          samples == 1 ? null : create(COLOUR_FORMAT, samples, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  private GpuImage create(int format, int sampleCount, int usage) {
    images.add(new GpuImage(gpu, width, height, format, sampleCount, usage));
    return images.getLast();
  }

  /** The finished picture, ready to be copied from. */
  long image() {
    return colour.handle;
  }

  /** Begins drawing on black. Depth is reversed, so it is cleared to 0. */
  void begin(VkCommandBuffer commands) {
    ImageUse.COPY_FROM.thenOverwrite(ImageUse.COLOUR, commands, colour.handle);
    ImageUse.DEPTH.thenOverwrite(ImageUse.DEPTH, commands, depth.handle);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkRenderingAttachmentInfo.Buffer colours =
          VkRenderingAttachmentInfo.calloc(1, stack)
              .sType$Default()
              .imageView(colour.view)
              .imageLayout(ImageUse.COLOUR.layout)
              .loadOp(VK_ATTACHMENT_LOAD_OP_CLEAR);
      colours.clearValue().color().float32(3, 1);
      if (multisampled != null) {
        ImageUse.COLOUR.thenOverwrite(ImageUse.COLOUR, commands, multisampled.handle);
        colours
            .imageView(multisampled.view)
            .storeOp(VK_ATTACHMENT_STORE_OP_DONT_CARE)
            .resolveMode(VK_RESOLVE_MODE_AVERAGE_BIT)
            .resolveImageView(colour.view)
            .resolveImageLayout(ImageUse.COLOUR.layout);
      }
      VkRenderingInfo info =
          VkRenderingInfo.calloc(stack)
              .sType$Default()
              .layerCount(1)
              .pColorAttachments(colours)
              .pDepthAttachment(
                  VkRenderingAttachmentInfo.calloc(stack)
                      .sType$Default()
                      .imageView(depth.view)
                      .imageLayout(ImageUse.DEPTH.layout)
                      .loadOp(VK_ATTACHMENT_LOAD_OP_CLEAR)
                      .storeOp(VK_ATTACHMENT_STORE_OP_DONT_CARE));
      info.renderArea().extent().set(width, height);
      vkCmdBeginRendering(commands, info);
    }
  }

  void end(VkCommandBuffer commands) {
    vkCmdEndRendering(commands);
    ImageUse.COLOUR.then(ImageUse.COPY_FROM, commands, colour.handle);
  }

  /** Draws into a rectangle. */
  void viewport(VkCommandBuffer commands, int x, int y, int across, int down) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      vkCmdSetViewport(
          commands,
          0,
          VkViewport.calloc(1, stack).x(x).y(y).width(across).height(down).maxDepth(1));
    }
    clip(commands, x, y, across, down);
  }

  /** Keeps drawing within a rectangle, which may reach past the image. */
  void clip(VkCommandBuffer commands, int x, int y, int across, int down) {
    int left = Math.clamp(x, 0, width);
    int top = Math.clamp(y, 0, height);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkRect2D.Buffer rectangle = VkRect2D.calloc(1, stack);
      rectangle.offset().set(left, top);
      rectangle
          .extent()
          .set(
              Math.clamp((long) x + across, left, width) - left,
              Math.clamp((long) y + down, top, height) - top);
      vkCmdSetScissor(commands, 0, rectangle);
    }
  }

  void copyTo(VkCommandBuffer commands, MappedBuffer buffer) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkBufferImageCopy.Buffer region = VkBufferImageCopy.calloc(1, stack);
      region.imageSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1);
      region.imageExtent().set(width, height, 1);
      vkCmdCopyImageToBuffer(
          commands, colour.handle, ImageUse.COPY_FROM.layout, buffer.handle, region);
      VkMemoryBarrier2.Buffer toHost =
          VkMemoryBarrier2.calloc(1, stack)
              .sType$Default()
              .srcStageMask(VK_PIPELINE_STAGE_2_TRANSFER_BIT)
              .srcAccessMask(VK_ACCESS_2_TRANSFER_WRITE_BIT)
              .dstStageMask(VK_PIPELINE_STAGE_2_HOST_BIT)
              .dstAccessMask(VK_ACCESS_2_HOST_READ_BIT);
      vkCmdPipelineBarrier2(
          commands, VkDependencyInfo.calloc(stack).sType$Default().pMemoryBarriers(toHost));
    }
  }

  @Override
  public void close() {
    images.forEach(GpuImage::close);
    images.clear();
  }
}
