package dev.gatun.vulkan;

import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
import static org.lwjgl.vulkan.VK10.VK_FILTER_LINEAR;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_SRGB;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_ASPECT_COLOR_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_SAMPLED_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.vulkan.VK10.VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdBlitImage;
import static org.lwjgl.vulkan.VK10.vkCmdCopyBufferToImage;
import static org.lwjgl.vulkan.VK10.vkDestroyDescriptorPool;
import static org.lwjgl.vulkan.VK10.vkUpdateDescriptorSets;

import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.asset.Surface;
import dev.gatun.frame.asset.Texture;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VkBufferImageCopy;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDescriptorImageInfo;
import org.lwjgl.vulkan.VkImageBlit;
import org.lwjgl.vulkan.VkWriteDescriptorSet;

/** The GPU's copy of one mesh's textures, and a descriptor set for each part that has one. */
final class MeshTextures implements AutoCloseable {
  private static final int USAGE =
      VK_IMAGE_USAGE_SAMPLED_BIT
          | VK_IMAGE_USAGE_TRANSFER_SRC_BIT
          | VK_IMAGE_USAGE_TRANSFER_DST_BIT;

  private final Gpu gpu;
  private final Map<Texture, GpuImage> images = new HashMap<>();
  private final List<Gpu.DescriptorSet> sets = new ArrayList<>();
  private final long[] setOfPart;

  /** Uploads by the commands of {@code slot}, which must be idle, and waits for that. */
  MeshTextures(Gpu gpu, Pipelines pipelines, Mesh mesh, FrameSlot slot) {
    this.gpu = gpu;
    setOfPart = new long[mesh.parts().size()];
    try {
      for (int part = 0; part < setOfPart.length; part++) {
        Surface surface = mesh.parts().get(part).surface();
        Texture texture = surface.texture();
        if (texture != null) {
          GpuImage image =
              images.containsKey(texture) ? images.get(texture) : upload(texture, slot);
          setOfPart[part] = describe(image, pipelines.sampler(surface.sampling()), pipelines);
        }
      }
    } catch (RuntimeException failure) {
      close();
      throw failure;
    }
  }

  /** The descriptor set of a part that has a texture. */
  long set(int part) {
    return setOfPart[part];
  }

  private GpuImage upload(Texture texture, FrameSlot slot) {
    if (Math.max(texture.width(), texture.height()) > gpu.maxPixels) {
      throw new IllegalArgumentException(
          "%s draws textures of at most %d pixels a side, not %d by %d. Scale the image down."
              .formatted(gpu.name, gpu.maxPixels, texture.width(), texture.height()));
    }
    GpuImage image =
        new GpuImage(gpu, texture.width(), texture.height(), VK_FORMAT_R8G8B8A8_SRGB, 1, USAGE);
    images.put(texture, image);
    try (MappedBuffer pixels =
        new MappedBuffer(gpu, texture.rgba().remaining(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT)) {
      pixels.memory.asByteBuffer().put(texture.rgba());
      slot.runAndWait(commands -> fill(commands, image, pixels, texture));
    }
    return image;
  }

  /** Copies the pixels to the first mip level, and halves each level into the next. */
  private static void fill(
      VkCommandBuffer commands, GpuImage image, MappedBuffer pixels, Texture texture) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      ImageUse.SAMPLE.thenOverwrite(ImageUse.COPY_TO, commands, image.handle);
      VkBufferImageCopy.Buffer copy = VkBufferImageCopy.calloc(1, stack);
      copy.imageSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1);
      copy.imageExtent().set(texture.width(), texture.height(), 1);
      vkCmdCopyBufferToImage(commands, pixels.handle, image.handle, ImageUse.COPY_TO.layout, copy);
      ImageUse.COPY_TO.thenLevel(ImageUse.COPY_FROM, commands, image.handle, 0);
      VkImageBlit.Buffer halve = VkImageBlit.calloc(1, stack);
      halve.dstOffsets(1).set(texture.width(), texture.height(), 1);
      for (int level = 1; level < image.levels; level++) {
        halve.srcSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, level - 1, 0, 1);
        halve.dstSubresource().set(VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 1);
        halve.srcOffsets(1).set(halve.dstOffsets(1));
        halve
            .dstOffsets(1)
            .set(Math.max(1, texture.width() >> level), Math.max(1, texture.height() >> level), 1);
        vkCmdBlitImage(
            commands,
            image.handle,
            ImageUse.COPY_FROM.layout,
            image.handle,
            ImageUse.COPY_TO.layout,
            halve,
            VK_FILTER_LINEAR);
        ImageUse.COPY_TO.thenLevel(ImageUse.COPY_FROM, commands, image.handle, level);
      }
      ImageUse.COPY_FROM.then(ImageUse.SAMPLE, commands, image.handle);
    }
  }

  private long describe(GpuImage image, long sampler, Pipelines pipelines) {
    Gpu.DescriptorSet set =
        gpu.descriptorSet(pipelines.textureLayout, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1);
    sets.add(set);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkWriteDescriptorSet.Buffer write =
          VkWriteDescriptorSet.calloc(1, stack)
              .sType$Default()
              .dstSet(set.handle())
              .descriptorCount(1)
              .descriptorType(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER)
              .pImageInfo(
                  VkDescriptorImageInfo.calloc(1, stack)
                      .sampler(sampler)
                      .imageView(image.view)
                      .imageLayout(ImageUse.SAMPLE.layout));
      vkUpdateDescriptorSets(gpu.device, write, null);
    }
    return set.handle();
  }

  /** The GPU must be done with them. */
  @Override
  public void close() {
    sets.forEach(set -> vkDestroyDescriptorPool(gpu.device, set.pool(), null));
    images.values().forEach(GpuImage::close);
  }
}
