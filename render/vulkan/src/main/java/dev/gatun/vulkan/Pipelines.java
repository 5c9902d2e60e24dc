package dev.gatun.vulkan;

import static org.lwjgl.vulkan.VK10.VK_BLEND_FACTOR_ONE;
import static org.lwjgl.vulkan.VK10.VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
import static org.lwjgl.vulkan.VK10.VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR;
import static org.lwjgl.vulkan.VK10.VK_BLEND_FACTOR_ZERO;
import static org.lwjgl.vulkan.VK10.VK_COLOR_COMPONENT_A_BIT;
import static org.lwjgl.vulkan.VK10.VK_COLOR_COMPONENT_B_BIT;
import static org.lwjgl.vulkan.VK10.VK_COLOR_COMPONENT_G_BIT;
import static org.lwjgl.vulkan.VK10.VK_COLOR_COMPONENT_R_BIT;
import static org.lwjgl.vulkan.VK10.VK_COMPARE_OP_GREATER_OR_EQUAL;
import static org.lwjgl.vulkan.VK10.VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
import static org.lwjgl.vulkan.VK10.VK_DYNAMIC_STATE_SCISSOR;
import static org.lwjgl.vulkan.VK10.VK_DYNAMIC_STATE_VIEWPORT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32B32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R32G32_SFLOAT;
import static org.lwjgl.vulkan.VK10.VK_FORMAT_R8G8B8A8_UNORM;
import static org.lwjgl.vulkan.VK10.VK_FRONT_FACE_COUNTER_CLOCKWISE;
import static org.lwjgl.vulkan.VK10.VK_NULL_HANDLE;
import static org.lwjgl.vulkan.VK10.VK_PIPELINE_BIND_POINT_GRAPHICS;
import static org.lwjgl.vulkan.VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
import static org.lwjgl.vulkan.VK10.VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_FRAGMENT_BIT;
import static org.lwjgl.vulkan.VK10.VK_SHADER_STAGE_VERTEX_BIT;
import static org.lwjgl.vulkan.VK10.vkCmdBindPipeline;
import static org.lwjgl.vulkan.VK10.vkCreateGraphicsPipelines;

import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.asset.Surface;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.vulkan.VK10;
import org.lwjgl.vulkan.VK13;
import org.lwjgl.vulkan.VkCommandBuffer;
import org.lwjgl.vulkan.VkDescriptorSetLayoutBinding;
import org.lwjgl.vulkan.VkDescriptorSetLayoutCreateInfo;
import org.lwjgl.vulkan.VkGraphicsPipelineCreateInfo;
import org.lwjgl.vulkan.VkPipelineColorBlendAttachmentState;
import org.lwjgl.vulkan.VkPipelineColorBlendStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineDepthStencilStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineDynamicStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineInputAssemblyStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineLayoutCreateInfo;
import org.lwjgl.vulkan.VkPipelineMultisampleStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRasterizationStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineRenderingCreateInfo;
import org.lwjgl.vulkan.VkPipelineShaderStageCreateInfo;
import org.lwjgl.vulkan.VkPipelineVertexInputStateCreateInfo;
import org.lwjgl.vulkan.VkPipelineViewportStateCreateInfo;
import org.lwjgl.vulkan.VkPushConstantRange;
import org.lwjgl.vulkan.VkSamplerCreateInfo;
import org.lwjgl.vulkan.VkVertexInputAttributeDescription;
import org.lwjgl.vulkan.VkVertexInputBindingDescription;

/**
 * The pipelines, made on first use for each sample count, and the layout and samplers that they
 * share.
 */
final class Pipelines {
  /** Instances, materials, the environment and the overlay's atlas, all as storage buffers. */
  static final int BINDINGS = 4;

  static final int STAGES = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
  static final int PUSHED_FLOATS = 20;

  /** Each has a pair of shaders of its name, but that both kinds of mesh share theirs. */
  enum Kind {
    MESH,
    // Apart from MESH, because a shader that may cut holes loses the early depth test.
    TEXTURED,
    SKY,
    BILLBOARD,
    OVERLAY;

    boolean isMesh() {
      return this == MESH || this == TEXTURED;
    }
  }

  final long setLayout;
  final long textureLayout;
  final long layout;

  private final Gpu gpu;
  private final Map<String, Long> modules = new HashMap<>();
  private final Map<Integer, Map<Kind, Long>> bySamples = new HashMap<>();
  private final Map<Surface.Sampling, Long> samplers = new HashMap<>();

