package dev.gatun.host.ownhost;

import static org.lwjgl.vulkan.EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
import static org.lwjgl.vulkan.EXTValidationFeatures.VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
import static org.lwjgl.vulkan.EXTValidationFeatures.VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
import static org.lwjgl.vulkan.VK10.VK_FALSE;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_GRAPHICS_BIT;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;

import java.lang.foreign.MemorySegment;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.EXTDebugUtils;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK13;
import org.lwjgl.vulkan.VkAllocationCallbacks;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkBufferCreateInfo;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCallbackDataEXT;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCallbackEXT;
import org.lwjgl.vulkan.VkDebugUtilsMessengerCreateInfoEXT;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkMemoryAllocateInfo;
import org.lwjgl.vulkan.VkMemoryRequirements;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceMemoryProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan13Features;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkQueueFamilyProperties;
import org.lwjgl.vulkan.VkValidationFeaturesEXT;

/** A host's own Vulkan device, with validation. All that it makes lasts until it is closed. */
public final class OwnDevice implements AutoCloseable {
  interface Creator<I> {
    int create(VkDevice device, I info, VkAllocationCallbacks callbacks, long[] handle);
  }

  interface Destroyer {
    void destroy(VkDevice device, long handle, VkAllocationCallbacks callbacks);
  }

  /** A buffer, and its mapped memory. */
  public record Mapped(long handle, MemorySegment memory) {}

  final VkDevice device;
  final VkQueue queue;
  final int queueFamily;

  private final VkPhysicalDevice physical;
  private final Deque<Runnable> destructors = new ConcurrentLinkedDeque<>();

  /** Adds what validation finds to a list that any thread may add to. */
  public OwnDevice(List<String> errors) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkInstance instance = createInstance(errors, stack);
      PointerBuffer handle = stack.mallocPointer(1);
      VK10.vkEnumeratePhysicalDevices(instance, stack.ints(1), handle);
      physical = new VkPhysicalDevice(handle.get(0), instance);
      IntBuffer count = stack.ints(16);
      VkQueueFamilyProperties.Buffer families = VkQueueFamilyProperties.calloc(16, stack);
      VK10.vkGetPhysicalDeviceQueueFamilyProperties(physical, count, families);
      queueFamily =
          IntStream.range(0, count.get(0))
              .filter(i -> (families.get(i).queueFlags() & VK_QUEUE_GRAPHICS_BIT) != 0)
              .findFirst()
              .orElseThrow();
      VkDeviceCreateInfo info =
          VkDeviceCreateInfo.calloc(stack)
              .sType$Default()
              .pNext(
                  VkPhysicalDeviceVulkan13Features.calloc(stack)
                      .sType$Default()
                      .dynamicRendering(true))
              .pQueueCreateInfos(
                  VkDeviceQueueCreateInfo.calloc(1, stack)
                      .sType$Default()
                      .queueFamilyIndex(queueFamily)
                      .pQueuePriorities(stack.floats(1)));
      check(VK10.vkCreateDevice(physical, info, null, handle));
      device = new VkDevice(handle.get(0), physical, info);
      destructors.push(() -> VK10.vkDestroyDevice(device, null));
      VK10.vkGetDeviceQueue(device, queueFamily, 0, handle);
      queue = new VkQueue(handle.get(0), device);
    }
  }

  private VkInstance createInstance(List<String> errors, MemoryStack stack) {
    VkDebugUtilsMessengerCallbackEXT callback =
        VkDebugUtilsMessengerCallbackEXT.create(
            (_, _, data, _) -> {
              errors.add(VkDebugUtilsMessengerCallbackDataEXT.create(data).pMessageString());
              return VK_FALSE;
            });
    destructors.push(callback::free);
    VkInstanceCreateInfo info =
        VkInstanceCreateInfo.calloc(stack)
            .sType$Default()
            .pApplicationInfo(
                VkApplicationInfo.calloc(stack).sType$Default().apiVersion(VK13.VK_API_VERSION_1_3))
            .ppEnabledLayerNames(stack.pointers(stack.UTF8("VK_LAYER_KHRONOS_validation")))
            .ppEnabledExtensionNames(
                stack.pointers(
                    stack.UTF8(VK_EXT_DEBUG_UTILS_EXTENSION_NAME),
                    stack.UTF8(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME)))
            .pNext(
                VkValidationFeaturesEXT.calloc(stack)
                    .sType$Default()
                    .pEnabledValidationFeatures(
                        stack.ints(VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT)));
    PointerBuffer handle = stack.mallocPointer(1);
    check(VK10.vkCreateInstance(info, null, handle));
    VkInstance instance = new VkInstance(handle.get(0), info);
    destructors.push(() -> VK10.vkDestroyInstance(instance, null));
    LongBuffer created = stack.mallocLong(1);
    check(
        EXTDebugUtils.vkCreateDebugUtilsMessengerEXT(
            instance,
            VkDebugUtilsMessengerCreateInfoEXT.calloc(stack)
                .sType$Default()
                .messageSeverity(VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT)
                .messageType(VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT)
                .pfnUserCallback(callback),
            null,
            created));
    long messenger = created.get(0);
    destructors.push(
        () -> EXTDebugUtils.vkDestroyDebugUtilsMessengerEXT(instance, messenger, null));
    return instance;
  }

  static void check(int result) {
    if (result != VK_SUCCESS) {
      throw new IllegalStateException("VkResult " + result);
    }
  }

  <I> long create(I info, Creator<I> creator, Destroyer destroyer) {
    long[] handle = {0};
    check(creator.create(device, info, null, handle));
    destructors.push(() -> destroyer.destroy(device, handle[0], null));
    return handle[0];
  }

  long allocate(VkMemoryRequirements needs, int flags, MemoryStack stack) {
    VkPhysicalDeviceMemoryProperties types = VkPhysicalDeviceMemoryProperties.calloc(stack);
    VK10.vkGetPhysicalDeviceMemoryProperties(physical, types);
    int type =
        IntStream.range(0, types.memoryTypeCount())
            .filter(i -> (needs.memoryTypeBits() >> i & 1) != 0)
            .filter(i -> (types.memoryTypes(i).propertyFlags() & flags) == flags)
            .findFirst()
            .orElseThrow();
    return create(
        VkMemoryAllocateInfo.calloc(stack)
            .sType$Default()
            .allocationSize(needs.size())
            .memoryTypeIndex(type),
        VK10::vkAllocateMemory,
        VK10::vkFreeMemory);
  }

  /** Makes a buffer, on any thread. */
  public Mapped map(long bytes, int usage) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      long buffer =
          create(
              VkBufferCreateInfo.calloc(stack).sType$Default().size(bytes).usage(usage),
              VK10::vkCreateBuffer,
              VK10::vkDestroyBuffer);
      VkMemoryRequirements needs = VkMemoryRequirements.calloc(stack);
      VK10.vkGetBufferMemoryRequirements(device, buffer, needs);
      long memory =
          allocate(
              needs,
              VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
              stack);
      check(VK10.vkBindBufferMemory(device, buffer, memory, 0));
      PointerBuffer address = stack.mallocPointer(1);
      check(VK10.vkMapMemory(device, memory, 0, bytes, 0, address));
      return new Mapped(buffer, MemorySegment.ofBuffer(address.getByteBuffer(0, (int) bytes)));
    }
  }

  @Override
  public void close() {
    VK10.vkDeviceWaitIdle(device);
    destructors.forEach(Runnable::run);
  }
}
