package dev.gatun.vulkan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.frame.FrameBody;
import dev.gatun.frame.FrameExchange;
import dev.gatun.frame.FrameInput;
import dev.gatun.frame.FrameOutputs;
import dev.gatun.frame.FrameView;
import dev.gatun.frame.FreeCamera;
import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.Quality;
import dev.gatun.frame.RenderSettings;
import dev.gatun.frame.Viewport;
import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.asset.Surface;
import dev.gatun.frame.asset.Surface.Sampling;
import dev.gatun.frame.asset.Surface.Wrap;
import dev.gatun.frame.asset.Texture;
import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Key;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.drawing.Layer;
import dev.gatun.frame.drawing.Placement;
import dev.gatun.frame.drawing.Sky;
import dev.gatun.frame.drawing.Source;
import dev.gatun.frame.planet.Orbit;
import dev.gatun.frame.planet.Planet;
import dev.gatun.frame.planet.Planets;
import dev.gatun.frame.planet.Terrain;
import dev.gatun.rollback.App;
import dev.gatun.vulkan.panel.Box;
import dev.gatun.vulkan.panel.Panels;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.lwjgl.vulkan.VK10;

/**
 * Draws real frames. Every test also asserts that validation, with its synchronisation checks,
 * found nothing.
 */
class RendererTest {
  record Spot(float x, byte team) {}

  private static final Component<Spot> SPOT = Component.of(Spot.class);
  private static final FloatField X = SPOT.floatField("x");
  private static final Placement PLACEMENT = Placement.at(Source.of(X), Source.of(0), Source.of(0));
  private static final Sky DARK = new Sky(-90, 0, 0, 0, 0, 0, false);
  private static final int RED = 0xc02010;
  private static final int BLUE = 0x1040d0;

  private final Drawing drawing =
      Drawing.forPlayer(0)
          .sky(DARK)
          .material("red", Material.of(RED).glowing(1))
          .material("blue", Material.of(BLUE).glowing(1));
  private final Viewport viewport = new Viewport().bounds(0, 0, 96, 64);
  private final FrameInput input =
      new FrameInput()
          .viewports(List.of(viewport), 0)
          .settings(new RenderSettings(Quality.LOW, 1, true));
  private final FrameView view = new FrameView();
  private final FrameOutputs outputs = new FrameOutputs();
  private final App app = App.builder(rules -> rules.components(SPOT)).build();
  private Renderer renderer;
  private FrameBody body;
  private int width = 96;

  @BeforeEach
  void open() {
    try {
      renderer = Renderer.offscreen(true);
    } catch (GraphicsUnavailableException missing) {
      if ("true".equals(System.getenv("CI"))) {
        throw missing;
      }
      abort(missing.getMessage());
    }
    drawing.camera(0).from(0, 0, 10);
  }

  @org.junit.jupiter.api.AfterEach
  void close() {
    app.close();
    if (renderer != null) {
      renderer.close();
      assertThat(renderer.validationMessages()).isEmpty();
    }
  }

  private void draw(Overlay overlay) {
    body = body == null ? new FrameBody(app, drawing) : body;
    body.compose(input.buffer(renderer.nextBuffer()), view, outputs);
    renderer.draw(view, overlay, width, 64);
  }

  private Picture picture() {
    draw(null);
    return renderer.capture();
  }

  /** Where a point lands for a camera 10 away with 50 degrees of view, by hand. */
  private static int colourAt(Picture picture, double x, double y) {
    double pixelsPerUnit = 32 / (10 * Math.tan(Math.toRadians(25)));
    return picture.colour((int) (48 + x * pixelsPerUnit), (int) (32 - y * pixelsPerUnit));
  }

  private static void assertColour(int actual, int expected) {
    for (int shift = 0; shift < 24; shift += 8) {
      assertThat(Math.abs((actual >> shift & 0xff) - (expected >> shift & 0xff)))
          .as("%06x should be %06x", actual, expected)
          .isLessThanOrEqualTo(2);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"LOW", "HIGH"})
  void instancesHaveTheirPlaceSizeTurnAndMaterialAndTheNearerHidesTheFarther(Quality quality) {
    input.settings(new RenderSettings(quality, 1, true));
    drawing.scenery(
        (_, sketch) -> {
          sketch.at(0, 0, 1).mesh(Shapes.CUBE, "red");
          sketch
              .at(0, 0, -0.1)
              .size(10, 1, 0.1)
              .turned(new Quaterniond().rotateZ(Math.PI / 4))
              .mesh(Shapes.CUBE, "blue");
          sketch.at(3, 3, 0).size(1, 1, 0.1).mesh(Shapes.CUBE, "red");
        });
    Picture picture = picture();
    assertColour(colourAt(picture, 0, 0), RED);
    assertColour(colourAt(picture, 3, 3), RED);
    assertColour(colourAt(picture, -2, -2), BLUE);
    assertColour(colourAt(picture, 2, -2), 0);
  }

