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
import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Key;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.frame.planet.Planet;
import dev.gatun.host.cli.Report;
import dev.gatun.rollback.Simulation;
import dev.gatun.vulkan.Gltf;
import dev.gatun.vulkan.panel.Panels;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.joml.Vector3d;

/**
 * What the player and the editor share: composing a frame, the keys that pause and step, and the
 * readouts.
 */
public abstract sealed class Frontend permits Player, Editor {
  final ShownGame game;

  final FrameView view = new FrameView();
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
  private long simulatedNanos;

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
    drawing.meshFiles().forEach((name, file) -> drawing.mesh(name, Gltf.read(file)));
    body = new FrameBody(shown, drawing);
    costs = new CostMeter(game);
  }

  /** Follows the game to another seat, or to the world of another connection. */
  void rebind() {
    body.close();
    bind();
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
  abstract void after(Panels panels, int width, int height);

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

  final void frame(Panels panels, InstanceBuffer buffer, int width, int height, long elapsedNanos) {
    if (game.player() != shownPlayer || !game.simulation().equals(shown)) {
      rebind();
    }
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
    panels.begin(devices);
    before(panels, width, height, elapsedNanos / 1e9);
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
    body.compose(state().fill(input, playedNanos, buffer), view, outputs);
    costs.count(outputs);
    after(panels, width, height);
    devices.endFrame();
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
    if (!game.beforeTicks(simulatedNanos)) {
      return;
    }
    // Controls run even without the keyboard, so that they let go of what was held.
    Devices steering = gameHasInput() ? devices : untouched;
    if (gameHasInput() && !view.cameras().isEmpty()) {
      view.cameras()
          .getFirst()
          .ray(devices.pointerX(), devices.pointerY(), rayOrigin, rayDirection);
      devices.onRay(rayOrigin, rayDirection);
    }
    drawing.controls().steer(steering, world, pending);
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