  Pipelines(Gpu gpu) {
    this.gpu = gpu;
    try (MemoryStack stack = MemoryStack.stackPush()) {
      setLayout = setLayout(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, BINDINGS, stack);
      textureLayout = setLayout(VK10.VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, stack);
      VkPipelineLayoutCreateInfo info =
          VkPipelineLayoutCreateInfo.calloc(stack)
              .sType$Default()
              .pSetLayouts(stack.longs(setLayout, textureLayout))
              .pPushConstantRanges(
                  VkPushConstantRange.calloc(1, stack)
                      .stageFlags(STAGES)
                      .size(PUSHED_FLOATS * Float.BYTES));
      layout =
          gpu.create(
              "a pipeline layout",
              info,
              VK10::vkCreatePipelineLayout,
              VK10::vkDestroyPipelineLayout);
    }
  }

  private long setLayout(int type, int count, MemoryStack stack) {
    VkDescriptorSetLayoutBinding.Buffer bindings =
        VkDescriptorSetLayoutBinding.calloc(count, stack);
    for (int i = 0; i < count; i++) {
      bindings.get(i).binding(i).descriptorType(type).descriptorCount(1).stageFlags(STAGES);
    }
    return gpu.create(
        "a set layout",
        VkDescriptorSetLayoutCreateInfo.calloc(stack).sType$Default().pBindings(bindings),
        VK10::vkCreateDescriptorSetLayout,
        VK10::vkDestroyDescriptorSetLayout);
  }

  long sampler(Surface.Sampling sampling) {
    return samplers.computeIfAbsent(sampling, this::createSampler);
  }

  private long createSampler(Surface.Sampling sampling) {
    int filter = sampling.smooth() ? VK10.VK_FILTER_LINEAR : VK10.VK_FILTER_NEAREST;
    try (VkSamplerCreateInfo info = VkSamplerCreateInfo.calloc()) {
      info.sType$Default()
          .magFilter(filter)
          .minFilter(filter)
          .mipmapMode(VK10.VK_SAMPLER_MIPMAP_MODE_LINEAR)
          .maxLod(sampling.mipmaps() ? VK10.VK_LOD_CLAMP_NONE : 0)
          .addressModeU(addressMode(sampling.across()))
          .addressModeV(addressMode(sampling.down()));
      return gpu.create("a sampler", info, VK10::vkCreateSampler, VK10::vkDestroySampler);
    }
  }

  private static int addressMode(Surface.Wrap wrap) {
    return switch (wrap) {
      case REPEAT -> VK10.VK_SAMPLER_ADDRESS_MODE_REPEAT;
      case MIRROR -> VK10.VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
      case CLAMP -> VK10.VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    };
  }

  /** After binding a kind of mesh, set the cull mode. */
  void bind(VkCommandBuffer commands, Kind kind, int samples) {
    Map<Kind, Long> made = bySamples.computeIfAbsent(samples, _ -> new HashMap<>());
    vkCmdBindPipeline(
        commands,
        VK_PIPELINE_BIND_POINT_GRAPHICS,
        made.computeIfAbsent(kind, _ -> create(kind, samples)));
  }

