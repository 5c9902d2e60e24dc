package dev.gatun.host;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Entities;
import dev.gatun.ecs.Entity;
import dev.gatun.ecs.LiveWorld;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.Tick;
import dev.gatun.ecs.World;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.schema.BooleanField;
import dev.gatun.ecs.schema.CommandType;
import dev.gatun.ecs.schema.Component;
import dev.gatun.ecs.schema.EventType;
import dev.gatun.ecs.schema.IntField;
import dev.gatun.memory.MemoryUse;
import dev.gatun.rollback.App;
import dev.gatun.rollback.event.Bridge;
import dev.gatun.rollback.event.Events;
import dev.gatun.rollback.event.VisualEvent;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventAllocationTest {
  @Test
  void eventsAndABridgeAllocateNothingOnceWarmUnderRollback(@TempDir Path folder) throws Exception {
    String path =
        Java.pathOf(
            Churn.class,
            App.class,
            World.class,
            MemoryUse.class,
            com.carrotsearch.hppc.LongLongHashMap.class,
            com.dynatrace.hash4j.hashing.Hashing.class);
    assertThat(Java.run(folder, Java.NO_C2, "-cp", path, Churn.class.getName()))
        .isEqualTo(new Java(0, "0 bytes, cancelled true, revived true", ""));
  }

  /** Every tick replaces a spark, and every other one is then corrected to have spared it. */
  static final class Churn implements Bridge.Host<String> {
    record Spark() {}

    record Keys(boolean kill) {}

    record Pop(int size) {}

    static final Component<Spark> SPARK = Component.of(Spark.class);
    static final Archetype ARCHETYPE = Archetype.of(SPARK);
    static final Query SPARKS = Query.all(SPARK);
    static final CommandType<Keys> KEYS = CommandType.of(Keys.class);
    static final BooleanField KILL = KEYS.booleanField("kill");
    static final EventType<Pop> POP = EventType.of(Pop.class);
    static final IntField SIZE = POP.intField("size");

    private long lingering;
    private boolean cancelled;
    private boolean revived;

    public static void main(String[] arguments) {
      SystemSpec churn = SystemSpec.named("churn").reads(SPARK).exclusive(Churn::churn);
      Churn host = new Churn();
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      try (App app = App.builder(rules -> rules.commands(KEYS).systems(churn)).build()) {
        Events events = Events.of(app);
        events.addListener(event -> host.cancelled |= event.phase() == VisualEvent.Phase.CANCELLED);
        Bridge<String> bridge = events.bridge(SPARKS, host);
        Command spare = new Command(KEYS);
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 5; round++) {
          long before = threads.getCurrentThreadAllocatedBytes();
          for (int i = 0; i < 500; i++) {
            app.input(0).set(KILL, true);
            app.step();
            app.correct(0, app.tick() - 1, spare);
            app.reconcile();
            app.step();
            bridge.finish(host.lingering);
          }
          least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
        }
        IO.print(least + " bytes, cancelled " + host.cancelled + ", revived " + host.revived);
      }
    }

    private static void churn(LiveWorld world, Tick tick) {
      Entities sparks = world.select(SPARKS);
      if (tick.command(0).get(KILL)) {
        tick.outbox().spawn(ARCHETYPE);
        for (int row = 0; row < sparks.size(); row++) {
          tick.outbox().emit(POP, sparks.entity(row), Entity.NONE).set(SIZE, row);
          tick.outbox().destroy(sparks.entity(row));
        }
      }
    }

    @Override
    public String create(WorldView world, long entity) {
      return "spark";
    }

    @Override
    public void release(String object) {}

    @Override
    public boolean linger(String object, long origin, Bridge.Loss loss) {
      lingering = origin;
      return loss == Bridge.Loss.DESTROYED;
    }

    @Override
    public boolean rebind(String object, WorldView world, long entity) {
      revived = true;
      return true;
    }
  }
}
