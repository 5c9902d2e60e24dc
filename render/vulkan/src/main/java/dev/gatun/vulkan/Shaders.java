package dev.gatun.vulkan;

import static org.lwjgl.util.shaderc.Shaderc.shaderc_compilation_status_success;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compile_into_spv;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compiler_initialize;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_compiler_release;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_fragment_shader;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_result_get_bytes;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_result_get_compilation_status;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_result_get_error_message;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_result_release;
import static org.lwjgl.util.shaderc.Shaderc.shaderc_vertex_shader;

import dev.gatun.frame.InstanceBuffer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;

/** Compiles the GLSL resources beside this class. Each is preceded by {@code common.glsl}. */
final class Shaders {
  private Shaders() {}

  /**
   * The module of a {@code .vert} or {@code .frag} file with one macro defined, which lasts as long
   * as the device.
   */
  static long compile(Gpu gpu, String file, String macro) {
    String source =
        "#version 450\n#define "
            + macro
            + "\nconst int ROWS = "
            + InstanceBuffer.BLOCK_ROWS
            + ", COLUMNS = "
            + InstanceBuffer.COLUMNS
            + ";\n"
            + read("common.glsl")
            + "\n#line 1\n"
            + read(file);
    long compiler = shaderc_compiler_initialize();
    long result =
        shaderc_compile_into_spv(
            compiler,
            source,
            file.endsWith(".vert") ? shaderc_vertex_shader : shaderc_fragment_shader,
            file,
            "main",
            0);
    try (MemoryStack stack = MemoryStack.stackPush()) {
      if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
        throw new IllegalStateException(
            "Cannot compile a shader: " + shaderc_result_get_error_message(result));
      }

      VkShaderModuleCreateInfo info =
          VkShaderModuleCreateInfo.calloc(stack)
              .sType$Default()
              .pCode(Objects.requireNonNull(shaderc_result_get_bytes(result)));
      return gpu.create(
          "a shader module", info, VK10::vkCreateShaderModule, VK10::vkDestroyShaderModule);

    } finally {
      shaderc_result_release(result);
      shaderc_compiler_release(compiler);
    }
  }

  private static String read(String file) {
    try (InputStream in = Objects.requireNonNull(Shaders.class.getResourceAsStream(file), file)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
