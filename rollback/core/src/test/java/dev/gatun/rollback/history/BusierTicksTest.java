package dev.gatun.rollback.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.World;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import org.junit.jupiter.api.Test;

class BusierTicksTest {
  record Unit(int health) {}

  record Spark(int heat) {}

  private static final Component<Unit> UNIT = Component.of(Unit.class);
  private static final EventType<Spark> SPARK = EventType.of(Spark.class);

  /** A fight grows from 70 events in a tick to 750, and spreads from the first lane to all. */
  @Test
  void noBufferOfALargeWorldGrowsWhileItsTicksGetBusier() {
    SystemSpec fight =
        SystemSpec.named("fight")
            .with(UNIT)
            .perChunk(
                (chunk, tick) -> {
                  int front = (int) Math.max(0, tick.number() - 10) * 2000;
                  int first = Entity.index(chunk.entity(0));
                  int sparks = first == 0 ? 70 : first <= front ? 40 : 0;
                  for (int row = 0; row < sparks; row++) {
                    chunk.outbox(row).emit(SPARK, chunk.entity(row), chunk.entity(row));
                  }
                });
    try (World world = World.builder().threads(2).systems(fight).build()) {
      world.edit(editor -> editor.spawn(Archetype.of(UNIT), 18 * 4096, (_, _) -> {}));
      History history = History.of(world, 4);
      long warm = 0;
      while (world.tick() < 50) {
        world.step();
        history.capture();
        warm = world.tick() <= 10 ? world.memoryUse().heapBytes() : warm;
      }
      assertThat(world.memoryUse().heapBytes()).isEqualTo(warm);
    }
  }
}
