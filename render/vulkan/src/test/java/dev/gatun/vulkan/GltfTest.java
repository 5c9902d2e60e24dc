package dev.gatun.vulkan;

import static dev.gatun.vulkan.GltfWriter.BYTE;
import static dev.gatun.vulkan.GltfWriter.FLOAT;
import static dev.gatun.vulkan.GltfWriter.SHORT;
import static dev.gatun.vulkan.GltfWriter.UNSIGNED_BYTE;
import static dev.gatun.vulkan.GltfWriter.UNSIGNED_INT;
import static dev.gatun.vulkan.GltfWriter.UNSIGNED_SHORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.asset.Surface;
import dev.gatun.frame.asset.Surface.Sampling;
import dev.gatun.frame.asset.Surface.Wrap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads files that it writes itself, and holds the meshes against glTF's specification. */
class GltfTest {
  private static final double[] TRIANGLE = {0, 0, 0, 1, 0, 0, 0, 1, 0};
  private static final String NORMALISED = ", 'normalized': true";
  private static final String ONE_NODE = "'nodes': [{'mesh': 0}], ";
  private static final String ONE_TRIANGLE =
      "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]";
  private static final String PAINTED =
      "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}";

  @TempDir Path folder;
  private GltfWriter gltf = new GltfWriter();

  private Mesh read(String properties) throws IOException {
    return Gltf.read(gltf.write(folder.resolve("model.gltf"), properties));
  }

  /**
   * Three floats of each corner of each triangle: 0 is the position, 3 the normal, 6 the colour.
   */
  private static double[] corners(Mesh mesh, int offset) {
    return IntStream.range(0, 3 * mesh.indices().limit())
        .mapToDouble(
            i ->
                mesh.vertices()
                    .get(Mesh.VERTEX_FLOATS * mesh.indices().get(i / 3) + offset + i % 3))
        .toArray();
  }

  private static void assertCorners(Mesh mesh, int offset, double... expected) {
    assertThat(corners(mesh, offset)).containsExactly(expected, within(1e-5));
  }

  private static Vector3d vector(double[] all, int number) {
    return new Vector3d(all[3 * number], all[3 * number + 1], all[3 * number + 2]);
  }

