package dev.gatun.host.screen;

import dev.gatun.ecs.Entity;
import dev.gatun.frame.CameraView;
import dev.gatun.frame.EditorState;
import dev.gatun.frame.HostState;
import dev.gatun.frame.Viewport;
import dev.gatun.frame.control.Key;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.rollback.Simulation;
import dev.gatun.vulkan.panel.Box;
import dev.gatun.vulkan.panel.Panels;
import dev.gatun.vulkan.panel.Panels.Corner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Vector3d;

/** Three viewports between a toolbar and a timeline, and an inspector beside them. */
public final class Editor extends Frontend {
  private static final int BAR_POINTS = 36;
  private static final int BUTTON_POINTS = 24;
  private static final int INSPECTOR_POINTS = 320;
  private static final int MARGIN = 6;

  /** In a narrower window the timeline has no numbers at its ends. */
  private static final int WIDE_POINTS = 480;

  private static final List<String> VIEWPORTS = List.of("Game", "Scene", "Map");

  private final EditorState state = new EditorState();
  private Inspector inspector;
  private final Vector3d point = new Vector3d();
  private final Vector3d direction = new Vector3d();
  private boolean mapIsPlaced;

  /**
   * How far the last frame's timeline was dragged. The world moves only before composing, so that a
   * picture is of one state.
   */
  private long draggedTicks;

  /** Only the timeline of a {@link LocalGame} can be moved, since nobody else shares it. */
  public Editor(ShownGame game, IntFunction<Drawing> drawings) {
    super(game, drawings);
    inspector = new Inspector(game.simulation().view());
    state.focus(EditorState.SCENE);
  }

  @Override
  void rebind() {
    super.rebind();
    inspector = new Inspector(game.simulation().view());
  }

  @Override
  HostState state() {
    return state;
  }

  @Override
  Viewport gameViewport() {
    return state.viewport(EditorState.GAME);
  }

  @Override
  boolean gameHasInput() {
    return state.focus() == EditorState.GAME;
  }

  @Override
  void before(Panels panels, int width, int height, double seconds) {
    Box views = viewports(panels.picture());
    state.area(
        0, panels.pixels(views.y()), panels.pixels(views.width()), panels.pixels(views.height()));
    if (devices.wasPressed(Key.MOUSE_LEFT)
        || devices.wasPressed(Key.MOUSE_RIGHT)
        || devices.scrolled() != 0) {
      // A click on a panel takes the keyboard from the game, so that it is not also a shot.
      state.focus(hovered().orElse(gameHasInput() ? EditorState.SCENE : state.focus()));
    }
    if (state.focus() == EditorState.SCENE && (hovered().isPresent() || devices.scrolled() == 0)) {
      CameraControls.fly(state.sceneCamera(), devices, outputs, seconds);
    } else if (state.focus() == EditorState.MAP
        && hovered().isPresent()
        && !view.cameras().isEmpty()) {
      CameraControls.pan(state.mapCamera(), devices, view.cameras().get(EditorState.MAP).height());
    }
    Box toolbar = new Box(0, 0, panels.picture().width(), BAR_POINTS);
    panels.panel("toolbar", Panels.Style.FIXED, toolbar, () -> toolbar(panels));
    scrub();
  }

  private void toolbar(Panels panels) {
    panels.row(BUTTON_POINTS, 90, 80, 120, 4, 0);
    if (panels.button(state.isPaused() ? "Play F5" : "Pause F5")) {
      togglePause();
    }
    if (panels.button("Step F6")) {
      step();
    }
    if (panels.button("Display " + gameViewport().display() + " F3")) {
      nextDisplay();
    }
    panels.label("", Panels.DIM);
    String hint =
        gameHasInput()
            ? "The game has the keyboard."
            : "Click selects  F finds  " + CameraControls.KEYS + "  Left, Right, Home, End scrub";
    panels.label(game.status().isEmpty() ? hint : game.status().getFirst(), Panels.DIM);
  }

  private void timeline(Panels panels) {
    Simulation simulation = game.simulation();
    long oldest = simulation.history().oldestTick();
    long newest = simulation.history().newestTick();
    int ends = panels.picture().width() < WIDE_POINTS ? 1 : 60;
    panels.row(BUTTON_POINTS, 110, ends, 0, ends, 110);
    panels.label("State " + simulation.tick(), Panels.ACCENT);
    panels.label(String.valueOf(oldest), Panels.DIM);
    draggedTicks =
        oldest + panels.bar(simulation.tick() - oldest, newest - oldest) - simulation.tick();
    panels.label(String.valueOf(newest), Panels.DIM);
    if (panels.button("Forget later") && game instanceof LocalGame local) {
      local.forgetLater();
    }
  }

