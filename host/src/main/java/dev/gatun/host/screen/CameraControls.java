package dev.gatun.host.screen;

import dev.gatun.frame.FrameOutputs;
import dev.gatun.frame.FreeCamera;
import dev.gatun.frame.control.Devices;
import dev.gatun.frame.control.Key;

/** Steers free cameras by keyboard and mouse. */
final class CameraControls {
  static final String KEYS = "WASD, Q, E fly  right drag looks  Shift fast";

  private static final double RADIANS_PER_PIXEL = 0.004;
  private static final double SLOWEST = 4;

  private CameraControls() {}

  /**
   * The higher the camera, the faster it flies, so that one set of keys crosses a room and reaches
   * a moon.
   */
  static void fly(FreeCamera camera, Devices devices, FrameOutputs outputs, double seconds) {
    double height =
        Math.max(
            SLOWEST,
            Math.abs(
                outputs.nearestBody() == null ? camera.position().y() : outputs.surfaceDistance()));
    double step = height * Math.min(seconds, 0.1) * (devices.isHeld(Key.SHIFT) ? 4 : 1);
    camera.move(
        step * devices.axis(Key.A, Key.D),
        step * devices.axis(Key.Q, Key.E),
        step * devices.axis(Key.S, Key.W) + height * 0.15 * devices.scrolled());
    if (devices.isHeld(Key.MOUSE_RIGHT)) {
      camera.look(-devices.movedX() * RADIANS_PER_PIXEL, -devices.movedY() * RADIANS_PER_PIXEL);
    }
    camera.level(Math.min(1, seconds));
  }

  /** Drags and zooms a map that is {@code pixels} high. */
  static void pan(FreeCamera camera, Devices devices, int pixels) {
    double unitsPerPixel = camera.parallelHeight() / pixels;
    if (devices.isHeld(Key.MOUSE_RIGHT)) {
      camera.move(-devices.movedX() * unitsPerPixel, devices.movedY() * unitsPerPixel, 0);
    }
    camera.parallel(
        Math.clamp(camera.parallelHeight() * Math.pow(0.85, devices.scrolled()), 0.01, 1e7));
  }
}
