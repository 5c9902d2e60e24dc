package dev.gatun.frame.drawing;

import dev.gatun.frame.layout.Attribute;
import org.joml.Quaterniondc;
import org.joml.Vector3d;

/**
 * What a {@link Painter} draws on, within its call. Use it only on the thread of the call that gave
 * it. Only the engine implements this.
 */
public interface Sketch {
  /**
   * The moment that the frame shows, in ticks: between the previous state's number and the current
   * one's.
   */
  double ticks();

  /**
   * Where an entity is drawn in this frame. Returns {@code into}, or throws if the entity is not
   * alive or lacks a field of the placement.
   */
  Vector3d locate(long entity, Placement placement, Vector3d into);

  /** Sets the place of what is drawn next, and resets its size to 1 and its rotation to none. */
  Sketch at(double x, double y, double z);

  /** Sets the size of what is drawn next, as for a {@link Layer}. */
  Sketch size(double x, double y, double z);

  /** Sets the rotation of what is drawn next. */
  Sketch turned(Quaterniondc rotation);

  /**
   * Sets a field's attribute for what is drawn next, if the host's layout has it. Otherwise it is
   * 0, as it is again after {@link #at}.
   */
  Sketch with(Attribute attribute, double value);

  /** Draws a mesh. */
  void mesh(String mesh, String material);

  /** Draws a billboard of this width and height. */
  void billboard(String material, double size, double brightness);

  /** Adds a light. */
  void light(String material, double range);
}
