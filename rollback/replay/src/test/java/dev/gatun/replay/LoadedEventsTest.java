package dev.gatun.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.NetworkId;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.schema.Component;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.event.Bridge;
import dev.gatun.rollback.event.Events;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoadedEventsTest implements Bridge.Host<Long> {
  record Seed() {}

  private static final Component<Seed> SEED = Component.of(Seed.class);
  private static final Archetype ARCHETYPE = Archetype.of(SEED);
  private static final Game SOW =
      rules ->
          rules
              .components(SEED)
              .systems(
                  SystemSpec.named("sow").exclusive((_, tick) -> tick.outbox().spawn(ARCHETYPE)));

  private final List<String> calls = new ArrayList<>();

  @Test
  void aLoadConfirmsWhatWasPlayedAndBringsTheBridgeToTheLoadedStateEitherWay() {
    try (App app = App.builder(SOW).build()) {
      Events events = Events.of(app);
      events.addListener(event -> calls.add(event.phase() + " " + event.tick()));
      events.bridge(Query.all(SEED), this);
      app.step();
      Snapshot early = Snapshot.of(app);
      app.step();
      app.step();
      Snapshot late = Snapshot.of(app);
      app.confirm(2);
      calls.clear();

      early.loadInto(app);
      expect("CONFIRMED 2", "rebind 0", "UNDONE 1", "release 1", "UNDONE 2", "release 2");
      app.step();
      expect("create 1", "PREDICTED 1");
      late.loadInto(app);
      expect("CONFIRMED 1", "rebind 0", "rebind 1", "create 2");
      app.step();
      app.confirm(4);
      expect("create 3", "PREDICTED 3", "CONFIRMED 3");
    }
  }

  @Test
  void aLoadCancelsWhatItsHostMayHaveGuessed() {
    try (App app = App.builder(SOW).build()) {
      Events.of(app).addListener(event -> calls.add(event.phase() + " " + event.tick()));
      Snapshot start = Snapshot.of(app);
      app.confirm(0);
      app.record(0, new Command(app.commandType()));
      app.step();
      start.loadInto(app);
      expect("PREDICTED 0", "CANCELLED 0");
    }
  }

  private void expect(String... expected) {
    assertThat(calls).containsExactly(expected);
    calls.clear();
  }

  @Override
  public Long create(WorldView world, long entity) {
    long tick = NetworkId.tick(world.networkId(entity));
    calls.add("create " + tick);
    return tick;
  }

  @Override
  public boolean rebind(Long object, WorldView world, long entity) {
    calls.add("rebind " + object);
    return true;
  }

  @Override
  public boolean linger(Long object, long origin, Bridge.Loss loss) {
    calls.add(loss + " " + object);
    return false;
  }

  @Override
  public void release(Long object) {
    calls.add("release " + object);
  }
}
