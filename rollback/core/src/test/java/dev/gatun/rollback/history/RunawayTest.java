package dev.gatun.rollback.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.ecs.World;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Length;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.rollback.ChildJvm;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunawayTest {
  @Test
  void aSystemThatNeverEndsReachesALimitBeforeItFillsTheHeap(@TempDir Path folder)
      throws Exception {
    assertThat(ChildJvm.run(folder, Runaways.class, "-Xms1g", "-Xmx1g").lines())
        .hasSize(4)
        .allSatisfy(
            line ->
                assertThat(line)
                    .contains("IllegalStateException", "at most")
                    .endsWith("Then 2 entities at tick 1"));
  }

  @SuppressWarnings("ArrayRecordComponent")
  static final class Runaways {
    record Bag(long[] items) {}

    /** Wide, so that the limits come soon. */
    record Bang(@Length(12) long[] values) {}

    private static final Component<Bag> BAG = Component.of(Bag.class);
    private static final ListField ITEMS = BAG.listField("items");
    private static final Archetype BAGS = Archetype.of(BAG);
    private static final EventType<Bang> BANG = EventType.of(Bang.class);
    private static final MessageType<Bang> NOTE = MessageType.of(Bang.class);
    private static final long FIRST = 1L << 32;

    public static void main(String[] arguments) {
      List.<SystemSpec.Exclusive>of(
              (_, tick) -> tick.outbox().spawn(BAGS),
              (_, tick) -> tick.outbox().send(NOTE, Entity.NONE),
              (_, tick) -> tick.outbox().emit(BANG, Entity.NONE, Entity.NONE),
              (world, tick) -> {
                ListView items = world.read(FIRST, ITEMS);
                tick.outbox().replace(FIRST, ITEMS).addAll(items);
              })
          .forEach(Runaways::repeatWithoutEnd);
    }

    private static void repeatWithoutEnd(SystemSpec.Exclusive action) {
      boolean[] runsAway = {true};
      SystemSpec system =
          SystemSpec.named("runaway")
              .writes(BAG)
              .sends(NOTE)
              .exclusive(
                  (world, tick) -> {
                    while (runsAway[0]) {
                      action.run(world, tick);
                    }
                    tick.outbox().spawn(BAGS);
                  });
      try (World world = World.builder().systems(system).build()) {
        world.edit(
            editor -> {
              ListView.Writable items = editor.write(editor.spawn(BAGS), ITEMS);
              for (int i = 0; i < 1000; i++) {
                items.add();
              }
            });
        History history = History.of(world, 8);
        try {
          world.step();
        } catch (TickAbortedException stopped) {
          IO.print(stopped.getCause());
        }
        runsAway[0] = false;
        world.step();
        history.capture();
        IO.println(" Then " + world.view().count() + " entities at tick " + world.tick());
      }
    }
  }
}
