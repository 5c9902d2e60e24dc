package dev.gatun.host.ownhost;

import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16G16B16A16_SNORM;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R16_SINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32B32A32_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32B32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32_UINT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8_UINT;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_FRAGMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_VERTEX_BIT;

import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.drawing.Source;
import dev.gatun.frame.layout.Attribute;
import dev.gatun.frame.layout.Format;
import dev.gatun.frame.layout.InstanceLayout;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.util.shaderc.Shaderc;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VkGraphicsPipelineCreateInfo;
import org.lwjgl.vulkan.VkPipelineColorBlendAttachmentState;
import org.lwjgl.vulkan.VkPipelineColorBlendStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineInputAssemblyStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPipelineMultisampleStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRasterizationStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRenderingCreateInfo;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkPipelineVertexInputStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineViewportStateCreateInfo;
import org.lwjgl.vulkan.VkRect2D;
import org.lwjgl.vulkan.VkShaderModuleCreateInfo;
import org.lwjgl.vulkan.VkVertexInputAttributeDescription;
import org.lwjgl.vulkan.VkVertexInputBindingDescription;
import org.lwjgl.vulkan.VkViewport;

/** A host's own instance layout, and the pipeline that reads it: arrowheads, seen from above. */
public final class OwnPipeline {
  /** The width and height of the picture. */
  public static final int PIXELS = 512;

  /** The picture shows this far from the origin, each way. */
  public static final int REACH = 128;

  /** A pixel is a colour, a team, and the two halves of a network id. */
  static final int PIXEL_FORMAT = VK_FORMAT_R32G32B32A32_UINT;

  private static final int STRIDE = 40;

  /** The offset and the format of each of the vertex shader's inputs. */
  private static final int[][] INPUTS = {
    {0, VK_FORMAT_R32G32B32_SFLOAT},
    {12, VK_FORMAT_R16G16B16A16_SNORM},
    {20, VK_FORMAT_R16G16B16A16_SFLOAT},
    {28, VK_FORMAT_R16_SINT},
    {30, VK_FORMAT_R8_UINT},
    {32, VK_FORMAT_R32G32_UINT}
  };

  private static final String VERTEX =
      """
      layout(location = 0) in vec3 position;
      layout(location = 1) in vec4 rotation;
      layout(location = 2) in vec3 size;
      layout(location = 3) in int material;
      layout(location = 4) in uint team;
      layout(location = 5) in uvec2 id;
      layout(location = 0) flat out uvec4 pixel;
      const vec3 CORNERS[] = {vec3(0, 0, 0.6), vec3(0.3, 0, -0.4), vec3(-0.3, 0, -0.4)};
      const uint COLOURS[] = {0xffffff, 0x28c8ff, 0xff5030, 0xb060ff, 0xffc030};
      void main() {
        vec3 corner = material < 0 ? vec3(0) : CORNERS[gl_VertexIndex] * size;
        corner += 2 * cross(rotation.xyz, cross(rotation.xyz, corner) + rotation.w * corner);
        gl_Position = vec4((position + corner).xz / REACH, 0, 1);
        pixel = uvec4(COLOURS[team % 5], team, id);
      }
      """;

  private static final String FRAGMENT =
      """
      layout(location = 0) flat in uvec4 pixel;
      layout(location = 0) out uvec4 result;
      void main() { result = pixel; }
      """;

  private OwnPipeline() {}

  /** The team is one more than the player, so that 0 is left for what has none. */
  public static InstanceLayout layout(Field player) {
    return InstanceLayout.interleaved(STRIDE)
        .position(0, Format.FLOAT)
        .rotation(12, Format.SNORM16)
        .size(20, Format.HALF)
        .add(Attribute.MATERIAL, 28, Format.INT16)
        .add(Attribute.of(Source.of(player).plus(1)), 30, Format.UINT8)
        .add(Attribute.NETWORK_ID, 32, Format.INT64);
  }

