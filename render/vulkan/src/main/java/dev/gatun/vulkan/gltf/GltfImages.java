package dev.gatun.vulkan.gltf;

import de.javagl.jgltf.impl.v2.Image;
import dev.gatun.frame.asset.Texture;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.stb.STBImage;

/** Decodes a file's images, each once. One that cannot be had is reported, and stops nothing. */
final class GltfImages {
  /** The most pixels in all the textures of one model. */
  private static final long MAX_PIXELS = 1L << 27;

  private static final short PNG = (short) 0x8950;
  private static final short JPEG = (short) 0xffd8;

  private final GltfFile file;
  private final Consumer<String> missing;
  private final Map<Integer, Optional<Texture>> decoded = new HashMap<>();
  private long pixels;

  GltfImages(GltfFile file, Consumer<String> missing) {
    this.file = file;
    this.missing = missing;
  }

  /** The image of this number, which a texture names as its source, or null if it is missing. */
  @Nullable Texture of(@Nullable Integer number, int texture) {
    if (number == null) {
      missing.accept("texture " + texture + " of " + file.path + " (it names no PNG or JPEG)");
      return null;
    }
    return decoded.computeIfAbsent(number, this::load).orElse(null);
  }

  private Optional<Texture> load(int number) {
    Image image = GltfFile.at(file.document.getImages(), number, "image");
    String uri = image.getUri();
    try {
      return Optional.of(decode(uri == null ? file.bytes(image.getBufferView()) : file.bytes(uri)));
    } catch (NoSuchFileException absent) {
      missing.accept(absent.getFile());
    } catch (IOException | IllegalArgumentException unusable) {
      String name = uri == null || GltfFile.isEmbedded(uri) ? "image " + number : uri;
      missing.accept(name + " of " + file.path + " (" + unusable.getMessage() + ")");
    }
    return Optional.empty();
  }

  private Texture decode(ByteBuffer encoded) throws IOException {
    int[] width = {0};
    int[] height = {0};
    int[] channels = {0};
    try (Arena arena = Arena.ofConfined()) {
      ByteBuffer bytes = arena.allocate(encoded.limit()).asByteBuffer().put(encoded).flip();
      // glTF has only these two formats, so stb's other decoders never see a file.
      short magic = bytes.limit() < 2 ? 0 : bytes.order(ByteOrder.BIG_ENDIAN).getShort(0);
      if ((magic != PNG && magic != JPEG)
          || !STBImage.stbi_info_from_memory(bytes, width, height, channels)) {
        throw new IOException("it is no PNG or JPEG");
      }
      if (Math.max(width[0], height[0]) > Texture.MAX_SIDE
          || pixels + (long) width[0] * height[0] > MAX_PIXELS) {
        throw new IOException(
            "it is too large: a side has at most %d pixels, and a model %d in all"
                .formatted(Texture.MAX_SIDE, MAX_PIXELS));
      }
      // A damaged image counts too, since it can take as long to decode.
      pixels += (long) width[0] * height[0];
      ByteBuffer rgba = STBImage.stbi_load_from_memory(bytes, width, height, channels, 4);
      if (rgba == null) {
        throw new IOException("it is damaged");
      }
      try {
        return new Texture(width[0], height[0], rgba);
      } finally {
        STBImage.stbi_image_free(rgba);
      }
    }
  }
}
