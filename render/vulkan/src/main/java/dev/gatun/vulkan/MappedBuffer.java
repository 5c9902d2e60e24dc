package dev.gatun.vulkan;

import static dev.gatun.vulkan.Lwjgl.check;
import static org.lwjgl.util.vma.Vma.VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT;
import static org.lwjgl.util.vma.Vma.VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT;
import static org.lwjgl.util.vma.Vma.VMA_ALLOCATION_CREATE_MAPPED_BIT;
import static org.lwjgl.util.vma.Vma.VMA_MEMORY_USAGE_AUTO;
import static org.lwjgl.util.vma.Vma.vmaCreateBuffer;
import static org.lwjgl.util.vma.Vma.vmaDestroyBuffer;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_TRANSFER_DST_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.LongBuffer;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocationCreateInfo;
import org.lwjgl.util.vma.VmaAllocationInfo;
import org.lwjgl.vulkan.VkBufferCreateInfo;

/** A buffer that stays mapped, in coherent memory. Its segment throws once it is closed. */
final class MappedBuffer implements AutoCloseable {
  final long handle;
  final MemorySegment memory;

  private final Gpu gpu;
  private final long allocation;
  private final Arena lifetime = Arena.ofShared();

  @SuppressWarnings("restricted")
  MappedBuffer(Gpu gpu, long bytes, int usage) {
    this.gpu = gpu;
    int access =
        usage == VK_BUFFER_USAGE_TRANSFER_DST_BIT
            ? VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT
            : VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT;
    try (MemoryStack stack = MemoryStack.stackPush()) {
      LongBuffer buffer = stack.mallocLong(1);
      PointerBuffer allocated = stack.mallocPointer(1);
      VmaAllocationInfo mapping = VmaAllocationInfo.calloc(stack);
      check(
          vmaCreateBuffer(
              gpu.allocator,
              VkBufferCreateInfo.calloc(stack).sType$Default().size(bytes).usage(usage),
              VmaAllocationCreateInfo.calloc(stack)
                  .usage(VMA_MEMORY_USAGE_AUTO)
                  .flags(access | VMA_ALLOCATION_CREATE_MAPPED_BIT)
                  .requiredFlags(VK_MEMORY_PROPERTY_HOST_COHERENT_BIT),
              buffer,
              allocated,
              mapping),
          "make a buffer of " + bytes + " bytes");
      handle = buffer.get(0);
      allocation = allocated.get(0);
      memory = MemorySegment.ofAddress(mapping.pMappedData()).reinterpret(bytes, lifetime, null);
    }
  }

  /** Returns this buffer, or closes it and returns a larger one. The GPU must be done with it. */
  MappedBuffer atLeast(long bytes, int usage) {
    if (bytes <= memory.byteSize()) {
      return this;
    }
    MappedBuffer larger = new MappedBuffer(gpu, bytes, usage);
    close();
    return larger;
  }

  @Override
  public void close() {
    lifetime.close();
    vmaDestroyBuffer(gpu.allocator, handle, allocation);
  }
}
