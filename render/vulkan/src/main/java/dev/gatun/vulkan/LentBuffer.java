package dev.gatun.vulkan;

import dev.gatun.frame.InstanceBuffer;
import java.lang.foreign.MemorySegment;
import org.lwjgl.vulkan.VK10;

/**
 * An instance buffer, and the mapped memory behind it. It grows on the thread that composes into
 * it, which is safe because the allocator has its own lock.
 */
final class LentBuffer {
  final InstanceBuffer instances = InstanceBuffer.growing(this::grow);

  private final Gpu gpu;
  private MappedBuffer mapped;

  LentBuffer(Gpu gpu) {
    this.gpu = gpu;
    mapped = new MappedBuffer(gpu, Long.BYTES, VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    gpu.onClose(() -> mapped.close());
  }

  MappedBuffer mapped() {
    return mapped;
  }

  private MemorySegment grow(long bytes) {
    // A buffer at the device's limit may be too small. Its user then reports the size it needed.
    mapped =
        mapped.atLeast(
            Math.min(bytes, gpu.maxBufferBytes), VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    return mapped.memory;
  }
}
