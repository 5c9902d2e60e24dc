package dev.gatun.replay;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;

/** The game of the fixture {@code enlisting.replay}: two rows replace one list in every tick. */
final class EnlistingGame implements Game {
  record Soldier() {}

  @SuppressWarnings("ArrayRecordComponent")
  record Squad(int[] ranks) {}

  private static final Component<Soldier> SOLDIER = Component.of(Soldier.class);
  private static final Component<Squad> SQUAD = Component.of(Squad.class);
  private static final Query SQUADS = Query.all(SQUAD);
  private static final ListField RANKS = SQUAD.listField("ranks");
  private static final IntField RANK = SQUAD.intField("ranks");

  @Override
  public void define(Rules rules) {
    rules
        .systems(
            SystemSpec.named("enlist")
                .reads(SOLDIER)
                .looksUp(SQUAD)
                .perChunk(EnlistingGame::enlist))
        .setUp(
            world -> {
              world.spawn(Archetype.of(SQUAD));
              world.spawn(Archetype.of(SOLDIER), 2, (_, _) -> {});
            });
  }

  private static void enlist(SystemChunk chunk, Tick tick) {
    long squad = tick.start().select(SQUADS).entity(0);
    for (int row = 0; row < chunk.size(); row++) {
      ListView.Writable ranks = chunk.outbox(row).replace(squad, RANKS);
      ranks.addAll(tick.start().read(squad, RANKS));
      ranks.add().set(RANK, 10 + row);
    }
  }
}
