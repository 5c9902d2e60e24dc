package dev.gatun.host.ownhost;

import static dev.gatun.host.ownhost.OwnDevice.check;
import static dev.gatun.host.ownhost.OwnPipeline.PIXELS;
import static dev.gatun.host.ownhost.OwnPipeline.PIXEL_FORMAT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_HOST_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_TRANSFER_READ_BIT;
import static org.lwjgl.vulkan.VK10.VK_ACCESS_TRANSFER_WRITE_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_GENERAL;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_LAYOUT_UNDEFINED;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_HOST_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_FAMILY_IGNORED;

import dev.gatun.frame.Batches;
import dev.gatun.frame.FrameView;
import dev.gatun.frame.asset.Shapes;
import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK13;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkFenceCreateInfo;
import org.lwjgl.vulkan.VkImageCreateInfo;
import org.lwjgl.vulkan.VkImageMemoryBarrier;
import org.lwjgl.vulkan.VkImageViewCreateInfo;
import org.lwjgl.vulkan.VkMemoryBarrier;
import org.lwjgl.vulkan.VkMemoryRequirements;
import org.lwjgl.vulkan.VkRenderingAttachmentInfo;
import org.lwjgl.vulkan.VkRenderingInfo;
import org.lwjgl.vulkan.VkSubmitInfo;

/** One frame in flight of a host's own renderer: its image, its commands and its fence. */
public final class OwnTarget {
  private static final Set<String> ARROWHEADS = Set.of("wing", Shapes.DART);

  private final OwnDevice gpu;
  private final long pipeline;
  private final long image;
  private final long imageView;
  private final long fence;
  private final VkCommandBuffer commands;
  private final OwnDevice.Mapped pixels;

