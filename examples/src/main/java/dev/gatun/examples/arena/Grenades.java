package dev.gatun.examples.arena;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.FloatField;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.Values;
import java.util.List;

/** Grenades bounce until their fuse runs out. The thrower's client predicts them from birth. */
final class Grenades {
  record Grenade(short fuseTicks) {
    static final Component<Grenade> TYPE = Component.of(Grenade.class);
    static final IntField FUSE_TICKS = TYPE.intField("fuseTicks");
  }

  /** A grenade, the source, went off here. */
  record Blast(float x, float y, float z) {
    static final EventType<Blast> TYPE = EventType.of(Blast.class);
    static final List<FloatField> AXES =
        List.of(TYPE.floatField("x"), TYPE.floatField("y"), TYPE.floatField("z"));
  }

  static final float RADIUS = 0.12f;
  static final Archetype ARCHETYPE =
      Archetype.of(Grenade.TYPE, Owner.TYPE, Position.TYPE, Velocity.TYPE);

  static final Query ALL = Query.all(Grenade.TYPE, Owner.TYPE, Position.TYPE);

  static final SystemSpec FLY =
      SystemSpec.named("fly")
          .reads(Owner.TYPE)
          .writes(Grenade.TYPE, Position.TYPE, Velocity.TYPE)
          .sends(Wounds.Shock.TYPE)
          .perChunk(
              (chunk, tick) -> {
                for (int row = 0; row < chunk.size(); row++) {
                  fly(chunk, row, tick.seconds());
                }
              });

  private static final float SPEED = 17;
  private static final float BOUNCE = 0.45f;
  private static final int FUSE = 128;

  private Grenades() {}

  /** Spawned for its player, so the client's grenade has the network id that the server's gets. */
  static void lob(SystemChunk thrower, int row, CommandView intent) {
    Outbox outbox = thrower.outbox(row);
    int player = thrower.get(row, Owner.PLAYER);
    long grenade = outbox.spawnFor(player, ARCHETYPE);
    outbox.set(grenade, Owner.PLAYER, player);
    outbox.set(grenade, Grenade.FUSE_TICKS, FUSE);
    for (int axis = 0; axis < 3; axis++) {
      FloatField place = Position.AXES.get(axis);
      outbox.set(grenade, place, thrower.get(row, place) + (axis == 1 ? 0.4f : 0));
      outbox.set(
          grenade,
          Velocity.AXES.get(axis),
          SPEED * Guns.toward(intent, axis) + (axis == 1 ? 4 : 0));
    }
  }

  private static void fly(SystemChunk chunk, int row, float seconds) {
    chunk.set(row, Velocity.Y, chunk.get(row, Velocity.Y) - Obstacles.GRAVITY * seconds);
    for (int axis = 0; axis < 3; axis++) {
      if (Obstacles.sweep(chunk, row, axis, seconds, RADIUS, RADIUS)) {
        for (int each = 0; each < 3; each++) {
          FloatField speed = Velocity.AXES.get(each);
          chunk.set(row, speed, chunk.get(row, speed) * (each == axis ? -BOUNCE : 0.8f));
        }
      }
    }
    int fuse = chunk.get(row, Grenade.FUSE_TICKS) - 1;
    chunk.set(row, Grenade.FUSE_TICKS, fuse);
    if (fuse == 0) {
      burst(chunk, row);
    }
  }

  private static void burst(SystemChunk chunk, int row) {
    Outbox outbox = chunk.outbox(row);
    outbox.send(Wounds.Shock.TYPE, chunk.entity(row));
    Values.Writer blast = outbox.emit(Blast.TYPE, chunk.entity(row), Entity.NONE);
    for (int axis = 0; axis < 3; axis++) {
      blast.set(Blast.AXES.get(axis), chunk.get(row, Position.AXES.get(axis)));
    }
    outbox.destroy(chunk.entity(row));
  }
}
