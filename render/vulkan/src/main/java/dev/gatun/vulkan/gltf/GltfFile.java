package dev.gatun.vulkan.gltf;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import de.javagl.jgltf.impl.v2.BufferView;
import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.impl.v2.GlTFProperty;
import de.javagl.jgltf.model.Optionals;
import de.javagl.jgltf.model.io.IO;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * A glTF document, and the bytes that it refers to. Those are read when first asked for, and only
 * from this machine's files. What is wrong with the document is an IllegalArgumentException.
 */
public final class GltfFile {
  /** The largest document, buffer or image file. */
  public static final int MAX_BYTES = 256 << 20;

  /** The most bytes of buffers that one model uses. */
  private static final long MAX_BUFFER_BYTES = 1L << 30;

  /** Each token of JSON can become an object, many times its size. */
  private static final long MAX_TOKENS = 1 << 24;

  /** The most work for one model, in accessor elements read. */
  private static final long MAX_WORK = 1L << 30;

  /** The work of a node, or of placing a primitive, apart from its elements. */
  static final long OBJECT_WORK = 1 << 10;

  private static final Set<String> EXTENSIONS =
      Set.of(
          "KHR_lights_punctual",
          "KHR_materials_pbrSpecularGlossiness",
          "KHR_materials_unlit",
          "KHR_mesh_quantization",
          "KHR_texture_transform");

  private static final int GLB_MAGIC = 0x46546c67;
  private static final int GLB_BINARY_CHUNK = 0x004e4942;