  private void scrub() {
    Simulation simulation = game.simulation();
    long oldest = simulation.history().oldestTick();
    long newest = simulation.history().newestTick();
    long wanted = simulation.tick() + draggedTicks;
    if (!gameHasInput()) {
      wanted += (devices.wasPressed(Key.RIGHT) ? 1 : 0) - (devices.wasPressed(Key.LEFT) ? 1 : 0);
      wanted =
          devices.wasPressed(Key.HOME) ? oldest : devices.wasPressed(Key.END) ? newest : wanted;
    }
    wanted = Math.clamp(wanted, oldest, newest);
    if (game instanceof LocalGame local && wanted != simulation.tick()) {
      state.paused(true);
      local.rewind(wanted);
    }
  }

  @Override
  void after(Panels panels) {
    state.sceneCamera().turn(outputs.rebaseRotation());
    if (!mapIsPlaced) {
      placeMap();
    }
    if (devices.wasPressed(Key.MOUSE_LEFT) && hovered().isPresent() && !gameHasInput()) {
      inspector.select(
          body.pick(view.cameras().get(state.focus()), devices.pointerX(), devices.pointerY()));
    }
    if (devices.wasPressed(Key.F) && !gameHasInput() && body.locate(inspector.selected(), point)) {
      state.sceneCamera().place(point.add(0, 8, 12, direction), point);
      state.mapCamera().place(point.add(0, 1000, 0, direction), point);
    }
    for (int number = 0; number < VIEWPORTS.size(); number++) {
      decorate(panels, number);
    }
    List<String> footer = new ArrayList<>(drawing.statusOf(game.simulation().view()));
    footer.addAll(game.status());
    footer.addAll(skyLines());
    Box whole = panels.picture();
    Box views = viewports(whole);
    int inspectorWidth = whole.width() - views.width();
    // A window too low for both bars has only the toolbar.
    if (views.height() > 0) {
      panels.panel(
          "inspector",
          Panels.Style.SCROLLING,
          new Box(views.width(), BAR_POINTS, inspectorWidth, views.height()),
          () -> inspector.show(panels, inspectorWidth, footer));
      panels.panel(
          "timeline",
          Panels.Style.FIXED,
          new Box(0, whole.height() - BAR_POINTS, whole.width(), BAR_POINTS),
          () -> timeline(panels));
    }
    panels.note("costs", views.inset(MARGIN), Corner.BOTTOM_LEFT, costs.lines(view));
  }

  /** The viewport's name, and a ring around the selected entity. */
  private void decorate(Panels panels, int number) {
    CameraView camera = view.cameras().get(number);
    String name = VIEWPORTS.get(number);
    Box area =
        new Box(
            panels.points(camera.x()),
            panels.points(camera.y()),
            panels.points(camera.width()),
            panels.points(camera.height()));
    String label = number == state.focus() ? "[" + name + "]" : name;
    panels.note(name, area.inset(MARGIN), Corner.TOP_LEFT, List.of(label));
    if (body.locate(inspector.selected(), point)
        && camera.project(point).z > 0
        && state.viewport(number).contains(point.x, point.y)) {
      panels.ring(name + " selection", point.x, point.y, 12);
    }
  }

  /** Centres the map on the ground that the game's camera looks at. */
  private void placeMap() {
    CameraView camera = view.cameras().get(EditorState.GAME);
    camera.ray(
        camera.x() + camera.width() / 2.0, camera.y() + camera.height() / 2.0, point, direction);
    double distance = Math.clamp(Math.abs(point.y) / Math.max(0.2, -direction.y), 10, 1e6);
    point.fma(distance, direction).y = 0;
    state.mapCamera().place(point.add(0, 1000, 0, direction), point).parallel(1.6 * distance);
    mapIsPlaced = true;
  }

  private OptionalInt hovered() {
    return IntStream.range(0, VIEWPORTS.size())
        .filter(number -> state.viewport(number).contains(devices.pointerX(), devices.pointerY()))
        .findFirst();
  }

  /** What the bars and the inspector leave for the viewports. */
  private static Box viewports(Box whole) {
    int width = whole.width() - Math.min(INSPECTOR_POINTS, whole.width() / 3);
    return new Box(0, BAR_POINTS, width, Math.max(0, whole.height() - 2 * BAR_POINTS));
  }

  @Override
  Map<String, Object> facts() {
    return Map.of(
        "selected", Entity.toString(inspector.selected()), "inspector", inspector.fields());
  }
}
