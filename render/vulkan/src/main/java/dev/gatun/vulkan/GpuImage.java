package dev.gatun.vulkan;

import static dev.gatun.vulkan.Lwjgl.check;
import static org.lwjgl.util.vma.Vma.VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT;
import static org.lwjgl.util.vma.Vma.VMA_MEMORY_USAGE_AUTO;
import static org.lwjgl.util.vma.Vma.vmaCreateImage;
import static org.lwjgl.util.vma.Vma.vmaDestroyImage;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_DEPTH_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_TYPE_2D;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_SAMPLED_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_VIEW_TYPE_2D;
import static org.lwjgl.vulkan.VK10.vkDestroyImageView;

import java.nio.LongBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocationCreateInfo;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkImageCreateInfo;
import org.lwjgl.vulkan.VkImageViewCreateInfo;

/** A flat image with its memory and a view of it. One for sampling has all its mip levels. */
final class GpuImage implements AutoCloseable {
  final long handle;
  final long view;
  final int levels;

  private final Gpu gpu;
  private final long allocation;

  GpuImage(Gpu gpu, int width, int height, int format, int samples, int usage) {
    this.gpu = gpu;
    boolean sampled = (usage & VK_IMAGE_USAGE_SAMPLED_BIT) != 0;
    levels = sampled ? Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(width, height)) : 1;
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkImageCreateInfo info =
          VkImageCreateInfo.calloc(stack)
              .sType$Default()
              .imageType(VK_IMAGE_TYPE_2D)
              .format(format)
              .mipLevels(levels)
              .arrayLayers(1)
              .samples(samples)
              .usage(usage);
      info.extent().set(width, height, 1);
      LongBuffer image = stack.mallocLong(1);
      PointerBuffer allocated = stack.mallocPointer(1);
      // A driver allows only so many allocations, so textures share theirs.
      VmaAllocationCreateInfo where =
          VmaAllocationCreateInfo.calloc(stack)
              .usage(VMA_MEMORY_USAGE_AUTO)
              .flags(sampled ? 0 : VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT);
      check(vmaCreateImage(gpu.allocator, info, where, image, allocated, null), "make an image");
      handle = image.get(0);
      allocation = allocated.get(0);
      VkImageViewCreateInfo viewInfo =
          VkImageViewCreateInfo.calloc(stack)
              .sType$Default()
              .image(handle)
              .viewType(VK_IMAGE_VIEW_TYPE_2D)
              .format(format);
      int aspect =
          format == RenderTarget.DEPTH_FORMAT
              ? VK_IMAGE_ASPECT_DEPTH_BIT
              : VK_IMAGE_ASPECT_COLOR_BIT;
      viewInfo.subresourceRange().set(aspect, 0, levels, 0, 1);
      view = gpu.create("an image view", viewInfo, VK10::vkCreateImageView);
    }
  }

  @Override
  public void close() {
    vkDestroyImageView(gpu.device, view, null);
    vmaDestroyImage(gpu.allocator, handle, allocation);
  }
}
