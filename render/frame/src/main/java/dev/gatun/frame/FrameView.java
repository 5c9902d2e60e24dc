package dev.gatun.frame;

import dev.gatun.frame.asset.Material;
import dev.gatun.frame.asset.Shapes;
import dev.gatun.frame.parts.NamedAssets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All that a renderer reads, and nothing else. It is good until it or its buffer is composed into
 * again. It belongs to the thread that composes frames, unless a {@link FrameExchange} has passed
 * it on.
 */
public final class FrameView {
  final List<CameraView> cameras = new ArrayList<>();
  final CameraView[] spareCameras =
      Stream.generate(CameraView::new).limit(FrameInput.MAX_VIEWPORTS).toArray(CameraView[]::new);
  InstanceBuffer buffer = InstanceBuffer.growing();
  BoundAssets assets =
      new BoundAssets(
          new NamedAssets<>(Map.of(), Material.MISSING),
          new NamedAssets<>(Map.of(), Shapes.MISSING));
  RenderSettings settings = RenderSettings.DEFAULT;
  long generation;

  private final List<CameraView> readOnlyCameras = Collections.unmodifiableList(cameras);
  private final Batches instances = new Batches();
  private final Batches billboards = new Batches();
  private final Lights lights = new Lights();
  private final Environment environment = new Environment();

  /** An empty view, to compose into again and again. */
  public FrameView() {}

  /** The meshes to draw. */
  public Batches instances() {
    return instances;
  }

  /** The billboards to draw. */
  public Batches billboards() {
    return billboards;
  }

  /** The point lights. */
  public Lights lights() {
    return lights;
  }

  /** One camera for each viewport. */
  public List<CameraView> cameras() {
    return readOnlyCameras;
  }

  /** The buffer that holds the instances and the billboards. */
  public InstanceBuffer buffer() {
    return buffer;
  }

  /** What mesh and material numbers stand for. */
  public BoundAssets assets() {
    return assets;
  }

  /** The sun and the sky. */
  public Environment environment() {
    return environment;
  }

  /** The render settings. */
  public RenderSettings settings() {
    return settings;
  }

  /**
   * Rises whenever a drawn column of the world has changed, by a tick, a restore or an amendment.
   */
  public long generation() {
    return generation;
  }
}