  @Test
  void everyBuiltInShapeFacesOutAndIsLitByTheSunAsLambertSays() {
    List<String> shapes =
        List.of(
            Shapes.CUBE,
            Shapes.CYLINDER,
            Shapes.PLANE,
            Shapes.SPHERE,
            Shapes.RING,
            Shapes.CONE,
            Shapes.DART);
    int[] shown = {0};
    drawing
        .material("chalk", Material.of(0xffffff).rough(1))
        .sky(new Sky(30, 180, 0xffffff, 0, 0, 0, false));
    drawing.eachFrame((_, sketch) -> sketch.size(8, 8, 8).mesh(shapes.get(shown[0]), "chalk"));
    viewport.camera(new FreeCamera().place(new Vector3d(0, 20, 0), new Vector3d()).parallel(8));
    for (; shown[0] < shapes.size(); shown[0]++) {
      Picture picture = picture();
      if (shown[0] < 3) {
        // Half of full light is 0xbc in sRGB.
        assertColour(picture.colour(48, 32), 0xbcbcbc);
      }
      assertThat(picture.colour(48, 61) & 0xff).as(shapes.get(shown[0])).isGreaterThan(0x80);
      assertColour(picture.colour(10, 32), 0);
    }
  }

  @Test
  void aLightFadesToNothingAtItsRangeAndABillboardGlowsUnlessItIsHidden() {
    drawing.material("lamp", Material.of(0x00ff00).glowing(1));
    drawing.scenery(
        (_, sketch) -> {
          sketch.at(0, 0, -0.5).size(20, 20, 1).mesh(Shapes.CUBE, Drawing.WHITE);
          sketch.at(-4, 0, 1).light("lamp", 3);
          sketch.at(4, 2, 0.01).billboard("red", 4, 1);
          sketch.at(4, -2, -2).billboard("red", 4, 1);
        });
    Picture picture = picture();
    assertThat(colourAt(picture, -4, 0) >> 8 & 0xff)
        .isGreaterThan((colourAt(picture, -3, 0) >> 8 & 0xff) + 20);
    assertThat(colourAt(picture, -3, 0) & 0xff00ff).isZero();
    assertColour(colourAt(picture, -0.9, 0), 0);
    assertThat(colourAt(picture, 4, 2) >> 16).isGreaterThan(0x90);
    assertColour(colourAt(picture, 5.8, 3.8), 0);
    assertColour(colourAt(picture, 3.4, -1.7), 0);
  }

  @Test
  void theSkyHasItsColoursAndItsSunWhereTheEnvironmentSays() {
    drawing.sky(new Sky(0, 90, 0xffffff, BLUE, RED, 0, false));
    drawing.camera(0).from(0, 0, 0).lookAt(1, 0, 0);
    assertThat(picture().colour(48, 32) & 0xff).isGreaterThan(0xf0);
    drawing.camera(0).lookAt(0, 1, 0);
    assertColour(picture().colour(48, 32), BLUE);
    drawing.camera(0).lookAt(-1, 0, 0);
    assertThat(picture().colour(48, 31) >> 16).isGreaterThan(0xb0);
  }

  @Test
  void aPlanetsAirIsBlueByDayAndItsMoonShowsOnlyItsLitSide() {
    List<Integer> white = List.of(0xffffff);
    drawing.planets(
        new Planets(
            List.of(
                new Planet(
                    "home",
                    1000,
                    new Orbit(null, 1e9, 0, 180, 0),
                    0,
                    true,
                    10,
                    Terrain.SMOOTH,
                    white),
                new Planet(
                    "moon",
                    2000,
                    new Orbit("home", 10_000, 0, 90, 0),
                    0,
                    true,
                    0,
                    Terrain.SMOOTH,
                    white)),
            0,
            0,
            "home",
            0,
            0));
    drawing.camera(0).from(0, 2, 0).lookAt(-1, 3, 0);
    int sky = picture().colour(48, 32);
    assertThat(sky & 0xff).isGreaterThan(0x70).isGreaterThan((sky >> 16) + 0x30);
    drawing.camera(0).from(2000, -1000, 0).lookAt(10_000, -1000, 0);
    Picture moon = picture();
    assertThat(moon.colour(48, 22) & 0xff).isGreaterThan(0xa0);
    assertThat(moon.colour(48, 42) & 0xff).isLessThan(0x30);
  }