  static long create(OwnDevice gpu, MemoryStack stack) {
    VkPipelineShaderStageCreateInfo.Buffer stages =
        VkPipelineShaderStageCreateInfo.calloc(2, stack);
    compile(gpu, VERTEX, VK_SHADER_STAGE_VERTEX_BIT, stages.get(0), stack);
    compile(gpu, FRAGMENT, VK_SHADER_STAGE_FRAGMENT_BIT, stages.get(1), stack);
    VkVertexInputAttributeDescription.Buffer inputs =
        VkVertexInputAttributeDescription.calloc(INPUTS.length, stack);
    for (int i = 0; i < INPUTS.length; i++) {
      inputs.get(i).location(i).offset(INPUTS[i][0]).format(INPUTS[i][1]);
    }
    VkGraphicsPipelineCreateInfo.Buffer info =
        VkGraphicsPipelineCreateInfo.calloc(1, stack)
            .sType$Default()
            .pNext(
                VkPipelineRenderingCreateInfo.calloc(stack)
                    .sType$Default()
                    .colorAttachmentCount(1)
                    .pColorAttachmentFormats(stack.ints(PIXEL_FORMAT)))
            .stageCount(2)
            .pStages(stages)
            .pVertexInputState(
                VkPipelineVertexInputStateCreateInfo.calloc(stack)
                    .sType$Default()
                    .pVertexAttributeDescriptions(inputs)
                    .pVertexBindingDescriptions(
                        VkVertexInputBindingDescription.calloc(1, stack)
                            .stride(STRIDE)
                            .inputRate(VK10.VK_VERTEX_INPUT_RATE_INSTANCE)))
            .pInputAssemblyState(
                VkPipelineInputAssemblyStateCreateInfo.calloc(stack)
                    .sType$Default()
                    .topology(VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST))
            .pViewportState(
                VkPipelineViewportStateCreateInfo.calloc(stack)
                    .sType$Default()
                    .viewportCount(1)
                    .pViewports(VkViewport.calloc(1, stack).width(PIXELS).height(PIXELS))
                    .scissorCount(1)
                    .pScissors(VkRect2D.calloc(1, stack).extent(it -> it.set(PIXELS, PIXELS))))
            .pRasterizationState(
                VkPipelineRasterizationStateCreateInfo.calloc(stack).sType$Default().lineWidth(1))
            .pMultisampleState(
                VkPipelineMultisampleStateCreateInfo.calloc(stack)
                    .sType$Default()
                    .rasterizationSamples(VK10.VK_SAMPLE_COUNT_1_BIT))
            .pColorBlendState(
                VkPipelineColorBlendStateCreateInfo.calloc(stack)
                    .sType$Default()
                    .pAttachments(
                        VkPipelineColorBlendAttachmentState.calloc(1, stack).colorWriteMask(0xf)))
            .layout(
                gpu.create(
                    VkPipelineLayoutCreateInfo.calloc(stack).sType$Default(),
                    VK10::vkCreatePipelineLayout,
                    VK10::vkDestroyPipelineLayout));
    return gpu.create(
        info,
        (device, infos, callbacks, handle) ->
            VK10.vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, infos, callbacks, handle),
        VK10::vkDestroyPipeline);
  }

  private static void compile(
      OwnDevice gpu,
      String source,
      int stage,
      VkPipelineShaderStageCreateInfo into,
      MemoryStack stack) {
    long compiler = Shaderc.shaderc_compiler_initialize();
    long result =
        Shaderc.shaderc_compile_into_spv(
            compiler,
            "#version 450\nconst float REACH = " + REACH + ";\n" + source,
            stage == VK_SHADER_STAGE_VERTEX_BIT
                ? Shaderc.shaderc_vertex_shader
                : Shaderc.shaderc_fragment_shader,
            "shader",
            "main",
            0);
    try {
      if (Shaderc.shaderc_result_get_num_errors(result) > 0) {
        throw new IllegalStateException(Shaderc.shaderc_result_get_error_message(result));
      }
      long module =
          gpu.create(
              VkShaderModuleCreateInfo.calloc(stack)
                  .sType$Default()
                  .pCode(Shaderc.shaderc_result_get_bytes(result)),
              VK10::vkCreateShaderModule,
              VK10::vkDestroyShaderModule);
      into.sType$Default().stage(stage).module(module).pName(stack.UTF8("main"));
    } finally {
      Shaderc.shaderc_result_release(result);
      Shaderc.shaderc_compiler_release(compiler);
    }
  }
}
