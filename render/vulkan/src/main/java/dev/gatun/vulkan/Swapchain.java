package dev.gatun.vulkan;

import static dev.gatun.vulkan.Lwjgl.check;
import static org.lwjgl.vulkan.KHRSurface.VK_PRESENT_MODE_FIFO_KHR;
import static org.lwjgl.vulkan.KHRSurface.VK_PRESENT_MODE_IMMEDIATE_KHR;
import static org.lwjgl.vulkan.KHRSurface.VK_PRESENT_MODE_MAILBOX_KHR;
import static org.lwjgl.vulkan.KHRSurface.vkGetPhysicalDeviceSurfaceCapabilitiesKHR;
import static org.lwjgl.vulkan.KHRSurface.vkGetPhysicalDeviceSurfaceFormatsKHR;
import static org.lwjgl.vulkan.KHRSurface.vkGetPhysicalDeviceSurfacePresentModesKHR;
import static org.lwjgl.vulkan.KHRSwapchain.VK_ERROR_OUT_OF_DATE_KHR;
import static org.lwjgl.vulkan.KHRSwapchain.VK_SUBOPTIMAL_KHR;
import static org.lwjgl.vulkan.KHRSwapchain.vkAcquireNextImageKHR;
import static org.lwjgl.vulkan.KHRSwapchain.vkDestroySwapchainKHR;
import static org.lwjgl.vulkan.KHRSwapchain.vkGetSwapchainImagesKHR;
import static org.lwjgl.vulkan.KHRSwapchain.vkQueuePresentKHR;
import static org.lwjgl.vulkan.VK10.VK_FILTER_NEAREST;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_B8G8R8A8_SRGB;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_SRGB;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.lwjgl.vulkan.VK10.vkCmdBlitImage;
import static org.lwjgl.vulkan.VK10.vkDestroySemaphore;

import java.nio.IntBuffer;
import java.util.stream.LongStream;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.KHRSwapchain;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkImageBlit;
import org.lwjgl.vulkan.VkPresentInfoKHR;
import org.lwjgl.vulkan.VkSurfaceCapabilitiesKHR;
import org.lwjgl.vulkan.VkSurfaceFormatKHR;
import org.lwjgl.vulkan.VkSwapchainCreateInfoKHR;

/**
 * A window's images. They are made anew whenever the window's size or the choice of vertical sync
 * changes.
 */
final class Swapchain {
  /** A hidden window may never give an image back, and the game must go on. */
  private static final long ACQUIRE_TIMEOUT_NANOS = 250_000_000;

  private final Gpu gpu;
  private final Window window;
  private long handle;
  private long[] images = new long[0];

  // One for each image, because only acquiring an image again shows that its present is over.
  private long[] readyToPresent = new long[0];
  private int askedWidth;
  private int askedHeight;
  private int width;
  private int height;
  private boolean verticalSync;
  private boolean stale = true;
  private int current;

  Swapchain(Gpu gpu, Window window) {
    this.gpu = gpu;
    this.window = window;
    gpu.onClose(this::destroy);
  }

  /** Takes the next image, or returns false if this frame cannot be shown. */
  boolean acquire(int wantedWidth, int wantedHeight, long acquired) {
    if (window.isMinimised()) {
      return false;
    }
    boolean wantedSync = window.hasVerticalSync();
    stale |= wantedWidth != askedWidth || wantedHeight != askedHeight || wantedSync != verticalSync;
    askedWidth = wantedWidth;
    askedHeight = wantedHeight;
    verticalSync = wantedSync;
    try (MemoryStack stack = MemoryStack.stackPush()) {
      if (stale && !recreate(stack)) {
        return false;
      }
      IntBuffer index = stack.ints(0);
      int result =
          checkSwapchain(
              vkAcquireNextImageKHR(
                  gpu.device, handle, ACQUIRE_TIMEOUT_NANOS, acquired, VK_NULL_HANDLE, index),
              "take an image of the window");
      current = index.get(0);
      return result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR;
    }
  }

