package dev.gatun.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.replay.file.ByteSource;
import dev.gatun.rollback.App;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Replays as a power cut leaves them. */
class ZeroTailTest {
  @Test
  void zerosFromAnyByteOnReadLikeTheFileCutWhereItFirstDiffers() throws IOException {
    byte[] whole = record();
    for (int from = 16; from <= whole.length; from++) {
      // Some end with the last block, and some are longer than one read.
      int length = whole.length + (from % 101 == 0 ? 70_000 : from % 2);
      byte[] zeroed = Arrays.copyOf(Arrays.copyOf(whole, from), length);
      int differs = Arrays.mismatch(whole, zeroed);

      assertThat(describe(zeroed))
          .as("zeros from byte %d", from)
          .isEqualTo(describe(differs < 0 ? whole : Arrays.copyOf(whole, differs)));
    }
    assertThat(describe(whole)).isEqualTo("6 [0, 3, 6] true");
  }

  @Test
  void zerosWithBlocksAfterThemAreStillCorrupt() throws IOException {
    byte[] holed = record();
    Arrays.fill(holed, holed.length / 2, holed.length - 28, (byte) 0);

    assertThatThrownBy(() -> new Replay(new ByteSource.OfArray("holed", holed)).check())
        .hasMessageContaining("is corrupt");
  }

  private static String describe(byte[] file) throws IOException {
    try (Replay replay = new Replay(new ByteSource.OfArray("cut", file))) {
      replay.check();
      return replay.lastTick() + " " + replay.checkpoints() + " " + replay.isComplete();
    } catch (BadFileException refused) {
      return refused.reason().name();
    }
  }

  private static byte[] record() throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (App app = Realm.builder(1).entities(2).build();
        Recorder _ = Recorder.start(app, Channels.newChannel(file), 3)) {
      while (app.tick() < 6) {
        Realm.play(app, app.tick() + 1);
      }
    }
    return file.toByteArray();
  }
}
