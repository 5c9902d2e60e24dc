package dev.gatun.frame;

import dev.gatun.ecs.engine.Ranges;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * What a host says for one frame. {@link PlayerState} and {@link EditorState} fill one in. It
 * belongs to the thread that composes frames.
 */
public final class FrameInput {
  /** The most viewports in one frame. */
  public static final int MAX_VIEWPORTS = 8;

  final List<Viewport> viewports = new ArrayList<>(List.of(new Viewport()));
  SimulationSettings simulation = SimulationSettings.DEFAULT;
  InputSource source = InputSource.NONE;
  TickPolicy policy = TickPolicy.PAUSED;
  long elapsedNanos;
  InstanceBuffer buffer = InstanceBuffer.growing();
  RenderSettings settings = RenderSettings.DEFAULT;
  int lead;

  /** A paused frame of display 0, in memory of its own. */
  public FrameInput() {}

  /** Sets how the simulation is run, and where its input comes from. */
  public FrameInput simulation(SimulationSettings settings, InputSource source) {
    this.simulation = Objects.requireNonNull(settings, "settings");
    this.source = Objects.requireNonNull(source, "source");
    return this;
  }

  /** Sets how the frame ticks, and the time since the last frame. */
  public FrameInput tick(TickPolicy policy, long elapsedNanos) {
    Ranges.elapsed(elapsedNanos);
    this.policy = Objects.requireNonNull(policy, "policy");
    this.elapsedNanos = elapsedNanos;
    return this;
  }

  /** Sets where instance data goes. */
  public FrameInput buffer(InstanceBuffer buffer) {
    this.buffer = Objects.requireNonNull(buffer, "buffer");
    return this;
  }

  /** Sets the render settings. */
  public FrameInput settings(RenderSettings settings) {
    this.settings = Objects.requireNonNull(settings, "settings");
    return this;
  }

  /**
   * Sets the viewports. The camera of number {@code lead} decides the lights, the axes and the
   * nearest body.
   *
   * @throws IllegalArgumentException if there are more than {@link #MAX_VIEWPORTS}, or none of that
   *     number
   */
  public FrameInput viewports(List<Viewport> all, int lead) {
    Ranges.require("The number of viewports", all.size(), 1, MAX_VIEWPORTS);
    Ranges.require("The leading viewport's number", lead, 0, all.size() - 1);
    viewports.clear();
    for (int i = 0; i < all.size(); i++) {
      viewports.add(all.get(i));
    }
    this.lead = lead;
    return this;
  }
}
