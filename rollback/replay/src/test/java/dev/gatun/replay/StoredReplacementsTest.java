package dev.gatun.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.rollback.App;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/**
 * The fixture comes from a release in which the later replacement won, and cannot be made again.
 */
class StoredReplacementsTest {
  private static final Path FILE = Path.of("src/test/resources/format-1/enlisting.replay");

  @Test
  void aReplayThatLostReplacementsPlaysToItsHashesButItsGameCannotGoOnLosingThem()
      throws IOException {
    try (Replay replay = Replay.open(FILE);
        Playback playback = replay.play(App.builder(new EnlistingGame()));
        Loaded loaded = replay.checkpoint(4).load(App.builder(new EnlistingGame()))) {
      for (int tick = 0; tick < 4; tick++) {
        assertThat(playback.step()).isTrue();
      }
      assertThat(playback.simulation().view().dump()).contains("ranks=[11, 11, 11, 11]");
      assertThatThrownBy(loaded.app()::step).hasMessageContaining("was replaced twice");
    }
  }
}
