package dev.gatun.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gatun.ecs.Archetype;
import dev.gatun.ecs.math.Numbers;
import dev.gatun.memory.MemoryBudgetException;
import dev.gatun.replay.file.AtomicFile;
import dev.gatun.rollback.App;
import dev.gatun.rollback.AppBuilder;
import dev.gatun.rollback.Game;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotTest {
  @TempDir private Path folder;

  @ParameterizedTest(name = "seed {0}")
  @ValueSource(ints = {0, 1, 2, 3, 4, 5})
  void aLoadedWorldCannotBeToldFromTheOriginalHoweverLongBothRunOn(int seed) throws IOException {
    AppBuilder builder =
        Realm.builder(seed)
            .entities(seed == 1 ? 5000 : 12)
            .numbers(seed % 2 == 0 ? Numbers.floats() : Numbers.fixed());
    try (App original = builder.build();
        App running = builder.build()) {
      Realm.play(running, 77);
      for (long tick : new long[] {0, 1, 30, 31, 32, 33, 90}) {
        Realm.play(original, tick);
        Path file = folder.resolve("realm.save");
        Snapshot.of(original).write(file);
        Snapshot.read(file).loadInto(running);
        try (Loaded loaded = Snapshot.read(file).load(App.builder(new Realm()));
            App straight = builder.build()) {
          Realm.play(straight, tick);
          assertThat(loaded.notes()).isEmpty();
          assertThat(Snapshot.of(loaded.app()).bytes())
              .isEqualTo(Files.readAllBytes(file))
              .isEqualTo(Snapshot.read(file).bytes());
          for (long later : new long[] {tick, tick + 1, tick + 100}) {
            Stream.of(straight, loaded.app(), running).forEach(app -> Realm.play(app, later));
            // The dump has every handle, in the order of iteration, and owes nothing to the hash.
            assertThat(Stream.of(loaded.app(), running).map(app -> app.view().dump()))
                .containsOnly(straight.view().dump());
            assertThat(List.of(loaded.app().hash(), running.hash())).containsOnly(straight.hash());
          }
        }
      }
    }
  }

  @Test
  void aRetainedStateAndOneThatRolledBackEncodeLikeThatOfAStraightRun() {
    try (App troubled = Realm.builder(1).build();
        App straight = Realm.builder(1).build()) {
      Realm.play(straight, 40);
      Realm.play(troubled, 35);
      troubled.amend(
          35,
          world ->
              world.spawn(Archetype.of(Realm.CROWN, Realm.CURSE, Realm.STORY), 5000, (_, _) -> {}));
      troubled.restore(34);
      troubled.discardLater();
      Realm.play(troubled, 48);

      assertThat(Snapshot.of(troubled, 40).bytes()).isEqualTo(Snapshot.of(straight).bytes());
    }
  }

  @Test
  void aLoadedWorldRollsBackToItsFirstStateAndNoFurther() {
    try (App app = Realm.builder(1).build()) {
      Realm.play(app, 50);
      Snapshot snapshot = Snapshot.of(app, 45);
      long entity = app.history().at(45).select(Realm.BODIES).entity(0);
      snapshot.loadInto(app);
      Realm.play(app, 50);

      app.restore(45);

      assertThat(app.hash()).isEqualTo(snapshot.hash());
      assertThat(app.view().isAlive(entity)).isTrue();
      assertThatThrownBy(() -> app.restore(44))
          .hasMessageContaining("history holds ticks 45 to 50");
    }
  }

  @Test
  void everyTruncationAndEveryFlippedByteIsNamed() {
    byte[] save = save();
    for (int at = 0; at < save.length; at++) {
      assertThat(reason(Arrays.copyOf(save, at)))
          .as("cut at %d", at)
          .isEqualTo(BadFileException.Reason.TRUNCATED);
      byte[] flipped = save.clone();
      flipped[at] ^= (byte) (1 << (at % 8));
      assertThat(reason(flipped))
          .as("flip at %d", at)
          .isEqualTo(
              at < 8 && flipped[4] != 'R'
                  ? BadFileException.Reason.FOREIGN
                  : BadFileException.Reason.CORRUPT);
    }
  }

  @Test
  void aForeignOrNewerFileSaysWhich() throws IOException {
    byte[] newer = save();
    newer[8] = 3;
    Path replay = folder.resolve("realm.replay");
    try (App app = Realm.builder(1).build()) {
      Recorder.start(app, replay).close();
    }

    assertThatThrownBy(() -> Snapshot.parse(Checksums.mend(newer)))
        .hasMessageContainingAll("newer release", "format 3", "Upgrade");
    assertThatThrownBy(() -> Snapshot.read(replay))
        .hasMessageContainingAll("realm.replay", "it is a replay, not a save");
    assertThatThrownBy(() -> Snapshot.read(folder)).hasMessageContaining("it is a folder");
    assertThat(reason("PK\3\4 a zip file".getBytes(StandardCharsets.UTF_8)))
        .isEqualTo(BadFileException.Reason.FOREIGN);
  }

  @Test
  void aFullDiskIsReportedAndLeavesThePreviousSaveWhole() throws IOException {
    Path file = Files.write(folder.resolve("realm.save"), save());

    assertThatThrownBy(
            () ->
                AtomicFile.replace(
                    file,
                    channel ->
                        AtomicFile.writeFully(new SmallDisk(channel, 100), new byte[500], 500)))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll("realm.save", "No space left", "earlier file is unchanged");

    assertThat(file).hasBinaryContent(save());
    assertThat(folder.toFile().list()).containsExactly("realm.save");
  }

  @Test
  void aLoadPastTheMemoryBudgetLeavesTheRunningWorldAsItWas() {
    try (App large = Realm.builder(1).build();
        App small = Realm.builder(1).memoryBudgetBytes(6_000_000).build();
        App straight = Realm.builder(1).build()) {
      Realm.play(small, 20);
      large.amend(0, world -> world.spawn(Realm.BEING, 100_000, (_, _) -> {}));

      assertThatThrownBy(() -> Snapshot.of(large).loadInto(small))
          .isInstanceOf(MemoryBudgetException.class);

      small.restore(15);
      small.discardLater();
      Realm.play(small, 30);
      Realm.play(straight, 30);
      assertThat(small.view().dump()).isEqualTo(straight.view().dump());
    }
  }

  @Test
  void aRunningAppRefusesAnotherSeedOrAnotherSizeOfGridAndIsLeftAsItWas() {
    Function<Integer, Game> board =
        side -> new NamedGame("board", 1, rules -> rules.grid(Realm.TILES, side, side));
    try (App small = App.builder(board.apply(3)).build();
        App large = App.builder(board.apply(4)).build();
        App other = App.builder(board.apply(3)).seed(2).build()) {
      large.step();

      assertThatThrownBy(() -> Snapshot.of(small).loadInto(other))
          .hasMessageContaining("the seed was 0, and is 2");
      assertThatThrownBy(() -> Snapshot.of(small).loadInto(large))
          .hasMessageContaining("The grid Tile was 3 by 3");
      assertThat(List.of(large.tick(), large.history().oldestTick())).containsExactly(1L, 0L);
      assertThat(
              Difference.between(Snapshot.of(small), Snapshot.of(other)).orElseThrow().toString())
          .contains("the seed was 0, and is 2");
    }
  }

  static byte[] save() {
    try (App app = Realm.builder(3).entities(3).build()) {
      Realm.play(app, 12);
      return Snapshot.of(app).bytes();
    }
  }

  private static BadFileException.Reason reason(byte[] bytes) {
    return ((BadFileException) catchThrowable(() -> Snapshot.parse(bytes))).reason();
  }
}