  // Fields are set directly, because JglTF's setters refuse what exporters commonly write and
  // viewers accept, such as an empty list or a rotation of 1.0000001.
  private static final JsonMapper JSON =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxStringLength(MAX_BYTES)
                          .maxTokenCount(MAX_TOKENS)
                          .build())
                  .build())
          .changeDefaultVisibility(
              all -> all.withFieldVisibility(Visibility.ANY).withSetterVisibility(Visibility.NONE))
          .disable(MapperFeature.INFER_PROPERTY_MUTATORS)
          .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  final Path path;
  final GlTF document;

  private final Map<Integer, ByteBuffer> buffers = new HashMap<>();
  private @Nullable ByteBuffer binaryChunk;
  private long bufferBytes;
  private long work;

  /** Reads a {@code .gltf} or {@code .glb} file, and refuses one that Gatun could not draw. */
  public GltfFile(Path path) throws IOException {
    this.path = path;
    ByteBuffer json = read(path);
    if (json.limit() >= Integer.BYTES && json.getInt(0) == GLB_MAGIC) {
      json = unpack(json);
    }
    try {
      document = JSON.readValue(json.array(), json.arrayOffset(), json.limit(), GlTF.class);
    } catch (JacksonException wrong) {
      throw damaged(
          "at line %d, %s",
          wrong.getLocation() == null ? 1 : wrong.getLocation().getLineNr(),
          wrong.getOriginalMessage());
    }
    require(
        document != null
            && document.getAsset() != null
            && String.valueOf(document.getAsset().getVersion()).matches("2(\\..*)?")
            && Optionals.of(document.getAsset().getMinVersion(), "2.0").equals("2.0"),
        "its \"asset\" does not have the version 2.0");
    List<String> lacking =
        Optionals.of(document.getExtensionsRequired()).stream()
            .filter(name -> !EXTENSIONS.contains(name))
            .toList();
    if (!lacking.isEmpty()) {
      throw new IllegalArgumentException(
          "it requires "
              + String.join(" and ", lacking)
              + ", which Gatun lacks. Export it without that.");
    }
  }

  /** Returns the JSON chunk of a binary file, and keeps its binary chunk. */
  private ByteBuffer unpack(ByteBuffer glb) {
    require(glb.limit() >= 12 && glb.getInt(4) == 2, "its header does not have the version 2");
    ByteBuffer json = chunk(glb, 12);
    int next = 20 + json.limit();
    if (next <= glb.limit() - 8 && glb.getInt(next + 4) == GLB_BINARY_CHUNK) {
      binaryChunk = chunk(glb, next);
    }
    return json;
  }

  private static ByteBuffer chunk(ByteBuffer glb, int at) {
    return slice(glb, at + 8, slice(glb, at, 8, "a chunk").getInt(0), "a chunk");
  }

  /**
   * Counts work before it is done. Nodes share meshes, and meshes share accessors, so a small file
   * can ask for hours of it.
   */
  void countWork(long elements) {
    work += elements;
    if (work > MAX_WORK) {
      throw new IllegalArgumentException(
          "its nodes place too many primitives, vertices, joints or morph targets. Simplify or split it.");
    }
  }

  /** The bytes of a buffer view. */
  ByteBuffer bytes(@Nullable Integer viewNumber) {
    BufferView view = at(document.getBufferViews(), viewNumber, "buffer view");
    require(view.getByteLength() != null, "buffer view %d has no length", viewNumber);
    return slice(
        buffers.computeIfAbsent(view.getBuffer(), this::buffer),
        Optionals.of(view.getByteOffset(), 0),
        view.getByteLength(),
        "buffer view " + viewNumber);
  }

  private ByteBuffer buffer(@Nullable Integer number) {
    String uri = at(document.getBuffers(), number, "buffer").getUri();
    try {
      ByteBuffer data = uri == null ? binaryChunk : bytes(uri);
      if (data == null) {
        throw damaged("buffer %d has no data", number);
      }
      bufferBytes += data.limit();
      if (bufferBytes > MAX_BUFFER_BYTES) {
        throw new IllegalArgumentException(
            "its buffers hold more than 1 GiB. Simplify or split it.");
      }
      return data;
    } catch (NoSuchFileException missing) {
      throw new IllegalArgumentException(
          "its buffer " + missing.getFile() + " is missing. Copy it with the model.", missing);
    } catch (IOException failure) {
      throw new IllegalArgumentException("its buffer " + uri + ": " + failure, failure);
    }
  }

  /** The bytes in a data URI, or in the file that a URI names. */
  ByteBuffer bytes(String uri) throws IOException {
    if (isEmbedded(uri)) {
      return ByteBuffer.wrap(IO.readDataUri(uri));
    }
    // An absolute path works on one machine only, and on Windows it can reach over the network.
    String name = uri.replace('\\', '/');
    String decoded = percentDecoded(name).replace('\\', '/');
    if (decoded.matches("(?s)(/|[A-Za-z][A-Za-z0-9+.-]*:).*")) {
      throw new IllegalArgumentException(
          uri
              + " is no relative path, and Gatun downloads nothing. Put the file beside the model.");
    }
    // Some exporters do not escape a name's percent signs.
    return read(path.resolveSibling(Files.exists(path.resolveSibling(name)) ? name : decoded));
  }

  static boolean isEmbedded(String uri) {
    return uri.regionMatches(true, 0, "data:", 0, 5);
  }

  private static String percentDecoded(String uri) {
    return URLDecoder.decode(
        uri.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8);
  }

  private static ByteBuffer read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new NoSuchFileException(file.toString());
    }
    long size = Files.size(file);
    if (size > MAX_BYTES) {
      throw new IllegalArgumentException(
          "%s is larger than %d MiB. Simplify or split it."
              .formatted(file.getFileName(), MAX_BYTES >> 20));
    }
    // No more than its size, since some of a system's files claim to be empty and never end.
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = new byte[(int) size];
      return ByteBuffer.wrap(bytes, 0, in.readNBytes(bytes, 0, bytes.length))
          .order(ByteOrder.LITTLE_ENDIAN);
    }
  }

  static ByteBuffer slice(ByteBuffer whole, int offset, long length, String what) {
    require(
        offset >= 0 && length >= 0 && offset + length <= whole.limit(),
        "%s reaches past the end of its data",
        what);
    return whole.slice(offset, (int) length).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** What an object's extension of this name says, or null if it has none. */
  static <T> @Nullable T extension(GlTFProperty owner, String name, Class<T> type) {
    return JSON.convertValue(Optionals.of(owner.getExtensions()).get(name), type);
  }

  /** The item of a list that the document refers to by number. */
  static <T> T at(@Nullable List<T> list, @Nullable Integer number, String what) {
    if (list == null
        || number == null
        || number < 0
        || number >= list.size()
        || list.get(number) == null) {
      throw damaged("there is no %s %s", what, number == null ? "where one is needed" : number);
    }
    return list.get(number);
  }

  /** A property of so many numbers, which {@code absent} stands for if it is left out. */
  static float[] numbers(float @Nullable [] given, String what, float... absent) {
    require(
        given == null || given.length == absent.length,
        "a %s does not have %d numbers",
        what,
        absent.length);
    return given == null ? absent : given;
  }

  @SuppressWarnings("AnnotateFormatMethod")
  static void require(boolean holds, String problem, @Nullable Object... values) {
    if (!holds) {
      throw damaged(problem, values);
    }
  }

  @SuppressWarnings("AnnotateFormatMethod")
  static IllegalArgumentException damaged(String problem, @Nullable Object... values) {
    return new IllegalArgumentException(
        problem.formatted(values) + ". Export it again as glTF 2.0.");
  }
}
