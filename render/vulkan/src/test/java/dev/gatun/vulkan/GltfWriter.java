package dev.gatun.vulkan;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;

/** Writes small glTF files. Their JSON is given with single quotes. */
final class GltfWriter {
  static final int BYTE = 5120;
  static final int UNSIGNED_BYTE = 5121;
  static final int SHORT = 5122;
  static final int UNSIGNED_SHORT = 5123;
  static final int UNSIGNED_INT = 5125;
  static final int FLOAT = 5126;

  private static final Map<String, Integer> WIDTHS =
      Map.of("SCALAR", 1, "VEC2", 2, "VEC3", 3, "VEC4", 4, "MAT4", 16);

  private final ByteBuffer data = ByteBuffer.allocate(1 << 14).order(ByteOrder.LITTLE_ENDIAN);
  private final List<String> views = new ArrayList<>();
  private final List<String> accessors = new ArrayList<>();

  int floats(String type, double... values) {
    return accessor(type, FLOAT, "", values);
  }

  /** Vectors get an offset and a stride, with other bytes between them. Returns its number. */
  int accessor(String type, int componentType, String more, double... values) {
    int width = WIDTHS.get(type);
    int start = data.position();
    boolean spaced = type.startsWith("VEC");
    for (int i = 0; i < values.length; i++) {
      if (spaced && i % width == 0) {
        align().putInt(-1);
      }
      switch (componentType) {
        case BYTE, UNSIGNED_BYTE -> data.put((byte) values[i]);
        case SHORT, UNSIGNED_SHORT -> data.putShort((short) values[i]);
        case UNSIGNED_INT -> data.putInt((int) values[i]);
        default -> data.putFloat((float) values[i]);
      }
    }
    int count = values.length / width;
    int stride = (align().position() - start) / count;
    return accessor(
        "'type': '%s', 'componentType': %d, 'count': %d, 'bufferView': %d, 'byteOffset': %d%s"
            .formatted(
                type,
                componentType,
                count,
                view(start, spaced ? ", 'byteStride': " + stride : ""),
                spaced ? 4 : 0,
                more));
  }

  int accessor(String json) {
    accessors.add("{" + json + "}");
    return accessors.size() - 1;
  }

  /** The property that replaces one element of an accessor of three floats. */
  String sparse(int element, float x, float y, float z) {
    int start = data.position();
    data.putInt(element).putFloat(x).putFloat(y).putFloat(z);
    int view = view(start, "");
    return ", 'sparse': {'count': 1, 'indices': {'bufferView': %d, 'componentType': 5123}, 'values': {'bufferView': %d, 'byteOffset': 4}}"
        .formatted(view, view);
  }

  int view(byte[] bytes) {
    int start = data.position();
    data.put(bytes);
    return view(start, "");
  }

  private int view(int start, String more) {
    views.add(
        "{'buffer': 0, 'byteOffset': %d, 'byteLength': %d%s}"
            .formatted(start, data.position() - start, more));
    align();
    return views.size() - 1;
  }

  private ByteBuffer align() {
    return data.position((data.position() + 3) & ~3);
  }

  byte[] bytes() {
    return Arrays.copyOf(data.array(), data.position());
  }

  /** The document, with these further properties, and its buffer at this URI or in its chunk. */
  String json(String properties, String uri) {
    return "{'asset': {'version': '2.0'},\n%s,\n'accessors': %s,\n'bufferViews': %s,\n'buffers': [{'byteLength': %d%s}]}"
        .formatted(
            properties,
            accessors,
            views,
            data.position(),
            uri == null ? "" : ", 'uri': '" + uri + "'")
        .replace('\'', '"');
  }

  /** Writes a binary file or one with its buffer embedded, as the name says. */
  Path write(Path file, String properties) throws IOException {
    if (file.toString().endsWith(".gltf")) {
      return Files.writeString(file, json(properties, embedded(bytes())));
    }
    String text = json(properties, null);
    byte[] json = (text + " ".repeat(-text.length() & 3)).getBytes(StandardCharsets.UTF_8);
    ByteBuffer glb =
        ByteBuffer.allocate(28 + json.length + data.position()).order(ByteOrder.LITTLE_ENDIAN);
    glb.putInt(0x46546c67).putInt(2).putInt(glb.capacity());
    glb.putInt(json.length).putInt(0x4e4f534a).put(json);
    glb.putInt(data.position()).putInt(0x004e4942).put(bytes());
    return Files.write(file, glb.array());
  }

  static String embedded(byte[] bytes) {
    return "data:application/octet-stream;base64," + Base64.getEncoder().encodeToString(bytes);
  }

  /** A PNG or JPEG of these pixels, as {@code 0xAARRGGBB}. */
  static byte[] image(String format, int width, int... pixels) throws IOException {
    int type = format.equals("png") ? BufferedImage.TYPE_INT_ARGB : BufferedImage.TYPE_INT_RGB;
    BufferedImage image = new BufferedImage(width, pixels.length / width, type);
    image.setRGB(0, 0, width, image.getHeight(), pixels, 0, width);
    ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    ImageIO.write(image, format, encoded);
    return encoded.toByteArray();
  }
}
