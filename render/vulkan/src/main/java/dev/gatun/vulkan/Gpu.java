package dev.gatun.vulkan;

import static dev.gatun.vulkan.Lwjgl.check;
import static org.lwjgl.util.vma.Vma.vmaCreateAllocator;
import static org.lwjgl.util.vma.Vma.vmaDestroyAllocator;
import static org.lwjgl.vulkan.EXTDebugUtils.VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
import static org.lwjgl.vulkan.EXTDebugUtils.vkCreateDebugUtilsMessengerEXT;
import static org.lwjgl.vulkan.EXTDebugUtils.vkDestroyDebugUtilsMessengerEXT;
import static org.lwjgl.vulkan.KHRPortabilityEnumeration.VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
import static org.lwjgl.vulkan.KHRPortabilityEnumeration.VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
import static org.lwjgl.vulkan.KHRSurface.vkDestroySurfaceKHR;
import static org.lwjgl.vulkan.KHRSurface.vkGetPhysicalDeviceSurfaceSupportKHR;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_CPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
import static org.lwjgl.vulkan.VK10.VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU;
import static org.lwjgl.vulkan.VK10.VK_QUEUE_GRAPHICS_BIT;
import static org.lwjgl.vulkan.VK10.VK_SUCCESS;
import static org.lwjgl.vulkan.VK10.VK_TRUE;
import static org.lwjgl.vulkan.VK10.vkCreateDevice;
import static org.lwjgl.vulkan.VK10.vkCreateInstance;
import static org.lwjgl.vulkan.VK10.vkDestroyDevice;
import static org.lwjgl.vulkan.VK10.vkDestroyInstance;
import static org.lwjgl.vulkan.VK10.vkDeviceWaitIdle;
import static org.lwjgl.vulkan.VK10.vkEnumerateDeviceExtensionProperties;
import static org.lwjgl.vulkan.VK10.vkEnumerateInstanceExtensionProperties;
import static org.lwjgl.vulkan.VK10.vkEnumeratePhysicalDevices;
import static org.lwjgl.vulkan.VK10.vkGetDeviceQueue;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceProperties;
import static org.lwjgl.vulkan.VK10.vkGetPhysicalDeviceQueueFamilyProperties;
import static org.lwjgl.vulkan.VK13.VK_API_VERSION_1_3;

import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.vma.VmaAllocatorCreateInfo;
import org.lwjgl.util.vma.VmaVulkanFunctions;
import org.lwjgl.vulkan.EXTValidationFeatures;
import org.lwjgl.vulkan.KHRSwapchain;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkAllocationCallbacks;
import org.lwjgl.vulkan.VkApplicationInfo;
import org.lwjgl.vulkan.VkDescriptorPoolCreateInfo;
import org.lwjgl.vulkan.VkDescriptorPoolSize;
import org.lwjgl.vulkan.VkDescriptorSetAllocateInfo;
import org.lwjgl.vulkan.VkDevice;
import org.lwjgl.vulkan.VkDeviceCreateInfo;
import org.lwjgl.vulkan.VkDeviceQueueCreateInfo;
import org.lwjgl.vulkan.VkExtensionProperties;
import org.lwjgl.vulkan.VkInstance;
import org.lwjgl.vulkan.VkInstanceCreateInfo;
import org.lwjgl.vulkan.VkPhysicalDevice;
import org.lwjgl.vulkan.VkPhysicalDeviceProperties;
import org.lwjgl.vulkan.VkPhysicalDeviceVulkan13Features;
import org.lwjgl.vulkan.VkQueue;
import org.lwjgl.vulkan.VkQueueFamilyProperties;
import org.lwjgl.vulkan.VkSemaphoreCreateInfo;

/**
 * A Vulkan 1.3 device with one queue and a memory allocator, and what is to be destroyed with it.
 */
final class Gpu implements AutoCloseable {
  static final String INSTALL =
      " Install your graphics card's driver. On Debian or Ubuntu, apt-get install libvulkan1 mesa-vulkan-drivers also gives one that needs no card.";

  /** The form of {@code vkCreateFence} and its like. */
  interface Creator<I> {
    int create(VkDevice device, I info, @Nullable VkAllocationCallbacks none, long[] handle);
  }

  /** The form of {@code vkDestroyFence} and its like. */
  interface Destroyer {
    void destroy(VkDevice device, long handle, @Nullable VkAllocationCallbacks none);
  }

  /** A descriptor set, and the pool that holds it alone. */
  record DescriptorSet(long handle, long pool) {}

  final VkPhysicalDevice physical;
  final VkDevice device;
  final VkQueue queue;
  final int queueFamily;
  final long allocator;
  final long surface;
  final String name;
  final int maxPixels;
  final long maxBufferBytes;

  private final Deque<Runnable> destructors = new ArrayDeque<>();

