package dev.gatun.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gatun.replay.file.AtomicFile;
import dev.gatun.rollback.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What saving and recording do to a file that is there already. */
@DisabledOnOs(OS.WINDOWS)
class EarlierFileTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"rw-------", "rw-r-----", "rwxrw-rw-"})
  void itsPermissionsHoldWhileItIsReplacedAndAfterwards(String mode) throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "earlier");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));

    AtomicFile.replace(file, _ -> assertThat(modes()).containsExactly(mode, mode));
    try (App app = Realm.builder(1).build()) {
      Snapshot.of(app).write(file);
      assertThat(modes()).containsExactly(mode);
      try (Recorder _ = Recorder.start(app, file)) {
        assertThat(modes()).containsExactly(mode, mode);
      }
    }
    assertThat(modes()).containsExactly(mode);
  }

  private List<String> modes() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      List<String> modes = new ArrayList<>();
      for (Path file : files.filter(each -> !each.toString().endsWith(".lock")).toList()) {
        modes.add(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
      }
      return modes;
    }
  }

  @Test
  void itStaysWholeUntilTheReplayIsCompleteAndSoDoesWhatAKilledRecorderLeft() throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "earlier");
    Path left = Files.writeString(folder.resolve("a.partial"), "left by a kill");
    Files.createFile(folder.resolve(".a.lock"));
    try (App app = Realm.builder(1).build();
        Recorder recorder = Recorder.start(app, file)) {
      Realm.play(app, 100);
      app.confirm(100);
      awaitDisk(recorder, 100);

      assertThat(file).hasContent("earlier");
      assertThat(lastTick(folder.resolve("a.partial.2"))).isEqualTo(100);
    }
    assertThat(lastTick(file)).isEqualTo(100);
    assertThat(left).hasContent("left by a kill");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a", "a.partial");
  }

  @Test
  void aNewOrEmptyFileHoldsTheReplayFromTheStart() throws IOException {
    for (Path file : List.of(folder.resolve("new"), Files.createFile(folder.resolve("empty")))) {
      try (App app = Realm.builder(1).build();
          Recorder recorder = Recorder.start(app, file)) {
        awaitDisk(recorder, 0);
        assertThat(lastTick(file)).isZero();
      }
    }
  }

  @Test
  void aFileThatIsBeingRecordedIntoTakesNoOtherWriterUnderAnyName() throws IOException {
    Path file = folder.resolve("a");
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("a"));
    try (App app = Realm.builder(1).build();
        Recorder _ = Recorder.start(app, link)) {
      for (Path name : List.of(file, link)) {
        assertThatThrownBy(() -> Recorder.start(app, name)).hasMessageContaining("being written");
        assertThatThrownBy(() -> Snapshot.of(app).write(name))
            .hasMessageContaining("being written");
      }
      Realm.play(app, 30);
    }
    assertThat(lastTick(file)).isEqualTo(30);
    assertThat(link).isSymbolicLink();
  }

  private static void awaitDisk(Recorder recorder, long tick) {
    while (recorder.durableTick() < tick && recorder.failure().isEmpty()) {
      recorder.flush();
      LockSupport.parkNanos(100_000);
    }
  }

  private static long lastTick(Path file) throws IOException {
    try (Replay replay = Replay.open(file)) {
      replay.check();
      return replay.lastTick();
    }
  }
}
