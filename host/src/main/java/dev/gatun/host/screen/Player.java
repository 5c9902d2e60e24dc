package dev.gatun.host.screen;

import dev.gatun.frame.FreeCamera;
import dev.gatun.frame.HostState;
import dev.gatun.frame.PlayerState;
import dev.gatun.frame.SimulationSettings;
import dev.gatun.frame.Viewport;
import dev.gatun.frame.control.Key;
import dev.gatun.frame.drawing.Drawing;
import dev.gatun.vulkan.panel.Box;
import dev.gatun.vulkan.panel.Panels;
import dev.gatun.vulkan.panel.Panels.Corner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** The game, filling the picture, with its costs in a corner. */
public final class Player extends Frontend {
  private static final int MARGIN = 10;

  private final PlayerState state = new PlayerState();
  private final FreeCamera flying = new FreeCamera();
  private boolean showsPanels = true;

  /** A player of a game, through the eyes of whom the person plays as. */
  public Player(ShownGame game, IntFunction<Drawing> drawings) {
    super(game, drawings);
  }

  @Override
  HostState state() {
    return state;
  }

  @Override
  Viewport gameViewport() {
    return state.viewport();
  }

  @Override
  boolean gameHasInput() {
    return state.viewport().camera() == null;
  }

  @Override
  void before(Panels panels, int width, int height, double seconds) {
    state.size(width, height);
    showsPanels ^= devices.wasPressed(Key.F1);
    if (devices.wasPressed(Key.F2)) {
      flying.unplace();
      state.viewport().camera(gameHasInput() ? flying : null);
    }
    if (!gameHasInput()) {
      CameraControls.fly(flying, devices, outputs, seconds);
    }
  }

  @Override
  void after(Panels panels) {
    flying.turn(outputs.rebaseRotation());
    if (!showsPanels) {
      return;
    }
    String seatHelp = game.player() == SimulationSettings.SPECTATOR ? "F4 play  " : "F4 watch  ";
    String keys =
        gameHasInput()
            ? "F1 panels  F2 fly  F3 display  "
                + (game.canChangeSeat() ? seatHelp : "")
                + (game.canPause() ? "F5 pause  F6 step  " : "")
                + "Esc quit"
            : CameraControls.KEYS + "  F2 back";
    List<String> lines = new ArrayList<>(costs.lines(view));
    lines.addAll(game.status());
    lines.addAll(skyLines());
    // In a small window the later notes give way.
    Box area = panels.picture().inset(MARGIN);
    panels.note("status", area, Corner.TOP_RIGHT, drawing.statusOf(game.simulation().view()));
    panels.note(
        "keys", area, Corner.BOTTOM_LEFT, List.of((state.isPaused() ? "PAUSED  " : "") + keys));
    panels.note("costs", area, Corner.TOP_LEFT, lines);
  }

  @Override
  Map<String, Object> facts() {
    return Map.of("flying", !gameHasInput());
  }
}
