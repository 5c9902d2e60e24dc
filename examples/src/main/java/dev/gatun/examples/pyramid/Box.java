package dev.gatun.examples.pyramid;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Operations;
import dev.gatun.ecs.Prefab;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.view.ComponentRecord;
import dev.gatun.jolt.Body;
import dev.gatun.jolt.BodyPose;

/** A box of the pyramid, and the layer that it began in. The floor is here too. */
@ComponentRecord
record Box(int layer) {
  static final int LAYERS = 5;
  static final float FLOOR_HALF_SIDE = 11;
  static final Query ALL = Query.all(Boxes.TYPE, BodyPose.TYPE);

  private static final float SPACING = 1.1f;

  static final Prefab FLOOR =
      Prefab.of(
          "floor",
          Archetype.of(Body.TYPE, BodyPose.TYPE),
          floor -> {
            floor.set(Body.HALF_SIZE.x(), FLOOR_HALF_SIDE);
            floor.set(Body.HALF_SIZE.y(), 0.5f);
            floor.set(Body.HALF_SIZE.z(), FLOOR_HALF_SIDE);
            floor.set(Body.FRICTION, 0.6f);
            floor.set(BodyPose.POSITION.y(), -0.5f);
          });

  static final Prefab BOX =
      Prefab.of(
          "box",
          Archetype.of(Boxes.TYPE, Body.TYPE, BodyPose.TYPE),
          box -> {
            box.set(Body.MOTION, Body.Motion.DYNAMIC);
            box.set(Body.HALF_SIZE.x(), 0.5f);
            box.set(Body.HALF_SIZE.y(), 0.5f);
            box.set(Body.HALF_SIZE.z(), 0.5f);
            box.set(Body.MASS, 10f);
            box.set(Body.FRICTION, 0.6f);
          });

  /** Replaces all the boxes, when a player asks or none is left. */
  static final SystemSpec TEND =
      SystemSpec.named("tend").reads(Boxes.TYPE, BodyPose.TYPE).exclusive(Box::tend);

  /** Destroys the boxes that went over the edge. */
  static final SystemSpec SWEEP =
      SystemSpec.named("sweep")
          .reads(BodyPose.TYPE)
          .with(Boxes.TYPE)
          .perChunk(
              (chunk, _) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  if (chunk.get(row, BodyPose.POSITION.y()) < -20) {
                    chunk.outbox(row).destroy(chunk.entity(row));
                  }
                }
              });

  private static void tend(LiveWorld world, Tick tick) {
    boolean rebuild = world.count(ALL) == 0;
    for (int player = 0; player < tick.players(); player++) {
      rebuild |= tick.command(player).get(ThrowView.REBUILD);
    }
    if (rebuild) {
      tick.outbox().destroyAll(ALL);
      stack(tick.outbox());
    }
  }

  /** Spawns square layers of 25, 16, 9, 4 and 1. */
  static void stack(Operations world) {
    for (int layer = 0; layer < LAYERS; layer++) {
      int side = LAYERS - layer;
      for (int x = 0; x < side; x++) {
        for (int z = 0; z < side; z++) {
          long box = world.spawn(BOX);
          world.set(box, Boxes.LAYER, layer);
          world.set(box, BodyPose.POSITION.x(), (x - (side - 1) / 2f) * SPACING);
          world.set(box, BodyPose.POSITION.y(), layer + 0.5f);
          world.set(box, BodyPose.POSITION.z(), (z - (side - 1) / 2f) * SPACING);
        }
      }
    }
  }
}
