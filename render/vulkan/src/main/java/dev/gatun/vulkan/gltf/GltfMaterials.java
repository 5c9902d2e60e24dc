package dev.gatun.vulkan.gltf;

import static dev.gatun.vulkan.gltf.GltfFile.at;
import static dev.gatun.vulkan.gltf.GltfFile.extension;
import static dev.gatun.vulkan.gltf.GltfFile.numbers;

import de.javagl.jgltf.impl.v2.Material;
import de.javagl.jgltf.impl.v2.MaterialPbrMetallicRoughness;
import de.javagl.jgltf.impl.v2.Sampler;
import de.javagl.jgltf.impl.v2.TextureInfo;
import de.javagl.jgltf.model.GltfConstants;
import de.javagl.jgltf.model.Optionals;
import dev.gatun.frame.asset.Surface;
import dev.gatun.frame.asset.Surface.Sampling;
import dev.gatun.frame.asset.Surface.Wrap;
import dev.gatun.frame.asset.Texture;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.joml.Matrix3x2d;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/** What Gatun draws of a file's materials. */
final class GltfMaterials {
  /**
   * One material.
   *
   * @param colour the linear base colour
   * @param texCoords the number of the set that the texture uses
   * @param texTransform what is done to those coordinates
   */
  record Look(Surface surface, Vector3f colour, int texCoords, Matrix3x2d texTransform) {}

  /** The extension that came before the base colour, and is still found in many files. */
  @SuppressWarnings("ArrayRecordComponent")
  public record SpecularGlossiness(
      float @Nullable [] diffuseFactor, @Nullable TextureInfo diffuseTexture) {}

  /** KHR_texture_transform. */
  @SuppressWarnings("ArrayRecordComponent")
  public record TextureTransform(
      float @Nullable [] offset,
      @Nullable Double rotation,
      float @Nullable [] scale,
      @Nullable Integer texCoord) {}

  /** Nothing is blended, so a texture that should be is cut out halfway instead. */
  private static final double BLEND_CUTOFF = 0.5;

  private final GltfFile file;
  private final GltfImages images;
  private final Map<@Nullable Integer, Optional<Look>> looks = new HashMap<>();

  GltfMaterials(GltfFile file, GltfImages images) {
    this.file = file;
    this.images = images;
  }

  /** A material, the default one for no number, or null if its mask hides all of it. */
  @Nullable Look look(@Nullable Integer number) {
    return looks.computeIfAbsent(number, _ -> Optional.ofNullable(read(number))).orElse(null);
  }

  private @Nullable Look read(@Nullable Integer number) {
    Material material =
        number == null ? new Material() : at(file.document.getMaterials(), number, "material");
    MaterialPbrMetallicRoughness base =
        Optionals.of(material.getPbrMetallicRoughness(), new MaterialPbrMetallicRoughness());
    SpecularGlossiness older =
        extension(material, "KHR_materials_pbrSpecularGlossiness", SpecularGlossiness.class);
    float[] factor =
        numbers(
            older == null ? base.getBaseColorFactor() : older.diffuseFactor, "colour", 1, 1, 1, 1);
    TextureInfo use = older == null ? base.getBaseColorTexture() : older.diffuseTexture;
    double cutoff = "BLEND".equals(material.getAlphaMode()) ? BLEND_CUTOFF : 0;
    if ("MASK".equals(material.getAlphaMode())) {
      double least = Optionals.of(material.getAlphaCutoff(), material.defaultAlphaCutoff());
      if (factor[3] < least) {
        return null;
      }
      cutoff = least > 0 ? least / factor[3] : 0;
    }
    Surface surface =
        Surface.PLAIN
            .doubleSided(Boolean.TRUE.equals(material.isDoubleSided()))
            .unlit(Optionals.of(material.getExtensions()).containsKey("KHR_materials_unlit"));
    Vector3f colour = new Vector3f(factor);
    if (use == null) {
      return new Look(surface, colour, 0, new Matrix3x2d());
    }
    var texture = at(file.document.getTextures(), use.getIndex(), "texture");
    Texture image = images.of(texture.getSource(), use.getIndex());
    if (image != null) {
      surface = surface.textured(image, sampling(texture.getSampler())).cutOut(cutoff);
    }
    int texCoords = Optionals.of(use.getTexCoord(), 0);
    TextureTransform moved = extension(use, "KHR_texture_transform", TextureTransform.class);
    if (moved == null) {
      return new Look(surface, colour, texCoords, new Matrix3x2d());
    }
    float[] offset = numbers(moved.offset, "texture's offset", 0, 0);
    float[] scale = numbers(moved.scale, "texture's scale", 1, 1);
    // The angle is counter-clockwise, but v points down.
    return new Look(
        surface,
        colour,
        moved.texCoord == null ? texCoords : moved.texCoord,
        new Matrix3x2d()
            .translate(offset[0], offset[1])
            .rotate(moved.rotation == null ? 0 : -moved.rotation)
            .scale(scale[0], scale[1]));
  }

  private Sampling sampling(@Nullable Integer number) {
    Sampler sampler =
        number == null ? new Sampler() : at(file.document.getSamplers(), number, "sampler");
    int far = Optionals.of(sampler.getMinFilter(), GltfConstants.GL_LINEAR_MIPMAP_LINEAR);
    return new Sampling(
        wrap(sampler.getWrapS()),
        wrap(sampler.getWrapT()),
        Optionals.of(sampler.getMagFilter(), GltfConstants.GL_LINEAR) != GltfConstants.GL_NEAREST,
        far != GltfConstants.GL_NEAREST && far != GltfConstants.GL_LINEAR);
  }

  private static Wrap wrap(@Nullable Integer mode) {
    return switch (mode == null ? GltfConstants.GL_REPEAT : mode) {
      case GltfConstants.GL_CLAMP_TO_EDGE -> Wrap.CLAMP;
      case GltfConstants.GL_MIRRORED_REPEAT -> Wrap.MIRROR;
      default -> Wrap.REPEAT;
    };
  }
}
