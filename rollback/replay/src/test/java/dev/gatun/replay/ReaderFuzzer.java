package dev.gatun.replay;

import dev.gatun.ecs.Query;
import dev.gatun.ecs.TickAbortedException;
import dev.gatun.memory.MemoryBudgetException;
import dev.gatun.replay.file.ByteSource;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import java.io.IOException;

/**
 * The target for Jazzer. It mends the checksums of each input, so that the damage reaches the
 * readers behind them. A file may be refused with a reason; one that loads must be a sound world.
 */
public final class ReaderFuzzer {
  private ReaderFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    byte[] file = Checksums.mend(input);
    try {
      if (file.length > 4 && file[4] == 'R') {
        play(new Replay(new ByteSource.OfArray("fuzzed", file)));
      } else {
        load(Snapshot.parse(file));
      }
    } catch (BadFileException | DesyncException | MemoryBudgetException expected) {
      // Refused with a reason.
    } catch (IllegalArgumentException refused) {
      if (refused.getClass() != IllegalArgumentException.class
          || !refused
              .getMessage()
              .matches("(?s).*(Migration|Raise|Upgrade|very game|refused its saved|Choose).*")) {
        throw refused;
      }
    }
  }

  private static AppBuilder builder() {
    return App.builder(new Realm()).historyTicks(2).memoryBudgetBytes(1 << 25);
  }

  private static void load(Snapshot snapshot) {
    Difference.between(snapshot, snapshot)
        .ifPresent(
            found -> {
              throw new AssertionError(found);
            });
    if (snapshot.fingerprint().players() > 8) {
      return;
    }

    try (Loaded loaded = snapshot.load(builder())) {
      App app = loaded.app();
      String dump = app.view().dump();
      try (Loaded again = Snapshot.parse(Snapshot.of(app).bytes()).load(builder())) {
        if (!again.app().view().dump().equals(dump)) {
          throw new AssertionError("It loads, but does not save as itself.");
        }
      }
      app.amend(app.tick(), world -> world.destroyAll(Query.all()));
      Snapshot.parse(Snapshot.of(app).bytes());
    }
  }

  private static void play(Replay replay) throws IOException {
    replay.check();
    Difference.between(replay, replay)
        .ifPresent(
            found -> {
              throw new AssertionError(found);
            });
    if (replay.fingerprint().players() > 8) {
      return;
    }
    try (Playback playback = replay.play(builder())) {
      for (int step = 0; step < 8; step++) {
        playback.step();
      }
    } catch (TickAbortedException byTheGame) {
      // A well-formed command may still ask the game for too much.
    }
  }
}
