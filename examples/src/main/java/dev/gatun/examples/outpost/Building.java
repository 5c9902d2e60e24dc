package dev.gatun.examples.outpost;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Changes;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.ecs.view.ComponentRecord;

/** A keep or a tower: all that other systems need to know of it, even after it has fallen. */
@ComponentRecord(tier = Tier.STATIC)
record Building(byte owner, int kind, int x, int y) {
  static final Archetype ARCHETYPE =
      Archetype.of(Buildings.TYPE, Pieces.TYPE, Places.TYPE, Healths.TYPE);

  static final SystemSpec MOURN =
      SystemSpec.named("mourn")
          .watches(Buildings.TYPE)
          .reads(Pieces.TYPE, Players.TYPE)
          .writes(WarView.TYPE)
          .exclusive(Building::mourn);

  static long raise(Tick tick, int player, int kind, int x, int y) {
    long building = Piece.spawn(tick, player, kind, x, y);
    Buildings.of(tick.outbox(), building).owner(player).kind(kind).x(x).y(y);
    return building;
  }

  private static void mourn(LiveWorld world, Tick tick) {
    var war = WarView.of(world);
    Changes.Removed fallen = tick.changes(Buildings.TYPE).removed();
    for (int i = 0; i < fallen.size(); i++) {
      var building = Buildings.of(fallen, i);
      if (war.losses().size() == War.MAX_LOSSES) {
        war.losses().remove(0);
      }
      war.losses().add((int) tick.number(), building.owner(), building.kind());

      long player = war.players(building.owner());
      if (player != Entity.NONE && Players.of(world, player).keep() == building.entity()) {
        Player.remove(world, tick, building.owner());
      }
    }
  }
}
