package dev.gatun.ecs;

import java.util.Objects;

/**
 * A named part of a tick, which lets a module place its systems without knowing the others. {@link
 * WorldBuilder#phases} puts phases in order. Two of one name are the same phase. Immutable.
 */
public record Phase(String name) {
  /** Makes the phase of this name. */
  public Phase {
    Objects.requireNonNull(name, "name");
  }

  @Override
  public String toString() {
    return name;
  }
}
