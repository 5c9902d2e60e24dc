package dev.gatun.host.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoredSeatKeyTest {
  @Test
  void aRestartGetsItsKeyAgainAndNobodyElseDoes(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("new/secret");
    try (var first = new StoredSeatKey(file, "server");
        var otherServer = new StoredSeatKey(file, "other server");
        var otherUser = new StoredSeatKey(folder.resolve("theirs"), "server")) {
      String second;
      try (var beside = new StoredSeatKey(file, "server")) {
        second = beside.key;
      }
      try (var restarted = new StoredSeatKey(file, "server")) {
        assertThat(restarted.key).isEqualTo(second);
      }
      assertThat(List.of(first.key, second, otherServer.key, otherUser.key))
          .doesNotHaveDuplicates();
    }
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
    }
  }
}
