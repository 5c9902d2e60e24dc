package dev.gatun.replication.prediction;

import dev.gatun.ecs.Parent;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.World;
import dev.gatun.ecs.engine.DeclaredTransforms;
import dev.gatun.replication.plan.KindSpec;
import java.util.ArrayList;
import java.util.List;

/**
 * Computes the picture's world transforms from the local ones that it shows. So a child stays on
 * its parent, however that one was predicted, blended or smoothed.
 */
final class ShownTransforms {
  private final List<Runnable> updates = new ArrayList<>();

  ShownTransforms(ClientGame game, World picture) {
    for (DeclaredTransforms transforms : game.world().transforms()) {
      List<Query> computed =
          game.plan().kinds().stream()
              .filter(kind -> isComputed(kind, transforms))
              .map(KindSpec::members)
              .toList();
      if (!computed.isEmpty()) {
        updates.add(transforms.in(picture, computed));
      }
    }
  }

  /** A kind that is sent its world transform, but not its parent, is shown where it is sent. */
  private static boolean isComputed(KindSpec kind, DeclaredTransforms transforms) {
    return transforms.localFields().stream().allMatch(kind::sends)
        && (kind.sends(Parent.ENTITY) || !kind.sends(transforms.worldX()));
  }

  /** Follows the other writes of a step. */
  void update() {
    for (int i = 0; i < updates.size(); i++) {
      updates.get(i).run();
    }
  }
}
