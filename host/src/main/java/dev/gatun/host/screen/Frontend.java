package dev.gatun.host.screen;

import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.PendingInput;
import dev.gatun.frame.FrameBody;
import dev.gatun.frame.FrameInput;
import dev.gatun.frame.FrameOutputs;
import dev.gatun.frame.FrameView;
import dev.gatun.frame.HostState;
import dev.gatun.frame.InstanceBuffer;
import dev.gatun.frame.SimulationSettings;
import dev.gatun.frame.Viewport;
import dev.gatun.frame.asset.Mesh;
import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Key;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.planet.Planet;
import dev.gatun.host.cli.Report;
import dev.gatun.rollback.Simulation;
import dev.gatun.vulkan.Gltf;
import dev.gatun.vulkan.panel.Panels;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/**
 * What the player and the editor share: composing a frame, the keys that pause and step, and the
 * readouts.
 */
public abstract sealed class Frontend permits Player, Editor {
  final ShownGame game;

  /** That of the latest frame. */
  FrameView view = new FrameView();

  final FrameOutputs outputs = new FrameOutputs();
  final Devices devices = new Devices();

  // All of one simulation and one player, and made again when either changes.
  Drawing drawing;
  FrameBody body;
  CostMeter costs;
  private Simulation shown;
  private int shownPlayer;

  private final IntFunction<Drawing> drawings;

  private final FrameInput input = new FrameInput();
  private final Devices untouched = new Devices();
  private final Vector3d rayOrigin = new Vector3d();
  private final Vector3d rayDirection = new Vector3d();
  private final Map<Path, Mesh> models = new ConcurrentHashMap<>();
  private final InstanceBuffer neverWritten = InstanceBuffer.growing();
  private long simulatedNanos;

  /** A new drawing's models are read for its first frame, so that ticks alone never wait. */
  private boolean lacksMeshes;

  /** What the controls get in the coming ticks, or null if they do not run. */
  private @Nullable Devices steering;

  /** {@code drawings} describes a new drawing for a player. */
  Frontend(ShownGame game, IntFunction<Drawing> drawings) {
    this.game = game;
    this.drawings = drawings;
    bind();
  }

  private void bind() {
    shown = game.simulation();
    shownPlayer = game.player();
    drawing = drawings.apply(Math.max(0, shownPlayer));
    body = new FrameBody(shown, drawing);
    costs = new CostMeter(game);
  }

  /** Gives a drawing its glTF files, each of which is read once. Any thread may call it. */
  final void loadMeshes(Drawing into) {
    into.meshFiles()
        .forEach((name, file) -> into.mesh(name, models.computeIfAbsent(file, Gltf::read)));
  }

  /** Follows the game to another seat, or to the world of another connection. */
  void rebind() {
    body.close();
    bind();
    lacksMeshes = true;
    state().simulation(new SimulationSettings(shownPlayer, state().simulation().speed()));
  }

  abstract HostState state();

  /** The viewport that shows the game's own camera, which is always the frame's first. */
  abstract Viewport gameViewport();

  /** Whether keyboard and mouse are the game's just now. */
  abstract boolean gameHasInput();

  /** Acts on the person's input, before composing. */
  abstract void before(Panels panels, int width, int height, double seconds);

  /** Adds the panels that show what was composed. */
  abstract void after(Panels panels);

  /** More for the report. */
  abstract Map<String, Object> facts();

  void begin(ScreenOptions options) {
    state().settings(options.settings());
    state().simulation(new SimulationSettings(game.player(), game.canPause() ? options.speed : 1));
    state().source(this::enter);
    // Nobody could press play offscreen.
    boolean mayWait = game.canPause() && !options.offscreen && options.lastTick == Long.MAX_VALUE;
    state().paused(state().isPaused() && mayWait);
    gameViewport().display(options.display);
  }

  private void followGame() {
    if (game.player() != shownPlayer || !game.simulation().equals(shown)) {
      rebind();
    }
  }

  /** Fills a frame's view and buffer, and adds to the panels, which must have begun. */
  final void frame(Panels panels, GameThread.Frame frame, long elapsedNanos) {
    followGame();
    if (devices.wasPressed(Key.F3)) {
      nextDisplay();
    }
    if (devices.wasPressed(Key.F4) && game.canChangeSeat()) {
      game.toggleSeat();
    }
    if (devices.wasPressed(Key.F5)) {
      togglePause();
    }
    if (devices.wasPressed(Key.F6)) {
      step();
    }
    before(panels, frame.width, frame.height, elapsedNanos / 1e9);
    if (lacksMeshes) {
      loadMeshes(drawing);
      lacksMeshes = false;
    }
    steering = devices;
    body.compose(fill(elapsedNanos, frame.buffer), frame.view, outputs);
    view = frame.view;
    costs.count(outputs);
    after(panels);
    devices.endFrame();
  }

  /**
   * Runs the ticks of a game that cannot pause, with no frame. The person's input stays as it was,
   * unless {@code letsGo}.
   */
  final void tickUnseen(long elapsedNanos, boolean letsGo) {
    followGame();
    steering = letsGo ? untouched : null;
    body.advance(fill(elapsedNanos, neverWritten));
  }

  private FrameInput fill(long elapsedNanos, InstanceBuffer buffer) {
    double speed = state().simulation().speed();
    long playedNanos =
        (long) Math.min((double) elapsedNanos, game.maxFrameNanos() / Math.max(speed, 1e-9));
    simulatedNanos =
        state().isPaused()
            ? 1_000_000_000L / game.ticksPerSecond()
            : (long) ((double) playedNanos * speed);
    if (game.player() == SimulationSettings.SPECTATOR && !state().isPaused()) {
      // For a player this happens in the input source, after the input of a pause is forgotten.
      game.beforeTicks(simulatedNanos);
    }
    return state().fill(input, playedNanos, buffer);
  }

  final void togglePause() {
    state().paused(!state().isPaused() && game.canPause());
  }

  final void step() {
    if (game.canPause()) {
      state().requestStep();
    }
  }

  final void nextDisplay() {
    List<Integer> displays = outputs.displays();
    if (!displays.isEmpty()) {
      gameViewport()
          .display(
              displays.get((displays.indexOf(gameViewport().display()) + 1) % displays.size()));
    }
  }

  private void enter(WorldView world, PendingInput pending) {
    if (!game.beforeTicks(simulatedNanos) || steering == null) {
      return;
    }
    // Controls run even without the keyboard, so that they let go of what was held.
    Devices given = gameHasInput() ? steering : untouched;
    if (given.equals(devices) && !view.cameras().isEmpty()) {
      view.cameras()
          .getFirst()
          .ray(devices.pointerX(), devices.pointerY(), rayOrigin, rayDirection);
      devices.onRay(rayOrigin, rayDirection);
    }
    drawing.controls().steer(given, world, pending);
  }

  /** What the planets say, if there are any. */
  final List<String> skyLines() {
    Planet observer = outputs.observerBody();
    Planet axes = outputs.axesBody();
    Planet nearest = outputs.nearestBody();
    if (observer == null || axes == null || nearest == null) {
      return List.of();
    }
    return List.of(
        Report.format("Julian date %.3f (day %.3f)", outputs.julianDate(), outputs.days()),
        Report.format(
            "anchor  %s at %.1f, %.1f",
            observer.name(), outputs.latitudeDegrees(), outputs.longitudeDegrees()),
        "axes    follow " + axes.name(),
        Report.format("surface %s, %.0f below", nearest.name(), outputs.surfaceDistance()));
  }
}
