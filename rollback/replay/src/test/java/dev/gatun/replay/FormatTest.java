package dev.gatun.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.gatun.rollback.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that were written by the first release of each format. They must never be regenerated. */
class FormatTest {
  private static final Path FORMAT_1 = Path.of("src/test/resources/format-1");

  @Test
  void aSaveOfFormat1OpensWhole() throws IOException {
    try (Loaded loaded =
        Snapshot.read(FORMAT_1.resolve("realm.save")).load(App.builder(new Realm()))) {
      assertThat(loaded.notes()).isEmpty();
      assertThat(loaded.app().view().dump())
          .isEqualTo(Files.readString(FORMAT_1.resolve("realm.txt")));
      assertThat(Snapshot.of(loaded.app()).bytes())
          .isEqualTo(Files.readAllBytes(FORMAT_1.resolve("realm.save")));
    }
  }

  @Test
  void aReplayOfFormat1PlaysToTheSameState() throws IOException {
    try (Replay replay = Replay.open(FORMAT_1.resolve("realm.replay"));
        Playback playback = replay.play(App.builder(new Realm()))) {
      while (playback.step()) {
        assertThat(playback.tick()).isLessThanOrEqualTo(40);
      }
      assertThat(playback.simulation().view().dump())
          .isEqualTo(Files.readString(FORMAT_1.resolve("realm.txt")));
    }
  }

  @Test
  void aSaveAndAReplayOfFormat2BringTheirOptions() throws IOException {
    Path folder = Path.of("src/test/resources/format-2");
    try (Replay replay = Replay.open(folder.resolve("sow.replay"));
        Playback playback = replay.play(App.builder(PlaybackTest.SOW));
        Loaded loaded =
            Snapshot.read(folder.resolve("sow.save")).load(App.builder(PlaybackTest.SOW))) {
      while (playback.step()) {
        assertThat(playback.tick()).isLessThanOrEqualTo(40);
      }
      assertThat(playback.simulation().hash()).isEqualTo(loaded.app().hash());
      assertThat(loaded.app().settings().options()).isEqualTo(PlaybackTest.FIELD);
      assertThat(Snapshot.of(loaded.app()).bytes())
          .isEqualTo(Files.readAllBytes(folder.resolve("sow.save")));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"realm.save", "realm.replay"})
  void damageBehindMendedChecksumsIsRefusedOrLoadsASoundWorld(String name) throws IOException {
    byte[] whole = Files.readAllBytes(FORMAT_1.resolve(name));
    SplittableRandom random = new SplittableRandom(1);
    for (int trial = 0; trial < 400; trial++) {
      byte[] damaged = whole.clone();
      int at = random.nextInt(damaged.length);
      damaged[at] = (byte) (random.nextBoolean() ? random.nextInt() : damaged[at] + 1);
      assertThatCode(() -> ReaderFuzzer.fuzzerTestOneInput(damaged))
          .as("byte %d as %d", at, damaged[at])
          .doesNotThrowAnyException();
    }
  }
}