  @Test
  void anyChainOfNodesPutsAClosedShapeWhereItSaysWithItsFacesAndNormalsOutward()
      throws IOException {
    double[] tetrahedron = {
      0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0,
      1, 0, 0, 0, 1
    };
    double[][] outward = {{0, 0, -1}, {0, -1, 0}, {-1, 0, 0}, {0.57735, 0.57735, 0.57735}};
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      gltf = new GltfWriter();
      gltf.floats("VEC3", tetrahedron);
      gltf.floats("VEC3", IntStream.range(0, 36).mapToDouble(i -> outward[i / 9][i % 3]).toArray());
      List<Vector3d> expected =
          IntStream.range(0, 12).mapToObj(i -> vector(tetrahedron, i)).toList();
      List<String> nodes = new ArrayList<>();
      for (int node = 0; node <= seed % 4; node++) {
        nodes.add(
            "{%s, %s}"
                .formatted(
                    node == 0 ? "'mesh': 0" : "'children': [" + (node - 1) + "]",
                    randomTransform(random, expected)));
      }
      String properties =
          "'nodes': %s, 'meshes': [{'primitives': [{'attributes': {'POSITION': 0%s}}]}]"
              .formatted(nodes, random.nextBoolean() ? ", 'NORMAL': 1" : "");
      Mesh mesh =
          Gltf.read(gltf.write(folder.resolve(seed % 3 == 0 ? "a.glb" : "a.gltf"), properties));

      Vector3d centre = expected.stream().reduce(new Vector3d(), Vector3d::add).div(12);
      double[] positions = corners(mesh, 0);
      for (int i = 0; i < 12; i++) {
        int first = i / 3 * 3;
        Vector3d start = vector(positions, first);
        Vector3d face =
            vector(positions, first + 1).sub(start).cross(vector(positions, first + 2).sub(start));
        Vector3d corner = vector(positions, i);
        assertThat(expected.subList(first, first + 3))
            .as("seed %d", seed)
            .anyMatch(each -> each.distance(corner) < 1e-4);
        assertThat(face.dot(start.sub(centre))).as("seed %d", seed).isPositive();
        assertThat(face.normalize().distance(vector(corners(mesh, 3), i))).isLessThan(1e-3);
      }
    }
  }

  /** Also does it to the points, one step at a time and with no matrix. */
  private static String randomTransform(Random random, List<Vector3d> points) {
    double[] scale = random.doubles(3, 0.5, 2).map(s -> random.nextBoolean() ? s : -s).toArray();
    double[] move = random.doubles(3, -1, 1).map(m -> random.nextBoolean() ? m : m / 100).toArray();
    Vector3d axis = vector(random.doubles(3, -1, 1).toArray(), 0).normalize();
    double angle = random.nextBoolean() ? 0 : random.nextDouble(7);
    for (Vector3d point : points) {
      point.mul(vector(scale, 0)).rotateAxis(angle, axis.x, axis.y, axis.z).add(vector(move, 0));
    }
    if (angle == 0) {
      return "'matrix': "
          + List.of(
              scale[0], 0, 0, 0, 0, scale[1], 0, 0, 0, 0, scale[2], 0, move[0], move[1], move[2],
              1);
    }
    axis.mul(Math.sin(angle / 2));
    return "'scale': %s, 'translation': %s, 'rotation': %s"
        .formatted(
            Arrays.toString(scale),
            Arrays.toString(move),
            List.of(axis.x, axis.y, axis.z, Math.cos(angle / 2)));
  }

  @Test
  void quantisedAndSparseAccessorsGiveTheirNumbers() throws IOException {
    gltf.accessor("VEC3", SHORT, "", -1000, 0, 0, 1000, 0, 0, 0, 2000, 0);
    gltf.accessor("VEC3", BYTE, NORMALISED, 0, 0, -128, 0, 127, 0, -127, 0, 0);
    gltf.accessor("VEC4", UNSIGNED_BYTE, NORMALISED, 255, 0, 51, 9, 0, 255, 0, 9, 0, 0, 0, 9);
    gltf.accessor("VEC3", FLOAT, gltf.sparse(1, 5, 0, 0), TRIANGLE);
    gltf.accessor("VEC3", UNSIGNED_SHORT, NORMALISED, 65535, 0, 0, 0, 0, 13107, 0, 0, 0);
    String model =
        "'extensionsRequired': ['KHR_mesh_quantization'], 'nodes': [{'mesh': 0, 'scale': [0.5, 0.5, 0.5]}], 'meshes': [{'primitives': [{'attributes': {%s}}]}]";
    Mesh quantised = read(model.formatted("'POSITION': 0, 'NORMAL': 1, 'COLOR_0': 2"));
    assertCorners(quantised, 0, -500, 0, 0, 500, 0, 0, 0, 1000, 0);
    assertCorners(quantised, 3, 0, 0, -1, 0, 1, 0, -1, 0, 0);
    assertCorners(quantised, 6, 1, 0, 0.2, 0, 1, 0, 0, 0, 0);
    Mesh sparse = read(model.formatted("'POSITION': 3, 'COLOR_0': 4"));
    assertCorners(sparse, 0, 0, 0, 0, 2.5, 0, 0, 0, 0.5, 0);
    assertCorners(sparse, 6, 1, 0, 0, 0, 0, 0.2, 0, 0, 0);
  }

  @Test
  void stripsAndFansBecomeTrianglesAndLinesAreLeftOut() throws IOException {
    gltf.floats("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    gltf.accessor("SCALAR", UNSIGNED_INT, "", 0, 1, 3, 2);
    Mesh mesh =
        read(
            ONE_NODE
                + "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'mode': 5}, {'attributes': {'POSITION': 0}, 'mode': 1},"
                + " {'attributes': {'NORMAL': 0}}, {'attributes': {'POSITION': 0}, 'mode': 6, 'indices': 1}]}]");
    assertCorners(
        mesh, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1,
        1, 0, 0, 1, 0, 0, 0, 0);
  }

  @Test
  void morphTargetsHaveTheNodesWeightsOrElseTheMeshs() throws IOException {
    gltf.floats("VEC3", TRIANGLE);
    gltf.floats("VEC3", 0, 0, 4, 0, 0, 4, 0, 0, 4);
    gltf.accessor("'type': 'VEC3', 'componentType': 5126, 'count': 3" + gltf.sparse(2, 0, 8, 0));
    String model =
        "'nodes': [{'mesh': 0%s}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'targets': [{'POSITION': 1}, {'POSITION': 2}]}]%s}]";
    String weights = ", 'weights': [0.5, 0.25]";
    assertCorners(read(model.formatted("", "")), 0, TRIANGLE);
    assertCorners(read(model.formatted("", weights)), 0, 0, 0, 2, 1, 0, 2, 0, 3, 2);
    assertCorners(
        read(model.formatted(", 'weights': [0, 1]", weights)), 0, 0, 0, 0, 1, 0, 0, 0, 9, 0);
  }

  @Test
  void aSkinFollowsItsJointsAndNotItsNodeAndNeedsNoInverseBindMatrices() throws IOException {
    gltf.floats("VEC3", TRIANGLE);
    gltf.accessor("VEC4", UNSIGNED_BYTE, "", 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0);
    gltf.floats("VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 0.75, 0.25, 0, 0);
    gltf.floats(
        "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -2, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0,
        -1, 0, 0, 1);
    String model =
        "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [50, 0, 0]}, {'translation': [0, 0, 2], 'children': [2]}, {'scale': [3, 3, 3]}],"
            + " 'skins': [{'joints': [1, 2]%s}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}]";
    assertCorners(read(model.formatted("")), 0, 0, 0, 2, 3, 0, 2, 0, 1.5, 2);
    assertCorners(
        read(model.formatted(", 'inverseBindMatrices': 3")), 0, 0, 0, 0, 0, 0, 2, -0.75, 1.5, 0.5);
  }

  @Test
  void onlyTheDefaultSceneIsReadAndNothingThatGatunIgnoresRefusesAFile() throws IOException {
    gltf.floats("VEC3", TRIANGLE);
    String lamp = "{'name': 'same', 'extensions': {'KHR_lights_punctual': {'light': 0}}}";
    Mesh mesh =
        read(
            ONE_TRIANGLE
                + ", 'extensionsRequired': ['KHR_lights_punctual'], 'extensionsUsed': ['KHR_lights_punctual', 'ACME_later'], 'later': {'a': [1]},"
                + " 'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point'}]}}, 'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 0}}],"
                + " 'animations': [{'channels': [{'sampler': 0, 'target': {'path': 'pointer'}}], 'samplers': [{'input': 0, 'output': 0}]}],"
                + " 'scene': 1.0, 'scenes': [{'nodes': [0]}, {'nodes': [1]}], 'nodes': [{'mesh': 0},"
                + " {'name': 'same', 'mesh': 0, 'translation': [0.009, 0, 0], 'rotation': [0, 0, 0, 1.0000001], 'children': [2, 3, 4]},"
                + " {'name': 'same', 'camera': 0, 'children': [], 'extras': 7}, %s, %s]"
                    .formatted(lamp, lamp));
    assertCorners(mesh, 0, 0.009, 0, 0, 1.009, 0, 0, 0.009, 1, 0);
  }

  @Test
  void aVeryDeepHierarchyLoads() throws IOException {
    gltf.floats("VEC3", TRIANGLE);
    String chain =
        IntStream.range(0, 20_000)
            .mapToObj(i -> "{'children': [" + i + "], 'translation': [0, 0, 1]}")
            .collect(Collectors.joining(", "));
    assertThat(corners(read(ONE_TRIANGLE + ", 'nodes': [{'mesh': 0}, " + chain + "]"), 0)[2])
        .isEqualTo(20_000);
  }

  /** A triangle with this material, whose texture 0 has this image. */
  private String textured(String material, String image) {
    int positions = gltf.floats("VEC3", TRIANGLE);
    int first = gltf.floats("VEC2", 0, 0, 1, 0, 0, 1);
    int second = gltf.accessor("VEC2", UNSIGNED_BYTE, NORMALISED, 255, 255, 0, 255, 255, 0);
    return ONE_NODE
        + "'meshes': [{'primitives': [{'attributes': {'POSITION': %d, 'TEXCOORD_0': %d, 'TEXCOORD_1': %d}, 'material': 0}]}], 'materials': [{%s}], 'images': [{%s}],"
            .formatted(positions, first, second, material, image)
        + " 'textures': [{'source': 0, 'sampler': 0}], 'samplers': [{'wrapS': 33071, 'wrapT': 33648, 'magFilter': 9728}]";
  }

  private static double[] texCoords(Mesh mesh) {
    return IntStream.range(0, 6).mapToDouble(mesh.texCoords()::get).toArray();
  }

  @Test
  void aTextureComesFromAFileADataUriOrABufferAsPngOrJpeg() throws IOException {
    byte[] png = GltfWriter.image("png", 2, 0xff102030, 0x80405060);
    Files.write(Files.createDirectory(folder.resolve("art")).resolve("a b+100%.png"), png);
    for (String image :
        List.of(
            "'uri': 'art/a%20b+100%25.png'",
            "'uri': 'art\\\\a b+100%.png'",
            "'uri': '" + GltfWriter.embedded(png) + "'",
            "'mimeType': 'image/png', 'bufferView': " + gltf.view(png))) {
      Mesh mesh = read(textured(PAINTED, image));
      Surface surface = mesh.parts().getFirst().surface();
      assertThat(mesh.missingImages()).isEmpty();
      assertThat(surface.texture().rgba().getLong()).isEqualTo(0x102030ff_40506080L);
      assertThat(surface.sampling()).isEqualTo(new Sampling(Wrap.CLAMP, Wrap.MIRROR, false, true));
      assertThat(surface.alphaCutoff()).isZero();
      assertThat(texCoords(mesh)).containsExactly(0, 0, 1, 0, 0, 1);
    }
    String jpeg = "'bufferView': " + gltf.view(GltfWriter.image("jpg", 1, 0x404040));
    assertThat(read(textured(PAINTED, jpeg)).parts().getFirst().surface().texture().rgba().getInt())
        .isEqualTo(0x404040ff);
  }

  @Test
  void aMaterialGivesItsColourSidesMaskAndTextureTransform() throws IOException {
    String image = "'bufferView': " + gltf.view(GltfWriter.image("png", 1, -1));
    Mesh masked =
        read(
            textured(
                "'doubleSided': true, 'alphaMode': 'MASK', 'alphaCutoff': 0.2, 'pbrMetallicRoughness': {'baseColorFactor': [1, 0.5, 0, 0.8], 'baseColorTexture': {'index': 0, 'texCoord': 1}}",
                image));
    Surface surface = masked.parts().getFirst().surface();
    assertThat(surface.doubleSided() && !surface.unlit()).isTrue();
    assertThat(surface.alphaCutoff()).isCloseTo(0.25, within(1e-6));
    assertThat(texCoords(masked)).containsExactly(1, 1, 0, 1, 1, 0);
    assertThat(corners(masked, 6)).startsWith(1, 0.5, 0);

    Mesh older =
        read(
            textured(
                "'extensions': {'KHR_materials_unlit': {}, 'KHR_materials_pbrSpecularGlossiness': {'diffuseFactor': [0, 0, 1, 1], 'diffuseTexture': {'index': 0,"
                    + " 'extensions': {'KHR_texture_transform': {'offset': [0, 1], 'rotation': 1.5707963, 'scale': [0.5, 0.25]}}}}}",
                image));
    assertThat(older.parts().getFirst().surface().unlit()).isTrue();
    assertThat(texCoords(older))
        .containsExactly(new double[] {0, 1, 0, 0.5, 0.25, 1}, within(1e-6));
    assertThat(corners(older, 6)).startsWith(0, 0, 1);
  }

  @Test
  void anImageThatCannotBeHadIsNamedAndTheMeshStillLoads() throws IOException {
    byte[] png = GltfWriter.image("png", 1, -1);
    Files.write(folder.resolve("cut.png"), Arrays.copyOf(png, png.length - 24));
    Files.write(folder.resolve("wide.png"), GltfWriter.image("png", 8193, new int[8193]));
    Files.writeString(folder.resolve("text.png"), "version 1");
    for (Map.Entry<String, String> image :
        Map.of(
                "gone.png", folder.resolve("gone.png").toString(),
                "cut.png", "damaged",
                "wide.png", "at most 8192",
                "text.png", "no PNG or JPEG",
                "nothing:a.png", "downloads nothing")
            .entrySet()) {
      Mesh mesh = read(textured(PAINTED, "'uri': '" + image.getKey() + "'"));
      assertCorners(mesh, 0, TRIANGLE);
      assertThat(mesh.parts().getFirst().surface()).isEqualTo(Surface.PLAIN);
      assertThat(mesh.missingImages())
          .singleElement()
          .asString()
          .contains(image.getKey(), image.getValue());
    }
  }

  @Test
  void aRefusalNamesTheFileAndTheCause() throws IOException {
    gltf.floats("VEC3", TRIANGLE);
    Files.write(folder.resolve("a.bin"), gltf.bytes());
    String good = gltf.json(ONE_NODE + ONE_TRIANGLE, "a.bin").replace('"', '\'');
    assertCorners(readText("\uFEFF" + good), 0, TRIANGLE);
    for (List<String> fault :
        List.of(
            List.of(
                "'nodes'",
                "'extensionsRequired': ['KHR_draco_mesh_compression'], 'nodes'",
                "requires KHR_draco_mesh_compression"),
            List.of("'2.0'", "'1.0'", "version 2.0"),
            List.of("'count': 3", "'count': 2000000000", "accessor 0 reaches past"),
            List.of("'count': 3", "'count': three", "at line 3"),
            List.of("'VEC3'", "'VEC2'", "accessor 0 is a VEC2"),
            List.of("'mesh': 0", "'mesh': 4", "no mesh 4"),
            List.of("'mesh': 0", "'mesh': 0, 'scale': [1]", "scale does not have 3"),
            List.of(
                "0}], 'meshes'",
                "0, 'children': [0]}], 'scenes': [{'nodes': [0]}], 'meshes'",
                "circle"),
            List.of("'mesh': 0}", "'mesh': 0}, {'mesh': 0, 'children': [1]}", "circle"),
            List.of("a.bin", "b.bin", "b.bin is missing"),
            List.of("a.bin", folder.resolve("a.bin").toUri().getRawPath(), "no relative path"),
            List.of("a.bin", "nothing:a.bin", "downloads nothing"))) {
      assertThatThrownBy(() -> readText(good.replace(fault.get(0), fault.get(1))))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContainingAll("text.gltf", fault.get(2));
    }
  }

  @Test
  void aSmallFileThatAsksForEndlessWorkIsRefused() {
    gltf.floats("VEC3", TRIANGLE);
    gltf.accessor("'type': 'VEC3', 'componentType': 5126, 'count': 1000000");
    String model = "'nodes': %s, 'meshes': [{'primitives': %s, 'weights': %s}]";
    String morphed =
        "[{'attributes': {'POSITION': 1}, 'targets': %s}]"
            .formatted(Collections.nCopies(2000, "{'POSITION': 1}"));
    for (String properties :
        List.of(
            model.formatted(
                Collections.nCopies(1100, "{'mesh': 0}"), Collections.nCopies(1100, "{}"), "[]"),
            model.formatted("[{'mesh': 0}]", morphed, Collections.nCopies(2000, 1)))) {
      assertThatThrownBy(() -> read(properties)).hasMessageContainingAll("model.gltf", "too many");
    }
  }

  @Test
  void jsonOfTooManyTokensIsRefused() {
    assertThatThrownBy(() -> readText("{'later': [" + "0,".repeat(1 << 24) + "0]}"))
        .hasMessageContainingAll("text.gltf", "16777216");
  }

  private Mesh readText(String json) throws IOException {
    return Gltf.read(Files.writeString(folder.resolve("text.gltf"), json.replace('\'', '"')));
  }

  @Test
  void aDamagedFileLoadsOrIsRefusedAndDoesNothingElse() throws IOException {
    String image = "'bufferView': " + gltf.view(GltfWriter.image("png", 2, -1, 0, 0, -1));
    Path file = gltf.write(folder.resolve("a.glb"), textured(PAINTED, image));
    byte[] whole = Files.readAllBytes(file);
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < 500; round++) {
      byte[] bytes = Arrays.copyOf(whole, round % 9 == 0 ? 1 + round : whole.length);
      bytes[random.nextInt(bytes.length)] =
          (byte) (round % 2 == 0 ? '0' + random.nextInt(10) : random.nextInt());
      try {
        assertThat(Gltf.read(Files.write(file, bytes)).indices().limit()).isPositive();
      } catch (IllegalArgumentException expected) {
        assertThat(expected).hasMessageContaining("a.glb");
        refused++;
      }
    }
    assertThat(refused).isBetween(50, 450);
  }
}