  public OwnTarget(OwnDevice gpu) {
    this.gpu = gpu;
    pixels = gpu.map(16L * PIXELS * PIXELS, VK10.VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      pipeline = OwnPipeline.create(gpu, stack);
      image = createImage(stack);
      imageView =
          gpu.create(
              VkImageViewCreateInfo.calloc(stack)
                  .sType$Default()
                  .image(image)
                  .viewType(VK10.VK_IMAGE_VIEW_TYPE_2D)
                  .format(PIXEL_FORMAT)
                  .subresourceRange(it -> it.set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1)),
              VK10::vkCreateImageView,
              VK10::vkDestroyImageView);
      fence =
          gpu.create(
              VkFenceCreateInfo.calloc(stack)
                  .sType$Default()
                  .flags(VK10.VK_FENCE_CREATE_SIGNALED_BIT),
              VK10::vkCreateFence,
              VK10::vkDestroyFence);
      long pool =
          gpu.create(
              VkCommandPoolCreateInfo.calloc(stack)
                  .sType$Default()
                  .queueFamilyIndex(gpu.queueFamily)
                  .flags(VK10.VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT),
              VK10::vkCreateCommandPool,
              VK10::vkDestroyCommandPool);
      PointerBuffer handle = stack.mallocPointer(1);
      VkCommandBufferAllocateInfo info = VkCommandBufferAllocateInfo.calloc(stack).sType$Default();
      check(
          VK10.vkAllocateCommandBuffers(
              gpu.device, info.commandPool(pool).commandBufferCount(1), handle));
      commands = new VkCommandBuffer(handle.get(0), gpu.device);
    }
  }

  private long createImage(MemoryStack stack) {
    long created =
        gpu.create(
            VkImageCreateInfo.calloc(stack)
                .sType$Default()
                .imageType(VK10.VK_IMAGE_TYPE_2D)
                .format(PIXEL_FORMAT)
                .extent(it -> it.set(PIXELS, PIXELS, 1))
                .mipLevels(1)
                .arrayLayers(1)
                .samples(VK10.VK_SAMPLE_COUNT_1_BIT)
                .usage(
                    VK10.VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                        | VK10.VK_IMAGE_USAGE_TRANSFER_SRC_BIT),
            VK10::vkCreateImage,
            VK10::vkDestroyImage);
    VkMemoryRequirements needs = VkMemoryRequirements.calloc(stack);
    VK10.vkGetImageMemoryRequirements(gpu.device, created, needs);
    check(VK10.vkBindImageMemory(gpu.device, created, gpu.allocate(needs, 0, stack), 0));
    return created;
  }

  /** Waits for the GPU, and gives the pixels that were drawn last. */
  public MemorySegment await() {
    check(VK10.vkWaitForFences(gpu.device, fence, true, Long.MAX_VALUE));
    return pixels.memory();
  }

  /** Submits a view whose instances are in this buffer, and does not wait. */
  public void draw(FrameView view, long instances) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      check(VK10.vkResetFences(gpu.device, fence));
      check(
          VK10.vkBeginCommandBuffer(
              commands, VkCommandBufferBeginInfo.calloc(stack).sType$Default()));
      beginRendering(stack);
      VK10.vkCmdBindPipeline(commands, VK10.VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
      VK10.vkCmdBindVertexBuffers(commands, 0, stack.longs(instances), stack.longs(0));
      Batches batches = view.instances();
      for (int batch = 0; batch < batches.size(); batch++) {
        if (ARROWHEADS.contains(view.assets().meshName(batches.mesh(batch)))) {
          VK10.vkCmdDraw(commands, 3, batches.count(batch), 0, batches.first(batch));
        }
      }
      VK13.vkCmdEndRendering(commands);
      copyPixels(stack);
      check(VK10.vkEndCommandBuffer(commands));
      VkSubmitInfo submit = VkSubmitInfo.calloc(stack).sType$Default();
      check(VK10.vkQueueSubmit(gpu.queue, submit.pCommandBuffers(stack.pointers(commands)), fence));
    }
  }

  private void beginRendering(MemoryStack stack) {
    VK10.vkCmdPipelineBarrier(
        commands,
        VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
        VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
        0,
        null,
        null,
        VkImageMemoryBarrier.calloc(1, stack)
            .sType$Default()
            .dstAccessMask(VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT)
            .oldLayout(VK_IMAGE_LAYOUT_UNDEFINED)
            .newLayout(VK_IMAGE_LAYOUT_GENERAL)
            .srcQueueFamilyIndex(VK_QUEUE_FAMILY_IGNORED)
            .dstQueueFamilyIndex(VK_QUEUE_FAMILY_IGNORED)
            .image(image)
            .subresourceRange(it -> it.set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1)));
    VK13.vkCmdBeginRendering(
        commands,
        VkRenderingInfo.calloc(stack)
            .sType$Default()
            .renderArea(area -> area.extent().set(PIXELS, PIXELS))
            .layerCount(1)
            .pColorAttachments(
                VkRenderingAttachmentInfo.calloc(1, stack)
                    .sType$Default()
                    .imageView(imageView)
                    .imageLayout(VK_IMAGE_LAYOUT_GENERAL)
                    .loadOp(VK10.VK_ATTACHMENT_LOAD_OP_CLEAR)));
  }

  private void copyPixels(MemoryStack stack) {
    barrier(VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT, VK_ACCESS_TRANSFER_READ_BIT, stack);
    VK10.vkCmdCopyImageToBuffer(
        commands,
        image,
        VK_IMAGE_LAYOUT_GENERAL,
        pixels.handle(),
        VkBufferImageCopy.calloc(1, stack)
            .imageSubresource(it -> it.set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1))
            .imageExtent(it -> it.set(PIXELS, PIXELS, 1)));
    barrier(VK_ACCESS_TRANSFER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT, stack);
  }

  private void barrier(int before, int after, MemoryStack stack) {
    VK10.vkCmdPipelineBarrier(
        commands,
        VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
        VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT,
        0,
        VkMemoryBarrier.calloc(1, stack).sType$Default().srcAccessMask(before).dstAccessMask(after),
        null,
        null);
  }
}
