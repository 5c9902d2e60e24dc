package dev.gatun.frame;

import dev.gatun.ecs.engine.Views;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.extract.Extract;
import dev.gatun.frame.layout.InstanceLayout;
import dev.gatun.frame.parts.DrawingContents;
import dev.gatun.frame.planet.Planets;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.event.Events;
import dev.gatun.rollback.event.VisualEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * Derives frames from a running game. A frame has three steps, {@link #advance}, {@link #extract}
 * and {@link #draw}, and {@link #compose} takes them all. None submits anything to a GPU, or
 * allocates once warm. Use it on the thread that drives the simulation. It tells the drawing's
 * listeners of events until it is closed.
 */
public final class FrameBody implements AutoCloseable {
  private final Simulation simulation;
  private final DrawingContents drawing;
  private BoundAssets assets;
  private final Extract extract;
  private final InstanceCollector collector;
  private final @Nullable PlanetPainter planetPainter;
  private boolean wasPaused;
  private final List<Consumer<? super VisualEvent>> listeners;
  private @Nullable Events events;
  private long shownTick;
  private int ticksRun;
  private long bytesWritten;

  /**
   * Binds a drawing, with the layers, painters and planets that it has now, to a simulation.
   *
   * @throws IllegalArgumentException if a layer uses a field that its query or the world lacks
   * @throws IllegalStateException if the drawing already has a frame body
   */
  public FrameBody(Simulation simulation, Drawing described) {
    this(simulation, described, InstanceLayout.STANDARD);
  }

  /**
   * The same, for a host whose renderer wants instances in a layout of its own.
   *
   * @throws IllegalArgumentException also if the world lacks a field of the layout, or if a layer
   *     can hide entities and the layout has no material
   */
  public FrameBody(Simulation simulation, Drawing described, InstanceLayout layout) {
    this.simulation = simulation;
    drawing = described.contents();
    if (drawing.simulation != null) {
      throw new IllegalStateException(
          "This drawing already has a frame body. Describe a new drawing for each.");
    }
    assets = new BoundAssets(drawing.materials, drawing.meshes);
    extract = new Extract(simulation, drawing, layout);
    drawing.simulation = simulation;
    List<DrawingContents.Painting> paintings = new ArrayList<>(drawing.paintings);
    Planets planets = drawing.planets;
    planetPainter = planets == null ? null : new PlanetPainter(planets, drawing);
    if (planetPainter != null) {
      paintings.add(new DrawingContents.Painting(planetPainter, null));
    }
    collector = new InstanceCollector(extract, layout, drawing, paintings);
    listeners = List.copyOf(drawing.listeners);
    listenAnew();
  }

  /** Advances, extracts by the simulation's own clock, and draws. */
  public void compose(FrameInput input, FrameView view, FrameOutputs outputs) {
    advance(input);
    extract(input.policy == TickPolicy.PLAYING ? simulation.fraction() : 1, input.buffer, view);
    draw(input, view, outputs);
  }

  /**
   * Takes the local player's input, runs the ticks that are due, and returns how many. A host that
   * steps the simulation itself leaves this out.
   */
  public int advance(FrameInput input) {
    noticeGoingBack();
    takeInput(input);
    int ticks = tick(input);
    ticksRun += ticks;
    shownTick = simulation.tick();
    return ticks;
  }

  /**
   * Writes what the layers and painters show into a buffer, as far as it lacks that, and gives the
   * view its batches and assets. Returns the bytes written.
   *
   * @param fraction from 0 for the previous state to 1 for the current one
   */
  public long extract(double fraction, InstanceBuffer buffer, FrameView view) {
    if (!(fraction >= 0 && fraction <= 1)) {
      throw new IllegalArgumentException(
          "The fraction must be 0 to 1, not "
              + fraction
              + ". Divide the time since the last tick by the length of a tick.");
    }
    noticeGoingBack();
    Views.endGenerated(simulation.view());
    drawing.materials.resolve();
    drawing.meshes.resolve();
    extract.refresh(fraction);
    if (planetPainter != null) {
      planetPainter.solarSystem.moveTo(extract.states.ticks());
    }
    bytesWritten = collector.convert(buffer, view);
    assets = assets.renewed(drawing);
    view.assets = assets;
    view.generation = extract.generation();
    return bytesWritten;
  }

  /**
   * Gives the view the rest of the picture: its cameras, lights and sky. It also fills the outputs.
   * A host with cameras and lighting of its own leaves this out.
   *
   * @throws IllegalStateException unless the simulation is still in the state that was extracted
   */
  public void draw(FrameInput input, FrameView view, FrameOutputs outputs) {
    if (extract.states.tick() != simulation.tick()) {
      throw new IllegalStateException(
          "State " + simulation.tick() + " has not been extracted. Call extract before draw.");
    }
    outputs.ticks = ticksRun;
    ticksRun = 0;
    outputs.bytesWritten = bytesWritten;
    outputs.missingAssets = assets.missing();
    outputs.displays = extract.cameras().existing();
    selectCameras(input, view, outputs.displays);
    deriveEnvironment(input, view, outputs);
    view.settings = input.settings;
    outputs.settings = input.settings;
  }

  /**
   * The entity whose mesh lies under a pixel, or {@code Entity.NONE}. Call it before the world
   * changes after a frame, with one of that frame's cameras. It looks at every instance, as a
   * sphere.
   */
  public long pick(CameraView camera, double pixelX, double pixelY) {
    Vector3d origin = new Vector3d();
    Vector3d direction = new Vector3d();
    camera.ray(pixelX, pixelY, origin, direction);
    double pixel = 2 * camera.halfHeight() / camera.height();
    return extract.pick(
        origin, direction, camera.isParallel() ? pixel : 0, camera.isParallel() ? 0 : pixel);
  }

  /**
   * Gives the place at which the latest frame drew an entity, or returns false if no layer of
   * meshes has it.
   */
  public boolean locate(long entity, Vector3d into) {
    return extract.locate(entity, into);
  }

  /** Stops telling the drawing of events. */
  @Override
  public void close() {
    if (events != null) {
      events.close();
      events = null;
    }
  }

  /** What was shown once is never told again, so a replay after going back needs new events. */
  private void noticeGoingBack() {
    if (events != null && simulation.tick() < shownTick) {
      listenAnew();
    }
    shownTick = simulation.tick();
  }

  private void listenAnew() {
    close();
    if (!listeners.isEmpty()) {
      events = Events.of(simulation);
      listeners.forEach(events::addListener);
    }
  }

  private void takeInput(FrameInput input) {
    boolean paused = input.policy == TickPolicy.PAUSED;
    if (!paused && input.simulation.player() != SimulationSettings.SPECTATOR) {
      PendingInput pending = simulation.input(input.simulation.player());
      if (wasPaused) {
        pending.discard();
        input.source.forget();
      }
      input.source.enter(simulation.view(), pending);
    }
    wasPaused = paused;
  }

  private int tick(FrameInput input) {
    return switch (input.policy) {
      case PLAYING ->
          simulation.advanceNanos(
              Math.round((double) input.elapsedNanos * input.simulation.speed()));
      case STEP -> simulation.step() ? 1 : 0;
      case PAUSED -> 0;
    };
  }

  private void selectCameras(FrameInput input, FrameView view, int displays) {
    view.cameras.clear();
    for (int i = 0; i < input.viewports.size(); i++) {
      Viewport viewport = input.viewports.get(i);
      CameraView camera = view.spareCameras[i];
      double fieldOfView = aimAtDisplay(viewport, displays, camera);
      FreeCamera free = viewport.camera;
      if (free == null) {
        camera.frame(viewport, fieldOfView, 0);
      } else {
        aimFreely(free, fieldOfView, camera);
        camera.frame(viewport, free.fieldOfViewDegrees, free.mapHeight);
      }
      view.cameras.add(camera);
    }
  }

  /** Returns the field of view. */
  private double aimAtDisplay(Viewport viewport, int displays, CameraView camera) {
    if (displays == 0) {
      return extract.cameras().pose(-1, camera.position, camera.facing);
    }
    if (viewport.display < 0
        || viewport.display >= Drawing.MAX_DISPLAYS
        || (displays >> viewport.display & 1) == 0) {
      viewport.display = Integer.numberOfTrailingZeros(displays);
    }
    return extract.cameras().pose(viewport.display, camera.position, camera.facing);
  }

  private void aimFreely(FreeCamera free, double fieldOfView, CameraView camera) {
    if (!free.placed) {
      free.position.set(camera.position);
      free.facing.set(camera.facing);
      free.fieldOfViewDegrees = fieldOfView;
      free.axes.reset();
      free.placed = true;
    }
    camera.position.set(free.position);
    camera.facing.set(free.facing);
    if (planetPainter != null) {
      free.axes.toScene(planetPainter.solarSystem, camera.position, camera.facing);
    }
  }

  private void deriveEnvironment(FrameInput input, FrameView view, FrameOutputs outputs) {
    CameraView lead = view.cameras.get(input.lead);
    PlanetPainter.clear(outputs);
    if (planetPainter == null) {
      view.environment().derive(input.settings.quality(), drawing.sky);
    } else {
      planetPainter.derive(
          input.settings.quality(), lead, input.viewports.get(input.lead).camera, view, outputs);
    }
    collector.selectLights(view, lead);
  }
}
