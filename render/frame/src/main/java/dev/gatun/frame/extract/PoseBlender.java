package dev.gatun.frame.extract;

import dev.gatun.ecs.engine.StateReader;
import dev.gatun.ecs.schema.Field;
import dev.gatun.frame.parts.PlacementParts;
import dev.gatun.frame.parts.SourceParts;
import java.util.List;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * Blends one entity at a time, in doubles and by exact slerp: for cameras, painters and picking.
 */
public final class PoseBlender {
  private final BlendedStates states;
  private final Vector3d earlierPosition = new Vector3d();
  private final Quaterniond earlierRotation = new Quaterniond();

  PoseBlender(BlendedStates states) {
    this.states = states;
  }

  /**
   * Gives the pose in this frame, or returns false if the entity is not alive or lacks the fields.
   */
  public boolean blend(
      long entity, PlacementParts placement, Vector3d position, Quaterniond rotation) {
    int location = states.find(states.live, entity, placement);
    if (location == 0) {
      return false;
    }
    read(states.live, entity, location, placement, position, rotation);
    float lag = states.lag(placement);
    StateReader earlier = states.earlier(placement);
    int before = lag > 0 ? states.find(earlier, entity, placement) : 0;
    if (before != 0) {
      read(earlier, entity, before, placement, earlierPosition, earlierRotation);
      Field teleports = placement.teleports();
      boolean teleported =
          teleports != null
              && earlier.bits(entity, before, teleports)
                  != states.live.bits(entity, location, teleports);
      if (!teleported && earlierPosition.distance(position) <= placement.snapDistance()) {
        position.lerp(earlierPosition, lag);
        rotation.slerp(earlierRotation, lag).normalize();
      }
    }
    return true;
  }

  private void read(
      StateReader state,
      long entity,
      int location,
      PlacementParts placement,
      Vector3d position,
      Quaterniond rotation) {
    for (int axis = 0; axis < 3; axis++) {
      position.setComponent(
          axis, states.value(state, entity, location, placement.position().get(axis)));
    }
    List<SourceParts> sources = placement.rotation();
    double first =
        sources.isEmpty() ? 0 : states.value(state, entity, location, sources.getFirst());
    if (sources.size() < 2) {
      rotation.rotationY(first);
      return;
    }
    double second = states.value(state, entity, location, sources.get(1));
    if (sources.size() == 2) {
      // Adding zero turns -0 into 0, so that standing still faces forward.
      rotation.rotationY(Math.atan2(first, second + 0.0));
      return;
    }
    rotation.set(
        first,
        second,
        states.value(state, entity, location, sources.get(2)),
        states.value(state, entity, location, sources.get(3)));
    if (rotation.lengthSquared() > 0) {
      rotation.normalize();
    } else {
      rotation.identity();
    }
  }
}