  /**
   * Records the copy to the acquired image, and returns the semaphore that its submission must
   * signal.
   */
  long copyFrom(RenderTarget target, VkCommandBuffer commands) {
    ImageUse.PRESENT.thenOverwrite(ImageUse.COPY_TO, commands, images[current]);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkImageBlit.Buffer region = VkImageBlit.calloc(1, stack);
      region.srcSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1);
      region.dstSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1);
      region.srcOffsets(1).set(target.width, target.height, 1);
      region.dstOffsets(1).set(width, height, 1);
      vkCmdBlitImage(
          commands,
          target.image(),
          ImageUse.COPY_FROM.layout,
          images[current],
          ImageUse.COPY_TO.layout,
          region,
          VK_FILTER_NEAREST);
    }
    ImageUse.COPY_TO.then(ImageUse.PRESENT, commands, images[current]);
    return readyToPresent[current];
  }

  void present() {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkPresentInfoKHR info =
          VkPresentInfoKHR.calloc(stack)
              .sType$Default()
              .pWaitSemaphores(stack.longs(readyToPresent[current]))
              .swapchainCount(1)
              .pSwapchains(stack.longs(handle))
              .pImageIndices(stack.ints(current));
      checkSwapchain(vkQueuePresentKHR(gpu.queue, info), "show a frame");
    }
  }

  private int checkSwapchain(int result, String action) {
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
      stale = true;
    } else {
      check(result, action);
    }
    return result;
  }

  private boolean recreate(MemoryStack stack) {
    gpu.waitUntilIdle();
    destroy();
    VkSurfaceFormatKHR format = format(stack);
    int presentMode = presentMode(stack);
    VkSurfaceCapabilitiesKHR limits = VkSurfaceCapabilitiesKHR.calloc(stack);
    check(
        vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu.physical, gpu.surface, limits),
        "measure the window");
    width =
        Math.clamp(askedWidth, limits.minImageExtent().width(), limits.maxImageExtent().width());
    height =
        Math.clamp(askedHeight, limits.minImageExtent().height(), limits.maxImageExtent().height());
    if (width == 0 || height == 0) {
      return false;
    }
    VkSwapchainCreateInfoKHR info =
        VkSwapchainCreateInfoKHR.calloc(stack)
            .sType$Default()
            .surface(gpu.surface)
            .minImageCount(
                limits.minImageCount() + (limits.maxImageCount() == limits.minImageCount() ? 0 : 1))
            .imageFormat(format.format())
            .imageColorSpace(format.colorSpace())
            .imageArrayLayers(1)
            .imageUsage(VK_IMAGE_USAGE_TRANSFER_DST_BIT)
            .preTransform(limits.currentTransform())
            .compositeAlpha(Integer.lowestOneBit(limits.supportedCompositeAlpha()))
            .presentMode(presentMode)
            .clipped(true);
    info.imageExtent().set(width, height);
    handle = gpu.create("the window's images", info, KHRSwapchain::vkCreateSwapchainKHR);
    int[] count = {0};
    vkGetSwapchainImagesKHR(gpu.device, handle, count, null);
    images = new long[count[0]];
    check(vkGetSwapchainImagesKHR(gpu.device, handle, count, images), "list the window's images");
    readyToPresent = LongStream.generate(gpu::semaphore).limit(images.length).toArray();
    stale = false;
    return true;
  }

  private VkSurfaceFormatKHR format(MemoryStack stack) {
    IntBuffer count = stack.ints(0);
    vkGetPhysicalDeviceSurfaceFormatsKHR(gpu.physical, gpu.surface, count, null);
    VkSurfaceFormatKHR.Buffer formats = VkSurfaceFormatKHR.calloc(count.get(0), stack);
    check(
        vkGetPhysicalDeviceSurfaceFormatsKHR(gpu.physical, gpu.surface, count, formats),
        "list the window's formats");
    return formats.stream()
        .filter(
            each ->
                each.format() == VK_FORMAT_B8G8R8A8_SRGB
                    || each.format() == VK_FORMAT_R8G8B8A8_SRGB)
        .findFirst()
        .orElse(formats.get(0));
  }

  private int presentMode(MemoryStack stack) {
    IntBuffer count = stack.ints(0);
    vkGetPhysicalDeviceSurfacePresentModesKHR(gpu.physical, gpu.surface, count, null);
    IntBuffer modes = stack.callocInt(count.get(0));
    vkGetPhysicalDeviceSurfacePresentModesKHR(gpu.physical, gpu.surface, count, modes);
    for (int i = 0; !verticalSync && i < count.get(0); i++) {
      if (modes.get(i) == VK_PRESENT_MODE_MAILBOX_KHR
          || modes.get(i) == VK_PRESENT_MODE_IMMEDIATE_KHR) {
        return modes.get(i);
      }
    }
    return VK_PRESENT_MODE_FIFO_KHR;
  }

  private void destroy() {
    vkDestroySwapchainKHR(gpu.device, handle, null);
    handle = VK_NULL_HANDLE;
    for (long semaphore : readyToPresent) {
      vkDestroySemaphore(gpu.device, semaphore, null);
    }
    readyToPresent = new long[0];
  }
}
