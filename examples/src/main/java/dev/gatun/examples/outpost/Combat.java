package dev.gatun.examples.outpost;

import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.view.ComponentRecord;
import dev.gatun.ecs.view.MessageRecord;

/** Every piece strikes an enemy that is in range, and that its team can see. */
final class Combat {
  @ComponentRecord
  record Health(int left) {}

  @MessageRecord
  record Blow(int damage) {}

  private static final SpatialGrid PIECES = new SpatialGrid(Piece.ALL, Places.X, Places.Y, 4);
  private static final int TICKS_PER_BLOW = 10;

  static final SystemSpec ATTACK =
      SystemSpec.named("attack")
          .reads(Pieces.TYPE, Places.TYPE, FogView.TYPE)
          .looksUp(Pieces.TYPE, Places.TYPE)
          .searches(PIECES)
          .sends(Blows.TYPE)
          .perChunk(Combat::attack);

  static final SystemSpec SUFFER =
      SystemSpec.named("suffer").writes(Healths.TYPE).receives(Blows.TYPE).perChunk(Combat::suffer);

  private Combat() {}

  private static void attack(SystemChunk chunk, Tick tick) {
    for (int row = 0; row < chunk.size(); row++) {
      if ((Entity.index(chunk.entity(row)) + tick.number()) % TICKS_PER_BLOW == 0) {
        var piece = Pieces.of(chunk, row);
        var place = Places.of(chunk, row);
        Kind kind = tick.assets().get(Kind.TYPE, piece.kind());
        Neighbours near = tick.neighbours(PIECES).within(place.x(), place.y(), kind.range());
        long enemy = firstEnemy(tick, piece.owner(), near);
        if (enemy != Entity.NONE) {
          Blows.send(chunk.outbox(row), enemy).damage(kind.damage());
        }
      }
    }
  }

  private static long firstEnemy(Tick tick, int player, Neighbours near) {
    var fog = FogView.of(tick.singletons());
    for (int i = 0; i < near.size(); i++) {
      var place = Places.of(tick.start(), near.entity(i));
      if (Piece.teamOf(Pieces.of(tick.start(), place.entity()).owner()) != Piece.teamOf(player)
          && Fog.sees(fog, player, place.x(), place.y(), tick.number())) {
        return place.entity();
      }
    }
    return Entity.NONE;
  }

  private static void suffer(SystemChunk chunk, Tick tick) {
    Inbox.OfChunk blows = chunk.inbox(Blows.TYPE);
    for (int i = 0; i < blows.size(); i++) {
      var health = Healths.of(chunk, blows.row(i));
      health.left(health.left() - Blows.of(blows, i).damage());
      if (health.left() <= 0) {
        chunk.outbox(blows.row(i)).destroy(health.entity());
      }
    }
  }
}
