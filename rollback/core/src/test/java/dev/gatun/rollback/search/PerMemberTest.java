package dev.gatun.rollback.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.Inbox;
import dev.gatun.ecs.Neighbours;
import dev.gatun.ecs.Outbox;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.Search;
import dev.gatun.ecs.SpatialGrid;
import dev.gatun.ecs.SystemChunk;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.TickLog;
import dev.gatun.ecs.World;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EntityField;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.Handle;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.ecs.schema.ListField;
import dev.gatun.ecs.schema.ListView;
import dev.gatun.ecs.schema.MessageType;
import dev.gatun.ecs.schema.Tier;
import dev.gatun.rollback.ChildJvm;
import dev.gatun.rollback.history.History;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("ArrayRecordComponent")
class PerMemberTest {
  record Place(int x, int y) {}

  record Mind(int mood, byte crowd, @Handle long child, int[] memories) {}

  record Tag() {}

  record Ghost() {}

  record Asleep() {}

  record Nudge(int push) {}

  record Poke(int force) {}

  record Cry() {}

  private static final Component<Place> PLACE = Component.of(Place.class);
  private static final IntField X = PLACE.intField("x");
  private static final IntField Y = PLACE.intField("y");
  private static final Component<Mind> MIND = Component.of(Mind.class);
  private static final IntField MOOD = MIND.intField("mood");
  private static final IntField CROWD = MIND.intField("crowd");
  private static final EntityField CHILD = MIND.entityField("child");
  private static final ListField MEMORIES = MIND.listField("memories");
  private static final IntField MEMORY = MIND.intField("memories");
  private static final Component<Tag> TAG = Component.of(Tag.class);
  private static final Component<Ghost> GHOST = Component.of(Ghost.class);
  private static final Component<Asleep> ASLEEP = Component.of(Asleep.class, Tier.COLD);
  private static final MessageType<Nudge> NUDGE = MessageType.of(Nudge.class);
  private static final IntField PUSH = NUDGE.intField("push");
  private static final MessageType<Poke> POKE = MessageType.of(Poke.class);
  private static final IntField FORCE = POKE.intField("force");
  private static final EventType<Cry> CRY = EventType.of(Cry.class);
  private static final Archetype BIRD = Archetype.of(PLACE, MIND);
  private static final SpatialGrid GRID = new SpatialGrid(Query.all(PLACE).none(GHOST), X, Y, 4);

  @ParameterizedTest
  @CsvSource({"1, false", "3, false", "1, true", "3, true"})
  void aMemberSystemDoesWhatTheSameChunkSystemDoesAndRollsBack(int threads, boolean live) {
    try (World members = flock(true, live, threads, 5000);
        World chunks = flock(false, live, 1, 5000)) {
      History history = History.of(members, 8);
      History expected = History.of(chunks, 8);
      for (int tick = 0; tick < 3; tick++) {
        chunks.step();
        expected.capture();
      }
      for (int from : new int[] {0, 1}) {
        history.restore(from);
        assertThat(history.hash(from)).isEqualTo(expected.hash(from));
        for (int tick = from; tick < 3; tick++) {
          members.step();
          history.capture();
          assertThat(describe(history.log(tick)))
              .hasSizeGreaterThan(500)
              .isEqualTo(describe(expected.log(tick)));
          assertThat(history.hash(tick + 1)).isEqualTo(expected.hash(tick + 1));
        }
      }
    }
  }

  /** Starting an optimising compilation would allocate. */
  @Test
  void aWarmTickAllocatesNothing(@TempDir Path folder) throws Exception {
    assertThat(ChildJvm.run(folder, Warm.class, "-XX:TieredStopAtLevel=1")).isEqualTo("0 0 0 0 ");
  }

  static final class Warm {
    public static void main(String[] arguments) throws Throwable {
      // By name, since this module does not read jdk.management.
      Class<?> factory = Class.forName("java.lang.management.ManagementFactory");
      Class<?> threads = Class.forName("com.sun.management.ThreadMXBean");
      MethodHandle allocated =
          MethodHandles.publicLookup()
              .unreflect(threads.getMethod("getCurrentThreadAllocatedBytes"))
              .bindTo(factory.getMethod("getThreadMXBean").invoke(null));
      for (int bits = 0; bits < 4; bits++) {
        try (World world = flock(bits < 2, bits % 2 == 0, 1, 300)) {
          History history = History.of(world, 4);
          long least = Long.MAX_VALUE;
          for (int round = 0; round < 8 && least > 0; round++) {
            long before = (long) allocated.invokeExact();
            for (int tick = 0; tick < 20; tick++) {
              world.step();
              history.capture();
            }
            least = Math.min(least, (long) allocated.invokeExact() - before);
          }
          IO.print(least + " ");
        }
      }
    }
  }

