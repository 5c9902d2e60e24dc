package dev.gatun.vulkan;

import static dev.gatun.vulkan.Lwjgl.check;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
import static org.lwjgl.vulkan.VK10.VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_GRAPHICS;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_STAGE_TRANSFER_BIT;
import static org.lwjgl.vulkan.VK10.VK_WHOLE_SIZE;
import static org.lwjgl.vulkan.VK10.vkAllocateCommandBuffers;
import static org.lwjgl.vulkan.VK10.vkBeginCommandBuffer;
import static org.lwjgl.vulkan.VK10.vkCmdBindDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkDestroySemaphore;
import static org.lwjgl.vulkan.VK10.vkEndCommandBuffer;
import static org.lwjgl.vulkan.VK10.vkQueueSubmit;
import static org.lwjgl.vulkan.VK10.vkResetFences;
import static org.lwjgl.vulkan.VK10.vkUpdateDescriptorSets;
import static org.lwjgl.vulkan.VK10.vkWaitForFences;

import dev.gatun.frame.FrameView;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkCommandBufferAllocateInfo;
import org.lwjgl.vulkan.VkCommandBufferBeginInfo;
import org.lwjgl.vulkan.VkCommandPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorBufferInfo;
import org.lwjgl.vulkan.VkFenceCreateInfo;
import org.lwjgl.vulkan.VkSubmitInfo;
import org.lwjgl.vulkan.VkWriteDescriptorSet;

/** All that belongs to one frame in flight. The CPU touches it only after {@link #await}. */
final class FrameSlot {
  private static final int STORAGE = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
  private static final int GEOMETRY =
      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT;

  // The bindings.
  private static final int INSTANCES = 0;
  private static final int MATERIALS = 1;
  private static final int ENVIRONMENT = 2;
  private static final int ATLAS = 3;

  final VkCommandBuffer commands;
  final long imageAcquired;

  private final Gpu gpu;
  private final long layout;
  private final long fence;
  private final long set;
  private final MappedBuffer[] bound = new MappedBuffer[Pipelines.BINDINGS];
  private final ShaderData data = new ShaderData();
  private MappedBuffer overlayGeometry;
  private Overlay.@Nullable Atlas atlas;
  private boolean inFlight;

