package dev.gatun.examples.arena;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.view.ComponentRecord;
import dev.gatun.ecs.view.EventRecord;

/** Bounces until its fuse runs out. The thrower's client predicts it from birth. */
@ComponentRecord
record Grenade(short fuseTicks) {
  /** A grenade, the source, went off here. */
  @EventRecord
  record Blast(float x, float y, float z) {}

  static final float RADIUS = 0.12f;
  static final Archetype ARCHETYPE =
      Archetype.of(Grenades.TYPE, Owners.TYPE, Positions.TYPE, Velocities.TYPE);

  static final Query ALL = Query.all(Grenades.TYPE, Owners.TYPE, Positions.TYPE);

  static final SystemSpec FLY =
      SystemSpec.named("fly")
          .reads(Owners.TYPE)
          .writes(Grenades.TYPE, Positions.TYPE, Velocities.TYPE)
          .sends(Shocks.TYPE)
          .perChunk(
              (chunk, tick) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  fly(chunk, row, tick.seconds());
                }
              });

  private static final float SPEED = 17;
  private static final float BOUNCE = 0.45f;
  private static final int FUSE = 128;

  /** Spawned for its player, so the client's grenade has the network id that the server's gets. */
  static void lob(SystemChunk thrower, int row, CommandView intent) {
    Outbox outbox = thrower.outbox(row);
    int player = thrower.get(row, Owners.PLAYER);
    long grenade = outbox.spawnFor(player, ARCHETYPE);
    Owners.of(outbox, grenade).player(player);
    Grenades.of(outbox, grenade).fuseTicks(FUSE);
    for (int axis = 0; axis < 3; axis++) {
      FloatField place = Position.AXES.get(axis);
      outbox.set(grenade, place, thrower.get(row, place) + (axis == 1 ? 0.4f : 0));
      float speed = SPEED * Gun.toward(intent, axis) + (axis == 1 ? 4 : 0);
      outbox.set(grenade, Velocity.AXES.get(axis), speed);
    }
  }

  private static void fly(SystemChunk chunk, int row, float seconds) {
    chunk.set(row, Velocities.Y, chunk.get(row, Velocities.Y) - Obstacles.GRAVITY * seconds);
    for (int axis = 0; axis < 3; axis++) {
      if (Obstacles.sweep(chunk, row, axis, seconds, RADIUS, RADIUS)) {
        for (int each = 0; each < 3; each++) {
          FloatField speed = Velocity.AXES.get(each);
          chunk.set(row, speed, chunk.get(row, speed) * (each == axis ? -BOUNCE : 0.8f));
        }
      }
    }
    int fuse = chunk.get(row, Grenades.FUSE_TICKS) - 1;
    chunk.set(row, Grenades.FUSE_TICKS, fuse);
    if (fuse == 0) {
      burst(chunk, row);
    }
  }

  private static void burst(SystemChunk chunk, int row) {
    Outbox outbox = chunk.outbox(row);
    Shocks.send(outbox, chunk.entity(row));
    var at = Positions.of(chunk, row);
    Blasts.emit(outbox, chunk.entity(row), Entity.NONE).x(at.x()).y(at.y()).z(at.z());
    outbox.destroy(chunk.entity(row));
  }
}
