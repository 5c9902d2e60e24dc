package dev.gatun.jolt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.gatun.ecs.Query;
import dev.gatun.replay.Difference;
import dev.gatun.replay.Loaded;
import dev.gatun.replay.Playback;
import dev.gatun.replay.Recorder;
import dev.gatun.replay.Replay;
import dev.gatun.replay.Snapshot;
import dev.gatun.rollback.App;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavesTest extends NeedsJolt {
  private static final long SCRIPT = 6;

  @TempDir Path folder;

  /** Loads a save, and prints the hashes of 1,000 further ticks. */
  static final class Resume {
    public static void main(String[] args) throws IOException {
      Junkyard game = new Junkyard(Integer.parseInt(args[1]));
      try (Loaded loaded = Snapshot.read(Path.of(args[0])).load(App.builder(game).threads(2))) {
        for (int tick = 0; tick <= 1000; tick++) {
          System.out.println(loaded.app().hash());
          game.step(loaded.app(), SCRIPT);
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"1,400", "8,1003"})
  void aLoadInAnotherProcessMatchesTheStraightRunForAThousandTicks(int everyTicks, int savedTick)
      throws Exception {
    long[] expected = RollbackTest.straightHashes(everyTicks, SCRIPT, savedTick + 1400);
    Path file = folder.resolve("junkyard.save");
    Junkyard game = new Junkyard(everyTicks);
    try (App app = App.builder(game).build()) {
      while (app.tick() < savedTick + 9) {
        game.step(app, SCRIPT);
      }
      Snapshot.of(app, savedTick).write(file);
    }
    // The C library then fills new memory with other bytes, so none that was never set can match.
    String hashes =
        Jvm.java(
            folder,
            Map.of("MALLOC_PERTURB_", "165"),
            Resume.class.getName(),
            file.toString(),
            "" + everyTicks);
    assertThat(hashes.lines().mapToLong(Long::parseLong).toArray())
        .isEqualTo(Arrays.copyOfRange(expected, savedTick, savedTick + 1001));
  }

  /** The file holds states 380 to 440 of the script, and is never made again. */
  @Test
  void theFixtureOfStateVersionTwoLoadsAndStepsToItsRecordedHashes() throws IOException {
    try (Replay replay = Replay.open(Path.of("src/test/resources/state-2/junkyard.replay"));
        Playback playback = replay.play(App.builder(new Junkyard(1)))) {
      assertThat(playback.tick()).isEqualTo(380);
      assertThat(playback.simulation().view().count(Query.all(Body.TYPE))).isGreaterThan(5);
      assertThat(playback.simulation().view().count(Junkyard.JOINTS)).isPositive();
      for (int tick = 380; tick < 440; tick++) {
        assertThat(playback.step()).isTrue();
      }
    }
  }

  /**
   * Like the save of its state 1, the file was made by state version 2, and is never made again.
   */
  @Test
  void aReplayOfVersionTwoKeepsEachOfItsOldResultsInBothDirections() throws IOException {
    try (Replay replay = Replay.open(Path.of("src/test/resources/state-2/oddities.replay"));
        Playback playback = replay.play(App.builder(new Oddities()))) {
      for (int tick : new int[] {47, 64, 0, 20}) {
        playback.seek(tick);
        assertThat(playback.simulation().view().get(Oddities.BEGINNINGS)).isZero();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSaveOfVersionTwoKeepsItsHashAndGoesOnWithTheLatestResults(boolean intoRunningApp)
      throws IOException {
    Snapshot save = Snapshot.read(Path.of("src/test/resources/state-2/oddities.save"));
    Oddities game = new Oddities();
    Path file = folder.resolve("resumed.replay");
    try (App running = App.builder(game).build();
        Loaded loaded = save.load(App.builder(game))) {
      running.step();
      save.loadInto(running);
      App app = intoRunningApp ? running : loaded.app();
      assertThat(app.hash()).isEqualTo(save.hash());
      app.step();
      app.restore(save.tick());
      app.discardLater();
      try (Recorder _ = Recorder.start(app, file, 1000)) {
        while (app.tick() < 64) {
          app.step();
        }
      }
      assertThat(app.view().get(game.marble, BodyVelocity.LINEAR.x()))
          .isCloseTo(0.5f, within(0.03f));
      assertThat(app.view().get(Oddities.BEGINNINGS)).isPositive();
    }
    try (Replay replay = Replay.open(file);
        Playback playback = replay.play(App.builder(game), 64)) {
      assertThat(playback.tick()).isEqualTo(64);
    }
  }

  /** The file was made by the first release of state version 3, and is never made again. */
  @Test
  void theFixtureOfStateVersionThreeStepsToItsRecordedHashes() throws IOException {
    try (Replay replay = Replay.open(Path.of("src/test/resources/state-3/oddities.replay"));
        Playback playback = replay.play(App.builder(new Oddities()), 64)) {
      assertThat(playback.simulation().view().get(Oddities.BEGINNINGS)).isEqualTo(3);
    }
  }

  @Test
  void aReplaySeeksBothWaysThroughItsCheckpoints() throws IOException {
    long[] expected = RollbackTest.straightHashes(8, SCRIPT, 2000);
    Path file = folder.resolve("junkyard.replay");
    Junkyard game = new Junkyard(8);
    try (App app = App.builder(game).build();
        Recorder _ = Recorder.start(app, file, 301)) {
      while (app.tick() < 2000) {
        game.step(app, SCRIPT);
      }
    }
    try (Replay replay = Replay.open(file);
        Playback playback = replay.play(App.builder(game))) {
      for (int tick : new int[] {1900, 0, 905, 2000, 602}) {
        playback.seek(tick);
        assertThat(playback.simulation().hash()).as("state %d", tick).isEqualTo(expected[tick]);
      }
    }
  }

  @Test
  void aDifferenceThatOnlyJoltHoldsChangesTheHashAndIsNamed() {
    Junkyard game = new Junkyard(1);
    try (App app = App.builder(game).build()) {
      while (app.tick() < 100) {
        game.step(app, SCRIPT);
      }
      byte[] earlier = Stage.bytesOf(game.physics);
      game.step(app, SCRIPT);
      Snapshot right = Snapshot.of(app);
      app.amend(app.tick(), _ -> game.physics.restore(ByteBuffer.wrap(earlier)));
      Snapshot wrong = Snapshot.of(app);
      assertThat(app.view().count(Query.all(Body.TYPE))).isGreaterThan(5);
      assertThat(wrong.hash()).isNotEqualTo(right.hash());
      assertThat(Difference.between(right, wrong).orElseThrow().toString()).contains("gatun.jolt");
    }
  }
}