  FrameSlot(Gpu gpu, Pipelines pipelines) {
    this.gpu = gpu;
    layout = pipelines.layout;
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkCommandPoolCreateInfo poolInfo =
          VkCommandPoolCreateInfo.calloc(stack)
              .sType$Default()
              .queueFamilyIndex(gpu.queueFamily)
              .flags(VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT);
      long commandPool =
          gpu.create(
              "a command pool", poolInfo, VK10::vkCreateCommandPool, VK10::vkDestroyCommandPool);
      PointerBuffer allocated = stack.mallocPointer(1);
      check(
          vkAllocateCommandBuffers(
              gpu.device,
              VkCommandBufferAllocateInfo.calloc(stack)
                  .sType$Default()
                  .commandPool(commandPool)
                  .commandBufferCount(1),
              allocated),
          "make a command buffer");
      commands = new VkCommandBuffer(allocated.get(0), gpu.device);

      fence =
          gpu.create(
              "a fence",
              VkFenceCreateInfo.calloc(stack).sType$Default(),
              VK10::vkCreateFence,
              VK10::vkDestroyFence);
      imageAcquired = gpu.semaphore();
      gpu.onClose(() -> vkDestroySemaphore(gpu.device, imageAcquired, null));
    }
    Gpu.DescriptorSet buffers =
        gpu.descriptorSet(
            pipelines.setLayout, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, Pipelines.BINDINGS);
    gpu.onClose(() -> VK10.vkDestroyDescriptorPool(gpu.device, buffers.pool(), null));
    set = buffers.handle();
    for (int i = MATERIALS; i < bound.length; i++) {
      int binding = i;
      bind(binding, new MappedBuffer(gpu, ShaderData.ENVIRONMENT_BYTES, STORAGE));
      gpu.onClose(() -> bound[binding].close());
    }
    overlayGeometry = new MappedBuffer(gpu, 1 << 16, GEOMETRY);
    gpu.onClose(() -> overlayGeometry.close());
  }

  /** Waits until the GPU is done with the frame that last used this slot. */
  void await() {
    if (inFlight) {
      check(vkWaitForFences(gpu.device, fence, true, -1L), "finish a frame");
      check(vkResetFences(gpu.device, fence), "reset a fence");
      inFlight = false;
    }
  }

  private MemorySegment storage(int binding, long bytes) {
    if (bytes > bound[binding].memory.byteSize()) {
      bind(binding, bound[binding].atLeast(bytes, STORAGE));
    }
    return bound[binding].memory;
  }

  private void bind(int binding, MappedBuffer buffer) {
    bound[binding] = buffer;
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkWriteDescriptorSet.Buffer write =
          VkWriteDescriptorSet.calloc(1, stack)
              .sType$Default()
              .dstSet(set)
              .dstBinding(binding)
              .descriptorCount(1)
              .descriptorType(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
              .pBufferInfo(
                  VkDescriptorBufferInfo.calloc(1, stack)
                      .buffer(buffer.handle)
                      .range(VK_WHOLE_SIZE));
      vkUpdateDescriptorSets(gpu.device, write, null);
    }
  }

  /** Writes what this slot lacks of everything but the instances, which composing wrote. */
  @SuppressWarnings("ReferenceEquality")
  void upload(FrameView view, MappedBuffer instances, @Nullable Overlay overlay) {
    if (instances != bound[INSTANCES]) {
      bind(INSTANCES, instances);
    }
    data.writeMaterials(view.assets(), storage(MATERIALS, ShaderData.materialBytes(view.assets())));
    data.writeEnvironment(view, bound[ENVIRONMENT].memory);
    if (overlay == null) {
      return;
    }
    if (overlay.atlas() != atlas) {
      atlas = overlay.atlas();
      storage(ATLAS, atlas.coverage().byteSize() + Integer.BYTES).copyFrom(atlas.coverage());
    }
    long bytes = overlay.vertices().byteSize() + overlay.indices().byteSize();
    overlayGeometry = overlayGeometry.atLeast(2 * Long.highestOneBit(bytes), GEOMETRY);
    overlayGeometry
        .memory
        .copyFrom(overlay.vertices())
        .asSlice(overlay.vertices().byteSize())
        .copyFrom(overlay.indices());
  }

  /** The overlay's vertices, and then its indices. */
  long overlayBuffer() {
    return overlayGeometry.handle;
  }

  /** Runs commands that are no frame. The slot must be idle. */
  void runAndWait(Consumer<VkCommandBuffer> recorder) {
    beginCommands();
    recorder.accept(commands);
    submit(VK_NULL_HANDLE);
    await();
  }

  void beginCommands() {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      check(
          vkBeginCommandBuffer(
              commands,
              VkCommandBufferBeginInfo.calloc(stack)
                  .sType$Default()
                  .flags(VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT)),
          "begin commands");
    }
  }

  /** Begins the commands of the frame that was uploaded. */
  void beginFrame() {
    beginCommands();
    vkCmdBindDescriptorSets(
        commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, new long[] {set}, null);
  }

  /** With a semaphore, the copy to the window waits for its image, and then signals that. */
  void submit(long readyToPresent) {
    check(vkEndCommandBuffer(commands), "end commands");
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkSubmitInfo info =
          VkSubmitInfo.calloc(stack).sType$Default().pCommandBuffers(stack.pointers(commands));
      if (readyToPresent != VK_NULL_HANDLE) {
        info.waitSemaphoreCount(1)
            .pWaitSemaphores(stack.longs(imageAcquired))
            .pWaitDstStageMask(stack.ints(VK_PIPELINE_STAGE_TRANSFER_BIT))
            .pSignalSemaphores(stack.longs(readyToPresent));
      }
      check(vkQueueSubmit(gpu.queue, info, fence), "submit a frame");
    }
    inFlight = true;
  }
}
