package dev.gatun.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.Query;
import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.WorldView;
import dev.gatun.ecs.schema.Component;
import dev.gatun.rollback.App;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Simulation;
import dev.gatun.rollback.event.Bridge;
import dev.gatun.rollback.event.Events;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlaybackTest {
  record Seed() {}

  private static final Component<Seed> SEED = Component.of(Seed.class);
  private static final Archetype SEEDS = Archetype.of(SEED);

  /** Spawns one entity a tick, or three on the stage "field". Each spawn is an event. */
  static final Game SOW =
      rules -> {
        int count = rules.option("stage", "pot").equals("field") ? 3 : 1;
        rules
            .components(SEED)
            .systems(
                SystemSpec.named("sow")
                    .exclusive(
                        (_, tick) -> {
                          for (int i = 0; i < count; i++) {
                            tick.outbox().spawn(SEEDS);
                          }
                        }));
      };

  static final Map<String, String> FIELD = Map.of("stage", "field", "météo", "");

  @TempDir Path folder;

  private Replay record(Map<String, String> options, int ticks) throws IOException {
    Path file = folder.resolve("sow.replay");
    try (App app = App.builder(SOW).options(options).build();
        Recorder _ = Recorder.start(app, file, 16)) {
      while (app.tick() < ticks) {
        app.step();
      }
      Snapshot.of(app).write(folder.resolve("sow.save"));
    }
    return Replay.open(file);
  }

  private static int seeds(Simulation simulation) {
    return simulation.view().count(Query.all(SEED));
  }

  @Test
  void aReplayAndASaveBringTheirMatchsOptions() throws IOException {
    try (Replay replay = record(FIELD, 40);
        Playback playback = replay.play(App.builder(SOW), 39);
        Loaded loaded = Snapshot.read(folder.resolve("sow.save")).load(App.builder(SOW));
        App usual = App.builder(SOW).build()) {
      assertThat(replay.fingerprint().options()).isEqualTo(FIELD);
      assertThat(seeds(playback.simulation())).isEqualTo(117);
      loaded.app().step();
      assertThat(seeds(loaded.app())).isEqualTo(123);
      assertThatThrownBy(() -> replay.checkpoint(0).loadInto(usual))
          .hasMessageContainingAll("options", "stage=field");
    }
    assertThat(Files.readAllBytes(folder.resolve("sow.replay"))[8])
        .as("format")
        .isEqualTo((byte) 2);
  }

  @Test
  void aReplayWithNoOptionsTakesNoneFromTheBuilder() throws IOException {
    try (Replay replay = record(Map.of(), 10);
        Playback playback = replay.play(App.builder(SOW).options(FIELD), 9)) {
      assertThat(seeds(playback.simulation())).isEqualTo(9);
    }
  }

  @Test
  void aPlaybackKeepsTimeAtAnyFrameRateAndRestsAtTheEnd() throws IOException {
    try (Replay replay = record(Map.of(), 100);
        Playback playback = replay.play(App.builder(SOW))) {
      Simulation shown = playback.simulation();
      SplittableRandom random = new SplittableRandom(1);
      for (long nanos = 0; nanos < 1_500_000_000; ) {
        long frame = random.nextLong(50_000_000);
        nanos += frame;
        shown.advanceNanos(frame);
        assertThat(shown.tick()).isEqualTo(nanos * 60 / 1_000_000_000);
        assertThat(shown.fraction()).isEqualTo(nanos * 60 % 1_000_000_000 / 1e9);
      }
      playback.seek(98);
      assertThat(playback.advanceNanos(100_000_000)).isEqualTo(2);
      assertThat(shown.fraction()).isGreaterThan(0.999);
    }
  }

  @Test
  void seekingFiresNoEventsAndBringsABridgeToTheNewState() throws IOException {
    Set<Long> objects = new HashSet<>();
    List<Long> heard = new ArrayList<>();
    try (Replay replay = record(Map.of(), 100);
        Playback playback = replay.play(App.builder(SOW))) {
      Events events = Events.of(playback.simulation());
      events.addListener(event -> heard.add(event.tick()));
      events.bridge(
          Query.all(SEED),
          new Bridge.Host<Long>() {
            @Override
            public Long create(WorldView world, long entity) {
              objects.add(world.networkId(entity));
              return world.networkId(entity);
            }

            @Override
            public void release(Long object) {
              objects.remove(object);
            }
          });
      SplittableRandom random = new SplittableRandom(2);
      for (int seek = 0; seek < 50; seek++) {
        long tick = random.nextLong(100);
        heard.clear();
        playback.seek(tick);
        assertThat(heard).isEmpty();
        assertThat(objects).hasSize((int) tick);
        playback.step();
        assertThat(heard).as("predicted, then confirmed").containsExactly(tick, tick);
      }
    }
  }
}
