package dev.gatun.examples.outpost;

import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.schema.Length;
import dev.gatun.ecs.view.GridRecord;

/** For each team, the tick until which it sees a cell, or 0 if it has never been there. */
@GridRecord
@SuppressWarnings("ArrayRecordComponent")
record Fog(@Length(Outpost.TEAMS) int[] seenUntil) {
  static final SystemSpec LIFT =
      SystemSpec.named("lift fog")
          .reads(Pieces.TYPE, Places.TYPE)
          .writes(FogView.TYPE)
          .exclusive(Fog::lift);

  private static final int LOOK_EVERY_TICKS = 8;

  static boolean sees(FogView fog, int player, int x, int y, long tick) {
    return fog.seenUntil(x, y, Piece.teamOf(player)) > tick;
  }

  private static void lift(LiveWorld world, Tick tick) {
    int until = (int) tick.number() + LOOK_EVERY_TICKS + 1;
    Entities pieces = world.select(Piece.ALL);
    for (int i = 0; i < pieces.size(); i++) {
      if ((Entity.index(pieces.entity(i)) + tick.number()) % LOOK_EVERY_TICKS == 0) {
        var piece = Pieces.of(world, pieces.entity(i));
        var place = Places.of(world, pieces.entity(i));
        int sight = tick.assets().get(Kind.TYPE, piece.kind()).sight();
        reveal(FogView.of(world), Piece.teamOf(piece.owner()), place.x(), place.y(), sight, until);
      }
    }
  }

  private static void reveal(FogView fog, int team, int x, int y, int sight, int until) {
    for (int dy = -sight; dy <= sight; dy++) {
      for (int dx = -sight; dx <= sight; dx++) {
        if (dx * dx + dy * dy <= sight * sight && fog.contains(x + dx, y + dy)) {
          fog.seenUntil(x + dx, y + dy, team, until);
        }
      }
    }
  }
}