  Gpu(@Nullable Window window, @Nullable Validation validation) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkInstance instance = createInstance(window, validation, stack);
      surface = window == null ? VK_NULL_HANDLE : window.createSurface(instance);
      if (window != null) {
        onClose(() -> vkDestroySurfaceKHR(instance, surface, null));
      }
      physical = choose(instance, stack);
      queueFamily = queueFamily(physical, stack);
      VkPhysicalDeviceProperties properties = properties(physical, stack);
      name = properties.deviceNameString();
      maxPixels =
          Math.min(
              properties.limits().maxFramebufferWidth(),
              properties.limits().maxFramebufferHeight());
      maxBufferBytes = Integer.toUnsignedLong(properties.limits().maxStorageBufferRange());
      device = createDevice(physical, queueFamily, window != null, stack);
      onClose(() -> vkDestroyDevice(device, null));
      PointerBuffer result = stack.mallocPointer(1);
      vkGetDeviceQueue(device, queueFamily, 0, result);
      queue = new VkQueue(result.get(0), device);
      VmaAllocatorCreateInfo info =
          VmaAllocatorCreateInfo.calloc(stack)
              .instance(instance)
              .physicalDevice(physical)
              .device(device)
              .preferredLargeHeapBlockSize(32L << 20)
              .pVulkanFunctions(VmaVulkanFunctions.calloc(stack).set(instance, device));
      check(vmaCreateAllocator(info, result), "make an allocator");
      allocator = result.get(0);
      onClose(() -> vmaDestroyAllocator(allocator));
    } catch (RuntimeException | Error failure) {
      close();
      throw failure;
    }
  }

  /** Destructors run in reverse order. */
  void onClose(Runnable destructor) {
    destructors.push(destructor);
  }

  /** Makes an object that the caller destroys. {@code what} names it in an error. */
  <I> long create(String what, I info, Creator<I> creator) {
    long[] handle = {0};
    check(creator.create(device, info, null, handle), "make " + what);
    return handle[0];
  }

  /** Makes an object that is destroyed with the device. */
  <I> long create(String what, I info, Creator<I> creator, Destroyer destroyer) {
    long handle = create(what, info, creator);
    onClose(() -> destroyer.destroy(device, handle, null));
    return handle;
  }

  /** Makes a semaphore that the caller destroys. */
  long semaphore() {
    try (VkSemaphoreCreateInfo info = VkSemaphoreCreateInfo.calloc()) {
      return create("a semaphore", info.sType$Default(), VK10::vkCreateSemaphore);
    }
  }

  /** Makes a set of so many descriptors of one type. The caller destroys its pool. */
  DescriptorSet descriptorSet(long layout, int type, int count) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkDescriptorPoolCreateInfo poolInfo =
          VkDescriptorPoolCreateInfo.calloc(stack)
              .sType$Default()
              .maxSets(1)
              .pPoolSizes(VkDescriptorPoolSize.calloc(1, stack).type(type).descriptorCount(count));
      long pool = create("a descriptor pool", poolInfo, VK10::vkCreateDescriptorPool);
      VkDescriptorSetAllocateInfo info =
          VkDescriptorSetAllocateInfo.calloc(stack)
              .sType$Default()
              .descriptorPool(pool)
              .pSetLayouts(stack.longs(layout));
      long[] set = {0};
      check(VK10.vkAllocateDescriptorSets(device, info, set), "make a descriptor set");
      return new DescriptorSet(set[0], pool);
    }
  }

  void waitUntilIdle() {
    check(vkDeviceWaitIdle(device), "finish its work");
  }

  private VkInstance createInstance(
      @Nullable Window window, @Nullable Validation validation, MemoryStack stack) {
    if (validation != null) {
      onClose(validation::close);
    }
    List<String> offered = instanceExtensions(stack);
    List<String> extensions =
        new ArrayList<>(window == null ? List.of() : window.instanceExtensions());
    VkInstanceCreateInfo info =
        VkInstanceCreateInfo.calloc(stack)
            .sType$Default()
            .pApplicationInfo(
                VkApplicationInfo.calloc(stack)
                    .sType$Default()
                    .pEngineName(stack.UTF8("Gatun"))
                    .apiVersion(VK_API_VERSION_1_3));
    if (offered.contains(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME)) {
      extensions.add(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
      info.flags(VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR);
    }
    if (validation != null) {
      Validation.requireLayer(stack);
      extensions.add(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
      extensions.add(EXTValidationFeatures.VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
      validation.enable(info, stack);
    }
    PointerBuffer handle = stack.mallocPointer(1);
    int result =
        vkCreateInstance(info.ppEnabledExtensionNames(names(extensions, stack)), null, handle);
    if (result != VK_SUCCESS) {
      throw new GraphicsUnavailableException(
          "Found no Vulkan driver (VkResult " + result + ")." + INSTALL, null);
    }
    VkInstance instance = new VkInstance(handle.get(0), info);
    onClose(() -> vkDestroyInstance(instance, null));
    if (validation != null) {
      LongBuffer created = stack.mallocLong(1);
      check(
          vkCreateDebugUtilsMessengerEXT(instance, validation.messenger(stack), null, created),
          "listen to validation");
      long messenger = created.get(0);
      onClose(() -> vkDestroyDebugUtilsMessengerEXT(instance, messenger, null));
    }
    return instance;
  }

  private static List<String> instanceExtensions(MemoryStack stack) {
    IntBuffer count = stack.ints(0);
    try {
      vkEnumerateInstanceExtensionProperties((String) null, count, null);
    } catch (LinkageError noLoader) {
      throw new GraphicsUnavailableException("Found no Vulkan loader." + INSTALL, noLoader);
    }
    VkExtensionProperties.Buffer all = VkExtensionProperties.calloc(count.get(0), stack);
    vkEnumerateInstanceExtensionProperties((String) null, count, all);
    return all.stream().map(VkExtensionProperties::extensionNameString).toList();
  }

  private VkPhysicalDevice choose(VkInstance instance, MemoryStack stack) {
    IntBuffer count = stack.ints(0);
    vkEnumeratePhysicalDevices(instance, count, null);
    PointerBuffer handles = stack.mallocPointer(Math.max(1, count.get(0)));
    if (count.get(0) > 0) {
      check(vkEnumeratePhysicalDevices(instance, count, handles), "list its devices");
    }
    List<Integer> worstFirst =
        List.of(
            VK_PHYSICAL_DEVICE_TYPE_CPU,
            VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU,
            VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
            VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU);
    return IntStream.range(0, count.get(0))
        .mapToObj(i -> new VkPhysicalDevice(handles.get(i), instance))
        .filter(
            each ->
                properties(each, stack).apiVersion() >= VK_API_VERSION_1_3
                    && queueFamily(each, stack) >= 0)
        .max(
            Comparator.comparingInt(
                each -> worstFirst.indexOf(properties(each, stack).deviceType())))
        .orElseThrow(
            () ->
                new GraphicsUnavailableException(
                    "Found no Vulkan 1.3 device that can draw here." + INSTALL, null));
  }

  private static VkPhysicalDeviceProperties properties(
      VkPhysicalDevice candidate, MemoryStack stack) {
    VkPhysicalDeviceProperties properties = VkPhysicalDeviceProperties.calloc(stack);
    vkGetPhysicalDeviceProperties(candidate, properties);
    return properties;
  }

  private int queueFamily(VkPhysicalDevice candidate, MemoryStack stack) {
    IntBuffer count = stack.ints(0);
    vkGetPhysicalDeviceQueueFamilyProperties(candidate, count, null);
    VkQueueFamilyProperties.Buffer families = VkQueueFamilyProperties.calloc(count.get(0), stack);
    vkGetPhysicalDeviceQueueFamilyProperties(candidate, count, families);
    IntBuffer presents = stack.ints(VK_TRUE);
    for (int family = 0; family < count.get(0); family++) {
      if (surface != VK_NULL_HANDLE) {
        vkGetPhysicalDeviceSurfaceSupportKHR(candidate, family, surface, presents);
      }
      if ((families.get(family).queueFlags() & VK_QUEUE_GRAPHICS_BIT) != 0
          && presents.get(0) == VK_TRUE) {
        return family;
      }
    }
    return -1;
  }

  private static VkDevice createDevice(
      VkPhysicalDevice physical, int family, boolean presents, MemoryStack stack) {
    IntBuffer count = stack.ints(0);
    vkEnumerateDeviceExtensionProperties(physical, (String) null, count, null);
    VkExtensionProperties.Buffer offered = VkExtensionProperties.calloc(count.get(0), stack);
    vkEnumerateDeviceExtensionProperties(physical, (String) null, count, offered);
    // A device that offers the portability subset, as on macOS, requires it.
    List<String> extensions =
        offered.stream()
            .map(VkExtensionProperties::extensionNameString)
            .filter(
                each ->
                    each.equals("VK_KHR_portability_subset")
                        || (presents && each.equals(KHRSwapchain.VK_KHR_SWAPCHAIN_EXTENSION_NAME)))
            .toList();
    VkDeviceCreateInfo info =
        VkDeviceCreateInfo.calloc(stack)
            .sType$Default()
            .pNext(
                VkPhysicalDeviceVulkan13Features.calloc(stack)
                    .sType$Default()
                    .dynamicRendering(true)
                    .synchronization2(true))
            .pQueueCreateInfos(
                VkDeviceQueueCreateInfo.calloc(1, stack)
                    .sType$Default()
                    .queueFamilyIndex(family)
                    .pQueuePriorities(stack.floats(1)))
            .ppEnabledExtensionNames(names(extensions, stack));
    PointerBuffer handle = stack.mallocPointer(1);
    check(vkCreateDevice(physical, info, null, handle), "open the device");
    return new VkDevice(handle.get(0), physical, info, VK_API_VERSION_1_3);
  }

  private static PointerBuffer names(List<String> names, MemoryStack stack) {
    PointerBuffer pointers = stack.mallocPointer(names.size());
    names.forEach(each -> pointers.put(stack.UTF8(each)));
    return pointers.flip();
  }

  @Override
  public void close() {
    while (!destructors.isEmpty()) {
      destructors.pop().run();
    }
  }
}
