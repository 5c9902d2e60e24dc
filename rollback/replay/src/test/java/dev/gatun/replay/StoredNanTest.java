package dev.gatun.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.rollback.App;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The fixtures come from a release that let NaN in, and cannot be made again. */
class StoredNanTest {
  private static final Path FOLDER = Path.of("src/test/resources/format-1");

  @Test
  void aReplayInWhichANanWasWrittenPlaysToItsHashes() throws IOException {
    try (Replay replay = Replay.open(FOLDER.resolve("nan.replay"));
        Playback playback = replay.play(App.builder(new NanGame()))) {
      playback.seek(3);
      assertThat(playback.simulation().command(0, 2).get(NanGame.KICK)).isInfinite();
      assertThat(playback.simulation().view().get(NanGame.TOTAL)).isNaN();
      while (playback.step()) {
        assertThat(playback.simulation().view().get(NanGame.TOTAL)).isNaN();
      }
      assertThat(playback.tick()).isEqualTo(6);
    }
  }

  @Test
  void aSaveWithNansGoesOnUntilOneWouldSpread() throws IOException {
    try (Loaded loaded =
        Snapshot.read(FOLDER.resolve("nan.save")).load(App.builder(new NanGame()))) {
      App app = loaded.app();
      for (int tick = 0; tick < 5; tick++) {
        app.step();
      }
      assertThat(app.view().get(app.view().select(NanGame.MOVERS).entity(0), NanGame.X)).isNaN();
      assertThat(app.view().get(app.view().select(NanGame.MOVERS).entity(1), NanGame.X))
          .isEqualTo(2 * 11);

      app.input(0).set(NanGame.KEYS.intField("victim"), 2);
      assertThatThrownBy(app::step).hasMessageContaining("Mover.x of entity 2#1 cannot be NaN");
    }
  }

  @Test
  void anAmendmentCannotSpreadANanByCopyingAColumn() throws IOException {
    try (Loaded loaded =
        Snapshot.read(FOLDER.resolve("nan.save")).load(App.builder(new NanGame()))) {
      App app = loaded.app();
      long hash = app.hash();
      assertThatThrownBy(
              () ->
                  app.amend(
                      app.tick(),
                      world ->
                          world.writeChunks(
                              NanGame.MOVERS,
                              chunk -> chunk.write(NanGame.SPEED).copy(chunk.read(NanGame.X)))))
          .hasMessageContaining("Mover.speed of entity 0#1 cannot be NaN");
      assertThat(app.hash()).isEqualTo(hash);
    }
  }
}
