package dev.gatun.examples.outpost;

import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.ecs.view.ComponentRecord;

/** What every unit and building is, and whose. */
@ComponentRecord(tier = Tier.STATIC)
record Piece(int kind, byte owner) {
  static final Query ALL = Query.all(Pieces.TYPE, Places.TYPE);

  static int teamOf(int player) {
    return player % Outpost.TEAMS;
  }

  static long spawn(Tick tick, int player, int kind, int x, int y) {
    Outbox outbox = tick.outbox();
    long piece = outbox.spawnFor(player, tick.assets().prefab(tick.assets().name(Kind.TYPE, kind)));
    Pieces.of(outbox, piece).owner(player);
    Places.of(outbox, piece).x(x).y(y);
    return piece;
  }
}
