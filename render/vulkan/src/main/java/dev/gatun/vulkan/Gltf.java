package dev.gatun.vulkan;

import dev.gatun.frame.asset.Mesh;
import dev.gatun.vulkan.gltf.GltfFile;
import dev.gatun.vulkan.gltf.GltfScene;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads glTF 2.0 files. Any thread may call these methods. */
public final class Gltf {
  /** The largest file that is read. */
  public static final long MAX_BYTES = GltfFile.MAX_BYTES;

  private Gltf() {}

  /**
   * All triangles in the default scene of a {@code .gltf} or {@code .glb} file as one mesh, in the
   * pose that it has before any animation. Base colours, their textures and vertex colours are
   * kept. An image that cannot be had is named in {@link Mesh#missingImages}.
   *
   * @throws IllegalArgumentException if the file is missing, damaged or too large, or requires an
   *     extension that Gatun lacks
   */
  public static Mesh read(Path file) {
    Lwjgl.configure();
    String name = file.toString().toLowerCase(Locale.ROOT);
    if (!name.endsWith(".gltf") && !name.endsWith(".glb")) {
      throw unreadable(file, "it is no .gltf or .glb file. Export it as glTF 2.0.", null);
    }
    try {
      return GltfScene.merge(new GltfFile(file));
    } catch (NoSuchFileException missing) {
      throw unreadable(file.toAbsolutePath(), "there is no such file.", missing);
    } catch (IOException failure) {
      throw unreadable(file, failure.toString(), failure);
    } catch (IllegalArgumentException refused) {
      throw unreadable(file, String.valueOf(refused.getMessage()), refused);
    } catch (RuntimeException unforeseen) {
      // Such as a null in a list, or an extension whose values have the wrong type.
      throw unreadable(
          file, "it is damaged (" + unforeseen + "). Export it again as glTF 2.0.", unforeseen);
    }
  }

  private static IllegalArgumentException unreadable(
      Path file, String reason, @Nullable Exception cause) {
    return new IllegalArgumentException("Cannot read the mesh " + file + ": " + reason, cause);
  }
}
