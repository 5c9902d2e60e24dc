package dev.gatun.vulkan;

import org.lwjgl.system.Configuration;
import org.lwjgl.vulkan.VK10;

/** What every user of LWJGL here shares. */
final class Lwjgl {
  private static final int STACK_KIB = 512;

  private Lwjgl() {}

  /** Must precede any other use of LWJGL. What the host has already chosen stands. */
  static void configure() {
    // The default backend uses sun.misc.Unsafe, of which the JDK warns.
    if (Configuration.MEMORY_BACKEND.get() == null) {
      Configuration.MEMORY_BACKEND.set("ffm");
    }
    // LWJGL lists a driver's extensions on its stack, and some have more than the usual 64 KiB
    // holds.
    if (Configuration.STACK_SIZE.get() == null) {
      Configuration.STACK_SIZE.set(STACK_KIB);
    }
  }

  static void check(int result, String action) {
    if (result < VK10.VK_SUCCESS) {
      String reason =
          switch (result) {
            case VK10.VK_ERROR_OUT_OF_HOST_MEMORY, VK10.VK_ERROR_OUT_OF_DEVICE_MEMORY ->
                "memory ran out. Use a smaller picture, or draw less";
            case VK10.VK_ERROR_DEVICE_LOST -> "the device was lost. Make a new renderer";
            default -> "VkResult " + result + ". Turn validation on to learn more";
          };
      throw new IllegalStateException("Vulkan could not " + action + ": " + reason + ".");
    }
  }
}