  @Test
  void bothFramesInFlightFollowChangesGrowthRestoresAndNewAssets() {
    drawing.mesh("piece", Shapes.all().get(Shapes.CUBE));
    drawing.add(
        Layer.meshes(Query.all(SPOT), "piece", PLACEMENT)
            .materialBy(SPOT.intField("team"), List.of("red", "blue")));
    app.amend(0, world -> world.set(world.spawn(Archetype.of(SPOT)), X, -3f));
    long entity = app.view().select(Query.all(SPOT)).entity(0);
    assertTwice(-3, RED, 3);
    app.step();
    app.amend(1, world -> world.set(entity, X, 3f));
    assertTwice(3, RED, -3);
    assertTwice(3, RED, -3);
    assertThat(outputs.bytesWritten()).isZero();
    app.restore(0);
    assertTwice(-3, RED, 3);

    drawing
        .material("red", Material.of(0x20a020).glowing(1))
        .mesh("piece", Shapes.all().get(Shapes.DART));
    app.amend(
        0,
        world ->
            world.spawn(
                Archetype.of(SPOT),
                9000,
                (chunk, _) -> chunk.write(SPOT.intField("team")).fill(-1)));
    app.amend(0, world -> world.set(world.spawn(Archetype.of(SPOT)), SPOT.intField("team"), 1));
    for (int frame = 0; frame < 6; frame++) {
      width = 96 + frame % 2;
      draw(null);
    }
    width = 96;
    assertTwice(-3, 0x20a020, 3);
    assertTwice(0, BLUE, 3);
  }

  private void assertTwice(double x, int colour, double emptyX) {
    for (int slot = 0; slot < 2; slot++) {
      Picture picture = picture();
      assertColour(colourAt(picture, x, -0.25), colour);
      assertColour(colourAt(picture, emptyX, -0.25), 0);
    }
  }

  @Test
  void aGltfMeshIsDrawnWithItsNodesTransformAndItsColourAndSavedAsPng(@TempDir Path folder)
      throws IOException {
    ByteBuffer corners = ByteBuffer.allocate(36).order(ByteOrder.LITTLE_ENDIAN);
    corners.asFloatBuffer().put(new float[] {-1, -1, 0, 1, -1, 0, 0, 1, 0});
    String gltf =
        """
        {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "translation": [3, 1, 0]}],
         "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
         "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [0, 0.5, 0, 1]}}],
         "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]}],
         "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "corners.bin"}]}
        """;
    Files.write(folder.resolve("corners.bin"), corners.array());
    drawing
        .mesh("sail", Gltf.read(Files.writeString(folder.resolve("sail.gltf"), gltf)))
        .material("bright", Material.of(0xffffff).glowing(1));
    drawing.scenery((_, sketch) -> sketch.mesh("sail", "bright"));
    Picture picture = picture();
    assertColour(colourAt(picture, 3, 1), 0x00bc00);
    assertColour(colourAt(picture, 0, 0), 0);

    picture.writePng(folder.resolve("sail.png"));
    java.awt.image.BufferedImage png =
        javax.imageio.ImageIO.read(folder.resolve("sail.png").toFile());
    assertThat(IntStream.range(0, 96 * 64))
        .allMatch(i -> (png.getRGB(i % 96, i / 96) & 0xffffff) == picture.colour(i % 96, i / 96));

    for (String damaged :
        List.of(
            gltf.substring(0, 100),
            gltf.replace("\"count\": 3", "\"count\": 300"),
            gltf.replace("corners.bin", "absent.bin"))) {
      Path file = Files.writeString(folder.resolve("damaged.gltf"), damaged);
      assertThatThrownBy(() -> Gltf.read(file))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining("damaged.gltf");
    }
  }

  /**
   * Adds a square of side 4 around an x, with its texture's coordinates from 0 to {@code reach}.
   */
  private static void square(Mesh.Builder mesh, Surface surface, float x, double reach) {
    int first = 0;
    for (int corner = 0; corner < 4; corner++) {
      mesh.texCoord(corner % 2 * reach, (corner >> 1) * reach);
      Vector3f place = new Vector3f(x - 2 + corner % 2 * 4, 2 - (corner >> 1) * 4, 0);
      first = mesh.vertex(place, new Vector3f(0, 0, 1)) - corner;
    }
    mesh.surface(surface).triangle(first, first + 2, first + 1);
    mesh.triangle(first + 1, first + 2, first + 3);
  }

