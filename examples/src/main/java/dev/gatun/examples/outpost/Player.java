package dev.gatun.examples.outpost;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.CommandView;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.MaxLength;
import dev.gatun.ecs.schema.Text;
import dev.gatun.ecs.view.ComponentRecord;

/** Players join by name, earn gold, and leave. */
@ComponentRecord
record Player(@MaxLength(Orders.MAX_NAME_BYTES) String name, int gold, @Handle long keep) {
  static final SystemSpec COME_AND_GO =
      SystemSpec.named("come and go")
          .reads(Pieces.TYPE)
          .writes(WarView.TYPE)
          .exclusive(Player::comeAndGo);

  static final SystemSpec EARN =
      SystemSpec.named("earn").writes(Players.TYPE).perChunk(Player::earn);

  private static final Archetype ARCHETYPE = Archetype.of(Players.TYPE);
  private static final int FIRST_GOLD = 100;
  private static final int MOST_GOLD = 1000;

  private static void comeAndGo(LiveWorld world, Tick tick) {
    for (int number = 0; number < tick.players(); number++) {
      CommandView command = tick.command(number);
      if (command.leaves() && isPlaying(world, number)) {
        remove(world, tick, number);
      }
      if (command.joins() && !isPlaying(world, number)) {
        add(world, tick, number, Hellos.of(tick, command.joinPayload()).name());
      }
    }
  }

  static boolean isPlaying(WorldView world, int number) {
    return WarView.of(world).players(number) != Entity.NONE;
  }

  private static void add(LiveWorld world, Tick tick, int number, Text name) {
    Level level = tick.assets().get(Level.TYPE, Level.NAME);
    int x = level.keepX(number);
    int y = level.keepY(number);
    var player = Players.of(tick.outbox(), tick.outbox().spawnFor(number, ARCHETYPE));
    player.name(name).gold(FIRST_GOLD).keep(Building.raise(tick, number, Kind.KEEP, x, y));
    WarView.of(tick.outbox()).players(number, player.entity());
    var war = WarView.of(world);
    for (int i = 0; i < war.armySize(); i++) {
      int kind = i % 8 == 0 ? Kind.SCOUT : i % 8 == 1 ? Kind.RAM : Kind.SOLDIER;
      int dx = war.random().between(-3, 3);
      Piece.spawn(tick, number, kind, x + dx, y + war.random().between(-3, 3));
    }
  }

  static void remove(LiveWorld world, Tick tick, int number) {
    Entities pieces = world.select(Piece.ALL);
    for (int i = 0; i < pieces.size(); i++) {
      if (Pieces.of(world, pieces.entity(i)).owner() == number) {
        tick.outbox().destroy(pieces.entity(i));
      }
    }
    tick.outbox().destroy(WarView.of(world).players(number));
    WarView.of(world).players(number, Entity.NONE);
  }

  private static void earn(SystemChunk chunk, Tick tick) {
    long income = 1;
    CommandView host = tick.command(Tick.HOST);
    for (int i = 0; i < host.orderCount(); i++) {
      if (host.order(i).type() == Supplies.TYPE) {
        income += Supplies.of(tick, host.order(i)).gold();
      }
    }
    for (int row = 0; row < chunk.size(); row++) {
      var player = Players.of(chunk, row);
      player.gold(Math.clamp(player.gold() + income, 0, MOST_GOLD));
    }
  }
}
