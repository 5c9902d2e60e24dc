package dev.gatun.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.ecs.SystemSpec;
import dev.gatun.ecs.input.Command;
import dev.gatun.ecs.schema.Component;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Game;
import dev.gatun.rollback.Rules;
import dev.gatun.rollback.TickListener;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayTest {
  private static final int TICKS = 330;

  @TempDir private Path folder;

  @ParameterizedTest(name = "history of {0}")
  @ValueSource(ints = {1, 16})
  void seekingEqualsPlayingThroughWhichEqualsTheMatch(int historyTicks) throws IOException {
    List<String> dumps = new ArrayList<>();
    Path file =
        record(
            "a", Realm.builder(1).historyTicks(historyTicks), app -> dumps.add(app.view().dump()));

    try (Replay replay = Replay.open(file);
        Playback playback = replay.play(App.builder(new Realm()))) {
      assertThat(replay.isComplete()).isTrue();
      assertThat(replay.checkpoints()).containsExactly(0L, 100L, 200L, 300L, 330L);
      do {
        assertThat(playback.simulation().view().dump()).isEqualTo(dumps.get((int) playback.tick()));
      } while (playback.step());
      assertThat(playback.tick()).isEqualTo(TICKS);
      for (int tick : new int[] {0, 199, 200, 201, 250, 64, 330, 329, 1}) {
        playback.seek(tick);
        assertThat(playback.simulation().view().dump()).isEqualTo(dumps.get(tick));
      }
      assertThatThrownBy(() -> playback.seek(331)).hasMessageContaining("Choose from 0 to 330");
    }
  }

  @Test
  void aRecorderThatIsClosedAfterItsAppHasTheWholeMatch() throws IOException {
    Path file = folder.resolve("late");
    App app = Realm.builder(1).build();
    try (Recorder _ = Recorder.start(app, file);
        app) {
      Realm.play(app, 40);
    }
    try (Replay replay = Replay.open(file)) {
      assertThat(replay.isComplete()).isTrue();
      assertThat(replay.checkpoints()).containsExactly(0L, 40L);
    }
  }

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(ints = {1, 2, 3, 4})
  void onlyTheFinalTimelineOfCorrectionsAmendmentsAndLoadsIsRecorded(int seed) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    Map<Long, Long> hashes = new HashMap<>();
    Path file = folder.resolve("troubled");
    long last;
    try (App app = Realm.builder(seed).build()) {
      Realm.play(app, 20);
      app.amend(18, world -> world.spawn(Realm.BEING));
      try (Recorder _ = Recorder.start(app, file, 50)) {
        Snapshot kept = Snapshot.of(app);
        for (int action = 0; action < 120; action++) {
          Realm.play(app, app.tick() + random.nextInt(1, 6));
          long tick = random.nextLong(app.confirmedTick(), app.tick() + 1);
          switch (random.nextInt(12)) {
            case 0, 1, 2 -> {
              app.restore(tick);
              app.discardLater();
              app.input(0).set(Realm.STICK, action);
              app.step();
            }
            case 3 -> {
              app.restore(tick);
              app.discardLater();
              app.amend(tick, world -> world.set(Realm.FOLD, tick));
            }
            case 4 -> app.confirm(tick);
            case 5 -> kept = Snapshot.of(app);
            case 6 -> {
              if (kept.tick() <= app.confirmedTick()) {
                kept.loadInto(app);
              }
            }
            default -> {}
          }
          LongStream.rangeClosed(app.history().oldestTick(), app.tick())
              .forEach(state -> hashes.put(state, app.history().hash(state)));
        }
      }
      last = app.tick();
    }

    try (Replay replay = Replay.open(file);
        Playback playback = replay.play(App.builder(new Realm()))) {
      replay.check();
      while (playback.step()) {
        assertThat(playback.simulation().hash())
            .as("state %d", playback.tick())
            .isEqualTo(hashes.getOrDefault(playback.tick(), playback.simulation().hash()));
      }
      assertThat(playback.tick()).isEqualTo(last);
    }
  }

  @Test
  void aMatchThatJumpedAheadPlaysAcrossTheGap() throws IOException {
    Path file = folder.resolve("jump");
    try (App app = Realm.builder(1).build();
        App ahead = Realm.builder(1).build();
        Recorder _ = Recorder.start(app, file)) {
      Realm.play(app, 10);
      app.confirm(10);
      Realm.play(ahead, 50);
      Snapshot.of(ahead).loadInto(app);
      Realm.play(app, 52);
    }

    try (Replay replay = Replay.open(file);
        Playback playback = replay.play(App.builder(new Realm()), 9)) {
      List<Long> states = new ArrayList<>();
      while (playback.step()) {
        states.add(playback.tick());
      }
      assertThat(states).containsExactly(10L, 50L, 51L, 52L);
      assertThatThrownBy(() -> playback.seek(20)).hasMessageContaining("jumped from 10 to 50");
    }
  }

  @Test
  void aReplayWhoseWriterWasKilledPlaysUpToItsLastWholeBlockAndSaysSo() throws IOException {
    byte[] whole = Files.readAllBytes(record("a", Realm.builder(1), _ -> {}));
    Set<Long> ends = new TreeSet<>();
    for (int length = whole.length - 1; length > whole.length / 5; length -= 701) {
      try (Replay replay =
              Replay.open(Files.write(folder.resolve("cut"), Arrays.copyOf(whole, length)));
          Playback playback = replay.play(App.builder(new Realm()), replay.lastTick())) {
        assertThat(replay.isComplete()).isFalse();
        ends.add(playback.tick());
      }
    }
    assertThat(ends).contains(100L, 164L, 200L, 264L, 300L, 330L);
  }

  @Test
  void aTailOfZerosCountsAsCutShort() throws IOException {
    byte[] bytes = Files.readAllBytes(record("a", Realm.builder(1), _ -> {}));
    byte[] blanked = Arrays.copyOf(Arrays.copyOf(bytes, bytes.length - 28), bytes.length + 100_000);

    try (Replay replay = Replay.open(Files.write(folder.resolve("blanked"), blanked))) {
      assertThat(List.of(replay.lastTick(), replay.isComplete())).containsExactly(330L, false);
    }
  }

  @Test
  void theTickBeforeAnAmendmentIsConfirmedInPlaybackToo() throws IOException {
    Path file =
        record(
            "a", Realm.builder(1), app -> app.amend(app.tick(), world -> world.set(Realm.FOLD, 1)));
    List<Long> confirmed = new ArrayList<>();
    try (Replay replay = Replay.open(file);
        Playback playback = replay.play(App.builder(new Realm()))) {
      playback
          .simulation()
          .addListener(
              new TickListener() {
                @Override
                public void confirmed(long tick) {
                  confirmed.add(tick);
                }
              });
      playback.step();
      playback.step();
    }
    assertThat(confirmed).containsExactly(0L, 1L);
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void anErrorOnTheWritersThreadDoesNotHangTheGame() {
    OutputStream broken =
        new OutputStream() {
          @Override
          public void write(int value) {
            throw new OutOfMemoryError("no room for a buffer");
          }
        };
    try (App app = Realm.builder(1).build()) {
      Recorder recorder = Recorder.start(app, Channels.newChannel(broken), 10);
      Realm.play(app, 100);

      assertThatThrownBy(recorder::close).hasMessageContaining("no room for a buffer");
    }
  }

  @Test
  void aFullDiskStopsTheReplayButNotTheGame() throws IOException {
    Path file = folder.resolve("full");
    long room = Files.size(record("a", Realm.builder(1), _ -> {})) / 2;
    try (App app = Realm.builder(1).build()) {
      Recorder recorder =
          Recorder.start(
              app,
              new SmallDisk(
                  FileChannel.open(Files.createFile(file), StandardOpenOption.WRITE), (int) room),
              100);
      Realm.play(app, 6000);

      assertThatThrownBy(recorder::close).hasMessageContainingAll("incomplete", "No space left");
      assertThat(recorder.failure()).isPresent();
      assertThat(app.step()).isTrue();
    }
    try (Replay replay = Replay.open(file);
        Playback playback = replay.play(App.builder(new Realm()), replay.lastTick())) {
      assertThat(playback.tick()).isBetween(100L, 300L);
      assertThat(replay.isComplete()).isFalse();
    }
  }

  @Test
  void anotherGameIsRefusedWithTheDifferencesAndChangedRulesAreADesync() throws IOException {
    record Extra(int value) {}
    Game grown = variant(2, rules -> rules.components(Component.of(Extra.class)));
    Game changed = variant(1, rules -> rules.systems(nudgeAt(123)));

    try (Replay replay = Replay.open(record("a", Realm.builder(1), _ -> {}))) {
      assertThatThrownBy(() -> replay.play(App.builder(grown)))
          .hasMessageContainingAll(
              "version was 1, and is 2",
              "component Extra was added",
              "field value was added, as int at index 0");
      assertThatThrownBy(() -> replay.play(App.builder(changed), 150))
          .isInstanceOfSatisfying(
              DesyncException.class, desync -> assertThat(desync.tick()).isEqualTo(124));
    }
  }

  @Test
  void twoReplaysDifferFirstInACommandOrElseInAStateThatTheNextCheckpointNames()
      throws IOException {
    Path usual = record("a", Realm.builder(1), _ -> {});
    Path nudged =
        record(
            "b",
            App.builder(variant(1, rules -> rules.systems(nudgeAt(123)))).players(2).seed(1),
            _ -> {});
    Path corrected =
        record(
            "c",
            Realm.builder(1),
            app -> {
              if (app.tick() == 80) {
                Command command = new Command(Realm.KEYS);
                command.copyFrom(app.command(1, 77));
                command.set(Realm.STICK, -5);
                app.correct(1, 77, command);
              }
            });

    try (Replay a = Replay.open(usual);
        Replay b = Replay.open(nudged);
        Replay c = Replay.open(corrected)) {
      assertThat(Difference.between(a, a)).isEmpty();
      assertThat(Difference.between(a, b).orElseThrow())
          .hasToString(
              "At tick 124, Tile.owner(8, 6) is 0 (by checkpoint 200) in the first and 7 in the second.");
      assertThat(Difference.between(a, c).orElseThrow().toString())
          .matches("At tick 77, player 1's Keys.stick is \\d+ in the first and -5 in the second.");
    }
  }

  private static SystemSpec nudgeAt(long when) {
    return SystemSpec.named("nudge")
        .writes(Realm.TILES)
        .exclusive(
            (world, tick) -> {
              if (tick.number() == when) {
                world.write(Realm.TILES).set(8, 6, Realm.TILES.intField("owner"), 7);
              }
            });
  }

  private static Game variant(int version, Consumer<Rules> more) {
    return new NamedGame(
        "realm",
        version,
        rules -> {
          new Realm().define(rules);
          more.accept(rules);
        });
  }

  private Path record(String name, AppBuilder builder, Consumer<App> atEachState)
      throws IOException {
    Path file = folder.resolve(name);
    try (App app = builder.build();
        Recorder _ = Recorder.start(app, file, 100)) {
      atEachState.accept(app);
      while (app.tick() < TICKS) {
        Realm.play(app, app.tick() + 1);
        atEachState.accept(app);
      }
    }
    return file;
  }
}