  private long create(Kind kind, int samples) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      VkPipelineShaderStageCreateInfo.Buffer stages =
          VkPipelineShaderStageCreateInfo.calloc(2, stack);
      for (int i = 0; i < 2; i++) {
        stages
            .get(i)
            .sType$Default()
            .stage(i == 0 ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT)
            .module(module(kind, i == 0 ? ".vert" : ".frag"))
            .pName(stack.UTF8("main"));
      }
      VkGraphicsPipelineCreateInfo.Buffer info =
          VkGraphicsPipelineCreateInfo.calloc(1, stack)
              .sType$Default()
              .pNext(
                  VkPipelineRenderingCreateInfo.calloc(stack)
                      .sType$Default()
                      .colorAttachmentCount(1)
                      .pColorAttachmentFormats(stack.ints(RenderTarget.COLOUR_FORMAT))
                      .depthAttachmentFormat(RenderTarget.DEPTH_FORMAT))
              .pStages(stages)
              .pVertexInputState(vertices(kind, stack))
              .pInputAssemblyState(
                  VkPipelineInputAssemblyStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .topology(
                          kind == Kind.BILLBOARD
                              ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP
                              : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST))
              .pViewportState(
                  VkPipelineViewportStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .viewportCount(1)
                      .scissorCount(1))
              .pRasterizationState(
                  VkPipelineRasterizationStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .lineWidth(1)
                      .frontFace(VK_FRONT_FACE_COUNTER_CLOCKWISE))
              .pMultisampleState(
                  VkPipelineMultisampleStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .rasterizationSamples(samples))
              .pDepthStencilState(
                  VkPipelineDepthStencilStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .depthTestEnable(kind != Kind.OVERLAY)
                      .depthWriteEnable(kind.isMesh())
                      .depthCompareOp(VK_COMPARE_OP_GREATER_OR_EQUAL))
              .pColorBlendState(
                  VkPipelineColorBlendStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .pAttachments(blending(kind, stack)))
              .pDynamicState(
                  VkPipelineDynamicStateCreateInfo.calloc(stack)
                      .sType$Default()
                      .pDynamicStates(
                          stack
                              .ints(
                                  VK_DYNAMIC_STATE_VIEWPORT,
                                  VK_DYNAMIC_STATE_SCISSOR,
                                  VK13.VK_DYNAMIC_STATE_CULL_MODE)
                              .limit(kind.isMesh() ? 3 : 2)))
              .layout(layout);
      return gpu.create(
          "a pipeline",
          info,
          (device, infos, none, handle) ->
              vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, infos, none, handle),
          VK10::vkDestroyPipeline);
    }
  }

  private long module(Kind kind, String suffix) {
    String file = (kind.isMesh() ? "mesh" : kind.name().toLowerCase(Locale.ROOT)) + suffix;
    return modules.computeIfAbsent(kind + suffix, _ -> Shaders.compile(gpu, file, kind.name()));
  }

  private static VkPipelineVertexInputStateCreateInfo vertices(Kind kind, MemoryStack stack) {
    VkPipelineVertexInputStateCreateInfo input =
        VkPipelineVertexInputStateCreateInfo.calloc(stack).sType$Default();
    if (kind == Kind.SKY || kind == Kind.BILLBOARD) {
      return input;
    }
    boolean mesh = kind.isMesh();
    boolean textured = kind == Kind.TEXTURED;
    VkVertexInputAttributeDescription.Buffer attributes =
        VkVertexInputAttributeDescription.calloc(textured ? 4 : 3, stack);
    for (int i = 0; i < 3; i++) {
      int format =
          mesh
              ? VK_FORMAT_R32G32B32_SFLOAT
              : i < 2 ? VK_FORMAT_R32G32_SFLOAT : VK_FORMAT_R8G8B8A8_UNORM;
      attributes.get(i).set(i, 0, format, i * (mesh ? 3 : 2) * Float.BYTES);
    }
    VkVertexInputBindingDescription.Buffer bindings =
        VkVertexInputBindingDescription.calloc(textured ? 2 : 1, stack)
            .stride(mesh ? Mesh.VERTEX_FLOATS * Float.BYTES : Overlay.VERTEX_BYTES);
    if (textured) {
      attributes.get(3).set(3, 1, VK_FORMAT_R32G32_SFLOAT, 0);
      bindings.get(1).binding(1).stride(2 * Float.BYTES);
    }
    return input.pVertexBindingDescriptions(bindings).pVertexAttributeDescriptions(attributes);
  }

  /** Both blended kinds give premultiplied colour, and the picture's own alpha stays 1. */
  private static VkPipelineColorBlendAttachmentState.Buffer blending(Kind kind, MemoryStack stack) {
    return VkPipelineColorBlendAttachmentState.calloc(1, stack)
        .colorWriteMask(
            VK_COLOR_COMPONENT_R_BIT
                | VK_COLOR_COMPONENT_G_BIT
                | VK_COLOR_COMPONENT_B_BIT
                | VK_COLOR_COMPONENT_A_BIT)
        .blendEnable(kind == Kind.BILLBOARD || kind == Kind.OVERLAY)
        .srcColorBlendFactor(VK_BLEND_FACTOR_ONE)
        .dstColorBlendFactor(
            kind == Kind.BILLBOARD
                ? VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR
                : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA)
        .srcAlphaBlendFactor(VK_BLEND_FACTOR_ZERO)
        .dstAlphaBlendFactor(VK_BLEND_FACTOR_ONE);
  }
}