  private static Texture texture(int width, int... rgba) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * rgba.length);
    bytes.asIntBuffer().put(rgba);
    return new Texture(width, rgba.length / width, bytes);
  }

  @Test
  void texturesAreUprightWrapCutHolesAndAverageFromAfar() {
    Texture four = texture(2, RED << 8 | 0xff, BLUE << 8 | 0xff, 0x20a020ff, 0x80808010);
    Surface unlit = Surface.PLAIN.unlit(true);
    drawing.scenery((_, sketch) -> sketch.mesh("squares", Drawing.WHITE));
    for (Wrap wrap : Wrap.values()) {
      Mesh.Builder mesh = Mesh.builder();
      Surface sharp = unlit.textured(four, new Sampling(wrap, Wrap.REPEAT, false, false));
      square(mesh, sharp.cutOut(0.5), -4.5f, 1);
      square(mesh, sharp, 0, 2);
      drawing.mesh("squares", mesh.build());
      draw(null);
      Picture picture = picture();
      assertColour(colourAt(picture, -5.5, 1), RED);
      assertColour(colourAt(picture, -3.5, 1), BLUE);
      assertColour(colourAt(picture, -5.5, -1), 0x20a020);
      assertColour(colourAt(picture, -3.5, -1), 0);
      assertColour(colourAt(picture, -0.5, 0.5), 0x808080);
      assertColour(colourAt(picture, 0.5, 1.5), wrap == Wrap.REPEAT ? RED : BLUE);
      assertColour(colourAt(picture, 1.5, 1.5), wrap == Wrap.MIRROR ? RED : BLUE);
    }
    int[] checks = IntStream.range(0, 24).map(i -> (i + i / 4) % 2 == 0 ? -1 : 255).toArray();
    Mesh.Builder far = Mesh.builder();
    square(far, unlit.textured(texture(4, checks), Sampling.DEFAULT), 0, 97);
    drawing.mesh("squares", far.build());
    Picture picture = picture();
    // Half of full light is 0xbc in sRGB.
    IntStream.range(40, 56).forEach(x -> assertColour(picture.colour(x, 32), 0xbcbcbc));
  }

  @Test
  void onlyADoubleSidedSurfaceShowsItsBackAndThatIsLitFromBehind() {
    Mesh.Builder mesh = Mesh.builder();
    square(mesh, Surface.PLAIN.unlit(true), -3, 0);
    square(mesh, Surface.PLAIN.doubleSided(true), 3, 0);
    drawing
        .mesh("squares", mesh.build())
        .material("chalk", Material.of(0xffffff).rough(1))
        .sky(new Sky(30, 180, 0xffffff, 0, 0, 0, false));
    Quaterniond faceDown = new Quaterniond().rotateX(Math.PI / 2);
    drawing.scenery((_, sketch) -> sketch.turned(faceDown).mesh("squares", "chalk"));
    viewport.camera(new FreeCamera().place(new Vector3d(0, 20, 0), new Vector3d()).parallel(8));
    Picture picture = picture();
    assertColour(picture.colour(24, 32), 0);
    assertColour(picture.colour(72, 32), 0xbcbcbc);
  }

  @Test
  void panelsCoverTheSceneAndAButtonSeesEachClickOnceHoweverShort() {
    drawing.scenery((_, sketch) -> sketch.size(30, 30, 1).mesh(Shapes.CUBE, "red"));
    Devices devices = new Devices();
    devices.onPointer(30, 16);
    int[] clicks = {0};
    try (Panels panels = new Panels()) {
      for (int frame = 0; frame < 6; frame++) {
        devices.onKey(Key.MOUSE_LEFT, frame == 1 || frame == 2);
        devices.onKey(Key.MOUSE_LEFT, false);
        panels.begin(devices, 96, 64, 1);
        panels.panel(
            "test",
            Panels.Style.FIXED,
            new Box(0, 0, 70, 60),
            () -> {
              panels.row(20, 0);
              clicks[0] += panels.button("Go") ? 1 : 0;
              panels.line("Hi", 0x00ff00);
            });
        draw(panels.end());
        devices.endFrame();
      }
    }
    Picture picture = renderer.capture();
    assertThat(clicks[0]).isEqualTo(2);
    assertColour(picture.colour(60, 55), 0x161a24);
    assertColour(picture.colour(80, 55), RED);
    assertThat(
            IntStream.range(0, 96 * 64)
                .filter(i -> picture.colour(i % 96, i / 96) == 0x00ff00)
                .count())
        .isBetween(15L, 50L);
  }

  @Test
  void atScaleTwoEachPixelOfAPanelIsFourAndAClickStillFindsItsButton() {
    Devices devices = new Devices();
    Picture[] pictures = new Picture[3];
    try (Panels panels = new Panels()) {
      for (int scale = 1; scale <= 2; scale++) {
        devices.onPointer(50 * scale, 24 * scale);
        devices.onKey(Key.MOUSE_LEFT, true);
        devices.onKey(Key.MOUSE_LEFT, false);
        panels.begin(devices, 1280, 720, scale);
        panels.panel(
            "test",
            Panels.Style.FIXED,
            new Box(0, 0, 70, 60),
            () -> {
              panels.line("Hi", 0x00ff00);
              panels.row(20, 0);
              assertThat(panels.button("Go")).isTrue();
            });
        draw(panels.end());
        pictures[scale] = renderer.capture();
      }
      panels.begin(devices, 960, 720, 2);
      assertThat(panels.picture()).as("a small window").isEqualTo(new Box(0, 0, 640, 480));
    }
    assertThat(IntStream.range(0, 96 * 40).map(i -> pictures[2].colour(i % 96, i / 96)))
        .contains(0x00ff00);
    for (int i = 0; i < 96 * 40; i++) {
      assertColour(pictures[2].colour(i % 96, i / 96), pictures[1].colour(i % 96 / 2, i / 96 / 2));
    }
  }

  @Test
  void framesThatAnotherThreadComposesAreDrawnAsTheyGrowAndWhenSomeAreSkipped() {
    record Frame(InstanceBuffer buffer, FrameView view) {}
    int[] number = {0};
    drawing.eachFrame(
        (_, sketch) -> {
          sketch.at(number[0] % 2 * 6 - 3, 0, 0).mesh(Shapes.CUBE, "red");
          for (int i = 0; i < 1500 * number[0]; i++) {
            sketch.at(0, 0, 50).billboard("blue", 1, 1);
          }
        });
    body = new FrameBody(app, drawing);
    FrameExchange<Frame> frames = renderer.exchange(buffer -> new Frame(buffer, new FrameView()));
    assertThat(renderer.take(frames, _ -> {})).isNull();
    for (; number[0] < 12; number[0]++) {
      CompletableFuture.runAsync(
              () -> {
                body.compose(input.buffer(frames.next().buffer), frames.next().view, outputs);
                frames.publish();
              })
          .join();
      Frame frame = renderer.take(frames, _ -> {});
      if (number[0] % 5 < 3) {
        renderer.draw(frame.view, null, 96, 64);
      }
      if (number[0] % 5 == 1) {
        assertColour(colourAt(renderer.capture(), number[0] % 2 * 6 - 3, 0), RED);
      }
    }
  }

  @Test
  void misuseIsRefusedWithItsFix() {
    assertThatThrownBy(renderer::capture).hasMessageContaining("Draw one first");
    draw(null);
    assertThatThrownBy(() -> renderer.draw(view, null, 96, 64))
        .hasMessageContaining("nextBuffer()");
    width = 0;
    assertThatThrownBy(() -> draw(null)).hasMessageContaining("not 0 by 64");
    renderer.close();
    assertThatThrownBy(renderer::nextBuffer).hasMessageContaining("closed");
  }

  /** Without this, no errors could also mean no checks. */
  @Test
  void validationHearsOfAMissingBarrier() {
    try (Validation validation = new Validation();
        Gpu gpu = new Gpu(null, validation);
        MappedBuffer buffer = new MappedBuffer(gpu, 64, VK10.VK_BUFFER_USAGE_TRANSFER_DST_BIT)) {
      FrameSlot slot = new FrameSlot(gpu, new Pipelines(gpu));
      slot.beginCommands();
      VK10.vkCmdFillBuffer(slot.commands, buffer.handle, 0, 64, 1);
      VK10.vkCmdFillBuffer(slot.commands, buffer.handle, 0, 64, 2);
      assertThat(validation.messages()).singleElement().asString().contains("SYNC-HAZARD-WRITE");
    }
  }
}