  /** Some entities are in the grid but not in the system's query, and some the other way round. */
  private static World flock(boolean byMember, boolean live, int threads, int count) {
    SystemSpec.Builder think =
        SystemSpec.named("think")
            .reads(PLACE)
            .writes(MIND)
            .without(ASLEEP)
            .receives(NUDGE)
            .sends(POKE);
    if (live) {
      think.searchesLive(GRID);
    } else if (!byMember) {
      think.searches(GRID);
    }
    World world =
        World.builder()
            .threads(threads)
            .scalarKernels()
            .components(TAG)
            .systems(
                SystemSpec.named("move")
                    .reads(MIND)
                    .writes(PLACE)
                    .sends(NUDGE)
                    .perChunk((chunk, _) -> move(chunk)),
                byMember
                    ? think.perMember(GRID, PerMemberTest::think)
                    : think
                        .without(GHOST)
                        .looksUp(PLACE)
                        .perChunk((chunk, tick) -> thinkByRow(chunk, tick, live)))
            .build();
    SplittableRandom random = new SplittableRandom(1);
    int side = 2 * (int) Math.sqrt(count);
    world.edit(
        editor -> {
          for (int i = 0; i < count; i++) {
            long bird = editor.spawn(i % 11 == 0 ? Archetype.of(PLACE) : BIRD);
            editor.set(bird, X, random.nextInt(side));
            editor.set(bird, Y, random.nextInt(side));
            switch (random.nextInt(20)) {
              case 0 -> editor.add(bird, GHOST);
              case 1 -> editor.add(bird, ASLEEP);
              case 2, 3, 4 -> editor.add(bird, TAG);
              default -> {}
            }
          }
        });
    return world;
  }

  private static void move(SystemChunk chunk) {
    for (int row = 0; row < chunk.size(); row++) {
      chunk.set(row, X, chunk.get(row, X) + Math.floorMod(chunk.get(row, MOOD), 3) - 1);
      if (chunk.get(row, Y) % 8 == 0) {
        chunk.outbox(row).send(NUDGE, chunk.entity(row)).set(PUSH, chunk.get(row, X));
      }
    }
  }

  private static void thinkByRow(SystemChunk chunk, Tick tick, boolean live) {
    for (int row = 0; row < chunk.size(); row++) {
      long self = chunk.entity(row);
      int x = live ? chunk.get(row, X) : tick.start().get(self, X);
      think(chunk, row, tick.search(GRID).from(x, chunk.get(row, Y)).except(self), tick);
    }
  }

  private static void think(SystemChunk chunk, int row, Search around, Tick tick) {
    long self = chunk.entity(row);
    Neighbours near = around.inCellOrder().within(3);
    int mood = chunk.get(row, MOOD) + (int) tick.number();
    for (int i = 0; i < near.size(); i++) {
      mood = 31 * mood + near.get(i, X) + Entity.index(near.entity(i));
    }
    Inbox.OfChunk nudges = chunk.inbox(NUDGE);
    for (int i = 0; i < nudges.size(); i++) {
      mood += nudges.row(i) == row ? nudges.get(i, PUSH) : 0;
    }
    chunk.set(row, MOOD, mood);
    chunk.write(CROWD).set(row, Math.min(100, near.size()));
    Outbox outbox = chunk.outbox(row);
    switch (mood & 15) {
      case 0 -> outbox.send(POKE, near.nearest()).set(FORCE, mood);
      case 1 -> outbox.emit(CRY, self, near.nearest());
      case 2 -> {
        long child = outbox.spawn(BIRD);
        outbox.set(child, X, chunk.get(row, X));
        outbox.set(child, Y, chunk.get(row, Y));
        outbox.set(self, CHILD, child);
        outbox.emit(CRY, self, child);
      }
      case 3 -> outbox.destroy(self);
      case 4 -> {
        ListView.Writable memories = chunk.write(row, MEMORIES);
        memories.truncate(Math.min(1, memories.size()));
        memories.add().set(MEMORY, mood);
      }
      // Of several writes to one place, that of the last row wins.
      case 5, 6 -> outbox.set(near.size() > 0 ? near.entity(0) : self, Y, chunk.get(row, Y));
      default -> {}
    }
  }

  private static List<String> describe(TickLog log) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < log.size(); i++) {
      lines.add(log.change(i) + " " + log.entity(i) + " " + log.origin(i));
    }
    Inbox pokes = log.messages(POKE);
    for (int i = 0; i < pokes.size(); i++) {
      lines.add("poke " + pokes.target(i) + " " + pokes.get(i, FORCE));
    }
    TickLog.Emitted events = log.events();
    for (int i = 0; i < events.size(); i++) {
      lines.add(events.type(i) + " " + events.source(i) + " " + events.target(i));
    }
    return lines;
  }
}
